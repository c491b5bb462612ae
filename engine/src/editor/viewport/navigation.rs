//! The editor's own camera, and moving it with the mouse and the keys.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::prelude::*;
use crate::scene::{Scaling, TileMapComponent};
use egui::{Key, PointerButton, Response, Ui};

/// How many points egui scrolls for one notch of a mouse wheel.
const POINTS_IN_A_NOTCH: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Right,
    Left,
    Top,
    Bottom,
    Front,
    Back,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ViewCamera {
    pub orbit: EditorCamera,
    pub orthographic: bool,
}

impl ViewCamera {
    /// Creates the initial view of a scene: close to the primary camera's, or else with everything
    /// in view.
    pub fn first(scene: &mut Scene, aspect_ratio: f32) -> Self {
        let mut orbit = EditorCamera::framing(&scene.bounds(None), aspect_ratio);
        let Some(camera) = scene.primary_camera() else {
            let mut view = Self { orbit, orthographic: is_flat(scene) };
            if view.orthographic {
                view.look_from(Side::Front);
                view.orbit.distance *= 3.0;
            }
            return view;
        };
        let distance = (orbit.focus - camera.position()).dot(&camera.forward());
        match camera.projection {
            Projection::Orthographic { height, .. }
                if camera.forward().z < -0.999 && height.is_normal() =>
            {
                let mut view = Self {
                    orbit: EditorCamera { focus: camera.position().xy().push(0.0), ..orbit },
                    orthographic: true,
                };
                view.look_from(Side::Front);
                // A game that keeps its shape may be wider than the viewport.
                let [across, down] = scene.screen.design_size.map(|side| side.max(1) as f32);
                let wider = match scene.screen.scaling {
                    Scaling::Fill => 1.0,
                    _ => (across / down / aspect_ratio).max(1.0),
                };
                view.orbit.distance *= 1.2 * wider * height.abs() / view.height();
                return view;
            }
            Projection::Perspective { .. } if distance > 0.0 => {
                let focus = camera.position() + camera.forward() * distance;
                // Step back, so that the primary camera's marker does not block the view.
                let back = Vec3::y() * 0.15 - camera.forward() * 1.3;
                orbit = EditorCamera::new(focus + back * distance, focus);
            }
            _ => {}
        }
        Self { orbit, orthographic: false }
    }

    pub fn camera(&self) -> Camera {
        let mut camera = self.orbit.camera();
        if self.orthographic {
            let reach = (10.0 * self.orbit.distance).max(200.0);
            camera.projection =
                Projection::Orthographic { height: self.height(), near: -reach, far: reach };
        }
        camera
    }

    /// The height of the view at the focus, in world units.
    fn height(&self) -> f32 {
        2.0 * self.orbit.camera().projection.half_height_at(self.orbit.distance)
    }

    pub fn is_2d(&self) -> bool {
        self.orthographic && (self.orbit.yaw, self.orbit.pitch) == (0.0, 0.0)
    }

    /// The axis that is normal to the grid: y, unless the camera looks straight along another.
    pub fn grid_axis(&self) -> usize {
        let forward = self.camera().forward().abs();
        if self.orthographic && forward.max() > 0.9999 { forward.imax() } else { 1 }
    }

    pub fn look_from(&mut self, side: Side) {
        self.orthographic = true;
        (self.orbit.yaw, self.orbit.pitch) = match side {
            Side::Front => (0.0, 0.0),
            Side::Back => (PI, 0.0),
            Side::Right => (FRAC_PI_2, 0.0),
            Side::Left => (-FRAC_PI_2, 0.0),
            Side::Top => (0.0, FRAC_PI_2),
            Side::Bottom => (0.0, -FRAC_PI_2),
        };
    }

    pub fn toggle_2d(&mut self) {
        if self.is_2d() {
            let EditorCamera { yaw, pitch, .. } = EditorCamera::default();
            (self.orthographic, self.orbit.yaw, self.orbit.pitch) = (false, yaw, pitch);
        } else {
            self.look_from(Side::Front);
            self.orbit.focus.z = 0.0;
        }
    }

    /// Moves the camera by the mouse and the keys. Returns whether it is flying, with the right
    /// button held.
    pub fn follow(&mut self, ui: &Ui, response: &Response) -> bool {
        let drag = response.drag_delta() / response.rect.height();
        let (drag, held) = (vec2(drag.x, drag.y), ui.input(|input| input.modifiers));
        let has_right = response.is_pointer_button_down_on()
            && ui.input(|input| input.pointer.secondary_down());
        let orbits = response.dragged_by(PointerButton::Primary)
            && (held.alt || ui.input(|input| input.any_touches()));
        let keys = held_physical_keys(ui);
        let is_flying = has_right && !held.alt && !self.orthographic;
        if is_flying {
            self.fly(ui, drag, &keys);
        } else if has_right && held.alt {
            self.orbit.zoom(12.0 * drag.y);
        } else if (orbits || response.dragged_by(PointerButton::Middle) && held.shift)
            && !self.is_2d()
        {
            self.orbit.orbit(drag);
        } else if orbits || has_right || response.dragged_by(PointerButton::Middle) {
            self.orbit.pan(drag);
        }

        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) =
                ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta()));
            let notches = scroll / POINTS_IN_A_NOTCH + 4.0 * pinch.log2();
            // In an orthographic view, zoom about the point under the pointer.
            let off = (pointer - response.rect.center()) / response.rect.height();
            if notches != 0.0 {
                let off = vec2(off.x, off.y) * f32::from(self.orthographic);
                self.orbit.pan(-off);
                self.orbit.zoom(notches);
                self.orbit.pan(off);
            }
        }
        is_flying
    }

    /// Rotates the camera about its eye, and moves it with the keys. The speed grows with the
    /// distance to the focus.
    fn fly(&mut self, ui: &Ui, drag: Vec2, held: &[Key]) {
        let eye = self.camera().position();
        self.orbit.orbit(0.5 * drag);
        let (keys, seconds, hurries) = ui.input(|input| {
            let axis = |[less, more]: [Key; 2]| {
                f32::from(held.contains(&more)) - f32::from(held.contains(&less))
            };
            let keys = [[Key::A, Key::D], [Key::Q, Key::E], [Key::W, Key::S]].map(axis);
            (Vec3::from(keys), input.stable_dt.min(0.2), input.modifiers.shift)
        });
        let (turned, speed) =
            (self.camera(), self.orbit.distance * if hurries { 2.0 } else { 0.6 });
        if keys != Vec3::zeros() || drag != Vec2::zeros() {
            self.orbit.focus += eye - turned.position()
                + turned.transform.transform_vector(&keys) * speed * seconds;
        }
        if keys != Vec3::zeros() {
            ui.request_repaint();
        }
    }
}

/// Returns the keys that are down, each named by its position on a US keyboard. egui tracks held
/// keys by their letters, which would scatter W, A, S and D on other layouts.
fn held_physical_keys(ui: &Ui) -> Vec<Key> {
    let id = egui::Id::new("held places");
    // The physical key and the logical key of each press.
    let mut held: Vec<[Key; 2]> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.input(|input| {
        for event in &input.events {
            if let egui::Event::Key { key, physical_key, pressed: true, repeat: false, .. } = event
            {
                held.push([physical_key.unwrap_or(*key), *key]);
            }
        }
        held.retain(|[_, letter]| input.key_down(*letter));
    });
    ui.data_mut(|data| data.insert_temp(id, held.clone()));
    held.into_iter().map(|[place, _]| place).collect()
}

/// Whether a scene with no camera, such as a prefab, is for a 2D game.
fn is_flat(scene: &Scene) -> bool {
    type Is2D<'a> =
        hecs::Or<&'a SpriteComponent, hecs::Or<&'a CircleComponent, &'a TileMapComponent>>;
    scene.entities_with::<&MeshComponent>().is_empty() && !scene.entities_with::<Is2D>().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_marked_z_on_an_azerty_keyboard_is_in_the_place_of_w() {
        let (egui, modifiers) = (egui::Context::default(), egui::Modifiers::NONE);
        for (pressed, expected) in
            [(Some(true), vec![Key::W]), (None, vec![Key::W]), (Some(false), vec![])]
        {
            let physical_key = Some(Key::W);
            let event = |pressed| egui::Event::Key {
                key: Key::Z,
                physical_key,
                pressed,
                repeat: false,
                modifiers,
            };
            let input = egui::RawInput {
                events: pressed.map(event).into_iter().collect(),
                ..Default::default()
            };
            let _ = egui.run_ui(input, |ui| assert_eq!(held_physical_keys(ui), expected));
        }
    }
}
