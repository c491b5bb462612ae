//! The sprite workloads: one `draw_quad` for each sprite.

use filbert::prelude::*;

use super::{BACKGROUND, SIZE};

/// Places are in pixels with y down, and angles are clockwise, as the peers have them.
struct Mover {
    origin: Vec2,
    velocity: Vec2,
    angle: f32,
    spin: f32,
    tint: Color,
    texture: usize,
}

struct Crowd {
    movers: Vec<Mover>,
    textures: Vec<Handle<Image>>,
    side: f32,
}

pub fn moving(context: &Context, count: usize, side: f32, textures: usize) -> impl Layer + use<> {
    let crowd = Crowd::new(count, side, textures);
    layer(context, move |scene, time| crowd.draw(scene, time))
}

pub fn retained(context: &Context, count: usize) -> impl Layer + use<> {
    let mut list = DrawList::new();
    Crowd::new(count, 4.0, 1).draw(&mut list, 0.0);
    let list = Handle::new(list);
    layer(context, move |scene, _| scene.draw_retained(&list))
}

/// The same sprites as `moving`, each an entity.
pub fn entities(context: &Context, count: usize, they_move: bool) -> Result<impl Layer + use<>> {
    const TEXTURE: &str = "bench/sprite.png";
    let (Crowd { movers, textures, side }, mut scene) = (Crowd::new(count, 4.0, 1), Scene::new());
    scene.set_image(TEXTURE, &textures[0]);
    for mover in movers {
        let entity = scene.spawn("Sprite", Transform::default().scale([side, side, 1.0]));
        scene.add::<SpriteComponent>(entity, |sprite| {
            (sprite.color, sprite.texture) = (mover.tint, Some(TEXTURE.into()))
        });
        scene.insert(entity, mover);
    }
    let update = |scene: &mut Scene, time: f32| {
        for (_, (transform, mover)) in scene.query::<(&mut Transform, &Mover)>() {
            let (center, angle) = mover.at(time);
            (transform.translation, transform.rotation.z) = (center.push(0.0), angle);
        }
    };
    update(&mut scene, 0.0);
    super::entities::layer(context, scene, Camera::pixels(SIZE), they_move.then_some(update))
}

fn layer<F: Fn(&mut Scene2D, f32)>(context: &Context, draw: F) -> impl Layer + use<F> {
    let mut renderer = Renderer2D::new(context);
    move |tick: &mut Tick| {
        tick.target.clear_attachment(0, BACKGROUND)?;
        let mut scene = renderer.begin_scene(tick.target, &Camera::pixels(SIZE));
        draw(&mut scene, tick.time);
        scene.end()?;
        Ok(())
    }
}

impl Mover {
    /// Its middle and its turn, with y up.
    #[inline]
    fn at(&self, time: f32) -> (Vec2, f32) {
        let center = self.origin + self.velocity * time;
        (vec2(center.x, SIZE[1] as f32 - center.y), -(self.angle + self.spin * time))
    }
}

impl Crowd {
    fn new(count: usize, side: f32, textures: usize) -> Self {
        let mut state = 1_u64;
        let mut random = |low: f64, high: f64| {
            state = state * 48_271 % 2_147_483_647;
            (low + (high - low) * state as f64 / 2_147_483_647.0) as f32
        };
        let mover = |index: usize| {
            let [r, g, b] = [7, 13, 29].map(|step| (64 + step * index % 192) as u8);
            Mover {
                origin: vec2(random(40.0, 1240.0), random(40.0, 680.0)),
                velocity: vec2(random(-16.0, 16.0), random(-16.0, 16.0)),
                angle: random(0.0, 6.0),
                spin: random(-3.0, 3.0),
                tint: Color::from_rgba8([r, g, b, 192]),
                texture: index % textures,
            }
        };
        let movers = (0..count).map(mover).collect();
        Self { movers, textures: (0..textures as u32).map(texture).collect(), side }
    }

    fn draw(&self, canvas: &mut impl Canvas, time: f32) {
        for mover in &self.movers {
            let (center, angle) = mover.at(time);
            let quad = Quad::new(center, [self.side; 2])
                .rotation(angle)
                .texture(&self.textures[mover.texture])
                .color(mover.tint);
            canvas.draw_quad(quad);
        }
    }
}

fn texture(number: u32) -> Handle<Image> {
    let texel = |x, y| {
        Color::from_rgba8(
            [4 * x, 4 * y, 32 * number, 2 * (x + y)].map(|less: u32| 255 - less as u8),
        )
    };
    Handle::new(Image::from_fn(32, 32, texel).wrap(Wrap::ClampToEdge).mipmaps(false))
}
