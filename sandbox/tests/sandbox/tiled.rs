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
        // The rasterizer does not load templates, so it has no picture for an object that uses one.
        let text = fs::read_to_string(&map).unwrap();
        let is_templated = |line: &&str| line.contains(" template=") && line.ends_with("/>");
        let text: String = text.lines().filter(|line| !is_templated(line)).collect();
        fs::write(&map, &text).unwrap();
        // It draws the outlines of shapes, which a game must not show.
        for layer in text.split("<objectgroup").skip(1).filter(|layer| !layer.contains(" gid=")) {
            let name = layer.split("name=\"").nth(1).unwrap_or_default().split('"').next();
            rasterizer.arg("--hide-layer").args(name);
        }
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
