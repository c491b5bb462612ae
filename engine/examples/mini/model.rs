//! Loads an OBJ file, through tobj, as one entity for each of its parts.

use std::io::Cursor;
use std::path::Path;
use std::rc::Rc;

use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec3};

use super::error::{Error, Result};
use super::mesh::{self, MeshVertex};
use super::scene::Entity;
use super::texture::Texture2D;
use super::window::Gl;

pub fn load(gl: &Gl, path: &Path) -> Result<Vec<Entity>> {
    let read_materials = |name: &Path| tobj::load_mtl_buf(&mut read(&path.with_file_name(name))?);
    // These options cut each face into triangles, and give each vertex one index.
    let (mut parts, materials) = read(path)
        .and_then(|mut text| tobj::load_obj_buf(&mut text, &tobj::GPU_LOAD_OPTIONS, read_materials))
        .map_err(|cause| Error::file(path, cause))?;
    parts.retain(|part| !part.mesh.indices.is_empty());
    if parts.is_empty() {
        return Err(Error::file(path, "it has no faces. Is it an OBJ file?"));
    }
    let materials = materials.unwrap_or_else(|cause| {
        eprintln!("warning: {}: no materials, so it is grey: {cause}", path.display());
        Vec::new()
    });
    let textures: Vec<_> =
        materials.iter().map(|material| texture(gl, path, material)).collect::<Result<_>>()?;
    let (white, transform) = (Rc::new(Texture2D::white(gl)?), fit_on_floor(&parts));

    let mut entities = Vec::new();
    for tobj::Model { name, mesh } in parts {
        let material = mesh.material_id.and_then(|id| materials.get(id));
        let texture = mesh.material_id.and_then(|id| textures.get(id)).unwrap_or(&white).clone();
        let [r, g, b] = material.map_or([0.8; 3], |material| material.diffuse.unwrap_or([1.0; 3]));
        let mesh = Rc::new(mesh::upload(gl, &vertices(&mesh), &mesh.indices)?);
        entities.push(Entity { name, mesh, texture, color: [r, g, b, 1.0], transform });
    }
    Ok(entities)
}

/// A file without what tobj trips over: a byte order mark, tabs, and comments at the ends of lines.
fn read(path: &Path) -> std::result::Result<Cursor<String>, tobj::LoadError> {
    let bytes = std::fs::read(path).map_err(|_| tobj::LoadError::OpenFileFailed)?;
    let text = String::from_utf8_lossy(&bytes).replace(['\u{feff}', '\t'], " ");
    let lines = text.lines().map(|line| line.split(" # ").next().unwrap_or(line).trim());
    // It would panic at a colour, such as `Kd`, with fewer than three numbers.
    if lines.clone().any(|line| line.starts_with('K') && line.split_whitespace().count() < 4) {
        return Err(tobj::LoadError::MaterialParseError);
    }
    Ok(Cursor::new(lines.collect::<Vec<_>>().join("\n")))
}

/// A material's image, whose name counts from the model's folder, or else white.
fn texture(gl: &Gl, model: &Path, material: &tobj::Material) -> Result<Rc<Texture2D>> {
    if let Some(name) = &material.diffuse_texture {
        match Texture2D::load(gl, model.with_file_name(name.replace('\\', "/"))) {
            Ok(texture) => return Ok(Rc::new(texture)),
            Err(error) => eprintln!("warning: {error}"),
        }
    }
    Ok(Rc::new(Texture2D::white(gl)?))
}

/// Weaves tobj's three lists of numbers into one list of vertices.
fn vertices(mesh: &tobj::Mesh) -> Vec<MeshVertex> {
    let mut vertices = Vec::new();
    for (i, position) in mesh.positions.chunks_exact(3).enumerate() {
        vertices.push(MeshVertex {
            position: glm::make_vec3(position),
            normal: mesh.normals.get(3 * i..3 * i + 3).map_or(Vec3::zeros(), glm::make_vec3),
            tex_coord: mesh.texcoords.get(2 * i..2 * i + 2).map_or(Vec2::zeros(), glm::make_vec2),
        });
    }
    // Where the file has no normals, a vertex's is the sum of those of the triangles around it.
    if mesh.normals.is_empty() {
        for corners in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|index| vertices[index as usize].position);
            for &index in corners {
                vertices[index as usize].normal += (b - a).cross(&(c - a));
            }
        }
    }
    for vertex in &mut vertices {
        vertex.normal = vertex.normal.try_normalize(0.0).unwrap_or(Vec3::y());
    }
    vertices
}

/// Files come in metres, inches and millimetres. This stands any at the origin, filling the view.
fn fit_on_floor(parts: &[tobj::Model]) -> Mat4 {
    let (mut min, mut max) = (Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN));
    for position in parts.iter().flat_map(|part| part.mesh.positions.chunks_exact(3)) {
        min = min.inf(&glm::make_vec3(position));
        max = max.sup(&glm::make_vec3(position));
    }
    let foot = vec3((min.x + max.x) / 2.0, min.y, (min.z + max.z) / 2.0);
    let size = max - min;
    let scale = f32::min(3.0 / size.max(), 2.4 / size.y);
    glm::scaling(&Vec3::repeat(scale)) * glm::translation(&-foot)
}
