//! Meshes that are built in code: changed in part, put on entities, and in formats of their own.

use filbert::asset::DynamicMesh;
use filbert::prelude::*;

use crate::support::*;

vertex! {
    /// Its colour has the standard attribute's name, and another type.
    struct Packed {
        position: [i8; 4] => "a_Packed",
        color: [u8; 4] => "a_Color",
    }
}

const DECODER: &str =
    "layout(location = 0) in ivec4 a_Packed; layout(location = 1) in uvec4 a_Color;
    MeshVertex readVertex() {
        MeshVertex vertex = meshVertex(vec3(a_Packed.xyz), vec3(0.0, 0.0, 1.0));
        vertex.color = vec4(a_Color) / 255.0;
        return vertex;
    }";
const QUAD: [u32; 6] = [0, 1, 2, 2, 3, 0];

fn corners([left, bottom, right, top]: [i8; 4]) -> [[i8; 2]; 4] {
    [[left, bottom], [right, bottom], [right, top], [left, top]]
}

fn standard_quad(edges: [i8; 4]) -> [MeshVertex; 4] {
    corners(edges).map(|[x, y]| MeshVertex::new([x.into(), y.into(), 0.0], Vec3::z(), [0.0; 2]))
}

fn packed_mesh(folder: &Folder, edges: [i8; 4]) -> DynamicMesh<Packed> {
    let position = |vertex: &Packed| Vec4::from(vertex.position.map(f32::from)).xyz();
    let mesh = DynamicMesh::with_format(folder.write("packed.glsl", DECODER), position);
    mesh.set(
        &corners(edges).map(|[x, y]| Packed { position: [x, y, 0, 0], color: [255; 4] }),
        &QUAD,
    )
    .unwrap();
    mesh
}

#[test]
fn a_packed_mesh_is_lit_shadowed_culled_and_picked_as_a_standard_one_is() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let moved = "#type vertex\n#include \"mesh_vertex.glsl\"
        void main() { emitVertex(a_Position + a_Normal, a_Normal); }\n#type fragment\n#include \"surface.glsl\"
        void main() { emitSurface(defaultSurface()); }";
    let effects = [
        Material::new(Color::RED).effect(),
        Handle::new(Effect::new(folder.write("moved.glsl", moved))),
    ];
    let standard =
        Handle::new(Mesh::new(standard_quad([-1, -1, 1, 1]).into(), QUAD.into()).unwrap());
    let packed = packed_mesh(&folder, [-1, -1, 1, 1]);

    let mut renderer = gl.scene_renderer();
    let [expected, found] = [&standard, packed.mesh()].map(|mesh| {
        let (mut frame, target) = (front_view(), gl.screen(32, 32));
        frame.submit_light(Light::directional([1.0, 0.0, -1.0], 3.0));
        frame.submit_entity(mesh, &effects[0], placed([0.0, 0.0, -1.0], [4.0; 3]), 1);
        frame.submit_entity(mesh, &effects[1], placed([-1.0, 0.0, 0.0], [1.0; 3]), 2);
        frame.submit_entity(mesh, &effects[0], placed([6.0, 0.0, 0.0], [1.0; 3]), 3);
        renderer.render(&frame, &target).unwrap();
        assert_eq!((renderer.statistics().visible_meshes, renderer.statistics().triangles), (2, 4));
        assert_eq!([12, 20].map(|x| renderer.pick(x, 16).unwrap()), [Some(2), Some(1)]);
        target.read_image().unwrap()
    });
    assert!(
        found.pixel(20, 16) == BLACK && found.pixel(20, 4)[0] > 150,
        "the small quad shadows the wall"
    );
    assert!(expected.pixels().iter().zip(found.pixels().iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn a_change_to_a_mesh_on_an_entity_shows_and_uploads_only_its_part() {
    let gl = Gl::new();
    // 1,000 quads far to the right, of which one is moved into view.
    let vertices = [standard_quad([20, 0, 21, 1]); 1000].concat();
    let indices: Vec<u32> = (0..1000).flat_map(|quad| QUAD.map(|index| index + 4 * quad)).collect();
    let mesh = DynamicMesh::new();
    let mut scene = Scene::new();
    let entity = scene.spawn("Quads", Transform::default());
    scene.add::<MeshComponent>(entity, |component| {
        (component.mesh, component.emissive) = (Some(mesh.mesh().clone()), Some(Color::RED));
    });
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(4, 4));
    let mut draw = |scene: &mut Scene| {
        let mut frame = Frame::new();
        scene.submit(&mut frame);
        frame.submit_background_color(Color::BLACK);
        frame.submit_camera(Camera::orthographic([0.0; 2], 4.0));
        let calls = gl.calls(|| renderer.render(&frame, &target).unwrap());
        let writes = calls.into_iter().filter(|call| call.contains("glBufferSubData"));
        (sketch(&target), writes.collect::<Vec<_>>().concat())
    };

    assert_eq!(draw(&mut scene).0, ".... .... .... ....");
    mesh.set(&vertices, &indices).unwrap();
    assert_eq!(draw(&mut scene).0, ".... .... .... ....");
    mesh.write_vertices(2000, &standard_quad([-2, 1, 0, 2])).unwrap();
    assert_eq!(draw(&mut scene).0, "##.. .... .... ....");
    mesh.write_vertices(3996, &standard_quad([1, -2, 2, -1])).unwrap();
    let (picture, writes) = draw(&mut scene);
    assert_eq!(picture, "##.. .... .... ...#");
    // The last block of 256 vertices starts at number 3,840, and a vertex has 64 bytes.
    assert!(writes.contains("GL_ARRAY_BUFFER, 245760"), "{writes}");
    mesh.write_indices(3000, &[0; 6]).unwrap();
    assert_eq!(draw(&mut scene).0, ".... .... .... ...#");

    mesh.write_vertices(2000, &standard_quad([20, 0, 21, 1])).unwrap();
    assert_eq!(scene.bounds(None).min, vec3(1.0, -2.0, 0.0));
    mesh.set(&standard_quad([-2, -2, -1, 2]), &QUAD).unwrap();
    assert_eq!(draw(&mut scene).0, "#... #... #... #...");

    let heard = warnings(|| scene.save(Folder::new().path("quads.hazel")).unwrap());
    assert!(matches!(&heard[..], [only] if only.contains("`Quads`")), "{heard:?}");
}

#[test]
fn a_bad_change_is_refused_by_name_and_changes_nothing() {
    let (mesh, quad) = (DynamicMesh::new(), standard_quad([0, 0, 1, 1]));
    mesh.set(&quad, &QUAD).unwrap();
    assert_fails(mesh.set(&quad, &[0, 1]), &["2 indices"]);
    assert_fails(mesh.set(&quad[..2], &[0, 1, 2]), &["index 2", "only 2"]);
    assert_fails(mesh.write_vertices(1, &quad), &["4 vertices from number 1", "mesh's 4"]);
    assert_fails(mesh.write_indices(usize::MAX, &[0]), &["1 indices", "mesh's 6"]);
    assert_fails(mesh.write_indices(0, &[4]), &["index 4"]);
    assert_fails(
        mesh.write_vertices(3, &[MeshVertex::new([f32::NAN; 3], Vec3::z(), [0.0; 2])]),
        &["vertex 3"],
    );
    mesh.write_vertices(4, &[]).unwrap();
    assert_eq!((mesh.mesh().triangle_count(), mesh.mesh().bounds().max), (2, vec3(1.0, 1.0, 0.0)));
}

#[test]
fn a_mistake_in_a_decoder_names_its_file_and_line() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let (mesh, mut frame) = (packed_mesh(&folder, [0, 0, 1, 1]), front_view());
    folder.write("packed.glsl", DECODER.replace("255.0", "oops"));
    frame.submit(mesh.mesh(), &unlit(Color::RED).effect(), Mat4::identity());
    assert_fails(gl.scene_renderer().render(&frame, &gl.screen(4, 4)), &["packed.glsl:4", "oops"]);
}

#[test]
fn a_decoder_shares_the_time_and_its_uniforms_with_the_effect() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let mesh = packed_mesh(&folder, [-4, -4, 4, 4]);
    let decoder =
        DECODER.replace("vec4(a_Color) / 255.0", "vec4(u_Time, u_Green, tableTexel, 1.0)");
    folder.write(
        "packed.glsl",
        format!("uniform float u_Green;\nconst float tableTexel = 0.0;\n{decoder}"),
    );
    let shader = "#type vertex\n#include \"mesh_vertex.glsl\"
        layout(location = 0) in vec3 a_Position; uniform float u_Time; uniform float u_Green;
        void main() { emitVertex(a_Position * (u_Time + u_Green), a_Normal); }
        #type fragment\n#include \"surface.glsl\"\nvoid main() { emitSurface(defaultSurface()); }";
    let effect =
        Effect::new(folder.write("mine.glsl", shader)).define("UNLIT").parameter("u_Green", 0.5);
    let (mut frame, target) = (front_view(), gl.screen(8, 8));
    frame.submit_time(0.25);
    frame.submit(mesh.mesh(), &Handle::new(effect), Mat4::identity());
    gl.scene_renderer().render(&frame, &target).unwrap();
    assert_pixel(pixel(&target, 1, 4), [srgb(0.25), srgb(0.5), 0, 255]);
    assert_eq!(pixel(&target, 0, 4), BLACK);
}

#[test]
fn a_broken_decoder_does_not_count_against_a_scenes_shader() {
    let (gl, folder) = (Gl::new(), Folder::new());
    let mesh = packed_mesh(&folder, [0, 0, 1, 1]);
    // A driver may blame the token after a mistake, so that is in this file too.
    folder.write("packed.glsl", "oops oops;");
    let green = folder.mesh_shader(
        "green.glsl",
        "void main() { writeTargets(vec4(0.0, 1.0, 0.0, 1.0), v_Normal, 0); }",
    );
    let mut scene = Scene::new();
    let [_, broken] = [None, Some(mesh.mesh().clone())].map(|mesh| {
        let entity = scene.spawn("Thing", Transform::default());
        scene.add::<MeshComponent>(entity, |component| {
            (component.mesh, component.shader) = (mesh, Some(green.clone()))
        });
        entity
    });
    let (mut renderer, target) = (gl.scene_renderer(), gl.screen(8, 8));
    let mut render = |scene: &mut Scene| {
        let mut frame = Frame::new();
        scene.submit(&mut frame);
        frame.look_mut().tone_mapping = ToneMapping::None;
        renderer.render(&frame, &target)
    };
    assert_fails(render(&mut scene), &["packed.glsl"]);
    scene.despawn(broken);
    render(&mut scene).unwrap();
    assert_eq!(pixel(&target, 4, 4), GREEN);
}
