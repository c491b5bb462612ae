//! Each sprite scrolls at its own speed. With the speed in the vertex format, they all share a draw
//! call. Press Space to put it in a uniform instead, and each needs its own.

use filbert::prelude::*;

use super::common::{BACKGROUND, Captions};
use super::{Demo, Slider};

const COLUMNS: u16 = 48;
const ROWS: u16 = 24;

vertex! {
    struct ScrollVertex {
        position: Vec2 => "a_Position",
        mask_coord: Vec2 => "a_MaskCoord",
        tex_coord: Vec2 => "a_TexCoord",
        color: [u8; 4] => "a_Color".normalize(),
        speed: Vec2 => "a_Speed",
    }
}

#[derive(Clone)]
struct Scroller {
    center: Vec2,
    speed: Vec2,
    color: Color,
    image: Handle<Image>,
    effect: Handle<Effect>,
}

impl Assembler for Scroller {
    type Vertex = ScrollVertex;

    fn update_render_data(&self, data: &mut RenderData<ScrollVertex>) {
        let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
        data.push_quad(corners.map(|corner| ScrollVertex {
            position: self.center + corner * 0.5,
            mask_coord: corner,
            tex_coord: (self.center * 0.1 + corner) * 0.6,
            color: self.color.to_rgba8(),
            speed: self.speed,
        }));
    }

    fn item(&self) -> Item<'_> {
        Item::new(&self.effect).image(&self.image)
    }
}

pub struct Scrolling {
    renderer: Renderer2D,
    in_vertices: Vec<Assembled<Scroller>>,
    in_uniforms: Vec<Assembled<Scroller>>,
    captions: Captions,
    sliders: [Slider; 1],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Scrolling> {
    let stripe = |x, y| Color::hsv(0.0, 0.0, if (x + y) % 32 < 16 { 1.0 } else { 0.4 });
    let image = Handle::new(Image::from_fn(32, 32, stripe));
    let shared = Handle::new(Effect::new("filbert:/shaders/demos/scrolling.glsl"));

    let (mut in_vertices, mut in_uniforms) = (Vec::new(), Vec::new());
    for index in 0..COLUMNS * ROWS {
        let cell = vec2(f32::from(index % COLUMNS), f32::from(index / COLUMNS));
        let center = cell - vec2(f32::from(COLUMNS - 1), f32::from(ROWS - 1)) / 2.0;
        let speed = vec2(center.x * 0.06, center.y * 0.04);
        let color = Color::hsv(center.norm() / 36.0 + 0.5, 0.65, 1.0);
        let scroller =
            Scroller { center, speed, color, image: image.clone(), effect: shared.clone() };

        // A uniform belongs to an effect, and a batch can have only one effect.
        let own = Effect::clone(&shared).define("SPEED_IN_A_UNIFORM").parameter("u_Speed", speed);
        in_uniforms.push(Assembled::new(Scroller { effect: Handle::new(own), ..scroller.clone() }));
        in_vertices.push(Assembled::new(scroller));
    }
    let (renderer, captions) = (Renderer2D::new(context), Captions::new(context));
    Ok(Scrolling {
        renderer,
        sliders: [Slider::switch("speed-in-uniforms", false)],
        in_vertices,
        in_uniforms,
        captions,
    })
}

impl Layer for Scrolling {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [use_uniforms] = &mut self.sliders;
        if tick.input.was_key_pressed(Key::Space) {
            use_uniforms.value = 1.0 - use_uniforms.value;
        }
        let (sprites, place) = match use_uniforms.is_on() {
            false => (&mut self.in_vertices, "the vertices"),
            true => (&mut self.in_uniforms, "uniforms"),
        };

        RenderCommand::new(tick.target).clear(BACKGROUND)?;
        let camera =
            Camera::orthographic([0.0, -0.9], (50.0 / tick.target.aspect_ratio()).max(28.0));
        let mut scene = self.renderer.begin_scene(tick.target, &camera).time(tick.time);
        sprites.iter_mut().for_each(|sprite| scene.draw(sprite));
        let statistics = scene.end()?;

        let caption = format!("{} speeds in {place}: {statistics}. Space switches", sprites.len());
        self.captions.draw_line(tick.target, &caption)
    }
}

impl Demo for Scrolling {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
