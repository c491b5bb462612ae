//! The sampler names under which the renderer's own passes [publish](super::PassContext::publish)
//! their textures. Publish under one of them, and the lighting uses your texture in its place.

/// `sampler2DArrayShadow`: the sun's cascades.
pub const SUN_SHADOW: &str = "u_SunShadow";
/// `sampler2DShadow`: the shadow maps of the point and spot lights.
pub const SHADOW_ATLAS: &str = "u_FrameShadowAtlas";
/// `sampler2DArray`: the light that gets through glass, with a layer for each cascade and one for the atlas.
pub const GLASS_SHADOWS: &str = "u_FrameGlassShadows";
/// `sampler2D`: the light probes. The uniforms `u_FrameProbeCascades`, `u_FrameProbeCascadeCount`
/// and `u_FrameProbeOrigin` go with it.
pub const LIGHT_PROBES: &str = "u_FrameLightProbes";
/// `sampler2DArray`: the reflection probes. The uniform `u_FrameReflectionBoxes` goes with it.
pub const REFLECTION_PROBES: &str = "u_FrameReflectionProbes";
/// `sampler2DArray`: what each flat mirror shows. The uniform `u_FrameMirrorPlanes` goes with it.
pub const PLANAR_REFLECTIONS: &str = "u_FramePlanarReflections";
/// `sampler2D`: for each pixel of the scene, the share of the ambient light that reaches it.
pub const OCCLUSION: &str = "u_FrameOcclusion";
/// `sampler2D`: the opaque scene, with mipmaps, for glass and for screen-space reflections.
pub const BACKDROP: &str = "u_FrameBackdrop";
/// `sampler2D`: the depth of the opaque meshes, in a frame that has soft particles. The `vec3`
/// `u_FrameDepthRange` goes with it.
pub const OPAQUE_DEPTH: &str = "u_FrameOpaqueDepth";
/// `sampler2D`: the blurred light that the composite pass adds.
pub const BLOOM: &str = "u_FrameBloom";

/// A `vec4` uniform, and no sampler: the fog's colour and density. Once it is published, all that blends
/// has fog. The `mat4 u_FrameFogUnproject` goes with it.
pub const FOG: &str = "u_FrameFog";

/// The table of clustered lights, which is made before any pass runs.
pub(super) const CLUSTERS: &str = "u_FrameClusters";
