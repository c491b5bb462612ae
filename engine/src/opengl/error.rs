//! Everything that the backend can refuse, and why.

use thiserror::Error;

use super::{Attachment, Feature, Version};
use crate::asset::AssetError;
use crate::spec::{
    ClearValue, CompressedFormat, Primitive, Rect, ShaderDataType, TextureFormat, TextureShape,
};

const HOW_TO_GET_A_DRIVER: &str = if cfg!(windows) {
    "Install the driver from the maker of your graphics card: Windows' own has only OpenGL 1.1"
} else if cfg!(target_os = "macos") {
    "macOS has its own, but only in a session that is logged in to the desktop"
} else {
    "Install your graphics card's driver, or Mesa: on Debian and Ubuntu, \
     `apt install libegl1 libegl-mesa0 libgl1-mesa-dri`"
};

/// Why a GL object could not be made or used. The message of each variant says what it means.
#[derive(Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum GlError {
    #[error(transparent)]
    Asset(#[from] AssetError),

    #[error("a shader is still being compiled, so this frame goes without it")]
    StillCompiling,

    // The context
    #[error("no OpenGL 3.3 driver was found, nor one for ES 3.0 ({cause}). {HOW_TO_GET_A_DRIVER}")]
    NoDriver { cause: String },
    #[error(
        "this browser has no WebGL 2, or has it turned off. Try another, or turn on graphics acceleration"
    )]
    NoWebGl,
    #[error("the OpenGL context was lost, because {cause}. Start the program again")]
    ContextLost { cause: &'static str },
    #[error("this {version} context has no {feature}: it needs {}", feature.found_in())]
    Unsupported { feature: Feature, version: Version },
    #[error("the window failed: {cause}")]
    Window { cause: String },
    #[error("the driver has no memory left for {what}")]
    OutOfMemory { what: &'static str },
    #[error("{call} raised {code}. This is a bug in Filbert: please report it")]
    Driver { call: &'static str, code: String },
    #[error("this {what} belongs to another context")]
    ForeignObject { what: &'static str },
    #[error("{what} is {value}, but the limit is {limit}")]
    PastLimit { what: &'static str, value: u64, limit: u64 },

    // Buffers and draws
    #[error("writing {length} bytes at offset {offset} would pass the end of a {size}-byte buffer")]
    WritePastEnd { offset: usize, length: usize, size: usize },
    #[error(
        "the vertex buffer has no layout: call `set_layout` before adding it to a vertex array"
    )]
    MissingLayout,
    #[error("{size} bytes are not a whole number of vertices with a stride of {stride}")]
    PartialVertex { size: usize, stride: u32 },
    #[error("`{name}` would take location {location}, which `{other}` has already")]
    LocationTaken { name: String, location: u32, other: String },
    #[error(
        "`{name}` has an offset of {offset} and a stride of {stride}, but this driver needs multiples \
         of {alignment}: put larger elements first, or add padding"
    )]
    UnalignedAttribute { name: String, offset: u32, stride: u32, alignment: u32 },
    #[error("the draw asks for {what} {start}..{end}, but there are only {available}")]
    DrawPastEnd { what: &'static str, start: u32, end: u32, available: u32 },
    #[error(
        "index {index} is past the end of the vertex buffer: there are only {vertices} vertices"
    )]
    IndexPastEnd { index: u32, vertices: u32 },
    #[error(
        "the draw needs {needs} vertices, but the buffer that holds `{name}` has {has}. If it holds \
         one for each instance, its layout needs `per_instance()`"
    )]
    #[non_exhaustive]
    ShortBuffer { name: String, needs: u32, has: u32 },
    #[error("a buffer of {size} bytes is not a whole number of `{requested}`")]
    #[non_exhaustive]
    BufferReadType { size: usize, requested: &'static str },
    #[error("{shader} cannot draw {primitive:?}: {cause}")]
    #[non_exhaustive]
    WrongPrimitive { shader: String, primitive: Primitive, cause: String },
    #[error("the outputs of {shader} cannot be captured: {cause}")]
    #[non_exhaustive]
    Capture { shader: String, cause: String },
    #[error("the draw cannot use {what}: {cause}")]
    #[non_exhaustive]
    UnsuitableState { what: &'static str, cause: &'static str },
    #[error("a {kind:?} query cannot start while another of its kind is running")]
    #[non_exhaustive]
    NestedQuery { kind: super::QueryKind },

    // Shaders
    #[error("the {stage} stage of {shader} does not compile:\n{log}")]
    Compile { shader: String, stage: &'static str, log: String },
    #[error("{shader} does not link:\n{log}")]
    Link { shader: String, log: String },
    /// A shader input has a type that the engine cannot set. `name` is the whole declaration:
    /// `sampler2DMSArray u_Layers`.
    #[error("{shader} declares `{name}`, and Filbert cannot supply that type")]
    UnsupportedType { shader: String, name: String },
    #[error("{shader} reads `{name}`, but the layout has only [{available}]")]
    MissingAttribute { shader: String, name: String, available: String },
    #[error(
        "{shader} reads `{name}` as {reads}, but the layout gives {}{gives:?} \
         (element {element}, offset {offset})", if *normalized { "normalized " } else { "" }
    )]
    AttributeType {
        shader: String,
        name: String,
        reads: &'static str,
        gives: ShaderDataType,
        normalized: bool,
        element: usize,
        offset: u32,
    },
    #[error("{shader} reads `{name}` at location {reads}, but the layout puts it at {gives}")]
    AttributeLocation { shader: String, name: String, reads: u32, gives: u32 },
    #[error(
        "no layout can be derived from {shader}: it uses `{name}` at location {location}, but \
         nothing at location {unused}"
    )]
    UnusedLocation { shader: String, name: String, location: u32, unused: u32 },
    #[error("{shader} declares `{name}` as {declared}, but was given {given}")]
    UniformType { shader: String, name: String, declared: &'static str, given: String },
    #[error("{shader} needs {needs} bytes for the block `{name}`, but its buffer has {has}")]
    UniformBlockSize { shader: String, name: String, needs: usize, has: usize },
    #[error(
        "{shader} reads `{name}`, but it was never set, or what it was set to has been dropped"
    )]
    UnsetInput { shader: String, name: String },
    #[error("{shader} samples `{name}` from the framebuffer that it is drawing to")]
    FeedbackLoop { shader: String, name: String },
    #[error("{shader} cannot be {how}: {cause}")]
    #[non_exhaustive]
    WrongStages { shader: String, how: &'static str, cause: &'static str },
    #[error(
        "{shader} has `{first}` and `{second}` at binding {binding}. OpenGL ES cannot move them: \
         give each its own `layout(binding = n)`"
    )]
    #[non_exhaustive]
    SharedBinding { shader: String, first: String, second: String, binding: u32 },
    #[error("the shader library has no `{name}`")]
    UnknownShader { name: String },
    #[error("the shader library already has a `{name}`")]
    DuplicateShader { name: String },

    // Textures
    #[error("a size of {width}x{height} with {layers} layers has no pixels")]
    EmptySize { width: u32, height: u32, layers: u32 },
    #[error("the faces of a cube are square, but the size is {width}x{height}")]
    CubeNotSquare { width: u32, height: u32 },
    #[error("{format:?} cannot be used with {feature}")]
    UnsuitableFormat { format: TextureFormat, feature: &'static str },
    #[error("a {width}x{height} {format:?} picture is {expected} bytes, but {given} were given")]
    TextureDataSize {
        width: u32,
        height: u32,
        format: TextureFormat,
        expected: usize,
        given: usize,
    },
    #[error("there is no layer {layer}: there are {layers}, counted from 0")]
    NoSuchLayer { layer: u32, layers: u32 },
    #[error("there is no mip level {level}: there are {levels}, counted from 0")]
    #[non_exhaustive]
    NoSuchLevel { level: u32, levels: u32 },
    #[error("{cause}: set the specification's `levels`, and fill each one")]
    #[non_exhaustive]
    NeedsOwnLevels { cause: &'static str },
    #[error("the driver has no {shape:?} textures of {format}: {code}")]
    #[non_exhaustive]
    RefusedFormat { format: &'static str, shape: TextureShape, code: String },
    #[error(
        "{}x{} texels at {},{} are outside the {width}x{height} level",
        area.width, area.height, area.x, area.y
    )]
    #[non_exhaustive]
    OutsideTexture { area: Rect, width: u32, height: u32 },
    #[error("{width}x{height} texels of {format:?} are {expected} bytes, but {given} were given")]
    #[non_exhaustive]
    BlockDataSize {
        width: u32,
        height: u32,
        format: CompressedFormat,
        expected: usize,
        given: usize,
    },
    #[error(
        "{}x{} texels at {},{} cut through the {}x{} blocks of {format:?}",
        area.width, area.height, area.x, area.y, format.block_size()[0], format.block_size()[1]
    )]
    #[non_exhaustive]
    PartialBlocks { area: Rect, format: CompressedFormat },

    // Framebuffers
    #[error("a framebuffer needs at least one attachment")]
    NoAttachments,
    #[error("a framebuffer has one depth attachment, but both {first:?} and {second:?} are listed")]
    TwoDepthAttachments { first: TextureFormat, second: TextureFormat },
    #[error("{count} colour attachments are listed, but this driver has {limit}")]
    TooManyColorAttachments { count: usize, limit: u32 },
    #[error(
        "`samples` is {samples}, but {format:?} takes a power of two up to {limit} on this driver"
    )]
    UnsupportedSamples { samples: u32, format: TextureFormat, limit: u32 },
    #[error("the driver cannot draw to {formats:?} with {samples} samples: {status}")]
    Incomplete { formats: Vec<TextureFormat>, samples: u32, status: String },
    #[error("the attachments of a {width}x{height} target need {mib} MiB, but the limit is 4 GiB")]
    AttachmentsTooLarge { width: u32, height: u32, mib: u64 },
    #[error("`swap_chain_target` needs a window, but the context is headless")]
    NoSwapChain,
    #[error("the framebuffer has no {attachment}")]
    NoSuchAttachment { attachment: Attachment },
    #[error("the window's attachments are not textures: draw to a framebuffer to sample them")]
    SwapChainTexture,
    #[error("{format:?} cannot be cleared to {value:?}")]
    ClearType { format: TextureFormat, value: ClearValue },
    #[error("{format:?} cannot be read as {requested}")]
    ReadType { format: TextureFormat, requested: &'static str },
    #[error(
        "{}x{} pixels at {},{} are outside the {width}x{height} framebuffer",
        area.width, area.height, area.x, area.y
    )]
    OutsideFramebuffer { area: Rect, width: u32, height: u32 },
    #[error("{from:?} cannot be blitted to {to:?}: {cause}")]
    #[non_exhaustive]
    Blit { from: TextureFormat, to: TextureFormat, cause: &'static str },

    // The rarer kinds of texture, attribute and draw
    #[error(
        "{shader} samples only level {level} of a texture as `{name}`, which hides its other levels \
         from `{other}`"
    )]
    #[non_exhaustive]
    LevelConflict { shader: String, name: String, level: u32, other: String },
    #[error("a {shape:?} texture cannot {action}")]
    #[non_exhaustive]
    UnsuitableShape { shape: TextureShape, action: &'static str },
    #[error("{shader} declares `{name}` with `layout({declared})`, but the texture is {given:?}")]
    #[non_exhaustive]
    ImageFormat { shader: String, name: String, declared: String, given: TextureFormat },
    #[error(
        "the framebuffer's samples are in renderbuffers, which no shader can read: ask for \
         `multisample_textures` in its specification"
    )]
    NoMultisampleTextures,
    #[error(
        "`{name}` is {data_type:?}, but this {version} context has no GL_{} attributes: it needs {}",
        data_type.shape().0.name(), data_type.shape().0.support()
    )]
    #[non_exhaustive]
    UnsupportedAttribute { name: String, data_type: ShaderDataType, version: Version },
    #[error(
        "an indirect dispatch reads 12 bytes at an offset that is a multiple of 4, but the offset \
         is {offset} and the buffer has {size} bytes"
    )]
    #[non_exhaustive]
    DispatchOffset { offset: usize, size: usize },
}

debug_as_display!(GlError);

impl GlError {
    /// Fails if `value` is more than `limit`.
    pub(super) fn check_limit(what: &'static str, value: usize, limit: u32) -> Result<(), Self> {
        let (value, limit) = (value as u64, u64::from(limit));
        if value > limit { Err(Self::PastLimit { what, value, limit }) } else { Ok(()) }
    }
}
