//! Comments, blank lines and line ends change nothing that is read, and nothing else that is saved.

use filbert::prelude::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::*;

/// A scene with unknown keys, values that are not as we write them, lists, block scalars and quoted
/// keys.
const SCENE: &str = r#"Scene: S
"Version": 1
Settings:
  Exposure: 2
  Mood: calm
Entities:
  - Entity: 1
    TagComponent:
      Tag: Player
    TransformComponent:
      Translation: [1, 2, 3]
      Pivot: [0, 1]
    Rigidbody2DComponent:
      FixedRotation: true
      BodyType: dynamic
    ScriptComponent:
      ClassName: Player
      ScriptFields:
        - {Name: Speed, Type: Float, Data: 2, Tooltip: metres a second}
        - Name: Lives
          Type: Int
          Data: 3
          Hidden: true
    Mine:
      - 'a # b'
      - Deep:
          - 1
          - two
  - Entity: 2
    Parent: 1
    TileMapComponent:
      Friction: 0.5
      Legend:
        - Letter: x
          Cell: 3
          Sound: thud
      Rows: |
        x..x
    MeshComponent:
      Shape: Cube
      Material:
        Roughness: 0.25
        Wetness: 1
        Parameters:
          u_Weights:
            - 1
            - 2
    CameraComponent:
      Camera:
        ProjectionType: 1
        Lens: wide
    TextComponent:
      TextString: >-
        Hello
Last: 1
"#;

fn saved(text: &str) -> String {
    let folder = Folder::new();
    let path = folder.write("a.hazel", text);
    Scene::load(&path).unwrap().to_yaml(&path)
}

#[derive(Clone, Debug)]
enum Addition {
    Beside,
    Above { column: usize },
    BlankLine(&'static str),
}

fn addition() -> impl Strategy<Value = Addition> {
    prop_oneof![
        Just(Addition::Beside),
        (0..12_usize).prop_map(|column| Addition::Above { column }),
        select(&["", "  ", "\t", "      \t "][..]).prop_map(Addition::BlankLine),
    ]
}

/// The scene with its additions, and how many of them are comments.
fn scene_with(additions: Vec<(Index, Addition)>) -> (String, usize) {
    let plain: Vec<&str> = SCENE.lines().collect();
    let is_in_block = |line: usize| line > 0 && plain[line - 1].ends_with(['|', '-']);
    let (mut lines, mut comments) = (plain.iter().map(ToString::to_string).collect::<Vec<_>>(), 0);
    for (place, addition) in additions {
        let line = place.index(plain.len());
        // Inside a block, and right after it, these would be a part of its text.
        let follows_block = line > 0 && is_in_block(line - 1);
        lines[line] = match addition {
            _ if is_in_block(line) => continue,
            Addition::Beside if !lines[line].contains("# note") => {
                format!("{} # note", lines[line])
            }
            Addition::Above { column } if !follows_block || column < 8 => {
                format!("{:column$}# note\n{}", "", lines[line])
            }
            Addition::BlankLine(blank) if !follows_block => format!("{blank}\n{}", lines[line]),
            _ => continue,
        };
        comments += usize::from(!matches!(addition, Addition::BlankLine(_)));
    }
    (lines.join("\n") + "\n", comments)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_comment_or_a_blank_line_anywhere_changes_nothing_else_and_the_comment_stays(
        additions in prop::collection::vec((any::<Index>(), addition()), 1..5),
        line_end in select(&["\n", "\r\n", "\r\r\n"][..]),
    ) {
        let (text, comments) = scene_with(additions);
        let found = saved(&text.replace('\n', line_end));
        prop_assert_eq!(found.matches("# note").count(), comments, "{}", found);
        let values = found.lines().filter(|line| line.trim_start() != "# note");
        let values: Vec<_> = values.map(|line| line.trim_end_matches(" # note")).collect();
        prop_assert_eq!(values.join("\n") + "\n", saved(SCENE));
    }
}

#[test]
fn what_we_do_not_know_or_would_write_otherwise_is_saved_as_it_was() {
    let found = saved(SCENE);
    let parts = [
        "Mood: calm",
        "Pivot: [0, 1]",
        "BodyType: dynamic",
        "Tooltip: metres a second",
        "Hidden: true",
        "Sound: thud",
        "Wetness: 1",
        "Lens: wide",
        "x..x",
        "Last: 1",
    ];
    for part in parts {
        assert!(found.contains(part), "{part:?} is not in\n{found}");
    }
}

#[test]
fn a_component_that_is_commented_out_in_the_first_column_leaves_the_rest() {
    let text = "Entities:\n  - Entity: 1\n#    CircleRendererComponent:\n#      Thickness: 1\n    \
                TransformComponent:\n      Translation: [1, 2, 3]\n";
    let found = saved(text);
    assert!(found.contains("Translation: [1, 2, 3]") && found.contains("#      Thickness: 1\n"));
}

#[test]
fn a_line_with_only_a_tab_is_blank_in_a_block_scalar_too() {
    assert_eq!(
        saved("Scene: S\nNote: |\n  a\n\t\n  b\n"),
        saved("Scene: S\nNote: |\n  a\n\n  b\n")
    );
}
