//! The built-in meshes, which are generated in code: a cube, a sphere and so on.

use std::f32::consts::{PI, TAU};

use nalgebra_glm::{Vec2, Vec3, vec2, vec3};
use strum::VariantArray;

use super::{Mesh, MeshVertex};

/// A built-in mesh. Each fits the cube of side 1 about the origin, and has tangents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
pub enum Shape {
    /// A cube of 24 vertices, with the whole texture on each face.
    Cube,
    /// A sphere with its poles on the y axis.
    Sphere,
    /// A square that faces up.
    Plane,
    /// An upright cylinder, with both ends closed.
    Cylinder,
    /// A cone that stands on its base.
    Cone,
    /// A ring that lies flat.
    Torus,
}

impl Shape {
    /// Every shape.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Builds the shape's mesh.
    pub fn mesh(self) -> Mesh {
        let (x, y, z) = (Vec3::x(), Vec3::y(), Vec3::z());
        let line = |from: [f32; 2], to: [f32; 2]| {
            let normal = vec2(to[1] - from[1], from[0] - to[0]).normalize();
            move |v| (Vec2::from(from).lerp(&to.into(), v), normal)
        };
        let arc = |radius: f32, distance: f32, turn: f32| {
            move |v: f32| {
                let normal = vec2((turn * v).sin(), -(turn * v).cos());
                (normal * radius + vec2(distance, 0.0), normal)
            }
        };

        let mut builder = MeshBuilder::default();
        match self {
            Self::Cube => {
                for (right, up) in [(x, y), (-z, y), (-x, y), (z, y), (x, -z), (x, z)] {
                    builder.square(right, up, 0.5);
                }
            }
            Self::Plane => builder.square(x, -z, 0.0),
            Self::Sphere => builder.lathe(24, arc(0.5, 0.0, PI)),
            Self::Torus => builder.lathe(20, arc(0.15, 0.35, TAU)),
            Self::Cylinder => {
                builder.lathe(1, line([0.0, -0.5], [0.5, -0.5]));
                builder.lathe(1, line([0.5, -0.5], [0.5, 0.5]));
                builder.lathe(1, line([0.5, 0.5], [0.0, 0.5]));
            }
            Self::Cone => {
                builder.lathe(1, line([0.0, -0.5], [0.5, -0.5]));
                builder.lathe(6, line([0.5, -0.5], [0.0, 0.5]));
            }
        }
        Mesh::trusted(builder.vertices, builder.indices)
    }
}

/// The vertices and indices of a mesh that is being built.
#[derive(Default)]
struct MeshBuilder {
    vertices: Vec<MeshVertex>,
    indices: Vec<u32>,
}

impl MeshBuilder {
    /// Adds a unit square that is `height` from the origin along its normal.
    fn square(&mut self, right: Vec3, up: Vec3, height: f32) {
        let normal = right.cross(&up);
        self.grid(1, 1, |u, v| {
            [right * (u - 0.5) + up * (v - 0.5) + normal * height, normal, right]
        });
    }

    /// Adds a surface of revolution about the y axis. For v from 0 to 1, `outline` gives a point
    /// and its normal, each as (radius, y).
    fn lathe(&mut self, rows: u32, outline: impl Fn(f32) -> (Vec2, Vec2)) {
        self.grid(48, rows, |u, v| {
            let ((point, normal), (sin, cos)) = (outline(v), (TAU * u).sin_cos());
            let turned = |flat: Vec2| vec3(-sin * flat.x, flat.y, -cos * flat.x);
            [turned(point), turned(normal), vec3(-cos, 0.0, sin)]
        });
    }

    /// Adds a grid of quads, from a function of u and v that gives a position, a normal and a
    /// tangent.
    fn grid(&mut self, columns: u32, rows: u32, point: impl Fn(f32, f32) -> [Vec3; 3]) {
        for (row, column) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)))
        {
            let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
            let [position, normal, tangent] = point(u, v);
            if row < rows && column < columns {
                let (here, above) = (self.vertices.len() as u32, columns + 1);
                self.indices.extend([0, 1, above + 1, 0, above + 1, above].map(|step| here + step));
            }
            let tangent = tangent.push(1.0).into();
            self.vertices.push(MeshVertex { tangent, ..MeshVertex::new(position, normal, [u, v]) });
        }
    }
}
