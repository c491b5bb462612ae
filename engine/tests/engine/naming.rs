//! Which files a model, a shader, a scene or a project may name.

use filbert::prelude::*;
use filbert::scene::Project;
use serde_json::json;

use crate::gltf_builder::File;
use crate::support::*;

const REMOTE: [&str; 3] = ["//host/share/a", r"\\host\share\a", r"/\host/share/a"];
/// A folder three levels below the top one, where the tests put the files that must not be reached.
const DEEP: &str = "home/game/models";

/// Loads a rectangle from `DEEP`, whose buffer is in `place` and is named by `uri`.
fn load_with_buffer(place: &str, uri: impl Fn(&Folder) -> String) -> Result<Model, AssetError> {
    let mut file = File::rectangle();
    file.folder.write(place, &file.bytes);
    file.json["buffers"] = json!([{"byteLength": file.bytes.len(), "uri": uri(&file.folder)}]);
    Model::load(file.folder.write(&format!("{DEEP}/a.gltf"), file.json.to_string()))
}

#[test]
fn a_model_names_what_is_beside_it_and_the_assets_of_an_ordinary_tree() {
    for (place, uri) in [
        ("home/game/models/data/a.dat", "data/a.dat"),
        ("home/game/buffers/a.bin", "../buffers/a.bin"),
        ("home/shared/a.bin", "../../shared/a.bin"),
    ] {
        assert_eq!(triangle_count(&load_with_buffer(place, |_| uri.into()).unwrap()), 2, "{uri}");
    }
}

#[test]
fn a_model_names_no_other_file() {
    assert_fails(load_with_buffer("home/.ssh/key", |_| "../../.ssh/key".into()), &["key"]);
    assert_fails(load_with_buffer("far.bin", |_| "../../../far.bin".into()), &["far.bin"]);
    let whole = |folder: &Folder| folder.path("far.bin").display().to_string();
    assert_fails(load_with_buffer("far.bin", whole), &["far.bin"]);
}

#[cfg(unix)]
#[test]
fn a_link_beside_a_model_leads_only_to_an_asset() {
    let link_to = |place: &'static str| {
        load_with_buffer(place, |folder| {
            folder.write(&format!("{DEEP}/other"), "");
            std::os::unix::fs::symlink(folder.path(place), folder.path(&format!("{DEEP}/a.bin")))
                .unwrap();
            "a.bin".into()
        })
    };
    assert!(link_to("store/b.bin").is_ok());
    assert_fails(link_to("key"), &["a.bin"]);
}

#[test]
fn a_material_library_and_an_include_keep_to_the_same_rules() {
    let folder = Folder::new();
    folder.write("secret.txt", "newmtl m\nKd 1 0 0\n");
    let triangle = "mtllib ../../../secret.txt\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    let model = Model::load(folder.write(&format!("{DEEP}/a.obj"), triangle)).unwrap();
    assert!(model.warnings.concat().contains("secret.txt"), "{:?}", model.warnings);
    assert!(model.materials.is_empty());

    folder.write("home/game/common/light.glsl", "float ours;");
    let including = |name: &str| {
        let text = format!("#include \"{name}\"\n#type vertex\n#type fragment\n");
        ShaderSource::load(folder.write(&format!("{DEEP}/a.glsl"), text))
    };
    assert!(including("../common/light.glsl").unwrap().glsl(Stage::Vertex).contains("ours"));
    assert_fails(including("../../../secret.txt"), &["a.glsl:1", "secret.txt"]);
    for name in REMOTE {
        assert_fails(including(name), &["a.glsl:1", "never asked"]);
    }
}

fn warnings_about_texture(folder: &Folder, name: &str) -> Vec<String> {
    let text = format!("Entities: [{{SpriteRendererComponent: {{TexturePath: '{name}'}}}}]");
    let mut scene = Scene::load(folder.write(&format!("{DEEP}/a.hazel"), text)).unwrap();
    scene.submit(&mut Frame::new());
    scene.take_warnings()
}

#[test]
fn a_scene_names_any_local_image() {
    let folder = Folder::new();
    let whole = folder.write_png("far.png", Color::RED).display().to_string();
    for name in ["../../../far.png", &whole] {
        assert_eq!(warnings_about_texture(&folder, name), [""; 0]);
    }
}

#[test]
fn no_scene_or_project_names_another_machine() {
    let folder = Folder::new();
    for name in REMOTE {
        let warnings = warnings_about_texture(&folder, name);
        assert!(warnings.concat().contains("another machine"), "{warnings:?}");
        for key in ["AssetDirectory", "StartScene"] {
            let project = folder.write("a.hproj", format!("Project: {{{key}: '{name}'}}"));
            assert_fails(Project::load(project), &["another machine"]);
        }
    }
}

#[test]
fn a_name_is_found_whether_its_accents_are_composed_or_not() {
    let (composed, decomposed) =
        ("\u{e9}t\u{e9}/caf\u{e9}.png", "e\u{301}te\u{301}/cafe\u{301}.png");
    for (on_disk, in_scene) in [(composed, decomposed), (decomposed, composed)] {
        let folder = Folder::new();
        folder.write_png(&format!("{DEEP}/{on_disk}"), Color::RED);
        assert_eq!(warnings_about_texture(&folder, in_scene), [""; 0]);
    }
}

#[test]
fn a_project_is_not_saved_with_an_asset_directory_that_loses_its_start_scene() {
    let folder = Folder::new();
    let mut project = Project::create(folder.path("a.hproj"), &Scene::new()).unwrap();
    project.asset_directory = "Asets".into();
    assert_fails(project.save(), &["`Asets` is no folder"]);
    assert!(Scene::load(project.path()).is_ok());
}
