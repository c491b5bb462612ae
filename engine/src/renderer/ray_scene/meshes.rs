//! The lower level of the ray scene: a BVH of triangles for each mesh, all in one table.
//!
//! A triangle is three texels: a corner and the two edges from it. Their fourth numbers are its
//! colour, its glow and how much of it is there, each averaged over the triangle.

use std::ops::Range;

use nalgebra_glm::Vec3;
use rustc_hash::FxHashMap;

use super::add_tree;
use super::surface::{Maps, Surface};
use crate::asset::{Bounds, Handle, Image, Mesh, MeshVertex, WeakHandle};
use crate::opengl::Context;
use crate::renderer::bvh::Bvh;
use crate::renderer::instances::Group;
use crate::renderer::resources::TexelTable;
use crate::renderer::{Frame, Result};

const LEAF_SIZE: usize = 4;
/// About how many texels a triangle takes, with its share of the nodes.
const TEXELS_FOR_A_TRIANGLE: usize = 5;

#[derive(Default)]
pub(super) struct RayMeshes {
    pub table: TexelTable,
    /// Goes up whenever a mesh gets a new place in the table.
    pub revision: u64,
    texels: Vec<[f32; 4]>,
    /// By the addresses of a mesh and of its maps.
    entries: FxHashMap<(usize, [usize; 3]), Entry>,
    /// For each of the frame's groups that rays can hit, its part of the table and its surface.
    groups: Vec<Option<(Range<usize>, Surface)>>,
    has_warned: bool,
}

struct Entry {
    /// While these are held, no other asset can have their addresses.
    assets: (WeakHandle<Mesh>, Vec<WeakHandle<Image>>),
    texels: Range<usize>,
    /// The revision of the mesh and its maps that it was made from, and the last that was seen.
    revisions: [u64; 2],
}

impl RayMeshes {
    pub fn of_group(&self, group: usize) -> Option<&(Range<usize>, Surface)> {
        self.groups[group].as_ref()
    }

    pub fn update(&mut self, context: &Context, frame: &Frame) -> Result<()> {
        self.entries.retain(|_, Entry { assets: (mesh, maps), .. }| {
            mesh.is_alive() && maps.iter().all(WeakHandle::is_alive)
        });
        // New entries go at the end, so start afresh once most of the table is out of use.
        if self.texels.len()
            > 2 * self.entries.values().map(|entry| entry.texels.len()).sum::<usize>() + 100_000
        {
            self.texels.clear();
            self.entries.clear();
            self.revision += 1;
        }

        let unchanged = self.texels.len();
        self.groups.clear();
        for (index, group) in frame.groups.iter().enumerate() {
            let found = match self.groups.get(group.leader) {
                Some(leader) if group.leader < index => leader.clone(),
                _ => self.find_or_add(context, group),
            };
            self.groups.push(found);
        }
        if self.texels.len() > unchanged || self.table.texture().is_none() {
            self.table.update(context, &self.texels, unchanged)?;
            self.revision += 1;
        }
        Ok(())
    }

    fn find_or_add(
        &mut self,
        context: &Context,
        Group { mesh, effect, poses, .. }: &Group,
    ) -> Option<(Range<usize>, Surface)> {
        if !poses.is_empty() || !effect.has_opaque_parts(mesh) {
            return None;
        }
        let maps = Maps::of(effect);
        let key = (mesh.address(), maps.images().map(|image| image.map_or(0, Handle::address)));
        let revision = mesh.revision()
            + maps.images().iter().flatten().map(|image| image.revision()).sum::<u64>();
        if let Some(Entry { texels, revisions: [made_from, seen], .. }) = self.entries.get_mut(&key)
        {
            // What changes in every frame keeps its old shape until it stops.
            let is_changing = std::mem::replace(seen, revision) != revision;
            if *made_from == revision || is_changing {
                return Some((texels.clone(), Surface::of(effect)));
            }
        }

        let start = self.texels.len();
        if start + TEXELS_FOR_A_TRIANGLE * mesh.triangle_count() > TexelTable::capacity(context) {
            if !std::mem::replace(&mut self.has_warned, true) {
                let most = TexelTable::capacity(context) / TEXELS_FOR_A_TRIANGLE;
                log::warn!(
                    "the light probes can hold {most} different triangles, and do not see the meshes past that"
                );
            }
            return None;
        }
        self.add(&mesh.current_triangles(), &maps);
        let assets = (
            mesh.downgrade(),
            maps.images().iter().flatten().map(|image| image.downgrade()).collect(),
        );
        self.entries.insert(
            key,
            Entry { assets, texels: start..self.texels.len(), revisions: [revision; 2] },
        );
        Some((start..self.texels.len(), Surface::of(effect)))
    }

    fn add(&mut self, triangles: &[[MeshVertex; 3]], maps: &Maps) {
        let (mut tree, sampler) = (Bvh::default(), maps.sampler());
        let around = |corners: &[MeshVertex; 3]| {
            Bounds::around(corners.map(|corner| corner.position)).into()
        };
        tree.build((0..).zip(triangles.iter().map(around)), LEAF_SIZE);
        add_tree(&mut self.texels, &tree, |texels, item| {
            let corners = &triangles[item as usize];
            let ([a, b, c], (color, glow, coverage)) =
                (corners.map(|corner| corner.position), sampler.average(corners));
            let numbers = [a.push(pack(color)), (b - a).push(pack(glow)), (c - a).push(coverage)];
            texels.extend(numbers.map(<[f32; 4]>::from));
        });
    }
}

/// A colour as a whole number of 24 bits, which a float holds exactly. The square root spends the
/// bits on dark shades, as sRGB does.
fn pack(color: Vec3) -> f32 {
    let [red, green, blue] =
        <[f32; 3]>::from(color).map(|light| (255.0 * light.clamp(0.0, 1.0).sqrt()).round());
    65_536.0 * red + 256.0 * green + blue
}
