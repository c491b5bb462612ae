//! Glass, clearcoat and the other layers, against their formulas.

use std::f32::consts::PI;

use filbert::asset::layers::{
    Anisotropy, Clearcoat, Iridescence, Sheen, SpecularGlossiness, Transmission,
};
use filbert::prelude::*;
use serde_json::json;

use crate::gltf_builder::File;
use crate::support::*;

fn slab() -> Handle<Mesh> {
    Handle::new(Shape::Cube.mesh().with_tangents())
}

/// The middle of a wall that faces the eye, under a sun of strength `sun` that shines along `way`.
fn lit(gl: &Gl, material: &Material, way: [f32; 3], sun: f32) -> [u8; 4] {
    let (screen, mut frame) = (gl.screen(4, 4), front_view());
    frame.submit_light(Light::directional(way, sun).casts_shadows(false));
    frame.submit(&slab(), &material.effect(), placed([0.0; 3], [8.0, 8.0, 1.0]));
    gl.scene_renderer().render(&frame, &screen).unwrap();
    pixel(&screen, 2, 2)
}

fn grey(light: f32) -> [u8; 4] {
    [srgb(light), srgb(light), srgb(light), 255]
}

/// Head on, GGX reflects F0 / (4 pi alpha^2), and alpha is the square of the roughness.
#[test]
fn each_layer_reflects_head_on_what_its_formula_gives() {
    let gl = Gl::new();
    let head_on = |change: &dyn Fn(&mut Material)| {
        let mut material = Material::new(Color::BLACK).roughness(0.5);
        change(&mut material);
        lit(&gl, &material, [0.0, 0.0, -1.0], PI)
    };
    let peak = 1.0 / (4.0 * 0.25 * 0.25);
    assert_pixel(head_on(&|material| material.layers.ior = 2.0), grey(peak / 9.0));
    assert_pixel(
        head_on(&|material| material.layers.specular_color = Color::RED),
        [srgb(peak * 0.04), 0, 0, 255],
    );
    let coated =
        head_on(&|material| material.layers.clearcoat.insert(Clearcoat::default()).roughness = 0.5);
    assert_pixel(coated, grey(peak * 0.04 * (0.96 + 1.0)));
    let glossy = head_on(&|material| {
        let layer = material.layers.specular_glossiness.insert(SpecularGlossiness::default());
        (layer.specular, layer.glossiness) = (Color::GREEN, 0.0);
    });
    assert_pixel(glossy, [0, srgb(0.25), 0, 255]);
    // The peak falls as one alpha rises from 0.25 to 1.
    let brushed = head_on(&|material| {
        material.layers.anisotropy.insert(Anisotropy::default()).strength = 1.0
    });
    assert_pixel(brushed, grey(peak * 0.04 / 4.0));
}

#[test]
fn anisotropy_stretches_a_highlight_along_its_direction() {
    let gl = Gl::new();
    let mut brushed = Material::new(Color::WHITE).metallic(1.0).roughness(0.3);
    let mut sideways_and_upwards = |rotation| {
        let layer = brushed.layers.anisotropy.insert(Anisotropy::default());
        (layer.strength, layer.rotation) = (1.0, rotation);
        [[1.0, 0.0, -1.0], [0.0, 1.0, -1.0]].map(|way| lit(&gl, &brushed, way, 0.5)[0])
    };
    let ([along, across], turned) = (sideways_and_upwards(0.0), sideways_and_upwards(PI / 2.0));
    assert!(along > 100 && across < 30, "{along} {across}");
    assert!(turned[0].abs_diff(across) < 2 && turned[1].abs_diff(along) < 2, "{turned:?}");
}

#[test]
fn sheen_follows_the_charlie_distribution() {
    let mut velvet = Material::new(Color::BLACK);
    velvet.specular = 0.0;
    velvet.layers.sheen.insert(Sheen::default()).roughness = 1.0;
    // The light is 60 degrees off, so the half vector is 30: D = 3 sin 30 / 2 pi, and Vis = 1/4.
    let found = lit(&Gl::new(), &velvet, [3.0_f32.sqrt(), 0.0, -1.0], 10.0);
    assert_pixel(found, grey(10.0 * 1.5 / (2.0 * PI) * 0.25 * 0.5));
}

#[test]
fn a_quarter_wave_film_cancels_its_own_colour() {
    let gl = Gl::new();
    let with_film = |thickness: f32| {
        let mut lens = Material::new(Color::BLACK).roughness(0.5);
        let film = lens.layers.iridescence.insert(Iridescence::default());
        (film.ior, film.thickness) = (1.5_f32.sqrt(), [thickness; 2]);
        lit(&gl, &lens, [0.0, 0.0, -1.0], 10.0)
    };
    // Five quarters of green's 540 nm in the film.
    let (bare, [red, green, blue, _]) =
        (with_film(0.0), with_film(5.0 * 540.0 / 4.0 / 1.5_f32.sqrt()));
    assert!(green < bare[1] / 2 && green < red && green < blue, "{bare:?} {red} {green} {blue}");
}

#[test]
fn glass_shows_tints_bends_and_blurs_what_is_behind_it() {
    let gl = Gl::new();
    let (screen, mut renderer) = (gl.screen(64, 64), gl.scene_renderer());
    let mut through =
        |turn: f32, roughness: f32, change: &dyn Fn(&mut Transmission), columns: [u32; 2]| {
            let mut glass = Material::new(Color::WHITE).roughness(roughness);
            glass.specular = 0.0;
            change(glass.layers.transmission.insert(Transmission::default()));
            let mut frame = front_view();
            frame.submit_background_color(Color::BLUE);
            frame.submit(
                &cube(),
                &unlit(Color::WHITE).effect(),
                placed([-4.0, 0.0, -9.0], [8.0, 8.0, 1.0]),
            );
            // Its front goes through the origin, and its scale is 6.
            let place = glm::rotation(turn, &Vec3::y()) * placed([0.0, 0.0, -3.0], [6.0; 3]);
            frame.submit(&slab(), &glass.effect(), place);
            renderer.render(&frame, &screen).unwrap();
            columns.map(|x| pixel(&screen, x, 32))
        };
    assert_eq!(through(0.0, 0.0, &|_| (), [30, 33]), [[255; 4], BLUE]);

    let absorbing = |glass: &mut Transmission| {
        (glass.thickness, glass.attenuation_distance) = (0.5, 1.5);
        glass.attenuation_color = Color::from_linear([1.0, 0.5, 0.0, 1.0]);
    };
    assert_pixel(through(0.0, 0.0, &absorbing, [30, 33])[0], [255, srgb(0.25), 0, 255]);

    // By Snell's law a ray at 30 degrees goes on at 19.47. After 6 units it is 1.1 units, or nine
    // pixels, to the left.
    assert_eq!(through(PI / 6.0, 0.0, &|glass| glass.thickness = 1.0, [39, 42]), [[255; 4], BLUE]);

    let [left, right] = through(0.0, 0.6, &|_| (), [30, 33]).map(|pixel| pixel[0]);
    assert!(left < 240 && right > 100 && left > right, "{left} {right}");
}

#[test]
fn all_layers_at_once_lose_nothing_of_a_frames_light_in_sixteen_units() {
    let (mut scene, mut frame) = (Scene::load(arm_with_every_map().save()).unwrap(), front_view());
    assert_eq!(scene.take_warnings(), [""; 0]);
    scene.submit(&mut frame);
    frame.submit_light(Light::directional([0.0, -1.0, -1.0], 1.0));
    for lamp in 0..40 {
        let light = Light::point([lamp as f32 / 20.0, 0.0, 3.0], 0.1);
        frame.submit_light(light.casts_shadows(lamp == 0));
    }
    let look = frame.look_mut();
    (look.ambient_occlusion, look.light_probes, look.reflection_probes) = (true, true, true);
    (look.planar_reflections, look.screen_space_reflections, look.contact_hardening) =
        (true, true, true);

    let [all, sixteen] = [u32::MAX, 16].map(|units| {
        let gl = Gl::new();
        gl.lower_limits(|limits| limits.texture_units = units);
        let (screen, mut renderer) = (gl.screen(8, 8), gl.scene_renderer());
        let calls = gl.calls(|| renderer.render(&frame, &screen).unwrap());
        assert!(!calls.iter().any(|call| call.contains("GL_TEXTURE16")));
        assert_eq!(renderer.pick(4, 4).unwrap(), Some(1));
        screen.read_image().unwrap()
    });
    assert_eq!(all.pixels(), sixteen.pixels());
}

/// With 17 images, each of its own size.
fn arm_with_every_map() -> File {
    let mut file = File::arm();
    let images = (0..17).map(|index| {
        let name = format!("{index}.png");
        Image::from_fn(index + 1, 2, |_, _| Color::WHITE)
            .save_png(file.folder.path(&name))
            .unwrap();
        (json!({"uri": name}), json!({"source": index}))
    });
    let (images, textures): (Vec<_>, Vec<_>) = images.unzip();
    (file.json["images"], file.json["textures"]) = (images.into(), textures.into());
    let map = |index: u32| json!({"index": index, "texCoord": index % 2});
    file.json["materials"] = json!([{
        "pbrMetallicRoughness": {"baseColorTexture": map(0), "metallicRoughnessTexture": map(1)},
        "normalTexture": map(2), "occlusionTexture": map(3), "emissiveTexture": map(4),
        "extensions": {
            "KHR_materials_specular": {"specularTexture": map(5), "specularColorTexture": map(6)},
            "KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": map(7)},
            "KHR_materials_volume": {"thicknessFactor": 1, "thicknessTexture": map(8)},
            "KHR_materials_clearcoat": {
                "clearcoatFactor": 1, "clearcoatTexture": map(9),
                "clearcoatRoughnessTexture": map(10), "clearcoatNormalTexture": map(11),
            },
            "KHR_materials_sheen": {"sheenColorFactor": [1, 1, 1], "sheenColorTexture": map(12), "sheenRoughnessTexture": map(13)},
            "KHR_materials_anisotropy": {"anisotropyStrength": 1, "anisotropyTexture": map(14)},
            "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceTexture": map(15), "iridescenceThicknessTexture": map(16)},
        },
    }]);
    file
}

#[test]
fn maps_that_share_a_unit_give_what_their_factors_would() {
    let gl = Gl::new();
    let map = |size: u32, color: Color| {
        Some(TextureMap::new(&Handle::new(Image::from_fn(size, 3, |_, _| color))))
    };
    let (dim, tint) = (Color::from_linear([0.6, 0.6, 0.6, 1.0]), Color::hex(0xff8040));
    let mut with_factors = Material::new(Color::BLACK).roughness(0.6);
    with_factors.layers.clearcoat.insert(Clearcoat::default()).roughness = 0.6;
    let sheen = with_factors.layers.sheen.insert(Sheen::default());
    (sheen.color, sheen.roughness) = (tint, 0.6);
    with_factors.layers.specular_color = tint;

    let mut with_maps = Material::new(Color::BLACK).roughness(1.0);
    (with_maps.base_color_map, with_maps.opacity_map) =
        (map(1, Color::WHITE), map(2, Color::WHITE));
    (with_maps.metallic_map, with_maps.roughness_map) = (map(3, Color::WHITE), map(4, dim));
    (with_maps.specular_map, with_maps.occlusion_map) =
        (map(5, Color::WHITE), map(6, Color::WHITE));
    (with_maps.emissive_map, with_maps.layers.specular_color_map) =
        (map(7, Color::BLACK), map(8, tint));
    let coat = with_maps.layers.clearcoat.insert(Clearcoat::default());
    (coat.roughness, coat.roughness_map) = (1.0, map(9, dim));
    let sheen = with_maps.layers.sheen.insert(Sheen::default());
    (sheen.color, sheen.color_map) = (Color::WHITE, map(10, tint));
    (sheen.roughness, sheen.roughness_map) = (1.0, map(11, dim));

    let [expected, found] =
        [with_factors, with_maps].map(|material| lit(&gl, &material, [1.0, 0.0, -1.0], 10.0));
    assert!(expected[0] > expected[2] + 20, "{expected:?}");
    assert_pixel(found, expected);
}
