//! Each of the renderer's own passes compiles here, outside its crate and with no change at all, and
//! draws the same picture.

use filbert::prelude::*;

use crate::support::*;

#[path = "../../src/renderer/passes"]
mod copies {
    pub mod ambient_occlusion;
    pub mod auto_exposure;
    pub mod backdrop;
    pub mod bloom;
    pub mod composite;
    pub mod fog;
    pub mod fxaa;
    pub mod geometry;
    pub mod glass_shadows;
    pub mod hud;
    pub mod light_probes;
    pub mod planar_reflections;
    pub mod post;
    pub mod reflection_probes;
    pub mod screen_space_reflections;
    pub mod shadow;
    pub mod taa;
}

/// Returns the names of the passes that it replaced.
fn replace_every_pass(renderer: &mut SceneRenderer) -> Vec<&'static str> {
    fn replace(
        renderer: &mut SceneRenderer,
        pass: impl filbert::renderer::RenderPass,
    ) -> &'static str {
        renderer.replace_pass(pass.name(), pass).unwrap().name()
    }
    use copies::*;
    vec![
        replace(renderer, shadow::ShadowPass::default()),
        replace(renderer, glass_shadows::GlassShadowPass::default()),
        replace(renderer, light_probes::LightProbePass::default()),
        replace(renderer, reflection_probes::ReflectionProbePass::default()),
        replace(renderer, planar_reflections::PlanarReflectionPass::default()),
        replace(renderer, ambient_occlusion::AmbientOcclusionPass::default()),
        replace(renderer, geometry::GeometryPass),
        replace(renderer, geometry::SkyPass),
        replace(renderer, backdrop::BackdropPass),
        replace(renderer, screen_space_reflections::ScreenSpaceReflectionPass),
        replace(renderer, fog::FogPass::default()),
        replace(renderer, geometry::BlendedPass),
        replace(renderer, geometry::EntityIdPass),
        replace(renderer, auto_exposure::AutoExposurePass::default()),
        replace(renderer, bloom::BloomPass::default()),
        replace(renderer, composite::CompositePass::default()),
        replace(renderer, taa::TaaPass::default()),
        replace(renderer, fxaa::FxaaPass::default()),
        replace(renderer, post::PostPass),
        replace(renderer, hud::HudPass),
    ]
}

#[test]
fn a_renderer_of_copied_passes_draws_the_same_picture() {
    let gl = Gl::new();
    let mut frame = Frame::new();
    frame.submit_camera(Camera::perspective([2.0, 2.0, 5.0], [0.0; 3]));
    frame.submit_sky(&Sky::new(Environment::sky()));
    frame.submit_light(Light::directional([1.0, -2.0, -1.0], 3.0));
    frame.submit_light(Light::point([1.0, 2.0, 1.0], 9.0).casts_shadows(true));
    let mirror = Material::new(Color::WHITE).metallic(1.0).roughness(0.0).effect();
    frame.submit(&cube(), &mirror, placed([0.0, -1.0, 0.0], [8.0, 0.2, 8.0]));
    frame.submit_entity(&cube(), &Material::new(Color::RED).effect(), Mat4::identity(), 7);
    let smoke =
        Material::new(Color { a: 0.5, ..Color::BLACK }).alpha_mode(AlphaMode::Blend).effect();
    frame.submit(&cube(), &smoke, placed([-1.5, 0.0, 0.0], [0.5; 3]));
    frame.sprites_mut().draw_quad(Quad::new([1.5, 0.0], [1.0; 2]));
    frame.hud_mut().draw_quad(Quad::new([2.0, 2.0], [4.0; 2]).entity(8));
    *frame.look_mut() = Look::default().with_indirect_light();
    (frame.look_mut().bloom, frame.look_mut().fog) = (0.3, 0.02);
    (frame.look_mut().taa, frame.look_mut().auto_exposure) = (true, true);

    let [original, copied] = [false, true].map(|is_copied| {
        let (mut renderer, target) = (gl.scene_renderer(), gl.screen(32, 32));
        (renderer.settings.samples, renderer.settings.shadow_size) = (1, 128);
        if is_copied {
            assert_eq!(
                replace_every_pass(&mut renderer),
                renderer.pass_names().collect::<Vec<_>>()
            );
        }
        renderer.render(&frame, &target).unwrap();
        // Only FXAA has nothing to do, since there is TAA.
        assert_eq!(renderer.statistics().passes.len(), renderer.pass_names().count() - 1);
        assert_eq!(
            [renderer.pick(16, 16).unwrap(), renderer.pick(1, 30).unwrap()],
            [Some(7), Some(8)]
        );
        target.read_attachment::<[u8; 4]>(0).unwrap()
    });
    assert_eq!(original, copied);
}
