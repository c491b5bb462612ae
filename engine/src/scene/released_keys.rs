//! The keys that the first release read. Their list never grows.
//!
//! A bad value under one of them is an error. A file could hold anything under any other key and
//! still open, so there a bad value is a warning, and is kept.

/// Each component's, with spaces between them.
const KEYS: [(&str, &str); 11] = [
    ("Settings", "Background Sky SkyPath SkyIntensity Exposure Bloom ToneMapping"),
    ("TagComponent", "Tag"),
    ("TransformComponent", "Translation Rotation Scale"),
    (
        "CameraComponent",
        "Camera/ProjectionType Camera/PerspectiveFOV Camera/PerspectiveNear Camera/PerspectiveFar \
         Camera/OrthographicSize Camera/OrthographicNear Camera/OrthographicFar Primary",
    ),
    ("SpriteRendererComponent", "Color TexturePath TilingFactor Mode TileSize Borders PixelSize"),
    ("CircleRendererComponent", "Color Thickness Fade"),
    ("TextComponent", "TextString Color Kerning LineSpacing FontPath"),
    (
        "MeshComponent",
        "Shape ModelPath PartName Part Material/Color Material/Metallic Material/Roughness \
         Material/Emissive Material/EmissiveStrength Material/TexturePath Material/TilingFactor",
    ),
    ("DirectionalLightComponent", "Color Intensity CastsShadows"),
    ("PointLightComponent", "Color Intensity Range CastsShadows"),
    ("SpotLightComponent", "Color Intensity Range InnerAngle OuterAngle CastsShadows"),
];

/// The keys that Hazel cannot open a file without, in the components that we read only later.
const HAZEL_KEYS: [(&str, &str); 4] = [
    ("Rigidbody2DComponent", "BodyType FixedRotation"),
    ("BoxCollider2DComponent", "Offset Size Density Friction Restitution RestitutionThreshold"),
    (
        "CircleCollider2DComponent",
        "Offset Radius Density Friction Restitution RestitutionThreshold",
    ),
    ("ScriptComponent", "ClassName"),
];

/// `None` if the table does not have the component.
fn has_key(table: &[(&str, &str)], component: &str, key: &str) -> Option<bool> {
    let (_, keys) = table.iter().find(|(name, _)| *name == component)?;
    Some(keys.split(' ').any(|own| own == key))
}

pub(super) fn is_released_component(component: &str) -> bool {
    KEYS.iter().any(|(name, _)| *name == component)
}

pub(super) fn is_released(component: &str, key: &str) -> bool {
    has_key(&KEYS, component, key) == Some(true)
}

/// Whether it is our later addition to an older component. Those are saved only when they are set,
/// so a scene that uses nothing new is saved as it always was.
pub(super) fn is_added(component: &str, key: &str) -> bool {
    has_key(&KEYS, component, key).or(has_key(&HAZEL_KEYS, component, key)) == Some(false)
}
