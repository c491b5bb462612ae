//! `Renderer2D`, on targets where a unit is a pixel.

use std::cell::Cell;
use std::f32::consts::{FRAC_PI_2, PI};

use filbert::prelude::*;

use crate::support::*;

const CLEAR: [u8; 4] = [0; 4];

/// Colour and ids.
struct Paper {
    target: Framebuffer,
    renderer: Renderer2D,
    gl: Gl,
}

impl Paper {
    fn new(width: u32, height: u32) -> Self {
        let gl = Gl::new();
        let target = gl.target(width, height, &[TextureFormat::Rgba8, TextureFormat::R32I]);
        Self { target, renderer: Renderer2D::new(&gl), gl }
    }

    fn try_draw(&mut self, draw: impl FnOnce(&mut Scene2D)) -> Result<Statistics2D, GlError> {
        self.target.clear();
        let mut scene =
            self.renderer.begin_scene(&self.target, &Camera::pixels(self.target.size()));
        draw(&mut scene);
        scene.end()
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Scene2D)) -> Statistics2D {
        self.try_draw(draw).unwrap()
    }

    /// Counted from the bottom left, as the world is.
    fn at(&self, x: u32, y: u32) -> [u8; 4] {
        pixel(&self.target, x, self.target.size()[1] - 1 - y)
    }

    fn row(&self, y: u32) -> Vec<[u8; 4]> {
        (0..self.target.size()[0]).map(|x| self.at(x, y)).collect()
    }

    fn ids(&self) -> Vec<i32> {
        self.target.read_attachment(1).unwrap()
    }

    /// How many pixels' worth is covered.
    fn ink(&self) -> [f32; 1] {
        [self.target.read_attachment::<[f32; 4]>(0).unwrap().iter().map(|pixel| pixel[3]).sum()]
    }
}

fn strip(texels: &[[u8; 4]]) -> Image {
    Image::from_rgba8(texels.len() as u32, 1, texels.concat()).unwrap().mipmaps(false)
}

fn solid(side: u32, color: Color) -> Handle<Image> {
    Handle::new(Image::from_fn(side, side, |_, _| color))
}

#[test]
fn quads_come_out_as_authored_and_blend_in_the_order_given() {
    let mut paper = Paper::new(2, 1);
    let grey = solid(4, Color::hex(0x808080));
    let statistics = paper.draw(|scene| {
        scene.draw_quad(
            Quad::new([1.0, 0.5, 0.5], [2.0, 1.0]).color(Color::hex(0x336699)).entity(4),
        );
        let over = Quad::new([1.5, 0.5, -0.5], [1.0; 2]).texture(&grey);
        scene.draw_quad(over.color(Color::rgba(1.0, 0.5, 0.0, 0.5)).entity(5));
    });
    assert_eq!(paper.at(0, 0), [0x33, 0x66, 0x99, 255]);
    assert_pixel(paper.at(1, 0), [(0x33 + 128) / 2, (0x66 + 64) / 2, 0x99 / 2, 255]);
    assert_eq!((paper.ids(), statistics.draw_calls), (vec![4, 5], 1));
}

#[test]
fn a_quad_turns_counter_clockwise_and_a_clear_texel_is_not_picked() {
    let mut paper = Paper::new(1, 3);
    let image = Handle::new(strip(&[RED, CLEAR, BLUE]).filter(Filter::Nearest));
    paper.draw(|scene| {
        scene.draw_quad(
            Quad::new([0.5, 1.5], [3.0, 1.0]).rotation(FRAC_PI_2).texture(&image).entity(9),
        )
    });
    assert_eq!([paper.at(0, 0), paper.at(0, 1), paper.at(0, 2)], [RED, CLEAR, BLUE]);
    assert_eq!(paper.ids(), [9, 0, 9]);
}

#[test]
fn shapes_cover_the_areas_that_geometry_gives_them() {
    let mut paper = Paper::new(256, 256);
    let middle = [128.0, 128.0];
    paper.draw(|scene| scene.draw_circle(Circle::new(middle, 120.0)));
    assert_near(paper.ink(), [PI * 120.0 * 120.0], 600.0);
    paper.draw(|scene| scene.draw_circle(Circle::new(middle, 120.0).thickness(0.5)));
    assert_near(paper.ink(), [PI * (120.0 * 120.0 - 60.0 * 60.0)], 600.0);
    paper.draw(|scene| scene.draw_line(Line::new([20.0, 20.0], [140.0, 180.0], 15.0)));
    assert_near(paper.ink(), [200.0 * 15.0], 20.0);
    paper.draw(|scene| {
        scene.draw_rect(Quad::new(middle, [100.0, 60.0]).color(Color::RED.with_alpha(0.4)), 5.0)
    });
    assert_near(paper.ink(), [0.4 * (100.0 * 60.0 - 90.0 * 50.0)], 1.0);
}

#[test]
fn like_textures_share_a_batch_and_each_break_has_its_cause() {
    let mut paper = Paper::new(40, 1);
    let color = |index: u8| [6 * index, 255 - index, 0, 255];
    let images: Vec<_> = (0..40)
        .map(|index| solid(40 + u32::from(index) / 2, Color::from_rgba8(color(index))))
        .collect();
    let place = |index: usize| Quad::new([index as f32 + 0.5, 0.5], [1.0; 2]);
    let statistics = paper.draw(|scene| {
        (0..40).for_each(|index| scene.draw_quad(place(index).texture(&images[index])))
    });
    assert_eq!((statistics.draw_calls, paper.row(0)), (1, (0..40).map(color).collect()));

    let (large, sharp) = (solid(256, Color::RED), Handle::new(Image::placeholder()));
    let statistics = paper.draw(|scene| {
        [&images[0], &large, &sharp]
            .into_iter()
            .for_each(|image| scene.draw_quad(place(0).texture(image)));
        scene.draw_circle(Circle::new([0.0; 2], 1.0));
    });
    let causes = [BatchBreak::VertexFormat, BatchBreak::Sampler, BatchBreak::TextureSize];
    assert_eq!(
        (statistics.draw_calls, statistics.breaks().collect()),
        (4, causes.map(|cause| (cause, 1)).to_vec())
    );
}

#[test]
fn an_odd_sized_image_wraps_and_filters_as_a_texture_of_its_own_would() {
    let mut paper = Paper::new(6, 1);
    let mut draw = |image: Image, shift: f32| {
        let image = Handle::new(image);
        paper.draw(|scene| {
            scene.draw_quad(
                Quad::new([3.0 + shift, 0.5], [6.0, 1.0]).texture(&image).tiling_factor(2.0),
            )
        });
        paper.row(0)
    };
    let image = strip(&[RED, GREEN, BLUE]);
    let sharp = image.clone().filter(Filter::Nearest);
    assert_eq!(draw(sharp.clone(), 0.0), [RED, GREEN, BLUE, RED, GREEN, BLUE]);
    assert_eq!(
        draw(sharp.clone().wrap(Wrap::MirroredRepeat), 0.0),
        [RED, GREEN, BLUE, BLUE, GREEN, RED]
    );
    assert_eq!(draw(sharp.wrap(Wrap::ClampToEdge), 0.0), [RED, GREEN, BLUE, BLUE, BLUE, BLUE]);
    // A quarter of the way from one copy's red back to the blue before it.
    assert_pixel(draw(image, 0.25)[3], [191, 0, 64, 255]);
}

#[test]
fn tiles_from_a_sheet_are_cut_off_and_show_no_neighbour() {
    let mut paper = Paper::new(5, 1);
    let sheet = strip(&[GREEN, RED, BLUE, GREEN]);
    let tiles = |sheet: Image, tile: f32| {
        let sprite = Sprite::new(
            SubTexture::new(&Handle::new(sheet), Rect::new(1, 0, 2, 1)),
            [2.5, 0.5],
            [5.0, 1.0],
        );
        Assembled::new(Tiled::new(sprite, [tile, 1.0]))
    };
    paper.draw(|scene| scene.draw(&mut tiles(sheet.clone().filter(Filter::Nearest), 2.0)));
    assert_eq!(paper.row(0), [RED, BLUE, RED, BLUE, RED]);
    paper.draw(|scene| scene.draw(&mut tiles(sheet, 3.4)));
    assert!(paper.row(0).iter().all(|&[_, green, _, alpha]| green == 0 && alpha == 255));
}

#[test]
fn a_nine_slice_keeps_its_borders_until_it_is_smaller_than_they_are() {
    let mut paper = Paper::new(8, 1);
    let texture =
        SubTexture::whole(&Handle::new(strip(&[RED, GREEN, BLUE]).filter(Filter::Nearest)));
    let sprite = Sprite::new(texture, [4.0, 0.5], [8.0, 1.0]);
    let mut panel = Assembled::new(NineSlice::new(sprite, [1.0, 0.0, 1.0, 0.0], 2.0));
    paper.draw(|scene| scene.draw(&mut panel));
    assert_eq!(paper.row(0), [RED, RED, GREEN, GREEN, GREEN, GREEN, BLUE, BLUE]);
    panel.sprite.size.x = 2.0;
    paper.draw(|scene| scene.draw(&mut panel));
    assert_eq!(paper.row(0), [CLEAR, CLEAR, CLEAR, RED, BLUE, CLEAR, CLEAR, CLEAR]);
}

vertex! {
    struct ShadeVertex {
        position: Vec2 => "a_Position",
        shade: f32 => "a_Shade",
    }
}

/// `quads` copies of one pixel, of which only the last has the shade.
struct Shaded {
    x: f32,
    shade: f32,
    quads: usize,
    effect: Handle<Effect>,
    runs: Cell<u32>,
}

impl Assembler for Shaded {
    type Vertex = ShadeVertex;

    fn update_render_data(&self, data: &mut RenderData<ShadeVertex>) {
        self.runs.update(|runs| runs + 1);
        for left in (0..self.quads).rev() {
            let (size, shade) = if left == 0 { (1.0, self.shade) } else { (0.0, 0.0) };
            let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
            data.push_quad(
                corners.map(|corner| ShadeVertex {
                    position: vec2(self.x, 0.0) + corner * size,
                    shade,
                }),
            );
        }
    }

    fn item(&self) -> Item<'_> {
        Item::new(&self.effect)
    }
}

const SHADED: &str = r#"
#type vertex
#include "sprite_vertex.glsl"
layout(location = 0) in vec2 a_Position;
layout(location = 1) in float a_Shade;
out float v_Shade;
void main() { v_Shade = a_Shade; emitSprite(vec3(a_Position, 0)); }
#type fragment
#include "sprite_fragment.glsl"
uniform sampler2D u_Second;
in float v_Shade;
void main() { emitColor(vec4(v_Shade, texture(u_Second, vec2(0.5)).gba)); }"#;

#[test]
fn a_users_format_is_batched_checked_and_assembled_only_when_changed() {
    let (mut paper, folder) = (Paper::new(3, 1), Folder::new());
    let effect = |name, text: &str| {
        Handle::new(
            Effect::new(folder.write(name, text)).texture("u_Second", &solid(1, Color::BLUE)),
        )
    };
    let good = effect("good.glsl", SHADED);
    let mut items = [0.0, 1.0, 2.0].map(|x| {
        Assembled::new(Shaded {
            x,
            shade: 0.2 * x,
            quads: 1,
            effect: good.clone(),
            runs: Cell::new(0),
        })
    });
    let expected = [0, 51, 102].map(|red| [red, 0, 255, 255]);

    let statistics = paper.draw(|scene| items.iter_mut().for_each(|item| scene.draw(item)));
    assert_eq!((statistics.draw_calls, paper.row(0)), (1, expected.into()));

    // Far more than a batch holds.
    items[1].quads = 100_000;
    let statistics = paper.draw(|scene| items.iter_mut().for_each(|item| scene.draw(item)));
    assert_eq!(
        (statistics.breaks().collect(), paper.row(0)),
        (vec![(BatchBreak::Full, 2)], expected.into())
    );
    assert_eq!(items.each_ref().map(|item| item.runs.get()), [1, 2, 1]);

    let bad = SHADED.replace("= a_Shade", "= float(a_Shade)");
    items[0].effect = effect("bad.glsl", &bad.replace("in float a_Shade", "in int a_Shade"));
    assert_fails(
        paper.try_draw(|scene| scene.draw(&mut items[0])),
        &["bad.glsl", "`a_Shade` as int", "Float"],
    );
}

#[test]
fn quads_and_assembled_items_keep_their_order_in_one_batch() {
    let mut paper = Paper::new(4, 1);
    let sprite = Sprite::new(SubTexture::whole(&solid(2, Color::GREEN)), [2.5, 0.5], [3.0, 1.0]);
    let statistics = paper.draw(|scene| {
        scene.draw_quad(Quad::new([2.0, 0.5], [4.0, 1.0]).color(Color::RED).entity(1));
        scene.draw(&mut Assembled::new(Simple::new(sprite)));
        scene.draw_quad(Quad::new([3.5, 0.5], [1.0; 2]).color(Color::BLUE).entity(3));
    });
    assert_eq!((paper.row(0), paper.ids()), (vec![RED, GREEN, GREEN, BLUE], vec![1, -1, -1, 3]));
    assert_eq!(statistics.draw_calls, 1);
}

#[test]
fn a_full_batch_drops_no_quad_and_a_retained_one_uploads_nothing() {
    let mut paper = Paper::new(300, 250);
    fn fill(canvas: &mut impl Canvas) {
        for id in 0..75_000 {
            let place = [(id % 300) as f32 + 0.5, 249.5 - (id / 300) as f32];
            canvas.draw_quad(Quad::new(place, [1.0; 2]).entity(id));
        }
    }
    assert!(paper.draw(|scene| fill(scene)).breaks().any(|(cause, _)| cause == BatchBreak::Full));
    assert!(paper.ids().into_iter().eq(0..75_000));

    let mut list = DrawList::new();
    fill(&mut list);
    let (list, objects) = (Handle::new(list), paper.gl.counters().live_objects);
    paper.draw(|scene| scene.draw_retained(&list));
    let uploaded = paper.gl.counters().uploaded_bytes;
    paper.draw(|scene| scene.draw_retained(&list));
    assert!(paper.ids().into_iter().eq(0..75_000));
    assert_eq!(paper.gl.counters().uploaded_bytes, uploaded);
    drop(list);
    paper.draw(|_| ());
    assert_eq!(paper.gl.counters().live_objects, objects);
}

#[test]
fn text_is_kerned_measured_and_aligned() {
    let style = TextStyle::new(40.0);
    let width = |text| style.measure(text).x;
    assert!(width("AV") < width("A") + width("V") - 0.5);
    assert_eq!(style.measure("Hi\r\nHello").x, width("Hello"));
    assert!(style.measure("a\nb").y >= 80.0);

    let mut paper = Paper::new(200, 60);
    let mut inked_columns = |text: &str, align| {
        paper.draw(|scene| {
            scene.draw_text(Text::new(text, [100.0, 20.0], &style.clone().align(align)).entity(1))
        });
        let ids = paper.ids();
        let columns =
            || (0..ids.len()).filter(|&index| ids[index] == 1).map(|index| (index % 200) as f32);
        [columns().fold(f32::MAX, f32::min), columns().fold(f32::MIN, f32::max)]
    };
    let wide = width("HЖé");
    assert_near(inked_columns("HЖé", Align::Left), [100.0, 100.0 + wide], 5.0);
    assert_near(inked_columns("HЖé", Align::Right), [100.0 - wide, 100.0], 5.0);
    assert_near(inked_columns("HЖé", Align::Center), [100.0 - wide / 2.0, 100.0 + wide / 2.0], 5.0);
    assert_near(inked_columns("榛", Align::Left), [100.0, 100.0 + width("榛")], 5.0);
}

#[test]
fn a_glyphs_edge_is_a_pixel_wide_at_any_size() {
    let mut paper = Paper::new(600, 1);
    let style = TextStyle::new(2000.0).align(Align::Center);
    paper.draw(|scene| scene.draw_text(Text::new("I", [300.3, -600.0], &style)));
    let alphas: Vec<u8> = paper.row(0).iter().map(|pixel| pixel[3]).collect();
    assert!(alphas.iter().filter(|&&alpha| alpha == 255).count() > 60);
    assert!(alphas.iter().filter(|alpha| (1..255).contains(*alpha)).count() <= 2);
}

#[test]
fn a_pixel_and_a_point_of_the_world_convert_both_ways() {
    let camera = Camera::orthographic([10.0, 20.0], 4.0);
    assert_near(camera.screen_to_world([0.0, 0.0], [200, 100]), [6.0, 22.0], 1e-5);
    assert_near(
        camera.world_to_screen([12.0, 19.0, 0.0], [200, 100]).unwrap(),
        [150.0, 75.0],
        1e-3,
    );
}

#[test]
fn one_edge_of_a_scenes_sprite_does_not_bleed_into_the_other() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let halves = Image::from_fn(2, 2, |x, _| if x == 0 { Color::RED } else { Color::GREEN });
    halves.save_png(folder.path("halves.png")).unwrap();
    let text = "Scene: S\nEntities:
  - {Entity: 1, CameraComponent: {Camera: {ProjectionType: 1, OrthographicSize: 1}}}
  - {Entity: 2, SpriteRendererComponent: {TexturePath: halves.png}}";
    let (target, mut frame) = (gl.screen(16, 16), Frame::new());
    Scene::load(folder.write("a.hazel", text)).unwrap().submit(&mut frame);
    gl.scene_renderer().render(&frame, &target).unwrap();
    assert_eq!([0, 15].map(|x| pixel(&target, x, 8)), [RED, GREEN]);
}
