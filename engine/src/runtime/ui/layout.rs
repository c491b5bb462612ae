//! Works out where each element of the screen UI is.

use nalgebra_glm::Vec2;

use crate::scene::{EntityId, IsUi, Scene, Stretch, Transform, UiElementComponent};

/// An element's rectangle, in the picture's pixels from its bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiRect {
    /// The element's entity.
    pub entity: EntityId,
    /// The middle of the rectangle.
    pub center: Vec2,
    /// The rectangle's width and height.
    pub size: Vec2,
    /// How many of the picture's pixels one design pixel is, within this element.
    pub scale: Vec2,
    /// The element's opacity, times that of each above it.
    pub opacity: f32,
}

impl UiRect {
    /// Whether a point is in the rectangle.
    pub fn contains(&self, point: Vec2) -> bool {
        (point - self.center).abs() <= self.size / 2.0
    }

    fn child(&self, scene: &Scene, entity: EntityId) -> Self {
        let element =
            scene.get::<UiElementComponent>(entity).as_deref().copied().unwrap_or_default();
        let (mut size, mut center) = (element.size.abs().component_mul(&self.scale), self.center);
        for (axis, direction) in [Stretch::Horizontal, Stretch::Vertical].into_iter().enumerate() {
            if element.stretch == direction || element.stretch == Stretch::Both {
                size[axis] = (self.size[axis] - 2.0 * element.margin * self.scale[axis]).max(0.0);
            } else {
                center[axis] += element.anchor.side()[axis] * (self.size[axis] - size[axis]);
            }
        }
        center += element.offset.component_mul(&self.scale);
        let zoom = scene
            .get::<Transform>(entity)
            .map_or(Vec2::repeat(1.0), |transform| transform.scale.xy().abs());
        let (size, scale) = (size.component_mul(&zoom), self.scale.component_mul(&zoom));
        Self {
            entity,
            center,
            size,
            scale,
            opacity: self.opacity * element.opacity.clamp(0.0, 1.0),
        }
    }
}

impl Scene {
    /// The visible elements of the screen UI in a picture of this size, from the back to the front.
    pub fn ui_layout(&self, size: [u32; 2]) -> Vec<UiRect> {
        let mut roots = self.entities_with::<IsUi>();
        roots.retain(|entity| {
            !self.lineage(*entity).skip(1).any(|above| self.is_ui(above))
                && self.is_visible(*entity)
        });
        let (scale, size) =
            (Vec2::repeat(self.screen.scale(size)), Vec2::from(size.map(|side| side as f32)));

        let mut placed = Vec::new();
        for root in roots {
            // The rectangle that the entities at each depth lie within.
            let mut within =
                vec![UiRect { entity: root, center: size / 2.0, size, scale, opacity: 1.0 }];
            for (entity, depth) in self.tree(Some(root)) {
                within.truncate(depth + 1);
                let is_shown = self.is_ui(entity) && self.is_visible(entity);
                let own = if is_shown {
                    *placed.push_mut(within[depth].child(self, entity))
                } else {
                    within[depth]
                };
                within.push(own);
            }
        }
        placed
    }
}
