//! The driver's limits. They are queried and never assumed, because OpenGL 3.3 guarantees little.

use super::Feature;
use super::gl::Gl;

/// The driver's limits: see [`Context::limits`](super::Context::limits).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The longest side of a flat or array texture, or of an attachment.
    pub texture_size: u32,
    /// The longest side of a cube map's face.
    pub cube_size: u32,
    /// The most layers in an array texture.
    pub array_layers: u32,
    /// The most textures that a shader's fragment stage can read.
    pub texture_units: u32,
    /// The most colour attachments that can be drawn to at once.
    pub color_attachments: u32,
    /// The most samples for a float, normalized or depth attachment.
    pub samples: u32,
    /// The most samples for an integer attachment, which may be as few as one.
    pub integer_samples: u32,
    /// The number of attribute locations.
    pub attribute_locations: u32,
    /// The longest stride of a vertex buffer, in bytes.
    pub vertex_stride: u32,
    /// The largest uniform block, in bytes.
    pub uniform_block_size: u32,
    /// The anisotropic filtering that mipmapped textures get. 1 is none.
    pub anisotropy: u32,
    /// Whether the driver has `KHR_debug`, which shows labels and groups in RenderDoc.
    pub debug_labels: bool,
    /// The longest side of a volume.
    pub volume_size: u32,
    /// The most vertices in a patch, or 1 if the driver has no tessellation.
    pub patch_vertices: u32,
    /// The most work groups along each axis of a dispatch, or 1 if the driver has no compute
    /// shaders.
    pub work_groups: u32,
    /// The number of binding points for storage buffers, or 1 if the driver has none.
    pub storage_buffers: u32,
    /// The number of binding points for images, or 1 if the driver has none.
    pub image_units: u32,
    /// The most textures that all of a shader's stages can read together.
    pub combined_texture_units: u32,
    /// Whether an attribute may start at any byte. In WebGL it must start at a multiple of the size
    /// of its components.
    pub unaligned_attributes: bool,
    /// The longest side of a rectangle texture, or 1 if the driver has none.
    pub rectangle_size: u32,
    /// The most texels in a buffer texture, or 1 if the driver has none.
    pub buffer_texels: u32,
}

impl Limits {
    pub(super) fn query(gl: &Gl, software: bool) -> Self {
        let get = |name| gl.get_parameter_i32(name).max(1).cast_unsigned();
        let get_with = |feature, name| if gl.has(feature) { get(name) } else { 1 };
        let work_groups = (0..3).filter(|_| gl.has(Feature::Compute)).map(|axis| {
            gl.get_parameter_indexed_i32(glow::MAX_COMPUTE_WORK_GROUP_COUNT, axis).cast_unsigned()
        });
        // A software driver has the extension too, but it makes sampling several times slower.
        let anisotropic = gl.has_extension("GL_EXT_texture_filter_anisotropic") && !software;
        Self {
            texture_size: get(glow::MAX_TEXTURE_SIZE).min(get(glow::MAX_RENDERBUFFER_SIZE)),
            cube_size: get(glow::MAX_CUBE_MAP_TEXTURE_SIZE),
            array_layers: get(glow::MAX_ARRAY_TEXTURE_LAYERS),
            texture_units: get(glow::MAX_TEXTURE_IMAGE_UNITS),
            color_attachments: get(glow::MAX_COLOR_ATTACHMENTS).min(get(glow::MAX_DRAW_BUFFERS)),
            samples: get(glow::MAX_SAMPLES),
            // OpenGL ES 3.0 has no multisampling for integers, and cannot be asked.
            integer_samples: match gl.version.number {
                [3, 0] => 1,
                _ => get(glow::MAX_INTEGER_SAMPLES),
            },
            attribute_locations: get(glow::MAX_VERTEX_ATTRIBS),
            // OpenGL 3.3 cannot be asked for this; it is the least that later versions promise.
            vertex_stride: if super::IS_WEBGL { 255 } else { 2048 },
            uniform_block_size: get(glow::MAX_UNIFORM_BLOCK_SIZE),
            anisotropy: match anisotropic {
                true => (gl.get_parameter_f32(glow::MAX_TEXTURE_MAX_ANISOTROPY) as u32).min(8),
                false => 1,
            },
            debug_labels: gl.has_extension("GL_KHR_debug"),
            volume_size: get(glow::MAX_3D_TEXTURE_SIZE),
            patch_vertices: get_with(Feature::Tessellation, glow::MAX_PATCH_VERTICES),
            work_groups: work_groups.min().unwrap_or(1),
            storage_buffers: get_with(
                Feature::StorageBuffers,
                glow::MAX_SHADER_STORAGE_BUFFER_BINDINGS,
            ),
            image_units: get_with(Feature::Images, glow::MAX_IMAGE_UNITS),
            combined_texture_units: get(glow::MAX_COMBINED_TEXTURE_IMAGE_UNITS),
            unaligned_attributes: !super::IS_WEBGL,
            rectangle_size: get_with(Feature::RectangleTextures, glow::MAX_RECTANGLE_TEXTURE_SIZE),
            buffer_texels: get_with(Feature::BufferTextures, glow::MAX_TEXTURE_BUFFER_SIZE),
        }
    }

    /// The lower of each pair of limits, and never zero.
    pub(super) fn min(self, other: Self) -> Self {
        let lower = |limit: fn(Self) -> u32| limit(self).min(limit(other)).max(1);
        Self {
            texture_size: lower(|limits| limits.texture_size),
            cube_size: lower(|limits| limits.cube_size),
            array_layers: lower(|limits| limits.array_layers),
            texture_units: lower(|limits| limits.texture_units),
            color_attachments: lower(|limits| limits.color_attachments),
            samples: lower(|limits| limits.samples),
            integer_samples: lower(|limits| limits.integer_samples),
            attribute_locations: lower(|limits| limits.attribute_locations),
            vertex_stride: lower(|limits| limits.vertex_stride),
            uniform_block_size: lower(|limits| limits.uniform_block_size),
            anisotropy: lower(|limits| limits.anisotropy),
            debug_labels: self.debug_labels && other.debug_labels,
            volume_size: lower(|limits| limits.volume_size),
            patch_vertices: lower(|limits| limits.patch_vertices),
            work_groups: lower(|limits| limits.work_groups),
            storage_buffers: lower(|limits| limits.storage_buffers),
            image_units: lower(|limits| limits.image_units),
            combined_texture_units: lower(|limits| limits.combined_texture_units),
            unaligned_attributes: self.unaligned_attributes && other.unaligned_attributes,
            rectangle_size: lower(|limits| limits.rectangle_size),
            buffer_texels: lower(|limits| limits.buffer_texels),
        }
    }
}
