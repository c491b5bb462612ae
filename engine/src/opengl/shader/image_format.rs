//! Finding the format in an image uniform's `layout(rgba8)`.
//!
//! GL has no query for it, and if the texture's format differs, loads and stores silently give
//! wrong values. So we read it from the shader's text.

use crate::asset::{ShaderSource, is_in_a_word, without_block_comments};
use crate::spec::TextureFormat;

/// The word that `layout()` takes for a format: its GL name in lower case.
pub(super) fn qualifier(format: TextureFormat) -> String {
    format.name().to_ascii_lowercase()
}

/// The format qualifiers that the image uniform `name` is declared with.
///
/// There is none for a `writeonly` image that takes any format. There are several if the branches
/// of an `#if` differ, since only the driver knows which of them is compiled.
pub(super) fn declared_qualifiers(source: &ShaderSource, name: &str) -> Vec<String> {
    let name = name.split('[').next().unwrap_or(name);
    let mut qualifiers = Vec::new();
    for &stage in source.stages() {
        qualifiers.extend(find_qualifiers(&source.glsl(stage), name));
    }
    qualifiers.sort();
    qualifiers.dedup();
    qualifiers
}

fn find_qualifiers(glsl: &str, name: &str) -> Vec<String> {
    let glsl = without_block_comments(glsl);
    let lines = glsl.lines().filter_map(|line| line.split("//").next());
    let (directives, code): (Vec<&str>, Vec<&str>) =
        lines.partition(|line| line.trim_start().starts_with('#'));
    let code = code.join("\n");

    let mut layout_words = Vec::new();
    for statement in code.split(';') {
        let has = |wanted| words(statement).any(|word| word == wanted);
        if has("uniform") && has(name) {
            for layout in statement.split("layout").skip(1) {
                layout_words.extend(words(layout.split(')').next().unwrap_or(layout)));
            }
        }
    }
    // A macro may stand for the format, as in `#define FORMAT rgba8`.
    for directive in directives.iter().rev() {
        let mut parts = words(directive);
        if parts.next() == Some("define")
            && parts.next().is_some_and(|own| layout_words.contains(&own))
        {
            layout_words.extend(parts);
        }
    }

    let qualifiers = TextureFormat::ALL.iter().map(|&format| qualifier(format));
    qualifiers.filter(|qualifier| layout_words.contains(&qualifier.as_str())).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_a_word(letter)).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::find_qualifiers;

    #[test]
    fn a_format_is_found_past_comments_macros_and_other_images() {
        let glsl = "#define FORMAT rg16f
            // layout(r8) uniform image2D a;
            layout(binding = 1) /* layout(r16) */ layout(
                rgba8_snorm) readonly uniform image2D a, b[2];
            layout(FORMAT) uniform image2D c;
            writeonly uniform image2D d;
            #if X
            layout(r32f) uniform image2D e;
            #else
            layout(r16f) uniform image2D e;
            #endif";
        let found = ["a", "b", "c", "d", "e"].map(|name| find_qualifiers(glsl, name).join(" "));
        assert_eq!(found, ["rgba8_snorm", "rgba8_snorm", "rg16f", "", "r16f r32f"]);
    }
}
