//! Wrapping, fallback fonts and shaping.

use filbert::prelude::*;

#[test]
fn text_wraps_between_words_and_never_inside_one() {
    let plain = TextStyle::new(1.0);
    let wrapped = |width| plain.clone().wrap(width).measure("one two three");
    assert_eq!(wrapped(plain.measure("one two").x + 0.01), plain.measure("one two\nthree"));
    assert_eq!(wrapped(0.1), plain.measure("one\ntwo\nthree"));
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
