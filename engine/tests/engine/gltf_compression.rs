//! Meshes that Draco and meshoptimizer have compressed.

use filbert::prelude::*;
use serde_json::json;

use crate::gltf_builder::File;
use crate::support::*;

/// A file whose mesh is the Draco data `packed`.
pub fn with_draco(packed: &[u8]) -> File {
    let mut file = File::rectangle();
    file.json["accessors"] = json!([{"componentType": 5126, "count": 4, "type": "VEC3"}]);
    let draco = json!({"bufferView": file.view(packed), "attributes": {"POSITION": 0}});
    *file.primitive() =
        json!({"attributes": {"POSITION": 0}, "extensions": {"KHR_draco_mesh_compression": draco}});
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    file
}

/// Two triangles from (0, 0) to (2, 3), compressed by Draco's own encoder.
pub fn draco_bytes() -> Vec<u8> {
    std::fs::read(data("rectangle.drc")).unwrap()
}

/// The corners of the rectangle from (0, 0) to (2, 3), compressed by meshoptimizer. Each number is
/// a mantissa with an exponent of -1.
pub fn meshopt_bytes() -> Vec<u8> {
    let words = [0_u32, 0, 0, 4, 0, 0, 0, 6, 0, 4, 6, 0].map(|mantissa| 0xff << 24 | mantissa);
    let mut packed = vec![0; optimesh::vertexcodec::encode_vertex_buffer_bound(4, 12)];
    let length = optimesh::vertexcodec::encode_vertex_buffer(
        &mut packed,
        filbert::bytemuck::cast_slice(&words),
        4,
        12,
    );
    packed[..length].to_vec()
}

pub fn with_meshopt(packed: &[u8], count: u64) -> File {
    let mut file = File::rectangle();
    let view = file.view(packed);
    let mut meshopt = file.json["bufferViews"][view].clone();
    (meshopt["count"], meshopt["byteStride"]) = (count.into(), 12.into());
    (meshopt["mode"], meshopt["filter"]) = ("ATTRIBUTES".into(), "EXPONENTIAL".into());
    file.json["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": meshopt});
    file
}

#[test]
fn both_kinds_give_the_rectangle_that_was_packed() {
    for file in [with_draco(&draco_bytes()), with_meshopt(&meshopt_bytes(), 4)] {
        let (area, bounds) = area_and_bounds(&file.load());
        assert_near(bounds.max.push(area as f32), [2.0, 3.0, 0.0, 6.0], 1e-3);
    }
}

#[test]
fn a_count_past_the_limit_or_a_cut_stream_is_refused() {
    assert_fails(Model::load(with_meshopt(&meshopt_bytes(), 1 << 31).save()), &["256 MiB"]);
    assert_fails(
        Model::load(with_meshopt(&meshopt_bytes()[..9], 4).save()),
        &["meshopt", "damaged"],
    );
    assert_fails(Model::load(with_draco(&draco_bytes()[..30]).save()), &["Draco"]);
    // After the header: the counts of vertices and of faces, each now two thousand million.
    let (bytes, huge) = (draco_bytes(), [0xff, 0xff, 0xff, 0xff, 0x07]);
    let claims_more = [&bytes[..12], &huge, &huge, &bytes[14..]].concat();
    assert_fails(Model::load(with_draco(&claims_more).save()), &["Draco"]);
}
