//! The gizmo: the handles that move, rotate and scale the selection.

use std::f32::consts::{PI, TAU};

use crate::{Camera, Transform, glm};
use egui::epaint::{Mesh, Vertex, WHITE_UV};
use egui::{PointerButton, Response, Rgba, Ui};
use glm::{Mat4, Vec3};
use transform_gizmo_egui::math::{self, DMat4, DQuat, DVec3};
use transform_gizmo_egui::{
    Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoResult, GizmoVisuals,
};

use super::Placement;
use crate::editor::{Document, theme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Select,
    Move,
    Rotate,
    Scale,
    Paint,
    Collider,
}

/// The increments that a drag snaps to. Holding Ctrl inverts `is_on`.
#[derive(Clone, Copy)]
pub struct Snap {
    pub is_on: bool,
    pub distance: f32,
    pub degrees: f32,
    pub scale: f32,
}

impl Default for Snap {
    /// Snaps by the same increments as the series' editor.
    fn default() -> Self {
        Self { is_on: false, distance: 0.5, degrees: 45.0, scale: 0.5 }
    }
}

#[derive(Default)]
pub struct TransformGizmo {
    /// Whether the gizmo follows the entity's own axes, rather than the world's.
    pub local: bool,
    pub snap: Snap,
    gizmo: Gizmo,
    in_use: bool,
    /// Where the button went down, until the mouse moves from there.
    resting_at: Option<(f32, f32)>,
}

impl TransformGizmo {
    /// Whether the left button went down on a handle and is still held.
    pub fn is_in_use(&self) -> bool {
        self.in_use
    }

    /// Ends the drag, though the button may still be held.
    pub fn release(&mut self) {
        (self.gizmo, self.in_use) = (Gizmo::default(), false);
    }

    pub fn is_under_mouse(&self) -> bool {
        self.gizmo.is_focused()
    }

    /// Applies the mouse's drag to the selection, and returns the handles to paint.
    pub(super) fn update(
        &mut self,
        ui: &Ui,
        response: &Response,
        placement: Placement,
        camera: &Camera,
        tool: Tool,
        document: &mut Document,
    ) -> Mesh {
        let scene = document.scene();
        let target = |entity| {
            let parent = scene
                .parent(entity)
                .map_or(Mat4::identity(), |parent| scene.world_transform(parent));
            Some((entity, *scene.get::<Transform>(entity)?, parent))
        };
        let targets: Vec<_> = document.selected_roots().into_iter().filter_map(target).collect();
        if targets.is_empty() || matches!(tool, Tool::Select | Tool::Paint | Tool::Collider) {
            self.release();
            return Mesh::default();
        }

        self.gizmo.update_config(self.config(ui, placement, camera, tool));
        let interaction = ui.input(|input| {
            let drag_started = input.pointer.button_pressed(PointerButton::Primary);
            // In a slow frame the mouse may be far from where the button went down.
            let cursor = input.pointer.press_origin().filter(|_| drag_started);
            GizmoInteraction {
                cursor_pos: cursor.or(input.pointer.latest_pos()).unwrap_or_default().into(),
                hovered: (response.hovered() || response.dragged()) && !input.modifiers.alt,
                drag_started,
                dragging: input.pointer.primary_down() || input.pointer.primary_released(),
            }
        });
        let in_world: Vec<_> =
            targets.iter().map(|(_, local, parent)| to_world(local, parent)).collect();
        let moved = self.gizmo.update(interaction, &in_world);
        self.in_use = moved.is_some();
        // A mere click on a handle must not round the entity's numbers.
        let rests = interaction.drag_started || self.resting_at == Some(interaction.cursor_pos);
        self.resting_at = rests.then_some(interaction.cursor_pos);
        let changed = moved.filter(|(change, _)| !rests && !flattens(change));
        let Some((change, moved)) = changed else { return self.handles() };
        let middle = in_world.iter().map(|world| DVec3::from(world.translation)).sum::<DVec3>()
            / in_world.len() as f64;
        for ((&(entity, local, parent), mut world), old) in targets.iter().zip(moved).zip(&in_world)
        {
            let mut new = from_world(&world, local, &parent, tool);
            // Several entities rotate and scale about their common centre, so they move too.
            if targets.len() > 1 {
                if let GizmoResult::Scale { .. } = change {
                    let growth = DVec3::from(world.scale) / DVec3::from(old.scale);
                    world.translation =
                        (middle + (DVec3::from(old.translation) - middle) * growth).into();
                }
                new = new.and_then(|new| from_world(&world, new, &parent, Tool::Move));
            }
            if let Some(new) = new.filter(|new| *new != local) {
                document.edit(entity).insert(entity, new);
            }
        }
        self.handles()
    }

    fn config(&self, ui: &Ui, placement: Placement, camera: &Camera, tool: Tool) -> GizmoConfig {
        let [x_color, y_color, z_color] = theme::AXES;
        GizmoConfig {
            view_matrix: to_f64(&camera.view()).into(),
            projection_matrix: to_f64(&camera.projection.matrix(placement.area.aspect_ratio()))
                .into(),
            viewport: placement.area,
            modes: match tool {
                Tool::Rotate => GizmoMode::all_rotate(),
                Tool::Scale => GizmoMode::all_scale(),
                _ => GizmoMode::all_translate(),
            },
            orientation: match self.local || tool == Tool::Scale {
                true => GizmoOrientation::Local,
                false => GizmoOrientation::Global,
            },
            snapping: ui.input(|input| input.modifiers.command) != self.snap.is_on,
            snap_distance: self.snap.distance,
            snap_scale: self.snap.scale,
            snap_angle: self.snap.degrees.to_radians(),
            visuals: GizmoVisuals {
                x_color,
                y_color,
                z_color,
                inactive_alpha: 0.9,
                ..Default::default()
            },
            pixels_per_point: placement.pixels_per_point,
            ..GizmoConfig::default()
        }
    }

    fn handles(&self) -> Mesh {
        let drawn = self.gizmo.draw();
        let vertex = |(position, [r, g, b, a]): ([f32; 2], [f32; 4])| Vertex {
            pos: position.into(),
            uv: WHITE_UV,
            color: Rgba::from_rgba_premultiplied(r, g, b, a).into(),
        };
        let vertices = drawn.vertices.into_iter().zip(drawn.colors).map(vertex).collect();
        Mesh { indices: drawn.indices, vertices, ..Mesh::default() }
    }
}

/// Whether a drag would scale to about zero. Snapping can do that, and no later drag could reverse
/// it.
fn flattens(change: &GizmoResult) -> bool {
    matches!(change, GizmoResult::Scale { total } if DVec3::from(*total).min_element() < 0.01)
}

/// Converts a transform for the gizmo. The position and rotation are in world space, but the scale
/// stays local.
fn to_world(local: &Transform, parent: &Mat4) -> math::Transform {
    let position = (parent * local.translation.push(1.0)).xyz();
    let [position, scale] =
        [position, local.scale].map(|vector| DVec3::from_array(vector.cast().into()));
    math::Transform::from_scale_rotation_translation(
        scale,
        rotation_of(parent) * quaternion(local.rotation),
        position,
    )
}

/// Converts the gizmo's result back. It takes only what the tool changes, so that the rest keeps
/// its exact numbers. Returns `None` for a result that is flat or not finite.
fn from_world(
    world: &math::Transform,
    local: Transform,
    parent: &Mat4,
    tool: Tool,
) -> Option<Transform> {
    let to_f32 = |wide: DVec3| Vec3::from(wide.as_vec3().to_array());
    let new = match tool {
        Tool::Move | Tool::Select | Tool::Paint | Tool::Collider => {
            let position = parent.try_inverse()? * to_f32(world.translation.into()).push(1.0);
            Transform { translation: position.xyz(), ..local }
        }
        Tool::Rotate => {
            let turn =
                DMat4::from_quat(rotation_of(parent).inverse() * DQuat::from(world.rotation));
            let angles =
                Transform::from_matrix(&turn.as_mat4().to_cols_array_2d().into())?.rotation;
            local.rotation(nearest_euler_angles(angles, local.rotation))
        }
        Tool::Scale => local.scale(
            Some(to_f32(world.scale.into())).filter(|scale| scale.iter().all(|n| n.is_normal()))?,
        ),
    };
    new.matrix().sum().is_finite().then_some(new)
}

/// Returns the Euler angles that give the same rotation as `angles` and are nearest to `old`.
fn nearest_euler_angles(angles: Vec3, old: Vec3) -> Vec3 {
    let flipped = Vec3::new(angles.x + PI, PI - angles.y, angles.z + PI);
    let [first, second] = [angles, flipped]
        .map(|set| set.zip_map(&old, |new, old| new + TAU * ((old - new) / TAU).round()));
    if first.metric_distance(&old) <= second.metric_distance(&old) { first } else { second }
}

fn quaternion(angles: Vec3) -> DQuat {
    let [x, y, z] = angles.cast::<f64>().into();
    DQuat::from_rotation_z(z) * DQuat::from_rotation_y(y) * DQuat::from_rotation_x(x)
}

fn rotation_of(matrix: &Mat4) -> DQuat {
    quaternion(Transform::from_matrix(matrix).unwrap_or_default().rotation)
}

fn to_f64(matrix: &Mat4) -> DMat4 {
    DMat4::from_cols_array_2d(&matrix.cast().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_about_z_changes_only_that_angle() {
        let local = Transform::default().rotation([0.0, 2.5, 0.0]);
        let mut world = to_world(&local, &Mat4::identity());
        world.rotation = (DQuat::from_rotation_z(0.75) * DQuat::from(world.rotation)).into();
        let turned = from_world(&world, local, &Mat4::identity(), Tool::Rotate).unwrap();
        assert!(turned.rotation.metric_distance(&Vec3::new(0.0, 2.5, 0.75)) < 1e-5, "{turned:?}");
    }

    #[test]
    fn no_scale_gets_through_that_is_flat_or_not_finite() {
        let scale = |x| GizmoResult::Scale { total: DVec3::new(x, 1.0, 1.0).into() };
        assert!(flattens(&scale(1e-4)) && !flattens(&scale(0.5)));

        let mut world = to_world(&Transform::default(), &Mat4::identity());
        world.scale.y = f64::NAN;
        assert_eq!(from_world(&world, Transform::default(), &Mat4::identity(), Tool::Scale), None);
    }
}
