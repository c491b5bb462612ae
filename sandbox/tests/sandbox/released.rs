//! Scenes that earlier releases saved, each beside the picture that it had then.

use std::path::PathBuf;

use filbert::Image;

use crate::support::*;

#[test]
#[ignore = "needs FILBERT_RELEASED: a folder for each release, with its `scenes`"]
fn each_released_scene_opens_whole_looks_the_same_and_survives_a_save() {
    let root =
        PathBuf::from(std::env::var_os("FILBERT_RELEASED").expect("FILBERT_RELEASED is set"));
    let releases = root.read_dir().unwrap().map(|release| release.unwrap().path().join("scenes"));
    let files = releases.flat_map(|folder| folder.read_dir().into_iter().flatten());
    let mut scenes: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    scenes.retain(|file| file.extension().is_some_and(|extension| extension == "hazel"));
    assert!(!scenes.is_empty());

    let desk = Desk::new();
    for scene in scenes {
        let expected = Image::load(scene.with_extension("png")).unwrap();
        let [width, height] = expected.size();
        succeed(desk.command("convert").arg(&scene).arg("saved.hazel"));
        for file in [&scene, &desk.path("saved.hazel")] {
            let mut render =
                desk.command(&format!("render --size {width}x{height} -o out.png --json"));
            assert!(succeed(render.arg(file)).contains(r#""warnings":[]"#), "{}", file.display());
            let difference =
                mean_difference(&expected, &Image::load(desk.path("out.png")).unwrap());
            assert!(difference < 0.5, "{} is {difference} levels off", file.display());
        }
    }
}
