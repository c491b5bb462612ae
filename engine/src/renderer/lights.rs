//! Chooses the lights and shadows of a frame, and packs them into the block of `lights.glsl`.

use std::f32::consts::FRAC_PI_4;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{Mat4, Vec3, Vec4, vec4};

use super::camera::placed;
use super::resources::{Feature, Variant};
use super::shadow_views::{MOST_CASCADES, SunViews, cube_view, lamp_lens};
use super::{Frame, Light, LightKind, Projection, RenderSettings};
use crate::asset::Bounds;

// GL 3.3 promises 16 texture units. A material takes up to eight, the sky, the sun and the spots
// one each, and each point light's cube one more.
const MOST_LAMPS: usize = 32;
const MOST_SPOT_SHADOWS: usize = 4;
pub(super) const MOST_POINT_SHADOWS: usize = 4;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PackedLight {
    position: Vec4,
    direction: Vec4,
    color: Vec4,
    cone: Vec4,
    shadow: Vec4,
}

/// In std140 layout.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Block {
    eye: Vec4,
    pub irradiance: [Vec4; 9],
    sky_intensity: f32,
    lamp_count: i32,
    cascade_count: i32,
    padding: i32,
    sun: PackedLight,
    sun_view: Mat4,
    cascades: [Vec4; MOST_CASCADES],
    spot_views: [Mat4; MOST_SPOT_SHADOWS],
    lamps: [PackedLight; MOST_LAMPS],
}

const _: () = assert!(size_of::<Block>() <= 16_384, "GL 3.3 promises no larger a block");

/// One of the shadow pass's framebuffers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ShadowMap {
    Sun,
    Spots,
    Point(usize),
}

impl ShadowMap {
    pub fn size(self, settings: &RenderSettings) -> u32 {
        let divisor = match self {
            Self::Sun => 1,
            Self::Spots => 2,
            Self::Point(_) => 4,
        };
        (settings.shadow_size / divisor).max(1)
    }
}

pub(super) struct ShadowView {
    pub map: ShadowMap,
    pub layer: u32,
    pub view_projection: Mat4,
}

pub(super) struct Lights {
    pub block: Block,
    pub shadow_views: Vec<ShadowView>,
    /// Each with its distance from the camera.
    lamps: Vec<(f32, Light)>,
    spot_shadows: usize,
    point_shadows: usize,
    /// So that a warning comes once, and not with every frame.
    past_caps: bool,
}

impl Lights {
    pub fn new() -> Self {
        let (shadow_views, lamps) = Default::default();
        Self {
            block: Block::zeroed(),
            shadow_views,
            lamps,
            spot_shadows: 0,
            point_shadows: 0,
            past_caps: false,
        }
    }

    pub fn gather(
        &mut self,
        frame: &Frame,
        scene: &Bounds,
        aspect_ratio: f32,
        settings: &RenderSettings,
    ) {
        self.block.eye = match frame.camera.projection {
            Projection::Perspective { .. } => frame.camera.position().push(1.0),
            Projection::Orthographic { .. } => (-frame.camera.forward()).push(0.0),
        };
        self.block.sky_intensity = frame.sky.as_ref().map_or(0.0, |sky| sky.intensity);
        self.shadow_views.clear();
        let has_casters = scene.radius().is_normal();

        let sun = self.choose(frame, has_casters);
        self.block.sun = pack(&sun);
        self.block.cascade_count = 0;
        if sun.casts_shadows && has_casters {
            self.add_cascades(
                &SunViews::new(&sun, scene, &frame.camera, aspect_ratio, settings),
                settings,
            );
        }

        (self.spot_shadows, self.point_shadows) = (0, 0);
        self.block.lamp_count = self.lamps.len() as i32;
        for index in 0..self.lamps.len() {
            let (_, lamp) = self.lamps[index];
            self.block.lamps[index] = pack(&lamp);
            if lamp.casts_shadows {
                self.add_lamp_shadow(index, &lamp, scene, settings);
            }
        }
    }

    /// Fills `lamps`, with those that get a cube map first, and returns the sun.
    fn choose(&mut self, frame: &Frame, has_casters: bool) -> Light {
        let is_directional = |light: &Light| light.kind == LightKind::Directional;
        let shining = frame.lights.iter().enumerate().filter(|(_, light)| shines(light));
        let sun = shining
            .clone()
            .filter(|(_, light)| is_directional(light))
            .min_by_key(|(_, light)| !light.casts_shadows);

        let distance = |light: &Light| {
            if is_directional(light) {
                0.0
            } else {
                light.position.metric_distance(&frame.camera.position())
            }
        };
        self.lamps.clear();
        let others = shining.filter(|(index, _)| sun.is_none_or(|(sun, _)| sun != *index));
        self.lamps.extend(others.map(|(_, light)| (distance(light), *light)));
        self.lamps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut past_caps = self.lamps.len() > MOST_LAMPS;
        self.lamps.truncate(MOST_LAMPS);

        let (mut spots, mut points, mut suns) = (0..MOST_SPOT_SHADOWS, 0..MOST_POINT_SHADOWS, 0..0);
        for (_, lamp) in self.lamps.iter_mut().filter(|(_, lamp)| lamp.casts_shadows) {
            let maps_left = match lamp.kind {
                LightKind::Spot { .. } => &mut spots,
                LightKind::Point => &mut points,
                LightKind::Directional => &mut suns,
            };
            let has_map = maps_left.next().is_some();
            past_caps |= !has_map;
            lamp.casts_shadows = has_map && has_casters;
        }
        self.lamps.sort_unstable_by_key(|(_, lamp)| {
            !(lamp.casts_shadows && lamp.kind == LightKind::Point)
        });

        if !std::mem::replace(&mut self.past_caps, past_caps) && past_caps {
            log::warn!(
                "there are too many lights, so the nearest are kept: a frame has a sun and \
                 {MOST_LAMPS} more, with shadows from the sun, {MOST_SPOT_SHADOWS} spots and \
                 {MOST_POINT_SHADOWS} point lights"
            );
        }
        sun.map_or(Light::directional(-Vec3::y(), 0.0).casts_shadows(false), |(_, sun)| *sun)
    }

    fn add_cascades(&mut self, views: &SunViews, settings: &RenderSettings) {
        (self.block.sun_view, self.block.cascade_count) = (views.view, views.count as i32);
        for (index, packed) in self.block.cascades.iter_mut().enumerate() {
            // Spare places repeat the last, so that the shader's loop can have a fixed length.
            let cascade = views.cascades[index.min(views.count - 1)];
            *packed = vec4(
                cascade.center.x,
                cascade.center.y,
                1.0 / cascade.width,
                cascade.width / settings.shadow_size as f32,
            );
        }
        self.shadow_views.extend((0..views.count).map(|index| ShadowView {
            map: ShadowMap::Sun,
            layer: index as u32,
            view_projection: views.view_projection(index),
        }));
    }

    fn add_lamp_shadow(
        &mut self,
        index: usize,
        lamp: &Light,
        scene: &Bounds,
        settings: &RenderSettings,
    ) {
        let (map, lens) = match lamp.kind {
            LightKind::Spot { outer_angle, .. } => {
                (ShadowMap::Spots, lamp_lens(lamp, scene, outer_angle + 0.02))
            }
            _ => (ShadowMap::Point(self.point_shadows), lamp_lens(lamp, scene, FRAC_PI_4)),
        };
        let (packed, [near, far]) = (&mut self.block.lamps[index], lens.depth_range());
        let texel = 2.0 * lens.half_height_at(1.0) / map.size(settings) as f32;
        packed.shadow = vec4(texel, far / (far - near), -near * (far / (far - near)), 0.0);

        let view =
            |layer, view: Mat4| ShadowView { map, layer, view_projection: lens.matrix(1.0) * view };
        if map == ShadowMap::Spots {
            let place = placed(lamp.position, lamp.direction);
            let spot = view(self.spot_shadows as u32, place.try_inverse().unwrap_or(place));
            (packed.cone.z, self.block.spot_views[self.spot_shadows]) =
                (self.spot_shadows as f32, spot.view_projection);
            self.shadow_views.push(spot);
            self.spot_shadows += 1;
        } else {
            self.shadow_views.extend((0..6).map(|face| view(face, cube_view(lamp.position, face))));
            self.point_shadows += 1;
        }
    }

    /// Adds what a lit shader needs for these lights, and no more.
    pub fn variant(&self, variant: Variant, settings: &RenderSettings) -> Variant {
        // Two lengths of loop rather than four, so that a moving camera seldom needs a new program.
        let cascades = [None, Some(1)].get(self.block.cascade_count as usize).copied();
        variant
            .value(
                Feature::SunShadow,
                cascades.unwrap_or(Some((settings.cascades as usize).min(MOST_CASCADES))),
            )
            .value(Feature::PointShadows, Some(self.point_shadows))
            .with(Feature::Lamps, self.lamps.len() > self.point_shadows)
            .with(Feature::SpotShadows, self.spot_shadows > 0)
            .with(Feature::SoftShadows, settings.soft_shadows)
    }
}

fn shines(light: &Light) -> bool {
    let numbers = light.position.sum()
        + light.direction.sum()
        + light.intensity
        + light.color.to_array().iter().sum::<f32>();
    numbers.is_finite() && light.intensity > 0.0 && light.range > 0.0
}

fn pack(light: &Light) -> PackedLight {
    let (scale, offset) = match light.kind {
        LightKind::Spot { inner_angle, outer_angle } => {
            let scale = 1.0 / (inner_angle.min(outer_angle).cos() - outer_angle.cos()).max(1e-4);
            (scale, -outer_angle.cos() * scale)
        }
        _ => (0.0, 1.0),
    };
    let direction = light.direction.try_normalize(0.0).unwrap_or(-Vec3::z());
    PackedLight {
        position: light.position.push(1.0 / light.range),
        direction: direction.push((light.kind == LightKind::Directional).into()),
        color: Vec4::from(light.color.to_linear()) * light.intensity,
        cone: vec4(scale, offset, -1.0, 0.0),
        shadow: Vec4::zeros(),
    }
}
