//! Light and shadow, against values worked out from the formulas.

use std::f32::consts::PI;

use filbert::prelude::*;

use crate::floor::*;
use crate::support::*;

#[test]
fn the_suns_shadow_starts_at_the_wall_and_ends_where_geometry_says_at_any_scale() {
    for scale in [0.01, 1.0, 1000.0] {
        let mut floor = Floor::new(scale, &chalk());
        // Its top is at 2 and its right face at -1, and the light goes 3 across for 4 down.
        floor.add(Shape::Cube, &chalk(), [-1.5, 1.0, 0.0], [1.0, 2.0, 4.0]);
        floor.frame.submit_light(Light::directional([3.0, -4.0, 0.0], PI));
        floor.assert_light(&[(0.45, 0.55)], |x| if (-1.0..0.5).contains(&x) { 0.0 } else { 0.8 });
    }
}

#[test]
fn a_lamp_falls_off_with_the_square_of_the_distance() {
    let mut floor = Floor::new(1.0, &chalk());
    floor.frame.submit_light(Light::point([0.0, 2.0, 0.0], PI));
    floor.assert_light(&[], |x| lamplight(2.0, x));
}

#[test]
fn point_and_spot_shadows_spread_out_from_the_lamp_at_any_scale() {
    for (scale, is_spot) in
        [0.01, 1.0, 1000.0].into_iter().flat_map(|scale| [(scale, false), (scale, true)])
    {
        let mut floor = Floor::new(scale, &chalk());
        // Half-way up, from 1 to 1.5: its shadow lies from 2 to 3.
        floor.add(Shape::Plane, &chalk(), [1.25, 2.0, 0.0], [0.5, 1.0, 2.0]);
        let (place, intensity) = ([0.0, 4.0 * scale, 0.0], PI * scale * scale);
        let lamp = if is_spot {
            Light::spot(place, -Vec3::y(), 1.25, intensity)
        } else {
            Light::point(place, intensity)
        };
        floor.frame.submit_light(lamp.casts_shadows(true));
        let skipped = [(0.95, 1.55), (1.9, 2.1), (2.9, 3.1)];
        floor.assert_light(
            &skipped,
            |x| if (2.0..3.0).contains(&x) { 0.0 } else { lamplight(4.0, x) },
        );
    }
}

#[test]
fn a_bulb_within_the_shadows_near_plane_casts_none_and_what_is_beyond_it_does() {
    let place = [0.0, 4.0, 0.0];
    for lamp in [Light::point(place, PI), Light::spot(place, -Vec3::y(), 1.25, PI)] {
        let mut floor = Floor::new(1.0, &chalk());
        // The bulb's underside, whose shadow would cover the whole floor.
        floor.add(Shape::Plane, &chalk(), [0.0, 3.9, 0.0], [0.4; 3]);
        floor.add(Shape::Plane, &chalk(), [1.25, 2.0, 0.0], [0.5, 1.0, 2.0]);
        floor.frame.submit_light(lamp.casts_shadows(true).shadow_near_plane(0.3));
        let skipped = [(-0.25, 0.25), (0.95, 1.55), (1.9, 2.1), (2.9, 3.1)];
        floor.assert_light(
            &skipped,
            |x| if (2.0..3.0).contains(&x) { 0.0 } else { lamplight(4.0, x) },
        );
    }
}

#[test]
fn a_spot_lights_nothing_outside_its_cone() {
    let mut floor = Floor::new(1.0, &chalk());
    floor.frame.submit_light(Light::spot([0.0, 3.0, 0.0], -Vec3::y(), PI / 4.0, PI));
    floor.assert_light(&[(-3.0, -2.0), (2.0, 3.0)], |x| {
        if x.abs() > 3.0 { 0.0 } else { lamplight(3.0, x) }
    });
}

#[test]
fn a_masked_material_casts_a_cut_out_shadow() {
    let mut floor = Floor::new(1.0, &chalk());
    let holed = Image::from_fn(4, 1, |x, _| Color::WHITE.with_alpha(f32::from(x != 1)));
    let mut fence = chalk().alpha_mode(AlphaMode::Mask(0.5));
    fence.base_color_map = Some(TextureMap::new(&Handle::new(holed.filter(Filter::Nearest))));
    // From -4.5 to -0.5, with a hole from -3.5 to -2.5. Its shadow lies 4.5 to the right.
    floor.add(Shape::Plane, &fence, [-2.5, 6.0, 0.0], [4.0; 3]);
    floor.frame.submit_light(Light::directional([3.0, -4.0, 0.0], PI));
    let edges = [0.0, 1.0, 2.0, 4.0].map(|x| (x - 0.06, x + 0.06));
    floor.assert_light(&edges, |x| {
        if (0.0..1.0).contains(&x) || (2.0..4.0).contains(&x) { 0.0 } else { 0.8 }
    });
}

#[test]
fn a_highlight_has_the_height_that_ggx_gives_it() {
    let mut floor = Floor::new(1.0, &Material::new(Color::WHITE).metallic(1.0).roughness(0.5));
    floor.frame.submit_light(Light::directional(-Vec3::y(), 1.0));
    // Head on, D is 1 / (pi alpha^2), F is 1 and the visibility term is 1/4.
    floor.assert_light(&[], |_| 1.0 / (PI * 0.25 * 0.25) / 4.0);
}

#[test]
fn a_normal_map_tilts_the_surface() {
    let mut bumpy = chalk();
    let towards_u = Image::from_fn(1, 1, |_, _| Color::rgb(0.8, 0.5, 0.9)).linear();
    bumpy.normal_map = Some(TextureMap::new(&Handle::new(towards_u)));
    let mut floor = Floor::new(1.0, &bumpy);
    floor.frame.submit_light(Light::directional([-4.0, -3.0, 0.0], PI));
    floor.assert_light(&[], |_| 0.6 * 0.8 + 0.8 * 0.6);
}

#[test]
fn a_white_sphere_under_an_even_white_sky_neither_gains_nor_loses() {
    let sky = Sky::new(Environment::from_fn(|_| Vec3::repeat(1.0)));
    let mut floor = Floor::new(1.0, &unlit(Color::WHITE));
    for (index, (metallic, roughness)) in
        [(0.0, 0.1), (0.0, 1.0), (1.0, 0.1), (1.0, 0.5), (1.0, 1.0)].into_iter().enumerate()
    {
        let white = Material::new(Color::WHITE).metallic(metallic).roughness(roughness);
        floor.add(Shape::Sphere, &white, [2.0 * index as f32 - 4.0, 2.0, 0.0], [2.0; 3]);
    }
    floor.frame.submit_sky(&sky);
    floor.assert_light(&[], |_| 1.0);
}

#[test]
fn a_floor_is_lit_by_the_sky_above_and_not_by_the_ground() {
    let mut floor = Floor::new(1.0, &chalk());
    // The cosine-weighted mean of y over the upper half is 2/3.
    floor.frame.submit_sky(&Sky::new(Environment::from_fn(|to| Vec3::repeat(1.0 + to.y))));
    floor.assert_light(&[], |_| 1.0 + 2.0 / 3.0);
}

#[test]
fn each_of_a_few_or_of_a_thousand_lamps_lights_as_it_does_alone() {
    // glTF's window on the inverse square, which ends at the range.
    let faded = |squared: f32| (1.0 - (squared / 0.64).powi(2)).max(0.0);
    for indices in [497..503, 497..504, 0..1000] {
        let places =
            indices.map(|index| [index % 40 - 20, index / 40 - 12].map(|step| step as f32 * 0.3));
        let mut floor = Floor::new(1.0, &chalk());
        for [x, z] in places.clone() {
            floor.frame.submit_light(Light::point([x, 0.3, z], 0.1 * PI).range(0.8));
        }
        floor.assert_light(&[], |x| {
            let across = places.clone().map(|at| (at[0] - x).hypot(at[1] - 0.025));
            across.map(|across| 0.1 * lamplight(0.3, across) * faded(across * across + 0.09)).sum()
        });
    }
}

#[test]
fn among_many_lamps_those_with_shadows_count_too() {
    let mut floor = Floor::new(1.0, &chalk());
    (0..10).for_each(|_| floor.frame.submit_light(Light::point([0.0, 2.0, 0.0], PI)));
    (0..34).for_each(|_| {
        floor.frame.submit_light(Light::point([0.0, 5.0, 0.0], PI).casts_shadows(true))
    });
    floor.assert_light(&[], |x| 10.0 * lamplight(2.0, x) + 34.0 * lamplight(5.0, x));
}

#[test]
fn every_point_and_spot_light_casts_its_shadow_from_one_atlas() {
    // Each has a lid just under it, so the floor is dark unless one of them has no shadow.
    let mut floor = Floor::new(1.0, &chalk());
    for index in 0..30_u8 {
        let place = [f32::from(index % 6) - 2.5, 2.0, f32::from(index / 6) + 1.0];
        let point = Light::point(place, 10.0);
        let light = if index < 18 { point } else { Light::spot(place, -Vec3::y(), 1.2, 10.0) };
        floor.frame.submit_light(light.casts_shadows(true));
        floor.add(Shape::Plane, &chalk(), [place[0], 1.95, place[2]], [0.6; 3]);
    }
    floor.frame.submit_light(Light::point([0.0, 1.0, 0.0], PI).casts_shadows(true));
    floor.assert_light(&[], |x| lamplight(1.0, x));
    let is_depth_only = |target: &&Framebuffer| target.format(0).is_none();
    assert_eq!(floor.renderer.framebuffers().filter(is_depth_only).count(), 1);
}

#[test]
fn a_shadows_edge_stays_put_while_the_camera_moves() {
    let edge_seen_from = |pixels: u32| {
        let mut floor = Floor::new(1.0, &chalk());
        // A floor too large for one map, and texels much larger than pixels.
        floor.add(Shape::Plane, &chalk(), [0.0, -1.0, 0.0], [400.0; 3]);
        floor.add(Shape::Sphere, &chalk(), [-1.0, 3.0, 0.3], [2.0; 3]);
        floor.renderer.settings.shadow_size = 64;
        floor.frame.submit_light(Light::directional([3.0, -4.0, 0.0], PI));
        let mut camera = *floor.frame.camera();
        camera.transform.m14 += pixels as f32 * 10.0 / SIDE as f32;
        floor.frame.submit_camera(camera);
        floor.profile()[(105 - pixels) as usize..][..60]
            .iter()
            .map(|(_, light)| *light)
            .collect::<Vec<_>>()
    };
    let first: [f32; 60] = edge_seen_from(0).try_into().unwrap();
    assert!(first.iter().any(|light| *light < 0.1) && first.iter().any(|light| *light > 0.7));
    for pixels in [1, 2, 7] {
        assert_near(<[f32; 60]>::try_from(edge_seen_from(pixels)).unwrap(), first, 0.01);
    }
}

#[test]
fn a_flat_one_sided_sheet_stops_a_lamp_whichever_way_it_faces() {
    for up in [1.0, -1.0] {
        let mut floor = Floor::new(1.0, &chalk());
        floor.add(Shape::Plane, &chalk(), [-3.0, 4.0, 0.0], [2.0, up, 2.0]);
        floor.frame.submit_light(Light::point([-7.0, 8.0, 0.0], 900.0).casts_shadows(true));
        // The sheet is halfway down, so its shadow runs from -1 to 3.
        for (x, light) in floor.profile().into_iter().filter(|(x, _)| (-0.7..3.9).contains(x)) {
            assert!((2.7..3.3).contains(&x) || (light < 1e-3) == (x < 3.0), "{up}: {light} at {x}");
        }
    }
}

#[test]
fn a_roof_of_one_sided_triangles_shades_whichever_way_it_faces() {
    for up in [1.0, -1.0] {
        let mut floor = Floor::new(1.0, &chalk());
        floor.add(Shape::Plane, &chalk(), [-3.0, 4.0, 0.0], [2.0, up, 2.0]);
        floor.frame.submit_light(Light::directional([1.0, -1.0, 0.0], PI * 2.0_f32.sqrt()));
        let edges = [(-4.1, -1.9), (-0.1, 0.1), (1.9, 2.1)];
        floor.assert_light(&edges, |x| if (0.0..2.0).contains(&x) { 0.0 } else { 1.0 });
    }
}
