//! Maps from Tiled and LDtk.

use std::io::Write;

use base64::prelude::*;
use filbert::prelude::*;
use filbert::scene::{PropertiesComponent, ScriptValue, TileMapComponent};

use crate::support::*;

const MIRRORED: u32 = 1 << 31;
const UPSIDE_DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// A folder with a sheet of two tiles of 2x2 pixels, which have a margin and a spacing of 1. The
/// first is red and green above blue, and the second is all green and is solid.
fn with_tiles() -> Folder {
    let folder = Folder::new();
    let color = |x, y| match (x, y) {
        (1, 1) => Color::RED,
        (2, 1) | (4..=5, 1..=2) => Color::GREEN,
        (1..=2, 2) => Color::BLUE,
        _ => Color::WHITE,
    };
    folder.write(
        "sets/tiles.tsx",
        r#"<tileset name="T" tilewidth="2" tileheight="2" spacing="1" margin="1" tilecount="2" columns="2">
         <image source="tiles.png" width="7" height="4"/>
         <tile id="1"><objectgroup><object id="1" x="0" y="1" width="2" height="1"/></objectgroup></tile>
        </tileset>"#,
    );
    Image::from_fn(7, 4, color).save_png(folder.path("sets/tiles.png")).unwrap();
    folder
}

/// Loads a map of 4x1 tiles, in which the sheet's tiles are both 1 and 2, and 11 and 12.
fn tiled(folder: &Folder, layers: &str) -> filbert::Result<Scene> {
    let text = format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
        <map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="2" tileheight="2" backgroundcolor="#000000">
         <tileset firstgid="1" source="sets/tiles.tsx"/>
         <tileset firstgid="11" source="sets/tiles.tsx"></tileset>
         {layers}
        </map>"##
    );
    Ok(Scene::load(folder.write("a.tmx", text))?)
}

fn layer(attributes: &str, data: &str) -> String {
    format!(r#"<layer name="Ground" width="4" height="1"><data {attributes}>{data}</data></layer>"#)
}

/// The picture's two rows of pixels, with a letter for each colour.
fn picture(gl: &Gl, scene: &mut Scene) -> [String; 2] {
    let (target, mut frame) = (gl.screen(8, 2), Frame::new());
    scene.submit(&mut frame);
    gl.scene_renderer().render(&frame, &target).unwrap();
    assert_eq!(scene.take_warnings(), [""; 0]);
    let image = target.read_image().unwrap();
    let letter = |x, y| match image.pixel(x, y) {
        RED => 'r',
        GREEN => 'g',
        BLUE => 'b',
        BLACK => '.',
        other => panic!("{other:?} at {x}, {y}"),
    };
    [0, 1].map(|y| (0..8).map(|x| letter(x, y)).collect())
}

#[test]
fn every_encoding_gives_the_same_flipped_tiles() {
    let (gl, folder) = (Gl::new(), with_tiles());
    let ids = [1 | MIRRORED, 0, 11 | UPSIDE_DOWN, 1 | DIAGONAL];
    let bytes = ids.map(u32::to_le_bytes).concat();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let base64 = |compression: &str, bytes: Vec<u8>| {
        let data = format!("\n   {}\n  ", BASE64_STANDARD.encode(bytes));
        layer(&format!(r#"encoding="base64" compression="{compression}""#), &data)
    };
    for layer in [
        layer("", &ids.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat()),
        layer(r#"encoding="csv""#, &ids.map(|id| id.to_string()).join(",\r\n")),
        base64("", bytes),
        base64("zlib", zlib.finish().unwrap()),
        base64("gzip", gzip.finish().unwrap()),
        base64("zstd", zstd),
    ] {
        let mut scene = tiled(&folder, &layer).unwrap();
        assert_eq!(picture(&gl, &mut scene), ["gr..bbrb", "bb..rggb"], "{layer}");
    }
}

#[test]
fn a_group_moves_and_hides_its_layers_and_a_tile_object_stands_on_its_point() {
    let (gl, folder) = (Gl::new(), with_tiles());
    let csv = |data| layer(r#"encoding="csv""#, data);
    let layers = format!(
        r#"<group id="1" offsetx="1">{}</group><group id="2" visible="0">{}</group>
        <objectgroup id="3"><object id="1" gid="1" x="5" y="2" width="2" height="2"/></objectgroup>"#,
        csv("2,0,0,0"),
        csv("1,1,1,1").replace("Ground", "Hidden"),
    );
    assert_eq!(picture(&gl, &mut tiled(&folder, &layers).unwrap()), [".gg..rg.", ".gg..bb."]);
}

#[test]
fn objects_are_entities_with_their_class_and_properties() {
    let objects = r#"<objectgroup id="1"><object id="7" name="Door &amp; key" class="Exit" x="4" y="0" width="2" height="2">
        <properties><property name="Keys" type="int" value="3"/></properties></object></objectgroup>"#;
    let scene = tiled(&with_tiles(), objects).unwrap();
    let [door] = scene.find_group("Exit")[..] else { panic!() };
    assert_eq!((scene.tag(door), scene.pose_2d(door).0), ("Door & key".into(), vec2(2.5, -0.5)));
    let keys = scene.get::<PropertiesComponent>(door).unwrap().get("Keys").cloned();
    assert_eq!(keys, Some(ScriptValue::Int(3)));
}

#[cfg(feature = "physics")]
#[test]
fn a_tiles_collision_shape_is_flipped_with_it() {
    use filbert::runtime::{Game, Runtime};
    let data = format!("2,0,{},1", 2 | UPSIDE_DOWN);
    let scene = tiled(&with_tiles(), &layer(r#"encoding="csv""#, &data)).unwrap();
    let mut runtime = Runtime::new(&Game::new(), scene);
    runtime.step();
    let mut depth = |x| {
        let hit = runtime.world_mut().cast_ray(vec2(x, 1.0), vec2(x, -5.0));
        hit.map_or(0.0, |hit| hit.distance)
    };
    assert_near([0.5, 2.5, 3.5].map(&mut depth), [1.5, 1.0, 0.0], 0.001);
}

#[test]
fn a_layer_is_as_large_as_its_map_even_if_it_is_empty() {
    for data in ["1,0,0,0", "0,0,0,0"] {
        let scene = tiled(&with_tiles(), &layer(r#"encoding="csv""#, data)).unwrap();
        let map = scene.get::<TileMapComponent>(scene.find("Ground").unwrap()).unwrap();
        assert_eq!(map.rows.concat().len(), 4);
    }
}

#[test]
fn a_layer_hands_one_way_down_and_an_image_has_the_size_of_its_file() {
    let one_way =
        r#"<properties><property name="one_way" type="bool" value="true"/></properties><data"#;
    let layers = layer(r#"encoding="csv""#, "1,0,0,0").replacen("<data", one_way, 1)
        + r#"<imagelayer id="2"><image source="sets/tiles.png" width="99" height="99"/></imagelayer>"#;
    let scene = tiled(&with_tiles(), &layers).unwrap();
    let map = scene.read::<TileMapComponent>(scene.find("Ground").unwrap()).unwrap();
    assert!(map.legend[0].solid && map.legend[0].one_way);
    let image = scene.read::<Transform>(scene.find("Image").unwrap()).unwrap();
    assert_eq!(image.scale.xy(), vec2(3.5, 2.0));
}

#[test]
fn what_cannot_be_shown_is_named() {
    let folder = with_tiles();
    let far = r#"<objectgroup id="1" name="Hills" parallaxx="0.5"/>"#;
    assert!(tiled(&folder, far).unwrap().take_warnings().concat().contains("`Hills`"));
    assert_fails(tiled(&folder, &layer(r#"encoding="csv""#, "1,2")), &["a.tmx", "`Ground`"]);
    assert_fails(tiled(&Folder::new(), ""), &["a.tmx", "tiles.tsx"]);
}

#[test]
fn an_ldtk_level_has_its_flipped_tiles_and_its_entities() {
    let (gl, folder) = (Gl::new(), with_tiles());
    let project = r##"{"jsonVersion": "1.5.3", "worldLayout": "Free", "bgColor": "#000000", "defaultGridSize": 2,
      "defs": {"layers": [], "entities": [], "tilesets": [{"uid": 1, "identifier": "T", "relPath": "sets/tiles.png",
        "pxWid": 7, "pxHei": 4, "tileGridSize": 2, "spacing": 1, "padding": 1, "__cWid": 2, "__cHei": 1}]},
      "levels": [{"identifier": "One", "iid": "a", "worldX": 0, "worldY": 0, "pxWid": 8, "pxHei": 2,
        "__bgColor": "#000000", "layerInstances": [
          {"__identifier": "Things", "__type": "Entities", "iid": "b", "__gridSize": 2, "__opacity": 1, "visible": true,
           "entityInstances": [{"__identifier": "Door", "iid": "c", "px": [3, 2], "__pivot": [0.5, 1], "width": 2,
             "height": 2, "fieldInstances": [{"__identifier": "Keys", "__type": "Int", "__value": 3}]}]},
          {"__identifier": "Ground", "__type": "Tiles", "iid": "d", "__gridSize": 2, "__cWid": 4, "__cHei": 1,
           "__opacity": 1, "visible": true, "__tilesetDefUid": 1, "__tilesetRelPath": "sets/tiles.png", "gridTiles": [
             {"px": [0, 0], "src": [1, 1], "f": 1, "t": 0, "a": 1},
             {"px": [4, 0], "src": [1, 1], "f": 2, "t": 0, "a": 1},
             {"px": [6, 0], "src": [4, 1], "f": 0, "t": 1, "a": 1}]}]}]}"##;
    let mut scene = Scene::load(folder.write("a.ldtk", project)).unwrap();
    assert_eq!(picture(&gl, &mut scene), ["gr..bbgg", "bb..rggg"]);
    let [door] = scene.find_group("Door")[..] else { panic!() };
    assert_eq!(scene.pose_2d(door).0, vec2(1.5, -0.5));
    let keys = scene.get::<PropertiesComponent>(door).unwrap().get("Keys").cloned();
    assert_eq!(keys, Some(ScriptValue::Int(3)));
}
