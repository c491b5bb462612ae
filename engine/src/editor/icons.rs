//! The icon of an entity, chosen by its main component.

use egui::{Align2, Color32, FontId, Painter, Pos2, vec2};

use crate::prelude::*;
use crate::scene::{AudioSourceComponent, ParticleEmitterComponent, TileMapComponent};

/// Paints an entity's icon, about 14 points across.
pub fn paint(painter: &Painter, middle: Pos2, scene: &Scene, entity: EntityId, color: Color32) {
    if scene.get::<PointLightComponent>(entity).is_some() {
        return paint_bulb(painter, middle, color);
    }
    let icons = [
        (scene.is_ui(entity), "🗖"),
        (scene.get::<CameraComponent>(entity).is_some(), "🎥"),
        (scene.get::<DirectionalLightComponent>(entity).is_some(), "☀"),
        (scene.get::<SpotLightComponent>(entity).is_some(), "🔦"),
        (scene.get::<MeshComponent>(entity).is_some(), "📦"),
        (scene.get::<TextComponent>(entity).is_some(), "🔤"),
        (scene.get::<SpriteComponent>(entity).is_some(), "🖼"),
        (scene.get::<CircleComponent>(entity).is_some(), "⏺"),
        (scene.get::<TileMapComponent>(entity).is_some(), "⊞"),
        (scene.get::<ParticleEmitterComponent>(entity).is_some(), "✨"),
        (scene.get::<AudioSourceComponent>(entity).is_some(), "🔊"),
    ];
    let icon = icons.into_iter().find(|(applies, _)| *applies).map_or("○", |(_, icon)| icon);
    painter.text(middle, Align2::CENTER_CENTER, icon, FontId::proportional(13.0), color);
}

/// Paints a light bulb, because the font's glyph is unreadable at this size.
fn paint_bulb(painter: &Painter, middle: Pos2, color: Color32) {
    let (glass, glow) =
        (middle - vec2(0.0, 1.0), Color32::from_rgb(0xff, 0xe0, 0x70).gamma_multiply_u8(color.a()));
    painter.circle_filled(glass, 3.8, glow);
    painter.rect_filled(
        egui::Rect::from_center_size(middle + vec2(0.0, 4.5), vec2(4.0, 4.0)),
        1.0,
        color,
    );
    for degrees in [-180.0_f32, -135.0, -90.0, -45.0, 0.0] {
        let direction = egui::Vec2::angled(degrees.to_radians());
        painter.line_segment([glass + direction * 5.2, glass + direction * 7.2], (1.0, glow));
    }
}
