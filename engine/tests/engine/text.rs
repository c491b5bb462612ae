//! Wrapping, colour glyphs, fallback fonts and shaping.

use filbert::prelude::*;

use crate::support::*;

#[test]
fn text_wraps_between_words_and_inside_one_that_cannot_fit() {
    let plain = TextStyle::new(1.0);
    let wrapped = |width| plain.clone().wrap(width).measure("one two three");
    assert_eq!(wrapped(plain.measure("one two").x + 0.01), plain.measure("one two\nthree"));
    assert_eq!(wrapped(plain.measure("three").x + 0.01), plain.measure("one\ntwo\nthree"));
    // A line has at least one letter.
    assert_eq!(wrapped(0.1).y, plain.measure(&["x"; 11].join("\n")).y);
    let narrow = plain.clone().wrap(plain.measure("mmm").x + 0.01);
    assert_eq!(narrow.measure("mmmmmmm"), plain.measure("mmm\nmmm\nm"));
}

/// The widths are HarfBuzz's, in the fonts' units. Unshaped, they would be 13,745 and 5,691.
#[cfg(feature = "shaping")]
#[test]
#[ignore = "needs Debian's fonts-dejavu-core and fonts-lohit-deva"]
fn arabic_and_devanagari_join_and_come_from_a_fallback() {
    let load = |name| Font::load(format!("/usr/share/fonts/truetype/{name}.ttf")).unwrap();
    let (sans, lohit) = (load("dejavu/DejaVuSans"), load("lohit-devanagari/Lohit-Devanagari"));
    let style = TextStyle::new(1.0).font(&Handle::new(sans.with_fallback(&lohit)));
    // DejaVu is 2,384 high with an em of 2,048, and Lohit's em is 1,024.
    for (text, width) in [("سلام عليكم", 9869.0), ("हिन्दी क्षत्रिय", 4368.0 * 2.0)]
    {
        let found = style.measure(text).x * 2384.0;
        assert!((found / width - 1.0).abs() < 0.02, "{text}: {found}");
    }
}

#[test]
fn a_script_with_no_spaces_wraps_too() {
    let (plain, text) = (TextStyle::new(1.0), "日本語の文章には空白がありません");
    let width = plain.measure(text).x / 3.0;
    let size = plain.clone().wrap(width).measure(text);
    assert!(size.x <= width && size.y >= plain.measure("1\n2\n3").y, "{size:?}");
}

/// In this font, `A` is a square that fades from red to blue (COLR version 1), and `B` is a square in
/// the text's colour (version 0). Each has a green dot in a corner.
#[test]
fn colour_glyphs_have_their_gradients_and_layers() {
    let (gl, font) = (Gl::new(), Handle::new(Font::load(data("paints.ttf")).unwrap()));
    let (target, mut renderer) = (gl.screen(128, 64), Renderer2D::new(&gl));
    let style = TextStyle::new(64.0).font(&font).color(Color::hex(0xffff00));
    let mut scene = renderer.begin_scene(&target, &Camera::pixels([128, 64]));
    scene.draw_text(Text::new("AB", [0.0, 0.0], &style));
    scene.end().unwrap();

    let picture = target.read_image().unwrap();
    let [left, right] = [3, 60].map(|x| picture.pixel(x, 40));
    assert!(left[0] > 225 && left[2] < 30 && right[0] < 30 && right[2] > 225, "{left:?} {right:?}");
    let others = [(8, 8), (72, 56), (110, 20)].map(|(x, y)| picture.pixel(x, y));
    assert_eq!(others, [GREEN, GREEN, [255, 255, 0, 255]]);
}

#[test]
fn the_emoji_selector_chooses_a_colour_font_over_the_first() {
    let paints = Font::load(data("paints.ttf")).unwrap();
    let style = TextStyle::new(1.0).font(&Handle::new(Font::default().with_fallback(&paints)));
    let plain = TextStyle::new(1.0).measure("A").x;
    assert_eq!([style.measure("A").x, style.measure("A\u{fe0e}").x], [plain; 2]);
    assert!(style.measure("A\u{fe0f}").x > 1.3 * plain);
}

#[test]
fn a_thai_vowel_stays_on_the_line_of_its_consonant() {
    let plain = TextStyle::new(1.0);
    let three_letters = plain.clone().wrap(plain.measure("กกก").x + 0.01);
    assert_eq!(three_letters.measure("กกกกกก"), plain.measure("กกก\nกกก"));
    assert_eq!(three_letters.measure("กากาเก"), plain.measure("กา\nกา\nเก"));
}

#[test]
fn a_soft_hyphen_takes_no_room() {
    assert_eq!(TextStyle::new(1.0).measure("hy\u{ad}phen"), TextStyle::new(1.0).measure("hyphen"));
}
