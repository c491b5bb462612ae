//! Everything that the backend can refuse, and why.

use thiserror::Error;

use super::Attachment;
use crate::asset::AssetError;
use crate::spec::{ClearValue, Rect, ShaderDataType, TextureFormat};

/// Why a GL object could not be made or used. The message of each variant says what it means.
#[derive(Debug, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum GlError {
    #[error(transparent)]
    Asset(#[from] AssetError),

    // The context
    #[error(
        "no OpenGL 3.3 driver was found ({cause}). Install your graphics card's driver, or Mesa: \
         on Debian and Ubuntu, `apt install libegl1 libegl-mesa0 libgl1-mesa-dri`"
    )]
    NoDriver { cause: String },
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
    #[error("the draw asks for {what} {start}..{end}, but there are only {available}")]
    DrawPastEnd { what: &'static str, start: u32, end: u32, available: u32 },
    #[error("index {index} names a vertex that is not there: there are only {vertices}")]
    IndexPastEnd { index: u32, vertices: u32 },

    // Shaders
    #[error("the {stage} stage of {shader} does not compile:\n{log}")]
    Compile { shader: String, stage: &'static str, log: String },
    #[error("{shader} does not link:\n{log}")]
    Link { shader: String, log: String },
    #[error("{shader} declares `{name}` with a type that Filbert cannot supply")]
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

    // Framebuffers
    #[error("a framebuffer needs at least one attachment")]
    NoAttachments,
    #[error("a framebuffer has one depth attachment, but both {first:?} and {second:?} are listed")]
    TwoDepthAttachments { first: TextureFormat, second: TextureFormat },
    #[error("{count} colour attachments are listed, but this driver has {limit}")]
    TooManyColorAttachments { count: usize, limit: u32 },
    #[error("`samples` is {samples}, but {format:?} takes a power of two up to {limit} here")]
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
}

impl GlError {
    /// Fails if `value` is more than `limit`.
    pub(super) fn check_limit(what: &'static str, value: usize, limit: u32) -> Result<(), Self> {
        let (value, limit) = (value as u64, u64::from(limit));
        if value > limit { Err(Self::PastLimit { what, value, limit }) } else { Ok(()) }
    }
}
