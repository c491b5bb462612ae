//! Valid files with random damage: each gives a sound result or an error that names it.

use filbert::asset::animation::Pose;
use filbert::prelude::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::gltf;
use crate::gltf_builder::File;
use crate::support::*;

const OBJ: &str = "mtllib m.mtl\no A\nv 0 0 0\nv 2 0 0 1 0 0\nv 2 2 0\nv 1 0.5 1\nv 0 2 0\nvt 0 0\nvt 1 0.5\nvn 0 0 1\n\
                   usemtl m\ns 1\nf 1/1 2/2 3/1 4/2 5/1\ng b\nf -1//1 -2//1 \\\n-3//1\nl 1 2 3\n";
const MTL: &str = "newmtl m\nKd 1 0.5 0\nKe 0\nNs 10\nd 0.5\nPr 0.2\nmap_Kd -s 2 2 1 -clamp on red paint.png\n\
                   bump -bm 0.5 red paint.png\n";
const SHADER: &str = "// A\n#type vertex\n#version 330\n#include \"fullscreen.glsl\"\n#type fragment\n\
                      #include \"color.glsl\"\nvoid main() {}\n";

const TOKENS: &[&str] = &[
    "0",
    "1",
    "-1",
    "3",
    "1e38",
    "1e-45",
    "4294967295",
    "99999999999999999999",
    "nan",
    "inf",
    "",
    " ",
    "\n",
    "\r",
    "\\\n",
    "/",
    "#",
    "\"",
    "é",
    "\0",
    "\u{a0}",
    "[",
    "{",
    "&a ",
    "*a",
    "! ",
    "- ",
    ": ",
    "null",
    "..",
];

#[derive(Clone, Debug)]
enum Damage {
    Cut,
    Byte(u8),
    Insert(&'static str),
    /// The next number is replaced, which leaves the file's syntax whole more often.
    Number(&'static str),
    Repeat(usize),
}

fn damages() -> impl Strategy<Value = Vec<(Index, Damage)>> {
    let damage = prop_oneof![
        1 => Just(Damage::Cut),
        2 => any::<u8>().prop_map(Damage::Byte),
        3 => select(TOKENS).prop_map(Damage::Insert),
        12 => select(&TOKENS[..10]).prop_map(Damage::Number),
        2 => (1..40_usize).prop_map(Damage::Repeat),
    ];
    prop::collection::vec((any::<Index>(), damage), 1..4)
}

fn damaged(file: impl Into<Vec<u8>>, damages: &[(Index, Damage)]) -> Vec<u8> {
    let mut bytes = file.into();
    for (place, damage) in damages {
        let rest = bytes.split_off(place.index(bytes.len() + 1));
        let start = rest.iter().take_while(|byte| !byte.is_ascii_digit()).count();
        let end =
            start + rest[start..].iter().take_while(|byte| b"0123456789.".contains(byte)).count();
        bytes.extend(match damage {
            Damage::Cut => Vec::new(),
            Damage::Byte(byte) => [&[*byte], rest.get(1..).unwrap_or_default()].concat(),
            Damage::Insert(token) => [token.as_bytes(), &rest].concat(),
            Damage::Number(token) => [&rest[..start], token.as_bytes(), &rest[end..]].concat(),
            Damage::Repeat(length) => [&rest[..rest.len().min(*length)], &rest].concat(),
        });
    }
    bytes
}

fn check_model(path: &std::path::Path) {
    match Model::load(path) {
        // `Mesh::new` checks every index, and that every number is finite.
        Ok(model) => {
            for part in &model.parts {
                Mesh::new(part.mesh.vertices().into(), part.mesh.indices().into()).unwrap();
                assert!(part.transform.iter().all(|number| number.is_finite()));
                let mut pose = Pose::new(&model);
                for clip in 0..model.clips().len() {
                    pose.set(clip, 0.7);
                    assert_eq!(pose.positions(part).len(), part.mesh.vertices().len());
                    Frame::new().submit_posed(
                        part,
                        &pose,
                        &Material::default().effect(),
                        Mat4::identity(),
                        0,
                    );
                }
            }
        }
        error => assert_fails(error, &["mes modèles"]),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn obj_and_mtl(obj in damages(), mtl in damages()) {
        let folder = gltf::folder();
        folder.write("m.mtl", damaged(MTL, &mtl));
        check_model(&folder.write("whole.obj", OBJ));
        check_model(&folder.write("damaged.obj", damaged(OBJ, &obj)));
    }

    #[test]
    fn gltf_and_glb(damages in damages()) {
        let folder = gltf::folder();
        check_model(&folder.write("a.gltf", damaged(gltf::SQUARE, &damages)));
        check_model(&folder.write("a.glb", damaged(gltf::glb(), &damages)));
    }

    #[test]
    fn skins_clips_cameras_and_lights(damages in damages()) {
        for file in [File::arm(), crate::gltf_features::furnished()] {
            let path = file.folder.write("a.gltf", damaged(file.text(), &damages));
            check_model(&path);
            if let Ok(mut scene) = filbert::runtime::Game::new().load(&path) {
                scene.submit(&mut Frame::new());
            }
            let whole = file.save();
            file.folder.write("model.bin", damaged(&file.bytes[..], &damages));
            check_model(&whole);
        }
    }

    #[cfg(feature = "decoders")]
    #[test]
    fn draco_and_meshopt(damages in damages(), place: Index, byte: u8) {
        use crate::gltf_compression::*;
        let [draco, meshopt] = [draco_bytes(), meshopt_bytes()].map(|mut bytes| {
            *place.get_mut(&mut bytes) = byte;
            bytes
        });
        for file in [with_draco(&draco), with_meshopt(&meshopt, 4)] {
            check_model(&file.save());
            check_model(&file.folder.write("a.gltf", damaged(file.text(), &damages)));
        }
    }

    #[test]
    fn scenes(damages in damages()) {
        let folder = Folder::new();
        let whole = std::fs::read_to_string(data("version-1.hazel")).unwrap().replace("Sky: Visible", "Sky: Off");
        match Scene::load(folder.write("a.hazel", damaged(whole, &damages))) {
            Ok(scene) => {
                let path = folder.write("b.hazel", scene.to_yaml(folder.path("b.hazel")));
                prop_assert_eq!(Scene::load(&path).unwrap().to_yaml(&path), scene.to_yaml(&path));
            }
            error => assert_fails(error, &["a.hazel"]),
        }
    }

    #[test]
    fn shaders(damages in damages()) {
        match ShaderSource::load(Folder::new().write("a.glsl", damaged(SHADER, &damages))) {
            Ok(source) => prop_assert!(source.glsl(Stage::Fragment).starts_with("#version")),
            error => assert_fails(error, &["a.glsl"]),
        }
    }
}
