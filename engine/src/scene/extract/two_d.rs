//! Submits the 2D components to a frame: sprites, circles, text, tile maps and particles.

use nalgebra_glm::{self as glm, Vec3, vec2};

use super::tiles::TileMaps;
use super::world_transforms::ResolvedEntity;
use super::{Assets, particles};
use crate::renderer::{
    Assembled, Assembler, Billboard, Canvas, Circle, DrawList, Frame, NineSlice, Quad, Simple,
    Sprite, SubTexture, Text, Tiled,
};
use crate::scene::entities::Record;
use crate::scene::*;

/// The most tiles of tiled sprites in one frame. Any further sprite is one quad whose texture
/// repeats, which looks the same.
const MAX_TILES_IN_A_FRAME: f32 = 65_536.0;

/// Submits 2D components, and reuses its memory from frame to frame.
#[derive(Default)]
pub(super) struct Submitter2D {
    /// How many tiles of tiled sprites have been submitted in this frame.
    tiles: f32,
    tiled: Option<Assembled<Tiled>>,
    repeated: Option<Assembled<Simple>>,
    nine_slice: Option<Assembled<NineSlice>>,
    tile_maps: TileMaps,
    /// Whether the scene has any mesh.
    is_3d: bool,
}

impl Submitter2D {
    pub fn begin(&mut self, is_3d: bool) {
        (self.tiles, self.is_3d) = (0.0, is_3d);
        self.tile_maps.sweep();
    }

    pub fn submit(&mut self, frame: &mut Frame, resolved: ResolvedEntity, assets: &mut Assets) {
        let (billboard, resolved) = resolved.on_billboard();
        let ResolvedEntity { components: entity, pick_id: id, transform, .. } = resolved;
        if let Some(map) = entity.get::<&TileMapComponent>()
            && let Some(layer) = self.tile_maps.layer(&map, resolved, assets, frame.time())
        {
            draw_on(frame, &map.layering, billboard, |list| {
                list.draw_tiles(layer, map.layering.order)
            });
        }
        if let Some(sprite) = entity.get::<&SpriteComponent>() {
            draw_on(frame, &sprite.layering, billboard, |list| {
                self.submit_sprite(list, &sprite, resolved, assets)
            });
        }
        if let Some(circle) = entity.get::<&CircleComponent>() {
            let Layering { order, blend, .. } = circle.layering;
            let shape = Circle::from_transform(&transform).color(circle.color).entity(id);
            let shape =
                shape.thickness(circle.thickness).fade(circle.fade).order(order).blend(blend);
            draw_on(frame, &circle.layering, billboard, |list| list.draw_circle(shape));
        }
        if let Some(text) = entity.get::<&TextComponent>() {
            let (Layering { order, blend, .. }, style) = (text.layering, assets.text_style(&text));
            let shape = Text::from_transform(&text.text, &transform, &style).entity(id);
            draw_on(frame, &text.layering, billboard, |list| {
                list.draw_text(shape.order(order).blend(blend))
            });
        }
        if let Some(emitter) = entity.get::<&ParticleEmitterComponent>() {
            draw_on(frame, &emitter.layering, None, |list| {
                particles::submit(list, &emitter, resolved, self.is_3d, assets)
            });
        }
    }

    fn submit_sprite(
        &mut self,
        list: &mut DrawList,
        component: &SpriteComponent,
        ResolvedEntity { pick_id: id, transform, .. }: ResolvedEntity,
        assets: &mut Assets,
    ) {
        let quad = Quad::from_transform(&transform);
        let Some(path) =
            component.texture.as_ref().filter(|_| component.mode != SpriteMode::Simple)
        else {
            return with_simple_sprite(quad, component, id, assets, |quad| list.draw_quad(quad));
        };
        let quad = layered(quad.color(component.color), &component.layering, id);
        let repeats = component.mode == SpriteMode::Tiled;
        let image = assets.sprite_image(path, component.pixel_art, component.color_key, repeats);
        let cell = component.part_of(&image);

        // Tiles and borders are measured in the world, so the scale moves from the matrix to the
        // size.
        let sprite = || {
            let size = vec2(transform.column(0).norm(), transform.column(1).norm());
            let texture = cell.clone().unwrap_or_else(|| SubTexture::whole(&image));
            Sprite {
                transform: transform * glm::scaling(&size.map(f32::recip).push(1.0)),
                color: component.color,
                entity: id,
                order: component.layering.order,
                blend: Some(component.layering.blend),
                ..Sprite::new(texture, Vec3::zeros(), size)
            }
        };
        match component.mode {
            SpriteMode::Tiled => {
                let tiled = Tiled::new(sprite(), component.tile_size);
                let tiles = tiled.tile_counts().map(f32::ceil).product();
                if self.tiles + tiles <= MAX_TILES_IN_A_FRAME {
                    self.tiles += tiles;
                    list.draw(reuse(&mut self.tiled, tiled));
                } else if let Some(cell) = &cell {
                    // A sampler cannot repeat a part of its texture.
                    list.draw_quad(quad.sub_texture(cell));
                } else {
                    list.draw(reuse(&mut self.repeated, tiled.into_repeating_quad()));
                }
            }
            _ => {
                let panel = NineSlice::new(sprite(), component.borders, component.pixel_size);
                list.draw(reuse(&mut self.nine_slice, panel));
            }
        }
    }
}

/// Calls `draw` with the quad of a sprite whose texture stretches over `quad`.
#[inline]
pub(super) fn with_simple_sprite(
    quad: Quad,
    sprite: &SpriteComponent,
    id: i32,
    assets: &mut Assets,
    draw: impl FnOnce(Quad),
) {
    let quad = layered(quad.color(sprite.color), &sprite.layering, id);
    let Some(path) = &sprite.texture else { return draw(quad) };
    let repeats = sprite.tiling_factor != 1.0;
    let image = assets.sprite_image(path, sprite.pixel_art, sprite.color_key, repeats);
    match sprite.part_of(&image) {
        None => draw(quad.texture(&image).tiling_factor(sprite.tiling_factor)),
        Some(part) => draw(quad.sub_texture(&part)),
    }
}

/// Calls `draw` with the list that an item belongs in.
fn draw_on(
    frame: &mut Frame,
    layering: &Layering,
    billboard: Option<Billboard>,
    draw: impl FnOnce(&mut DrawList),
) {
    let list = if layering.overlay { frame.overlay_mut() } else { frame.sprites_mut() };
    match billboard {
        Some(billboard) => list.billboard(billboard, draw),
        None => draw(list),
    }
}

impl ResolvedEntity<'_> {
    /// Finds the billboard that an entity is part of, and takes the billboard's rotation out of the
    /// entity's transform.
    fn on_billboard(self) -> (Option<Billboard>, Self) {
        let turned = || {
            let holder = self.entities.billboard_of(self.components.get::<&Record>()?.keys.id)?;
            let upright = self.entities.get::<BillboardComponent>(holder)?.upright;
            let world = self.entities.world_transform(holder, self.moment);
            let (pivot, own) = (world.column(3).xyz(), *self.entities.get::<Transform>(holder)?);
            let scale =
                Vec3::from_fn(|axis, _| world.column(axis).norm().copysign(own.scale[axis]));
            let flat = Transform::at(pivot).rotation([0.0, 0.0, own.rotation.z]).scale(scale);
            // A flat thing may well have a z scale of 0.
            let mut invertible = world;
            if scale.z == 0.0 {
                invertible
                    .set_column(2, &world.column(0).xyz().cross(&world.column(1).xyz()).push(0.0));
            }
            let transform = flat.matrix() * invertible.try_inverse()? * self.transform;
            Some((Some(Billboard { pivot, upright }), Self { transform, ..self }))
        };
        turned().unwrap_or((None, self))
    }
}

fn layered<'a>(quad: Quad<'a>, layering: &Layering, id: i32) -> Quad<'a> {
    quad.order(layering.order).blend(layering.blend).entity(id)
}

/// Puts an assembler in `slot`, keeping the memory of the one that was there.
fn reuse<A: Assembler + Clone>(slot: &mut Option<Assembled<A>>, assembler: A) -> &mut Assembled<A> {
    let assembled = slot.get_or_insert_with(|| Assembled::new(assembler.clone()));
    **assembled = assembler;
    assembled
}
