//! From entities to a frame.

use nalgebra_glm::{self as glm, Mat4, Vec3, vec2, vec3};
use rustc_hash::FxHashMap;

use super::assets::Assets;
use super::entities::Record;
use super::{
    CameraComponent, CircleComponent, DirectionalLightComponent, EntityId, MeshComponent,
    PointLightComponent, Scene, SkyMode, SpotLightComponent, SpriteComponent, SpriteMode,
    TextComponent, Transform,
};
use crate::asset::{Bounds, Handle, Mesh, Progress, TextStyle};
use crate::renderer::{
    Assembled, Assembler, Camera, Canvas, Circle, DrawList, Frame, Light, LightKind, NineSlice,
    Quad, Sky, Sprite, SubTexture, Text, Tiled,
};

/// Memory that is used again for each frame.
#[derive(Default)]
pub(super) struct Scratch {
    transforms: FxHashMap<EntityId, Mat4>,
    path: Vec<EntityId>,
    tiled: Option<Assembled<Tiled>>,
    nine_slice: Option<Assembled<NineSlice>>,
}

impl Scene {
    /// Submits its settings, its primary camera and all its entities, each with its
    /// [`pick_id`](Self::pick_id). A scene with neither a camera nor a light is lent a sun.
    pub fn submit(&mut self, frame: &mut Frame) {
        let settings = &self.settings;
        frame.submit_background_color(settings.background);
        *frame.look_mut() = settings.look;
        if settings.sky != SkyMode::Off {
            let environment = self.assets.environment(settings.sky_path.as_deref());
            frame.submit_sky(&Sky {
                environment,
                intensity: settings.sky_intensity,
                visible: settings.sky == SkyMode::Visible,
            });
        }

        let mut has_light = false;
        self.for_each_entity(|entity, id, transform, assets, scratch| {
            if let Some(mesh) = entity.get::<&MeshComponent>() {
                assets.pieces(&mesh, |mesh, effect, own| {
                    frame.submit_entity(
                        mesh,
                        effect,
                        own.map_or(transform, |own| transform * own),
                        id,
                    )
                });
            }
            if let Some(sprite) = entity.get::<&SpriteComponent>() {
                submit_sprite(frame.sprites_mut(), &sprite, transform, id, assets, scratch);
            }
            if let Some(circle) = entity.get::<&CircleComponent>() {
                let shape = Circle::from_transform(&transform)
                    .thickness(circle.thickness)
                    .fade(circle.fade);
                frame.sprites_mut().draw_circle(shape.color(circle.color).entity(id));
            }
            if let Some(text) = entity.get::<&TextComponent>() {
                frame.sprites_mut().draw_text(
                    Text::from_transform(&text.text, &transform, &text_style(&text, assets))
                        .entity(id),
                );
            }
            for light in lights(entity, &transform) {
                frame.submit_light(light);
                has_light = true;
            }
        });
        match self.primary_camera() {
            Some(camera) => frame.submit_camera(camera),
            None if has_light => {}
            None => frame.submit_light(Light::directional([0.35, -0.8, -0.6], 3.0)),
        }
        self.assets.sweep();
    }

    /// The first camera that is marked as primary.
    pub fn primary_camera(&self) -> Option<Camera> {
        let mut cameras = self.world.query::<(&Record, &CameraComponent)>();
        let (record, camera) = cameras
            .iter()
            .filter(|(_, camera)| camera.primary)
            .min_by_key(|(record, _)| record.order)?;
        Some(Camera::new(self.world_transform(record.id), camera.projection()))
    }

    /// The box around all that can be seen of an entity and its children, or of the whole scene.
    pub fn bounds(&mut self, root: Option<EntityId>) -> Bounds {
        let mut wanted: Vec<i32> =
            self.tree(root).into_iter().filter_map(|(entity, _)| self.pick_id(entity)).collect();
        wanted.sort_unstable();
        let mut all = Bounds::EMPTY;
        self.for_each_entity(|entity, id, transform, assets, _| {
            if wanted.binary_search(&id).is_err() {
                return;
            }
            let mut add = |own: Bounds| all = all.union(own.transformed(&transform));
            if let Some(mesh) = entity.get::<&MeshComponent>() {
                assets.pieces(&mesh, |mesh, _, own| {
                    add(own.map_or(mesh.bounds(), |own| mesh.bounds().transformed(own)))
                });
            }
            if entity.has::<SpriteComponent>() || entity.has::<CircleComponent>() {
                add(Bounds { min: vec3(-0.5, -0.5, 0.0), max: vec3(0.5, 0.5, 0.0) });
            }
            if let Some(text) = entity.get::<&TextComponent>() {
                let size = text_style(&text, assets).measure(&text.text);
                add(Bounds { min: vec3(0.0, 0.8 - size.y, 0.0), max: vec3(size.x, 0.8, 0.0) });
            }
        });
        all
    }

    /// The first mesh that an entity shows.
    pub fn mesh(&mut self, entity: EntityId) -> Option<Handle<Mesh>> {
        let (component, mut first) = (MeshComponent::clone(&*self.get(entity)?), None);
        self.assets.pieces(&component, |mesh, _, _| _ = first.get_or_insert_with(|| mesh.clone()));
        first
    }

    /// Loads now what the first frame would, so that its warnings are known and it does not stall.
    pub(super) fn load_assets(&mut self, progress: &Progress) {
        self.assets.progress = Some(progress.clone());
        self.submit(&mut Frame::new());
        self.assets.progress = None;
    }

    /// Visits each entity in order, with its pick id and its world transform.
    fn for_each_entity(
        &mut self,
        mut visit: impl FnMut(hecs::EntityRef, i32, Mat4, &mut Assets, &mut Scratch),
    ) {
        let (mut assets, mut scratch) =
            (std::mem::take(&mut self.assets), std::mem::take(&mut self.scratch));
        scratch.transforms.clear();
        for (&order, &(_, entity)) in &self.in_order {
            let Ok(entity) = self.world.entity(entity) else { continue };
            let mut transform =
                entity.get::<&Transform>().map_or_else(Mat4::identity, |own| own.matrix());
            if let Some(parent) = entity.get::<&Record>().and_then(|record| record.parent) {
                transform =
                    self.remembered_transform(parent, &mut scratch.transforms, &mut scratch.path)
                        * transform;
            }
            visit(entity, order as i32, transform, &mut assets, &mut scratch);
        }
        (self.assets, self.scratch) = (assets, scratch);
    }
}

fn submit_sprite(
    list: &mut DrawList,
    component: &SpriteComponent,
    transform: Mat4,
    id: i32,
    assets: &mut Assets,
    scratch: &mut Scratch,
) {
    let quad = Quad::from_transform(&transform).color(component.color).entity(id);
    let Some(image) = component.texture.as_deref().map(|path| assets.image(path)) else {
        return list.draw_quad(quad);
    };

    // Tiles and borders are measured in the world, so the scale moves from the matrix to the size.
    let sprite = || {
        let size = vec2(transform.column(0).norm(), transform.column(1).norm());
        let transform = transform * glm::scaling(&size.map(f32::recip).push(1.0));
        Sprite {
            transform,
            color: component.color,
            entity: id,
            ..Sprite::new(SubTexture::whole(&image), Vec3::zeros(), size)
        }
    };
    match component.mode {
        SpriteMode::Simple => {
            list.draw_quad(quad.texture(&image).tiling_factor(component.tiling_factor))
        }
        SpriteMode::Tiled => list.draw(reuse(
            &mut scratch.tiled,
            Tiled { sprite: sprite(), tile_size: component.tile_size },
        )),
        SpriteMode::NineSlice => {
            let SpriteComponent { borders, pixel_size, .. } = *component;
            list.draw(reuse(
                &mut scratch.nine_slice,
                NineSlice { sprite: sprite(), borders, pixel_size },
            ));
        }
    }
}

/// Puts an assembler in `slot`, keeping the memory of the one that was there.
fn reuse<A: Assembler + Clone>(slot: &mut Option<Assembled<A>>, assembler: A) -> &mut Assembled<A> {
    let assembled = slot.get_or_insert_with(|| Assembled::new(assembler.clone()));
    **assembled = assembler;
    assembled
}

fn text_style(text: &TextComponent, assets: &mut Assets) -> TextStyle {
    let font = text.font.as_deref().and_then(|path| assets.font(path));
    TextStyle {
        font,
        color: text.color,
        letter_spacing: text.kerning,
        line_spacing: text.line_spacing,
        ..TextStyle::new(1.0)
    }
}

fn lights(entity: hecs::EntityRef, transform: &Mat4) -> impl Iterator<Item = Light> {
    let (position, direction) = (transform.column(3).xyz(), -transform.column(2).xyz());
    let light = |kind, color, intensity, range: Option<f32>, casts_shadows| Light {
        kind,
        position,
        direction,
        color,
        intensity,
        range: range.unwrap_or(f32::INFINITY),
        casts_shadows,
    };
    let sun = entity.get::<&DirectionalLightComponent>().map(|sun| {
        light(LightKind::Directional, sun.color, sun.intensity, None, sun.casts_shadows)
    });
    let point = entity.get::<&PointLightComponent>().map(|lamp| {
        light(LightKind::Point, lamp.color, lamp.intensity, lamp.range, lamp.casts_shadows)
    });
    let spot = entity.get::<&SpotLightComponent>().map(|lamp| {
        let kind = LightKind::Spot { inner_angle: lamp.inner_angle, outer_angle: lamp.outer_angle };
        light(kind, lamp.color, lamp.intensity, lamp.range, lamp.casts_shadows)
    });
    [sun, point, spot].into_iter().flatten()
}
