//! From the 2D components to a frame's lists: sprites, circles, text, tile maps and particles.

use nalgebra_glm::{self as glm, Mat4, Vec3, vec2, vec3};
use rustc_hash::FxHashMap;

use super::assets::Assets;
use super::{
    CircleComponent, Layering, ParticleEmitterComponent, SpriteComponent, SpriteMode,
    TextComponent, TileMapComponent,
};
use crate::asset::{Align, Bounds, Handle, Image, TextStyle};
use crate::renderer::{
    Assembled, Assembler, Canvas, Circle, DrawList, Frame, NineSlice, Quad, Simple, Sprite,
    SubTexture, Text, Tiled,
};
use crate::spec::Color;

/// Tiled sprites past this are each one quad whose texture repeats, which looks the same.
const MAX_TILES_IN_A_FRAME: f32 = 65_536.0;
/// A tile map takes about 300 bytes for each tile.
const MAX_TILES_IN_A_MAP: usize = 1 << 20;

/// An entity, with its pick id and its world transform.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub entity: hecs::EntityRef<'a>,
    pub id: i32,
    pub transform: Mat4,
}

/// Memory that is used again for each frame.
#[derive(Default)]
pub(super) struct Flat {
    tiles: f32,
    seconds_early: f32,
    tiled: Option<Assembled<Tiled>>,
    repeated: Option<Assembled<Simple>>,
    nine_slice: Option<Assembled<NineSlice>>,
    tile_maps: FxHashMap<i32, RetainedMap>,
}

/// A tile map's quads, which stay on the GPU until it changes.
struct RetainedMap {
    of: (TileMapComponent, Mat4),
    list: Handle<DrawList>,
    is_used: bool,
}

impl Flat {
    pub fn begin(&mut self, seconds_early: f32) {
        self.tiles = 0.0;
        self.seconds_early = seconds_early;
        self.tile_maps.retain(|_, map| std::mem::take(&mut map.is_used));
    }

    pub fn submit(&mut self, frame: &mut Frame, placed: Placed, assets: &mut Assets) {
        let Placed { entity, id, transform } = placed;
        if let Some(map) = entity.get::<&TileMapComponent>() {
            list_for(frame, &map.layering).draw_retained(self.retained(&map, placed, assets));
        }
        if let Some(sprite) = entity.get::<&SpriteComponent>() {
            self.submit_sprite(list_for(frame, &sprite.layering), &sprite, placed, assets);
        }
        if let Some(circle) = entity.get::<&CircleComponent>() {
            let Layering { order, blend, .. } = circle.layering;
            let shape = Circle::from_transform(&transform).color(circle.color).entity(id);
            let shape = shape.thickness(circle.thickness).fade(circle.fade);
            list_for(frame, &circle.layering).draw_circle(shape.order(order).blend(blend));
        }
        if let Some(text) = entity.get::<&TextComponent>() {
            let (Layering { order, blend, .. }, style) = (text.layering, text_style(&text, assets));
            let shape = Text::from_transform(&text.text, &transform, &style).entity(id);
            list_for(frame, &text.layering).draw_text(shape.order(order).blend(blend));
        }
        if let Some(emitter) = entity.get::<&ParticleEmitterComponent>()
            && let Some(particles) = &emitter.particles
        {
            let image = emitter.texture.as_deref().map(|path| assets.image(path));
            particles.draw_earlier(
                list_for(frame, &emitter.layering),
                self.seconds_early,
                |quad| {
                    let quad = layered(quad, &emitter.layering, id);
                    image.as_ref().map_or(quad, |image| quad.texture(image))
                },
            );
        }
    }

    fn retained(
        &mut self,
        map: &TileMapComponent,
        placed: Placed,
        assets: &mut Assets,
    ) -> &Handle<DrawList> {
        let Placed { id, transform, .. } = placed;
        if self.tile_maps.get(&id).is_some_and(|kept| kept.of.0 != *map || kept.of.1 != transform) {
            self.tile_maps.remove(&id);
        }
        let kept =
            self.tile_maps.entry(id).or_insert_with(|| {
                let image = match &map.texture {
                    Some(path) => assets.sprite_image(path, map.pixel_art),
                    None => Handle::new(Image::from_fn(256, 256, |_, _| Color::WHITE)),
                };
                let (sheet, mut list) = (map.sheet(&image), DrawList::new());
                match map.rows.iter().map(|row| row.chars().count()).sum() {
                ..=MAX_TILES_IN_A_MAP => map.tile_map().draw(&mut list, &sheet, &transform, |quad| {
                    layered(quad.color(map.color), &map.layering, id)
                }),
                tiles => assets.warnings.push(format!(
                    "a tile map of {tiles} tiles is not drawn: the limit is {MAX_TILES_IN_A_MAP}"
                )),
            }
                RetainedMap { of: (map.clone(), transform), list: Handle::new(list), is_used: true }
            });
        kept.is_used = true;
        &kept.list
    }

    fn submit_sprite(
        &mut self,
        list: &mut DrawList,
        component: &SpriteComponent,
        Placed { id, transform, .. }: Placed,
        assets: &mut Assets,
    ) {
        let quad = Quad::from_transform(&transform);
        let Some(path) =
            component.texture.as_ref().filter(|_| component.mode != SpriteMode::Simple)
        else {
            return draw_simple_sprite(list, quad, component, id, assets);
        };
        let quad = layered(quad.color(component.color), &component.layering, id);
        let image = assets.sprite_image(path, component.pixel_art);
        let is_sheet = component.cell_size != [0; 2];
        let cell = is_sheet.then(|| component.sheet(&image).cell(component.cell));

        // Tiles and borders are measured in the world, so the scale moves from the matrix to the size.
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

/// A sprite whose texture stretches over `quad`.
#[inline]
pub(super) fn draw_simple_sprite(
    list: &mut DrawList,
    quad: Quad,
    sprite: &SpriteComponent,
    id: i32,
    assets: &mut Assets,
) {
    let quad = layered(quad.color(sprite.color), &sprite.layering, id);
    let Some(path) = &sprite.texture else { return list.draw_quad(quad) };
    let image = assets.sprite_image(path, sprite.pixel_art);
    if sprite.cell_size == [0; 2] {
        list.draw_quad(quad.texture(&image).tiling_factor(sprite.tiling_factor));
    } else {
        list.draw_quad(quad.sub_texture(&sprite.sheet(&image).cell(sprite.cell)));
    }
}

fn list_for<'a>(frame: &'a mut Frame, layering: &Layering) -> &'a mut DrawList {
    if layering.overlay { frame.overlay_mut() } else { frame.sprites_mut() }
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

pub(super) fn text_style(text: &TextComponent, assets: &mut Assets) -> TextStyle {
    TextStyle {
        font: assets.font_of(text),
        color: text.color,
        align: text.align,
        letter_spacing: text.kerning,
        line_spacing: text.line_spacing,
        wrap_width: text.wrap_width,
        ..TextStyle::new(1.0)
    }
}

/// The box around an entity's 2D components, in its own space.
pub(super) fn flat_bounds(entity: hecs::EntityRef, assets: &mut Assets) -> Bounds {
    let mut bounds = Bounds::EMPTY;
    let mut add = |[left, bottom]: [f32; 2], [right, top]: [f32; 2]| {
        bounds = bounds.union(Bounds { min: vec3(left, bottom, 0.0), max: vec3(right, top, 0.0) });
    };
    if entity.has::<SpriteComponent>()
        || entity.has::<CircleComponent>()
        || entity.has::<ParticleEmitterComponent>()
    {
        add([-0.5; 2], [0.5; 2]);
    }
    if let Some(text) = entity.get::<&TextComponent>() {
        let size = text_style(&text, assets).measure(&text.text);
        let left = match text.align {
            Align::Left => 0.0,
            Align::Center => -0.5 * size.x,
            Align::Right => -size.x,
        };
        add([left, 0.8 - size.y], [left + size.x, 0.8]);
    }
    if let Some(map) = entity.get::<&TileMapComponent>() {
        let [columns, rows] = map.size().map(|count| count as f32);
        add([0.0, -rows], [columns, 0.0]);
    }
    bounds
}
