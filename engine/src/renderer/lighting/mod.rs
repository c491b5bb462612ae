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
use clusters::{Clusters, MAX_CLUSTERED_LIGHTS, MAX_UNCLUSTERED_LIGHTS};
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
use crate::spec::TextureFormat;

pub(super) struct Lighting {
    atlas: ShadowAtlas,
    /// The lights in the uniform block, apart from the sun. Lights with shadows come first: point
    /// lights, and then spots. Directional lights follow.
    punctual: Vec<Light>,
    /// Where the last frame's lights with shadows were, in their order.
    earlier_casters: Vec<Vec3>,
    /// If there are more lights than the block holds, this has all point and spot lights that cast
    /// no shadow.
    clusters: Clusters,
    cluster_table: TexelTable,
    /// The lights that the table was built from.
    clustered: Vec<Light>,
    has_clustered_spots: bool,
    ranks: Vec<(bool, u32, usize)>,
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
            earlier_casters: Vec::new(),
            clusters: Clusters::default(),
            clustered: Vec::new(),
            has_clustered_spots: false,
            ranks: Vec::new(),
            cluster_table: TexelTable::default(),
            block: Block::zeroed(),
            buffer: UniformBuffer::new(context, &Block::zeroed())?,
            is_uploaded: false,
            had_too_many: false,
        })
    }

    /// Chooses a frame's lights, and fills in `maps`. `scene` is the box around its meshes, and
    /// `casters` that around those whose shadows can fall on something.
    pub fn gather(
        &mut self,
        frame: &Frame,
        scene: &Bounds,
        casters: &Bounds,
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
            let cascades =
                Cascades::new(&sun, scene, casters, &frame.camera, aspect_ratio, settings);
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
        let is_small = |light: &&Light| !light.casts_shadows && light.range.is_finite();
        let small_lights = self.punctual.iter().filter(is_small).count();
        if self.punctual.len() > MAX_LIGHTS || small_lights > MAX_UNCLUSTERED_LIGHTS {
            self.cluster_lights(frame.camera.position());
        }
        let rank = |light: &Light| match light.casts_shadows {
            true => (0, light.kind != LightKind::Point),
            false => (1, !is_directional(light)),
        };
        self.punctual.sort_unstable_by_key(rank);
        self.keep_casters_in_place();
        let unclustered = self.punctual.partition_point(|light| rank(light) != (1, true));
        self.block.cluster_counts.w = unclustered as i32;
        sun
    }

    /// A light's tile of the atlas goes with its index, so each is given the index that it had. Then
    /// its shadow map need not be drawn again.
    fn keep_casters_in_place(&mut self) {
        let count = self.punctual.partition_point(|light| light.casts_shadows);
        let casters = &mut self.punctual[..count];
        for (index, position) in self.earlier_casters.iter().enumerate().take(count) {
            let is_point = casters[index].kind == LightKind::Point;
            let belongs_here = |other: &usize| {
                let light = &casters[*other];
                let is_placed = *other < index && self.earlier_casters[*other] == light.position;
                light.position == *position
                    && (light.kind == LightKind::Point) == is_point
                    && !is_placed
            };
            if let Some(other) = (index..count).chain(0..index).find(belongs_here) {
                casters.swap(index, other);
            }
        }
        self.earlier_casters.clear();
        self.earlier_casters.extend(casters.iter().map(|light| light.position));
    }

    /// Gives the lights to the clusters, and leaves in the block those that fit. Directional lights
    /// and lights with shadows cannot be clustered, so they are the first to stay.
    fn cluster_lights(&mut self, eye: Vec3) {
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

        // Both lists keep the frame's order, so that neither changes with every step of the camera.
        let numbered = |(index, light): (usize, &Light)| (rank(light).0, rank(light).1, index);
        self.ranks.clear();
        self.ranks.extend(self.punctual.iter().enumerate().map(numbered));
        let first_to_go =
            (self.ranks.len() > MAX_LIGHTS).then(|| *self.ranks.select_nth_unstable(MAX_LIGHTS).1);
        let mut index = 0;
        self.punctual.retain(|light| {
            let stays = first_to_go.is_none_or(|first| numbered((index, light)) < first);
            if light.kind != LightKind::Directional && !(stays && light.casts_shadows) {
                self.clusters.lights.push(*light);
            }
            index += 1;
            stays
        });
    }

    pub fn upload_clusters(&mut self, effects: &mut Effects) -> Result<()> {
        if !self.clusters.lights.is_empty() {
            if self.clustered != self.clusters.lights {
                self.clustered.clone_from(&self.clusters.lights);
                // This stays on, so that a spot that comes and goes compiles nothing again.
                self.has_clustered_spots |=
                    self.clustered.iter().any(|light| light.kind != LightKind::Point);
                self.cluster_table.fill(effects.context(), self.clusters.build(&mut self.block))?;
            }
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
        let is_coarse = views.fits_16_bits(settings.shadow_size);
        maps.cascade_format =
            if is_coarse { TextureFormat::Depth16 } else { TextureFormat::Depth32F };
        maps.cascade_layers = maps.cascade_layers.min(settings.cascades).max(views.count as u32);
    }

    /// `irradiance` is the sky's light on a matt surface, as spherical harmonics.
    pub fn set_sky(&mut self, irradiance: [Vec3; 9], intensity: f32) {
        self.block.irradiance = irradiance.map(|term| term.push(0.0));
        self.block.sky_intensity = intensity;
        self.is_uploaded = false;
    }

    /// With TAA, the shaders' noise is different in each frame, so that the average is smooth.
    pub fn set_noise(&mut self, frame_with_taa: Option<u64>) {
        self.block.noise =
            frame_with_taa.map_or(Vec4::zeros(), |frame| vec4((frame % 64) as f32, 1.0, 0.0, 0.0));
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
            .with(Define::FrameHasClusteredSpots, self.has_clustered_spots)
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
