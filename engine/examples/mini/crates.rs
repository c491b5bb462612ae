//! Something to look at, until there is a model to load.

use std::rc::Rc;

use nalgebra_glm::{self as glm, Vec3, vec3};

use super::error::Result;
use super::mesh;
use super::scene::{Entity, Scene};
use super::texture::Texture2D;
use super::window::Gl;

/// Three crates on the floor, which share one mesh and one texture.
pub fn scene(gl: &Gl) -> Result<Scene> {
    let mut scene = Scene::floor(gl)?;
    let mesh = Rc::new(mesh::cube(gl, 1.0)?);
    let texture = Rc::new(Texture2D::load(gl, "assets/textures/crate.png")?);
    for (name, place, turn, size) in [
        ("Small crate", vec3(1.1, 0.4, 1.0), 0.9, 0.8),
        ("Big crate", vec3(-0.3, 0.7, -0.2), 0.0, 1.4),
        ("Top crate", vec3(-0.3, 1.75, -0.2), 0.3, 0.7),
    ] {
        let transform = glm::translation(&place)
            * glm::rotation(turn, &Vec3::y())
            * glm::scaling(&Vec3::repeat(size));
        let (name, mesh, texture) = (name.into(), mesh.clone(), texture.clone());
        scene.entities.push(Entity { name, mesh, texture, color: [1.0; 4], transform });
    }
    Ok(scene)
}
