//! The dots on the sides of the selection's colliders, which a drag moves in or out.

use egui::{Color32, Painter, PointerButton, Sense, Ui};

use super::Placement;
use super::colliders::SOLID;
use crate::editor::Document;
use crate::prelude::*;
use crate::scene::*;

const DOT_RADIUS: f32 = 4.5;
const MIN_HALF_SIZE: f32 = 0.005;

/// The box around a collider, in the space in which the collider is measured.
#[derive(Clone, Copy)]
struct Extent {
    space: Mat4,
    center: Vec3,
    half_size: Vec3,
    /// For each axis, whether its size is a radius, which grows on both sides at once.
    is_round: &'static [bool],
}

/// Stores an extent, whose size along one axis has changed, in its component.
type Store = fn(&mut Scene, EntityId, Extent, usize) -> Option<()>;

pub fn has_any(document: &Document) -> bool {
    document.selection().is_some_and(|entity| !extents(document.scene(), entity).is_empty())
}

/// Applies any drag to the selected entity, and draws the dots.
pub fn show(
    (ui, painter): (&Ui, &Painter),
    placement: Placement,
    camera: &Camera,
    document: &mut Document,
) {
    let Some(entity) = document.selection() else { return };
    for (index, (extent, store)) in extents(document.scene(), entity).into_iter().enumerate() {
        for (axis, side) in (0..extent.is_round.len()).flat_map(|axis| [(axis, -1.0), (axis, 1.0)])
        {
            let middle = extent.center + Vec3::ith(axis, side * extent.half_size[axis]);
            let middle = (extent.space * middle.push(1.0)).xyz();
            let outwards = extent.space.column(axis).xyz() * side;
            let Some(dot) = placement.project(camera, middle) else { continue };
            // Seen end on, a dot cannot be dragged, and would only cover the others.
            if placement.ray(camera, dot).1.angle(&outwards).sin() < 0.15 {
                continue;
            }
            let area = egui::Rect::from_center_size(dot, egui::Vec2::splat(3.0 * DOT_RADIUS));
            let id = ui.id().with(("collider", entity, index, axis, side > 0.0));
            let response = ui.interact(area.intersect(placement.area), id, Sense::drag());
            let is_lit = response.hovered() || response.dragged();
            let color = if is_lit { Color32::WHITE } else { SOLID };
            painter.circle(dot, DOT_RADIUS, color, (1.0, Color32::BLACK));

            let has_moved = response.dragged_by(PointerButton::Primary)
                && response.drag_delta() != egui::Vec2::ZERO;
            if let Some(pointer) = response.interact_pointer_pos().filter(|_| has_moved) {
                let growth = nearest_on_line((middle, outwards), placement.ray(camera, pointer));
                if growth.is_finite() {
                    store(document.edit(entity), entity, extent.grown(axis, side, growth), axis);
                }
            }
        }
    }
}

/// How many times `way` must be added to `start` to come nearest to a ray.
fn nearest_on_line((start, way): (Vec3, Vec3), (eye, ray): (Vec3, Vec3)) -> f32 {
    let across = ray.cross(&way.cross(&ray));
    (eye - start).dot(&across) / way.dot(&across)
}

impl Extent {
    /// Moves one side outwards. The opposite side stays, unless the size is a radius.
    fn grown(mut self, axis: usize, side: f32, growth: f32) -> Self {
        let (before, is_round) = (self.half_size[axis], self.is_round[axis]);
        let wanted = before + if is_round { growth } else { growth / 2.0 };
        let tidy = |number: f32| (number * 1000.0).round() / 1000.0 + 0.0;
        self.half_size[axis] = tidy(wanted.max(MIN_HALF_SIZE));
        if !is_round {
            self.center[axis] = tidy(self.center[axis] + side * (self.half_size[axis] - before));
        }
        self
    }
}

fn extents(scene: &Scene, entity: EntityId) -> Vec<(Extent, Store)> {
    let mut all = Vec::new();
    let mut add = |space, center, half_size, is_round, store: Store| {
        all.push((Extent { space, center, half_size, is_round }, store));
    };
    let space = scene.world_transform(entity);
    if let Some(cuboid) = scene.get::<BoxColliderComponent>(entity) {
        add(space, cuboid.offset, cuboid.half_size, &[false; 3], |scene, entity, new, _| {
            let cuboid = scene.get_mut::<BoxColliderComponent>(entity)?;
            (cuboid.offset, cuboid.half_size) = (new.center, new.half_size);
            Some(())
        });
    }
    if let Some(ball) = scene.get::<SphereColliderComponent>(entity) {
        add(
            space,
            ball.offset,
            Vec3::repeat(ball.radius),
            &[true; 3],
            |scene, entity, new, axis| {
                scene.get_mut::<SphereColliderComponent>(entity)?.radius = new.half_size[axis];
                Some(())
            },
        );
    }
    let upright = |radius: f32, height: f32| vec3(radius, radius.max(height / 2.0), radius);
    if let Some(capsule) = scene.get::<CapsuleColliderComponent>(entity) {
        let half_size = upright(capsule.radius, capsule.height);
        add(space, capsule.offset, half_size, &[true, false, true], |scene, entity, new, axis| {
            let capsule = scene.get_mut::<CapsuleColliderComponent>(entity)?;
            match axis {
                1 => (capsule.offset, capsule.height) = (new.center, 2.0 * new.half_size.y),
                _ => capsule.radius = new.half_size[axis],
            }
            Some(())
        });
    }
    if let Some(character) = scene.get::<CharacterControllerComponent>(entity) {
        let half_size = upright(character.radius, character.height);
        let center = character.offset + Vec3::y() * half_size.y;
        add(space, center, half_size, &[true, false, true], |scene, entity, new, axis| {
            let character = scene.get_mut::<CharacterControllerComponent>(entity)?;
            let (feet, height) = (new.center.y - new.half_size.y, 2.0 * new.half_size.y);
            match axis {
                1 => (character.offset.y, character.height) = (feet, height),
                _ => character.radius = new.half_size[axis],
            }
            Some(())
        });
    }

    // A 2D collider's size is scaled with its entity, but its offset is not.
    let (position, angle, scale) = scene.pose_2d(entity);
    let space = glm::rotate_z(&glm::translation(&position.push(space.m34)), angle);
    if scale.abs().min() == 0.0 {
        return all;
    }
    if let Some(quad) = scene.get::<BoxCollider2DComponent>(entity) {
        let half_size = quad.size.component_mul(&scale).abs().push(0.0);
        add(space, quad.offset.push(0.0), half_size, &[false; 2], |scene, entity, new, _| {
            let size = new.half_size.xy().component_div(&scene.pose_2d(entity).2.abs());
            let quad = scene.get_mut::<BoxCollider2DComponent>(entity)?;
            (quad.offset, quad.size) = (new.center.xy(), size);
            Some(())
        });
    }
    if let Some(circle) = scene.get::<CircleCollider2DComponent>(entity) {
        let half_size = Vec3::repeat((circle.radius * scale.x).abs());
        add(space, circle.offset.push(0.0), half_size, &[true; 2], |scene, entity, new, axis| {
            let radius = new.half_size[axis] / scene.pose_2d(entity).2.x.abs();
            scene.get_mut::<CircleCollider2DComponent>(entity)?.radius = radius;
            Some(())
        });
    }
    all
}
