//! The table of optional features: what OpenGL 3.3, OpenGL ES 3.0 and later versions do not all
//! have.

use std::fmt;

use strum::VariantArray;

/// The kind and the version of a context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Version {
    /// Whether the context is OpenGL ES or WebGL, and not desktop OpenGL.
    pub es: bool,
    /// The major and the minor number.
    pub number: [u32; 2],
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if super::IS_WEBGL && *self == (Self { es: true, number: [3, 0] }) {
            return out.write_str("WebGL 2");
        }
        let [major, minor] = self.number;
        write!(out, "OpenGL {}{major}.{minor}", if self.es { "ES " } else { "" })
    }
}

/// A capability that some drivers lack. Using one that is lacking is a
/// [`GlError::Unsupported`](super::GlError::Unsupported).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum Feature {
    /// Drawing to attachments of 16-bit floats.
    HalfFloatTargets,
    /// Drawing to attachments of 32-bit or packed floats.
    FloatTargets,
    /// Blending into 32-bit floats.
    FloatBlending,
    /// A linear filter on 32-bit floats.
    FloatFiltering,
    /// A linear filter on depth that is not compared.
    DepthFiltering,
    /// Drawing to an sRGB attachment without encoding.
    SrgbWriteControl,
    /// Timing a pass on the GPU.
    TimerQueries,
    /// Normalized formats of 16 bits a channel.
    Norm16,
    /// The `Rgb565` format.
    Rgb565,
    /// The `Stencil8` format.
    StencilTextures,
    /// Reading a stencil back.
    StencilReading,
    /// `Wrap::ClampToBorder`.
    BorderColor,
    /// Wireframes.
    PolygonMode,
    /// The `Source1` blend factors.
    DualSourceBlending,
    /// Occlusion queries that count samples.
    SampleCounts,
    /// Geometry shaders.
    Geometry,
    /// Transform feedback from indices, strips, loops and fans.
    IndexedFeedback,
    /// Tessellation shaders.
    Tessellation,
    /// Compute shaders.
    Compute,
    /// `buffer` blocks.
    StorageBuffers,
    /// `imageLoad` and `imageStore`.
    Images,
    /// Draws whose counts are in a buffer.
    IndirectDraws,
    /// `double` uniforms.
    Doubles,
    /// The compressed formats BC1 to BC3.
    S3tc,
    /// The compressed formats BC4 and BC5.
    Rgtc,
    /// The compressed formats BC6H and BC7.
    Bptc,
    /// The compressed formats ETC2 and EAC.
    Etc2,
    /// The ASTC compressed formats.
    Astc,
    /// Textures of one row, and arrays of them: `sampler1D` and `sampler1DArray`.
    Textures1D,
    /// Textures that are addressed in texels: `sampler2DRect`.
    RectangleTextures,
    /// Textures whose texels are the contents of a buffer: `samplerBuffer`.
    BufferTextures,
    /// Textures whose samples a shader reads one by one: `sampler2DMS`.
    MultisampleTextures,
    /// Arrays of cube maps: `samplerCubeArray`.
    CubeMapArrays,
    /// `atomic_uint` uniforms.
    AtomicCounters,
    /// Draws that the GPU skips if an occlusion query counted nothing.
    ConditionalRendering,
    /// Compute dispatches whose counts of work groups are in a buffer.
    IndirectDispatch,
    /// Asking whether a program has linked, without waiting for it.
    ParallelCompile,
}

/// A feature's name, and the versions and extensions that have it.
struct Row {
    name: &'static str,
    /// The first version of desktop OpenGL that has the feature.
    desktop: Option<[u32; 2]>,
    /// The first version of OpenGL ES that has the feature.
    es: Option<[u32; 2]>,
    /// Extensions, any one of which brings the feature to an earlier version.
    extensions: &'static [&'static str],
}

impl Feature {
    /// Every feature.
    pub const ALL: &[Self] = Self::VARIANTS;

    #[rustfmt::skip]
    fn row(self) -> Row {
        let row = |name, desktop, es, extensions| Row { name, desktop, es, extensions };
        match self {
            Self::HalfFloatTargets => row("half-float render targets", Some([3, 0]), Some([3, 2]), &["GL_EXT_color_buffer_half_float", "GL_EXT_color_buffer_float"]),
            Self::FloatTargets => row("float render targets", Some([3, 0]), Some([3, 2]), &["GL_EXT_color_buffer_float"]),
            Self::FloatBlending => row("blending of 32-bit floats", Some([3, 0]), Some([3, 2]), &["GL_EXT_float_blend"]),
            Self::FloatFiltering => row("linear filtering of 32-bit floats", Some([3, 0]), None, &["GL_OES_texture_float_linear"]),
            Self::DepthFiltering => row("linear filtering of depth", Some([3, 0]), None, &[]),
            Self::SrgbWriteControl => row("drawing to sRGB without encoding", Some([3, 0]), None, &["GL_EXT_sRGB_write_control"]),
            Self::TimerQueries => row("timer queries", Some([3, 3]), None, &["GL_EXT_disjoint_timer_query"]),
            Self::Norm16 => row("16-bit normalized formats", Some([3, 1]), None, &["GL_EXT_texture_norm16"]),
            Self::Rgb565 => row("RGB565 format", Some([4, 1]), Some([3, 0]), &["GL_ARB_ES2_compatibility"]),
            Self::StencilTextures => row("stencil textures", Some([4, 4]), Some([3, 2]), &["GL_ARB_texture_stencil8", "GL_OES_texture_stencil8"]),
            Self::StencilReading => row("reading of stencils", Some([3, 0]), None, &["GL_NV_read_stencil"]),
            Self::BorderColor => row("border colours", Some([3, 0]), Some([3, 2]), &["GL_EXT_texture_border_clamp", "GL_OES_texture_border_clamp"]),
            Self::PolygonMode => row("polygon modes", Some([3, 0]), None, &[]),
            Self::DualSourceBlending => row("dual-source blending", Some([3, 3]), None, &["GL_EXT_blend_func_extended"]),
            Self::SampleCounts => row("queries that count samples", Some([3, 0]), None, &[]),
            Self::Geometry => row("geometry shaders", Some([3, 2]), Some([3, 2]), &[]),
            Self::IndexedFeedback => row("transform feedback from indices or strips", Some([3, 0]), Some([3, 2]), &[]),
            Self::Tessellation => row("tessellation shaders", Some([4, 0]), Some([3, 2]), &[]),
            Self::Compute => row("compute shaders", Some([4, 3]), Some([3, 1]), &[]),
            Self::StorageBuffers => row("storage buffers", Some([4, 3]), Some([3, 1]), &[]),
            Self::Images => row("image load and store", Some([4, 2]), Some([3, 1]), &[]),
            Self::IndirectDraws => row("indirect draws", Some([4, 0]), Some([3, 1]), &[]),
            Self::Doubles => row("doubles in shaders", Some([4, 0]), None, &[]),
            Self::S3tc => row("S3TC (BC1 to BC3) textures", None, None, &["GL_EXT_texture_compression_s3tc"]),
            Self::Rgtc => row("RGTC (BC4 and BC5) textures", Some([3, 0]), None, &["GL_EXT_texture_compression_rgtc"]),
            Self::Bptc => row("BPTC (BC6H and BC7) textures", Some([4, 2]), None, &["GL_ARB_texture_compression_bptc", "GL_EXT_texture_compression_bptc"]),
            Self::Etc2 => row("ETC2 and EAC textures", Some([4, 3]), (!super::IS_WEBGL).then_some([3, 0]), &["GL_ARB_ES3_compatibility"]),
            Self::Astc => row("ASTC textures", None, Some([3, 2]), &["GL_KHR_texture_compression_astc_ldr"]),
            Self::Textures1D => row("1D textures", Some([3, 0]), None, &[]),
            Self::RectangleTextures => row("rectangle textures", Some([3, 1]), None, &[]),
            Self::BufferTextures => row("buffer textures", Some([3, 1]), Some([3, 2]), &[]),
            Self::MultisampleTextures => row("multisample textures", Some([3, 2]), Some([3, 1]), &[]),
            Self::CubeMapArrays => row("cube map arrays", Some([4, 0]), Some([3, 2]), &[]),
            Self::AtomicCounters => row("atomic counters", Some([4, 2]), Some([3, 1]), &[]),
            Self::ConditionalRendering => row("conditional rendering", Some([3, 0]), None, &[]),
            Self::IndirectDispatch => row("indirect dispatches", Some([4, 3]), Some([3, 1]), &[]),
            Self::ParallelCompile => row("parallel compiling of shaders", None, None, &["GL_KHR_parallel_shader_compile", "GL_ARB_parallel_shader_compile"]),
        }
    }

    /// Lists the versions and the extensions that have the feature, for a message.
    pub fn found_in(self) -> String {
        let Row { desktop, es, extensions, .. } = self.row();
        let mut places = Vec::new();
        places.extend(desktop.map(|number| Version { es: false, number }.to_string()));
        places.extend(es.map(|number| Version { es: true, number }.to_string()));
        places.extend(extensions.iter().map(|name| name.to_string()));
        places.join(" or ")
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.row().name)
    }
}

/// A set of features: see [`Context::features`](super::Context::features).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Features([bool; Feature::ALL.len()]);

impl Features {
    pub(super) fn query(version: Version, has_extension: impl Fn(&str) -> bool) -> Self {
        Self(std::array::from_fn(|index| {
            let row = Feature::ALL[index].row();
            let since = if version.es { row.es } else { row.desktop };
            since.is_some_and(|since| since <= version.number)
                || row.extensions.iter().any(|name| has_extension(name))
        }))
    }

    /// Whether the set has this feature.
    pub fn has(&self, feature: Feature) -> bool {
        self.0[feature as usize]
    }

    /// Removes a feature from the set.
    pub fn remove(&mut self, feature: Feature) {
        self.0[feature as usize] = false;
    }

    /// Iterates over the features in the set.
    pub fn iter(&self) -> impl Iterator<Item = Feature> {
        Feature::ALL.iter().copied().filter(|&feature| self.has(feature))
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] && other.0[index]))
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_set().entries(self.iter()).finish()
    }
}
