//! Chooses the lights and shadows of a frame, and hands them to the shaders.

mod block;
mod cascades;
mod clusters;
mod format;
mod light;
mod shadow_atlas;
mod shadow_maps;

pub(super) use block::PackedLight;
use block::{Block, MAX_LIGHTS};
use bytemuck::Zeroable;
use cascades::{Cascades, MAX_CASCADES};
use clusters::{Clusters, MAX_CLUSTERED_LIGHTS};
pub(super) use format::LightFormat;
pub use light::{Light, LightKind};
use nalgebra_glm::{Vec3, Vec4, vec4};
use shadow_atlas::ShadowAtlas;
pub(super) use shadow_atlas::cube_face;
pub use shadow_maps::ShadowMaps;

use super::resources::{Define, Effects, TexelTable, Variant};
use super::samplers::CLUSTERS;
use super::{Camera, Frame, Projection, RenderSettings, Result};
use crate::asset::Bounds;
use crate::opengl::{Context, UniformBuffer};

pub(super) struct Lighting {
    atlas: ShadowAtlas,
    /// The lights in the uniform block, apart from the sun. Lights with shadows come first: point
    /// lights, and then spots. Directional lights follow.
    punctual: Vec<Light>,
    /// If there are more lights than the block holds, this has all point and spot lights that cast
    /// no shadow.
    clusters: Clusters,
    cluster_table: TexelTable,
    block: Block,
    buffer: UniformBuffer,
    is_uploaded: bool,
    /// Whether the last frame had too many lights, so that the warning comes only once.
    had_too_many: bool,
}

impl Lighting {
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            atlas: ShadowAtlas::new(context),
            punctual: Vec::new(),
            clusters: Clusters::default(),
            cluster_table: TexelTable::default(),
            block: Block::zeroed(),
            buffer: UniformBuffer::new(context, &Block::zeroed())?,
            is_uploaded: false,
            had_too_many: false,
        })
    }

    /// Chooses a frame's lights, and fills in `maps`. `scene` is the box around all that could cast a shadow.
    pub fn gather(
        &mut self,
        frame: &Frame,
        scene: &Bounds,
        aspect_ratio: f32,
        settings: &RenderSettings,
        maps: &mut ShadowMaps,
    ) {
        let has_casters = scene.radius().is_normal();
        let sun = self.choose_lights(frame, has_casters);
        self.is_uploaded = false;

        self.block.sun = PackedLight::new(&sun);
        self.block.cascade_count = 0;
        maps.cascades.clear();
        if sun.casts_shadows && has_casters {
            let cascades = Cascades::new(&sun, scene, &frame.camera, aspect_ratio, settings);
            self.add_cascades(&cascades, settings, maps);
        }

        self.block.light_count = self.punctual.len() as i32;
        for (packed, light) in self.block.lights.iter_mut().zip(&self.punctual) {
            *packed = PackedLight::new(light);
        }
        let shadowed = self.punctual.partition_point(|light| light.casts_shadows);
        self.block.shadowed_count = shadowed as i32;
        self.atlas.arrange(&self.punctual[..shadowed], scene, settings, &mut self.block, maps);
    }

    /// Fills `punctual`, and returns the sun: the first directional light that casts shadows, or
    /// else the first.
    fn choose_lights(&mut self, frame: &Frame, has_casters: bool) -> Light {
        let is_directional = |light: &Light| light.kind == LightKind::Directional;
        self.punctual.clear();
        self.punctual.extend(frame.lights.iter().filter(|light| shines(light)));
        let casting =
            self.punctual.iter().position(|light| is_directional(light) && light.casts_shadows);
        let sun = match casting.or_else(|| self.punctual.iter().position(is_directional)) {
            Some(place) => self.punctual.remove(place),
            None => Light::directional(-Vec3::y(), 0.0).casts_shadows(false),
        };

        for light in &mut self.punctual {
            light.casts_shadows &= has_casters && !is_directional(light);
        }
        self.clusters.lights.clear();
        let is_crowded = self.punctual.len() > MAX_LIGHTS;
        if is_crowded {
            self.cluster_far_lights(frame.camera.position());
        }
        let rank = |light: &Light| match light.casts_shadows {
            true => (0, light.kind != LightKind::Point),
            false => (1, !is_directional(light)),
        };
        self.punctual.sort_unstable_by_key(rank);
        let unclustered = self.punctual.partition_point(|light| rank(light) != (1, true));
        self.block.cluster_counts.w = unclustered as i32;
        if is_crowded {
            self.clusters.lights.extend(&self.punctual[unclustered..]);
        }
        sun
    }

    /// Moves the lights that do not fit in the block to the clusters. Directional lights and lights
    /// with shadows cannot be clustered, so they are the first to stay.
    fn cluster_far_lights(&mut self, eye: Vec3) {
        let rank = |light: &Light| match light.kind {
            LightKind::Directional => (false, 0),
            _ => (!light.casts_shadows, (light.position - eye).norm_squared().to_bits()),
        };
        let too_many = self.punctual.len() > MAX_CLUSTERED_LIGHTS;
        if too_many {
            self.punctual.select_nth_unstable_by_key(MAX_CLUSTERED_LIGHTS, rank);
            self.punctual.truncate(MAX_CLUSTERED_LIGHTS);
        }
        if !std::mem::replace(&mut self.had_too_many, too_many) && too_many {
            log::warn!("there are too many lights, so the nearest {MAX_CLUSTERED_LIGHTS} are kept");
        }
        self.punctual.select_nth_unstable_by_key(MAX_LIGHTS, rank);
        let farther = self.punctual.drain(MAX_LIGHTS..);
        self.clusters.lights.extend(farther.filter(|light| light.kind != LightKind::Directional));
    }

    pub fn upload_clusters(&mut self, effects: &mut Effects) -> Result<()> {
        if !self.clusters.lights.is_empty() {
            self.cluster_table.fill(effects.context(), self.clusters.build(&mut self.block))?;
            if let Some(table) = self.cluster_table.texture() {
                effects.published.set_texture(CLUSTERS, table);
            }
        }
        Ok(())
    }

    /// A name for each tile of the atlas, in order: its light, and a point light's face.
    pub fn tile_names(&self) -> impl Iterator<Item = String> {
        let casting = self.punctual.iter().take_while(|light| light.casts_shadows);
        (1..).zip(casting).flat_map(|(number, light)| match light.kind {
            LightKind::Point => crate::spec::TextureShape::CUBE_FACES
                .map(|face| format!("point light {number}, {face}"))
                .to_vec(),
            _ => vec![format!("spot light {number}")],
        })
    }

    fn add_cascades(&mut self, views: &Cascades, settings: &RenderSettings, maps: &mut ShadowMaps) {
        self.block.sun_view = views.view;
        self.block.cascade_count = views.count as i32;
        for (index, packed) in self.block.cascades.iter_mut().enumerate() {
            // Spare entries repeat the last, so that the shader's loop can have a fixed length.
            let cascade = views.cascades[index.min(views.count - 1)];
            let texel = cascade.width / settings.shadow_size as f32;
            *packed = vec4(cascade.center.x, cascade.center.y, 1.0 / cascade.width, texel);
        }
        maps.cascades.extend((0..views.count).map(|index| views.view_projection(index)));
        maps.cascade_size = [settings.shadow_size; 2];
        maps.cascade_layers = maps.cascade_layers.min(settings.cascades).max(views.count as u32);
    }

    /// `irradiance` is the sky's light on a matt surface, as spherical harmonics.
    pub fn set_sky(&mut self, irradiance: [Vec3; 9], intensity: f32) {
        self.block.irradiance = irradiance.map(|term| term.push(0.0));
        self.block.sky_intensity = intensity;
        self.is_uploaded = false;
    }

    /// The block of `lights.glsl`, for what is seen through this camera.
    pub fn buffer(&mut self, camera: &Camera) -> Result<&UniformBuffer> {
        let eye: Vec4 = match camera.projection {
            Projection::Perspective { .. } => camera.position().push(1.0),
            Projection::Orthographic { .. } => (-camera.forward()).push(0.0),
        };
        if !self.is_uploaded || self.block.eye != eye {
            self.block.eye = eye;
            self.buffer.set_data(&self.block)?;
            self.is_uploaded = true;
        }
        Ok(&self.buffer)
    }

    /// Adds what a lit shader needs for these lights, and no more.
    pub fn variant(&self, variant: Variant, frame: &Frame, settings: &RenderSettings) -> Variant {
        // Two lengths of loop rather than four, so that a moving camera seldom needs a new program.
        let cascades = match self.block.cascade_count {
            0 => None,
            1 => Some(1),
            _ => Some((settings.cascades as usize).min(MAX_CASCADES)),
        };
        let shadowed = self.block.shadowed_count as usize;
        variant
            .value(Define::SunShadow, cascades)
            .with(Define::SoftShadows, settings.soft_shadows)
            .with(Define::SkyLight, frame.sky.is_some())
            .with(Define::FrameHasShadowedLights, shadowed > 0)
            .with(Define::FrameHasUnshadowedLights, self.punctual.len() > shadowed)
    }
}

/// Whether a light gives any light, and has only finite numbers.
fn shines(light: &Light) -> bool {
    let color: f32 = light.color.to_array().iter().sum();
    let numbers = light.position.sum() + light.direction.sum() + light.intensity + color;
    numbers.is_finite() && light.intensity > 0.0 && light.range > 0.0
}
