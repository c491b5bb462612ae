//! Two passes that draw the frame from another view. The mirror's publishes a texture for a shader
//! to sample. The minimap's shows its texture as an image, which a sprite can have.

use std::f32::consts::{FRAC_PI_2, TAU};

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, Slot, View};

use super::{Demo, Slider};

const MIRROR: Vec3 = Vec3::new(0.0, 1.7, -3.0);

struct MirrorPass;

impl RenderPass for MirrorPass {
    fn name(&self) -> &'static str {
        "mirror"
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let formats = [pass.light_format(), TextureFormat::Depth];
        let reflection = pass.target("reflection", pass.size(), formats)?;
        pass.draw_scene(&reflection, &pass.view().mirrored(MIRROR, Vec3::z()))?;
        pass.publish("u_Reflection", reflection.color_attachment(0)?);
        Ok(())
    }
}

struct MinimapPass(Handle<Image>);

impl RenderPass for MinimapPass {
    fn name(&self) -> &'static str {
        "minimap"
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let above = Transform::at([0.0, 10.0, 0.0]).rotation([-FRAC_PI_2, 0.0, 0.0]);
        let projection = Projection::Orthographic { height: 9.0, near: 0.0, far: 20.0 };
        let map =
            pass.target("minimap", [384, 384], [TextureFormat::Rgba8, TextureFormat::Depth])?;
        pass.draw_scene(&map, &View::new(Camera::new(above.matrix(), projection)))?;
        map.color_attachment(0)?.show_as(&self.0);
        Ok(())
    }
}

pub struct Hall {
    renderer: SceneRenderer,
    frame: Frame,
    camera: EditorCamera,
    sky: Sky,
    still: Vec<(Handle<Mesh>, Handle<Effect>, Transform)>,
    dancers: Vec<(Handle<Mesh>, Handle<Effect>)>,
    minimap: Handle<Image>,
    sliders: [Slider; 1],
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Hall> {
    let minimap = Handle::new(Image::placeholder().wrap(Wrap::ClampToEdge).filter(Filter::Linear));
    let mut renderer = SceneRenderer::new(context, settings)?;
    renderer.add_pass(Slot::BeforeOpaque, MirrorPass);
    renderer.add_pass(Slot::BeforeOpaque, MinimapPass(minimap.clone()));

    let mut floor = Material::new(Color::WHITE);
    let tiles = Handle::new(Image::load("filbert:/assets/textures/tiles.png")?);
    floor.base_color_map = Some(TextureMap::new(&tiles).tiled(10.0));
    let gold = Material::new(Color::hex(0xffcf70)).metallic(1.0).roughness(0.3);
    let glass = Handle::new(Effect::new("filbert:/shaders/demos/mirror.glsl"));
    let [plane, cube] = [Shape::Plane, Shape::Cube].map(|shape| Handle::new(shape.mesh()));
    let upright = Transform::at(MIRROR).rotation([FRAC_PI_2, 0.0, 0.0]);
    let still = vec![
        (plane.clone(), floor.effect(), Transform::default().scale([30.0; 3])),
        (plane, glass, upright.scale([6.0, 1.0, 3.0])),
        (cube, gold.effect(), Transform::at(MIRROR - 0.12 * Vec3::z()).scale([6.4, 3.4, 0.2])),
    ];
    let dancers = [
        (Shape::Cone, 0xe65a46),
        (Shape::Cube, 0x5a8cf0),
        (Shape::Sphere, 0x5ac878),
        (Shape::Torus, 0xb478dc),
    ]
    .map(|(shape, color)| (Handle::new(shape.mesh()), Material::new(Color::hex(color)).effect()));

    Ok(Hall {
        renderer,
        frame: Frame::new(),
        camera: EditorCamera::new([3.6, 2.6, 6.2], [0.0, 1.0, -1.0]),
        sky: Sky::new(Environment::sky()),
        still,
        sliders: [Slider::new("circle", 1.7, 0.0..=4.0)],
        dancers: dancers.into(),
        minimap,
    })
}

impl Layer for Hall {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.camera.update(tick.input, tick.target.size());
        let frame = &mut self.frame;
        frame.clear();
        frame.submit_camera(self.camera.camera());
        frame.submit_sky(&self.sky);
        frame.submit_light(Light::directional([0.5, -0.7, -0.4], 3.5));
        for (mesh, effect, transform) in &self.still {
            frame.submit(mesh, effect, transform.matrix());
        }
        let radius = self.sliders[0].value;
        for (index, (mesh, effect)) in self.dancers.iter().enumerate() {
            let angle = 0.4 * tick.time + TAU * index as f32 / 4.0;
            let place = Transform::at([radius * angle.sin(), 0.5, radius * angle.cos() - 0.4]);
            frame.submit(mesh, effect, place.rotation([0.0, angle, 0.0]).matrix());
        }

        let [width, height] = tick.target.size().map(|side| side as f32);
        let (side, center) = (0.32 * height, vec2(width - 0.2 * height, 0.2 * height));
        let style = TextStyle::new(0.05 * height).align(Align::Center);
        let hud = frame.hud_mut();
        hud.draw_quad(Quad::new(center, [1.04 * side; 2]));
        hud.draw_quad(Quad::new(center, [side; 2]).texture(&self.minimap));
        hud.draw_text(Text::new("From above", center + vec2(0.0, 0.58 * side), &style));
        Ok(self.renderer.render(frame, tick.target)?)
    }
}

impl Demo for Hall {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn renderer(&self) -> Option<&SceneRenderer> {
        Some(&self.renderer)
    }

    fn projection(&self) -> Option<Projection> {
        Some(self.frame.camera().projection)
    }
}
