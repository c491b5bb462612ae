//! Keeps shadow maps from frame to frame, and draws only what has changed.
//!
//! A map that no change touches is left alone. One that has moving casters gets a second copy with
//! only the static ones. That is copied back, and the moving casters are drawn over it.

use std::hash::BuildHasher;

use nalgebra_glm::{Mat4, Vec3};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{PassContext, Target, View};
use crate::asset::Bounds;
use crate::opengl::{Attachment, Blit};
use crate::renderer::Result;
use crate::renderer::frustum::{Aabb, Frustum};
use crate::renderer::visibility::Overlap;
use crate::spec::{FramebufferSpecification, Rect};

#[derive(Default)]
pub(in crate::renderer) struct ShadowCache {
    /// By the address of the target, the layer and the tile.
    maps: FxHashMap<(usize, u32, Option<Rect>), Map>,
    /// The matrices of the maps that this frame has left as they were.
    unchanged: Vec<Mat4>,
    /// The specification of the static copy of each target, by the target's address.
    copies: FxHashMap<usize, FramebufferSpecification>,
}

/// What one map holds.
#[derive(Clone, Copy)]
struct Map {
    view_projection: Mat4,
    /// The box around all that it sees.
    volume: Option<Aabb>,
    /// The last frame that asked for it, and the revision of the shaders then.
    frame: (u64, u64),
    moving: MovingCasters,
    has_static_copy: bool,
    /// Whether its moving casters may have changed out of sight, and are still to be drawn.
    is_postponed: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct MovingCasters {
    /// Differs whenever one of them comes, goes or changes.
    fingerprint: u64,
    bounds: Bounds,
}

impl ShadowCache {
    pub fn begin_frame(&mut self, number: u64) {
        self.maps.retain(|_, map| map.frame.0 + 1 >= number);
        self.copies.retain(|target, _| self.maps.keys().any(|(own, ..)| own == target));
        self.unchanged.clear();
    }
}

impl<'a> PassContext<'a> {
    /// Brings a shadow map up to date: the selected layer of `target`, within the view's viewport.
    /// The result is that of clearing it and calling [`draw_meshes`](Self::draw_meshes), but for moving
    /// shadows that the camera cannot see, which wait until it can.
    pub fn draw_shadow_map(&mut self, target: &Target, view: &View) -> Result<()> {
        let (view_projection, tracker) =
            (view.view_projection(target), &self.gpu.visibility.tracker);
        let (frustum, changes) = (Frustum::new(&view_projection), &tracker.changes);
        let (key, frame) = (
            (target.address(), target.selected().1, view.viewport),
            (tracker.number, self.gpu.effects.revision),
        );
        let is_valid = |map: &Map| {
            (map.view_projection, map.frame) == (view_projection, (frame.0 - 1, frame.1))
                && self.is_kept(target)
                && view.shows_all()
                && !changes.static_boxes.iter().any(|aabb| frustum.sees(aabb))
        };
        let earlier = self.gpu.shadow_cache.maps.get(&key).copied().filter(is_valid);
        // A map that reaches nothing in sight need not even be asked what has moved.
        let is_unseen = earlier.is_some_and(|map| !self.may_show(map.volume));
        let moving = match earlier {
            Some(map) if is_unseen => map.moving,
            Some(map) if !(changes.any_moved || changes.may_have_moved || map.is_postponed) => {
                map.moving
            }
            _ => self.moving_casters(&frustum),
        };

        let volume =
            earlier.map_or_else(|| box_around(WHOLE_MAP, &view_projection), |map| map.volume);
        let mut map = Map {
            view_projection,
            volume,
            frame,
            moving,
            has_static_copy: false,
            is_postponed: false,
        };
        match earlier {
            Some(earlier)
                if earlier.moving == moving
                    || !self.shows_shadows(&view_projection, [earlier.moving, moving]) =>
            {
                map = Map { frame, is_postponed: is_unseen || earlier.moving != moving, ..earlier };
                self.gpu.shadow_cache.unchanged.push(view_projection);
                if map.has_static_copy {
                    self.static_copy(target)?;
                }
            }
            _ => {
                map.has_static_copy =
                    self.redraw(target, view, earlier, !moving.bounds.is_empty())?
            }
        }
        self.gpu.shadow_cache.maps.insert(key, map);
        Ok(())
    }

    /// Whether [`draw_shadow_map`](Self::draw_shadow_map) has left the map with this matrix as the last
    /// frame had it.
    pub fn is_shadow_map_unchanged(&self, view_projection: &Mat4) -> bool {
        self.gpu.shadow_cache.unchanged.contains(view_projection)
    }

    /// Returns whether the map now has a static copy.
    fn redraw(
        &mut self,
        target: &Target,
        view: &View,
        earlier: Option<Map>,
        has_moving: bool,
    ) -> Result<bool> {
        let whole = Blit::new(Attachment::Depth);
        let blit = view.viewport.map_or(whole, |tile| whole.from_area(tile).to_area(tile));
        let has_static = !self.gpu.visibility.tracker.items.is_empty();
        match earlier {
            Some(map) if map.has_static_copy => {
                target.blit_from(&*self.static_copy(target)?, blit)?
            }
            Some(map) if map.moving.bounds.is_empty() && has_static => {
                self.static_copy(target)?.blit_from(target, blit)?;
            }
            _ => {
                view.command(target).clear_all()?;
                if !(has_static && has_moving) {
                    return self.draw_meshes(target, view).map(|()| false);
                }
                self.draw_meshes(target, &view.only_static(true))?;
                self.static_copy(target)?.blit_from(target, blit)?;
            }
        }
        self.draw_meshes(target, &view.only_static(false))?;
        Ok(has_moving)
    }

    /// The twin of a target that holds only the static casters, with the same layer selected.
    fn static_copy(&mut self, target: &Target) -> Result<Target<'a>> {
        let (own, gpu) = (target.specification(), &mut *self.gpu);
        let twin = || own.clone().label(format!("{}, static", own.label));
        let specification = gpu.shadow_cache.copies.entry(target.address()).or_insert_with(twin);
        if (
            specification.width,
            specification.height,
            specification.shape,
            &specification.attachments,
        ) != (own.width, own.height, own.shape, &own.attachments)
        {
            *specification = twin();
        }
        let copy = gpu.pool.get(&gpu.context, specification)?;
        copy.select_layer(target.selected().1)?;
        Ok(Target::pooled(copy, self.look.tone_mapping))
    }

    fn moving_casters(&self, frustum: &Frustum) -> MovingCasters {
        let (tracker, mut casters) = (&self.gpu.visibility.tracker, MovingCasters::default());
        let in_map = |aabb: &Aabb| Overlap::of(frustum, aabb);
        tracker.query_loose_runs(in_map, |batch, run, aabb| {
            // A user's shader may move its vertices at any time.
            let is_material = self.frame.groups[batch.group].effect.is_material;
            let moved_at = |index: &u32| batch.moved_at(*index as usize);
            let (sum, last) =
                run.iter().map(moved_at).fold((0, 0), |(sum, last), at| (sum + at, at.max(last)));
            if last > 0 {
                let state = (batch.id, run[0], sum, if is_material { 0 } else { tracker.number });
                casters.fingerprint =
                    casters.fingerprint.wrapping_add(FxBuildHasher.hash_one(state));
                aabb.add_to(&mut casters.bounds);
            }
        });
        casters
    }

    /// Whether the picture may show any of the shadows of these casters.
    fn shows_shadows(&self, view_projection: &Mat4, casters: [MovingCasters; 2]) -> bool {
        let mut boxes =
            casters.iter().map(|casters| &casters.bounds).filter(|bounds| !bounds.is_empty());
        boxes.any(|bounds| self.may_show(shadow_volume(bounds, view_projection)))
    }

    fn may_show(&self, volume: Option<Aabb>) -> bool {
        let is_in_sight =
            |aabb| self.main_view.frustum.sees(&aabb) && !self.gpu.visibility.is_occluded(&aabb);
        // A mirror, or a user's pass, may look where the camera does not.
        self.main_view.has_other_views || volume.is_none_or(is_in_sight)
    }
}

const WHOLE_MAP: Bounds =
    Bounds { min: Vec3::new(-1.0, -1.0, -1.0), max: Vec3::new(1.0, 1.0, 1.0) };

/// The box around all of a map's view that a caster can shade: from the caster to the far plane.
fn shadow_volume(caster: &Bounds, view_projection: &Mat4) -> Option<Aabb> {
    let corners = caster.corners().map(|corner| view_projection * corner.push(1.0));
    // Beside the light, a corner has no place in the map, and the shadow may fall anywhere.
    if corners.iter().any(|clip| clip.w <= 0.0) {
        return box_around(WHOLE_MAP, view_projection);
    }
    let mut in_map = Bounds::around(corners.map(|clip| clip.xyz() / clip.w));
    in_map.max.z = 1.0;
    box_around(in_map, view_projection)
}

/// The box in the world around a part of a map's view, which is given in normalised device coordinates.
fn box_around(in_map: Bounds, view_projection: &Mat4) -> Option<Aabb> {
    let inverse = view_projection.cast::<f64>().try_inverse()?;
    let corners = in_map.corners().map(|corner| {
        let point = inverse * corner.map(|part| part.clamp(-1.0, 1.0)).push(1.0).cast::<f64>();
        (point.xyz() / point.w).cast::<f32>()
    });
    Some(Aabb::from(Bounds::around(corners))).filter(Aabb::is_finite)
}
