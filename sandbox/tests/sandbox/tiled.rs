//! Tiled's own example maps, against the pictures that its `tmxrasterizer` makes of them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use filbert::prelude::*;

use crate::support::*;

fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let inside = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = inside.flat_map(|path| if path.is_dir() { maps_in(&path) } else { vec![path] });
    found.filter(|path| files::extension(path) == "tmx").collect()
}

/// The rasterizer outlines shapes, which a game must not show, and it does not load templates.
fn with_only_tile_objects(map: &str) -> String {
    let mut parts = map.split("<object ");
    let mut kept = parts.next().unwrap().to_owned();
    for part in parts {
        let (attributes, rest) = part.split_once('>').unwrap();
        if attributes.contains(" gid=") {
            kept += &format!("<object {part}");
        } else {
            kept += if attributes.ends_with('/') {
                rest
            } else {
                rest.split_once("</object>").unwrap().1
            };
        }
    }
    kept
}

#[test]
#[ignore = "needs Debian's package `tiled`"]
fn each_example_map_looks_as_it_does_in_tiled() {
    let desk = Desk::new();
    succeed(&mut desk.at_desk(Command::new("cp"), "-r /usr/share/doc/tiled/examples ."));
    succeed(&mut desk.at_desk(Command::new("gunzip"), "-r examples"));
    let maps = maps_in(&desk.path("examples"));
    assert!(maps.len() > 15);
    for map in maps {
        let mut rasterizer = desk.at_desk(Command::new("tmxrasterizer"), "--no-smoothing");
        fs::write(&map, with_only_tile_objects(&fs::read_to_string(&map).unwrap())).unwrap();
        succeed(rasterizer.arg(&map).arg("tiled.png").env("QT_QPA_PLATFORM", "offscreen"));
        let theirs = Image::load(desk.path("tiled.png")).unwrap();
        let [width, height] = theirs.size();
        succeed(desk.command(&format!("render --size {width}x{height} -o ours.png")).arg(&map));

        let (theirs, ours) =
            (theirs.pixels(), Image::load(desk.path("ours.png")).unwrap().pixels());
        let pairs = theirs.as_chunks::<4>().0.iter().zip(ours.as_chunks::<4>().0);
        let opaque: Vec<_> = pairs.filter(|(theirs, _)| theirs[3] == 255).collect();
        let differ = opaque.iter().filter(|([r, g, b, _], ours)| !is_near(**ours, [*r, *g, *b], 8));
        let share = differ.count() as f32 / opaque.len() as f32;
        assert!(share < 0.01, "{}: {share} of the pixels differ", map.display());
    }
}
