//! Sheets from Aseprite, as it exports them and as it saves them.

use filbert::prelude::*;
use filbert::runtime::{Game, Runtime};

use crate::support::*;

/// The cell that a sprite shows in the middle of each tenth of a second.
fn cells(folder: &Folder, file: &str, clip: &str) -> String {
    let text = format!(
        "Scene: S\nEntities: [{{Entity: 1, SpriteRendererComponent: {{TexturePath: {file}}}, \
         FlipbookComponent: {{Clip: {clip}}}}}]"
    );
    let scene = Scene::load(folder.write("a.hazel", text)).unwrap();
    let mut runtime = Runtime::new(&Game::new(), scene);
    runtime.run_for(0.05);
    let next = |_| {
        let cell = runtime.world().scene.get::<SpriteComponent>(EntityId(1)).unwrap().cell;
        runtime.run_for(0.1);
        cell.to_string()
    };
    (0..8).map(next).collect()
}

#[test]
fn an_exported_sheet_is_unpacked_and_its_tags_keep_their_timing() {
    let folder = Folder::new();
    let packed = |x, _| [Color::BLUE, Color::RED, Color::GREEN][x as usize];
    Image::from_fn(3, 1, packed).save_png(folder.path("hero.png")).unwrap();
    // Each frame is two pixels wide, trimmed to its right one. The names are not in order.
    let frame = |name, x, duration| {
        format!(
            r#""hero {name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": {duration},
            "spriteSourceSize": {{"x": 1, "y": 0}}, "sourceSize": {{"w": 2, "h": 1}}}}"#
        )
    };
    let frames = [frame(9, 1, 100), frame(10, 2, 200), frame(11, 0, 100)].join(",");
    let tags = r#"{"name": "Walk", "from": 0, "to": 2, "direction": "pingpong"},
        {"name": "Fall", "from": 1, "to": 2, "direction": "reverse", "repeat": "1"}"#;
    let meta = format!(r#"{{"image": "hero.png", "frameTags": [{tags}]}}"#);
    let path = folder.write("hero.json", format!(r#"{{"frames": {{{frames}}}, "meta": {meta}}}"#));

    let sheet = Image::load(path).unwrap();
    assert_eq!([0, 1, 3].map(|x| sheet.pixel(x, 0)), [[0; 4], RED, GREEN]);
    assert_eq!(cells(&folder, "hero.json", "Walk"), "01121101");
    assert_eq!(cells(&folder, "hero.json", "Fall"), "21111111");
}

/// A file of three frames of one red pixel, with a tag `Go` that has this direction.
#[cfg(feature = "decoders")]
fn source_file(direction: u8) -> Vec<u8> {
    let words = |all: &[u16]| Vec::from_iter(all.iter().flat_map(|word| word.to_le_bytes()));
    let sized = |body: Vec<u8>| [&(4 + body.len() as u32).to_le_bytes(), &body[..]].concat();
    let layer = sized([words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 1]), b"L".into()].concat());
    let tag = words(&[0x2018, 1, 0, 0, 0, 0, 0, 2]);
    let tag = sized([tag, vec![direction], vec![0; 12], words(&[2]), b"Go".into()].concat());
    let cel = [words(&[0x2005, 0, 0, 0]), vec![255], vec![0; 9], words(&[1, 1]), RED.into()];
    let cel = sized(cel.concat());
    let frame = |chunks: &[&[u8]]| {
        let count = chunks.len() as u16;
        sized([words(&[0xf1fa, count, 100, 0, count, 0]), chunks.concat()].concat())
    };
    let mut header = words(&[0xa5e0, 3, 1, 1, 32, 1]);
    header.resize(124, 0);
    header[30..32].fill(1);
    sized([header, frame(&[&layer, &tag, &cel]), frame(&[&cel]), frame(&[&cel])].concat())
}

#[cfg(feature = "decoders")]
#[test]
fn aseprites_own_file_plays_in_each_direction_and_a_cut_one_is_an_error() {
    let folder = Folder::new();
    for (expected, direction) in
        ["01201201", "21021021", "01210121", "21012101"].into_iter().zip(0..)
    {
        let path = folder.write("hero.aseprite", source_file(direction));
        assert_eq!(Image::load(path).unwrap().pixel(0, 0), RED);
        assert_eq!(cells(&folder, "hero.aseprite", "Go"), expected);
    }
    let cut = folder.write("cut.aseprite", &source_file(0)[..190]);
    assert_fails(Image::load(cut), &["cut.aseprite"]);
}
