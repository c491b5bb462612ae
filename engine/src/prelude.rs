//! The names that most programs need: `use filbert::prelude::*`.

#[doc(no_inline)]
pub use crate::glm::{self, Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};
#[doc(no_inline)]
pub use crate::{
    Align, AlphaMode, Application, Assembled, Assembler, AssetError, Attachment, Attribute,
    BatchBreak, Blend, Bounds, BufferElement, BufferLayout, Camera, CameraComponent, Canvas,
    Circle, CircleComponent, ClearValue, Color, Comparison, Component, ComponentKind, Context,
    Counters, Cull, DebugGroup, DirectionalLightComponent, DrawList, EditorCamera, Effect,
    EntityId, Environment, Error, Event, Field, Fields, Filter, Font, FormatKind, Frame,
    Framebuffer, FramebufferAttachmentSpecification, FramebufferSpecification,
    FramebufferTextureFormat, FramebufferTextureSpecification, GlError, Handle, Image, Index,
    IndexBuffer, Input, Item, Key, Layer, LayerStack, Light, LightKind, Limits, Line, Look,
    Material, Mesh, MeshComponent, MeshVertex, Model, ModelPart, MouseButton, NO_ENTITY, NineSlice,
    Offscreen, OrthographicCameraController, ParentLoop, PassStatistics, PendingPixel, Picker,
    Pixel, PointLightComponent, Position, Primitive, Progress, Projection, Propagation, Quad, Rect,
    RenderCommand, RenderData, RenderSettings, RenderState, Renderer2D, Result, Sampler, Scalar,
    Scene, Scene2D, SceneRenderer, SceneSettings, SceneTarget, Shader, ShaderAttribute,
    ShaderDataType, ShaderLibrary, ShaderSource, Shape, Simple, Simulation, SimulationLayer, Sky,
    SkyMode, Snapshot, SpotLightComponent, Sprite, SpriteComponent, SpriteMode, SpriteVertex,
    Stage, Statistics, Statistics2D, Step, SubTexture, Tag, Text, TextComponent, TextStyle,
    Texture, TextureFormat, TextureMap, TextureShape, TextureSpecification, Threading, Tick, Tiled,
    ToneMapping, Transform, Uniform, UniformBuffer, Vertex, VertexArray, VertexBuffer, Winding,
    Wrap, files, vertex,
};
