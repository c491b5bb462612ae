//! Which instances each view can see, laid out in the one buffer that all passes draw from.

use std::ops::Range;

use nalgebra_glm::{Mat4, Vec3};

use super::Frame;
use super::frame::{Group, Instance};
use super::frustum::{Extent, Frustum};
use crate::asset::Bounds;

/// One instanced draw call.
#[derive(Clone)]
pub(super) struct Draw {
    pub group: usize,
    pub instances: Range<u32>,
}

/// Something that shows what is behind it.
#[derive(Clone)]
pub(super) enum Blended {
    Meshes(Draw),
    /// Its place in the frame's sprites.
    Sprite(usize),
}

#[derive(Default)]
pub(super) struct Visibility {
    /// What goes to the GPU.
    pub instances: Vec<Instance>,
    /// The opaque draws of all views, one view after another.
    pub draws: Vec<Draw>,
    /// Back to front.
    pub blended: Vec<Blended>,
    /// One for each instance of each group.
    extents: Vec<Extent>,
    /// For each group: the box around all of it, unless some of it is not finite.
    group_extents: Vec<Option<Extent>>,
    /// For each group: where it is in `instances`, if some view sees all of it.
    whole: Vec<Option<Range<u32>>>,
    /// A distance, a group (or none for a sprite) and a place in it.
    unsorted: Vec<(f32, Option<usize>, usize)>,
}

impl Visibility {
    /// Starts a frame, and returns the box around its meshes.
    pub fn begin(&mut self, frame: &Frame) -> Bounds {
        self.instances.clear();
        self.draws.clear();
        self.extents.clear();
        self.whole.clear();
        self.whole.resize(frame.groups.len(), None);

        self.group_extents.clear();
        let mut all = Bounds::EMPTY;
        for Group { mesh, instances, .. } in &frame.groups {
            let (own, first) = (Extent::from(mesh.bounds()), self.extents.len());
            self.extents.extend(instances.iter().map(|instance| own.placed(&instance.rows)));
            let (mut bounds, mut all_finite) = (Bounds::EMPTY, true);
            for extent in &self.extents[first..] {
                all_finite &= extent.add_to(&mut bounds);
            }
            self.group_extents.push(all_finite.then(|| bounds.into()));
            all = all.union(bounds);
        }
        all
    }

    /// Adds a draw for each opaque group that a view sees some of, and returns their places.
    /// Views that see all of a group share its instances.
    pub fn add_view(&mut self, frame: &Frame, view_projection: &Mat4) -> Range<usize> {
        let (frustum, first_draw) = (Frustum::new(view_projection), self.draws.len());
        for (index, group, extents) in
            groups(frame, &self.extents).filter(|(_, group, _)| !group.effect.blends())
        {
            let seen_in_a_row = match self.group_extents[index] {
                Some(whole) if frustum.sees_all_of(&whole) => extents.len(),
                _ => extents.iter().take_while(|extent| frustum.sees(extent)).count(),
            };
            let sees_all = seen_in_a_row == extents.len();
            let instances = self.whole[index].clone().filter(|_| sees_all).unwrap_or_else(|| {
                let start = self.instances.len() as u32;
                self.instances.extend_from_slice(&group.instances[..seen_in_a_row]);
                let rest = group.instances.iter().zip(extents).skip(seen_in_a_row);
                self.instances.extend(
                    rest.filter(|(_, extent)| frustum.sees(extent)).map(|(instance, _)| instance),
                );
                start..self.instances.len() as u32
            });
            if sees_all {
                self.whole[index] = Some(instances.clone());
            }
            if !instances.is_empty() {
                self.draws.push(Draw { group: index, instances });
            }
        }
        first_draw..self.draws.len()
    }

    /// Puts the sprites and the visible meshes that blend in order. At equal depth, meshes come
    /// first, and sprites stay in the order that they were submitted.
    pub fn sort_blended(&mut self, frame: &Frame, view_projection: &Mat4) {
        let (frustum, forward) = (Frustum::new(view_projection), frame.camera.forward());
        // Adding zero turns -0 into 0, which would sort apart.
        let distance = |center: Vec3| center.dot(&forward) + 0.0;
        self.unsorted.clear();
        for (group, _, extents) in
            groups(frame, &self.extents).filter(|(_, group, _)| group.effect.blends())
        {
            let seen = extents.iter().enumerate().filter(|(_, extent)| frustum.sees(extent));
            self.unsorted.extend(
                seen.map(|(place, extent)| (distance(extent.center.into()), Some(group), place)),
            );
        }
        self.unsorted.extend(
            frame
                .sprites
                .centers()
                .enumerate()
                .map(|(place, center)| (distance(center), None, place)),
        );
        // A stable sort would allocate, so the ties are broken here.
        let tie =
            |&(_, group, place): &(f32, Option<usize>, usize)| (group.unwrap_or(usize::MAX), place);
        self.unsorted.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(tie(a).cmp(&tie(b))));

        self.blended.clear();
        for &(_, group, place) in &self.unsorted {
            let Some(group) = group else {
                self.blended.push(Blended::Sprite(place));
                continue;
            };
            let index = self.instances.len() as u32;
            self.instances.push(frame.groups[group].instances[place]);
            match self.blended.last_mut() {
                Some(Blended::Meshes(last)) if last.group == group => last.instances.end += 1,
                _ => {
                    self.blended.push(Blended::Meshes(Draw { group, instances: index..index + 1 }))
                }
            }
        }
    }
}

fn groups<'a>(
    frame: &'a Frame,
    mut extents: &'a [Extent],
) -> impl Iterator<Item = (usize, &'a Group, &'a [Extent])> {
    frame.groups.iter().enumerate().map(move |(index, group)| {
        (index, group, extents.split_off(..group.instances.len()).unwrap_or_default())
    })
}
