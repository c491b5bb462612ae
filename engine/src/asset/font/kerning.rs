//! How much closer a font wants two glyphs: "AV" is tighter than "AB".

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

/// In font units. Newer fonts keep this in their GPOS table, and older ones in `kern`.
pub(super) fn between(face: &Face, left: GlyphId, right: GlyphId) -> i16 {
    from_gpos(face, left, right).or_else(|| from_kern(face, left, right)).unwrap_or(0)
}

fn from_gpos(face: &Face, left: GlyphId, right: GlyphId) -> Option<i16> {
    let table = face.tables().gpos?;
    let features =
        table.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
    let lookups = features
        .flat_map(|feature| feature.lookup_indices)
        .filter_map(|index| table.lookups.get(index));
    lookups.flat_map(|lookup| lookup.subtables.into_iter()).find_map(|subtable| {
        let PositioningSubtable::Pair(pairs) = subtable else { return None };
        let row = pairs.coverage().get(left)?;
        let (first, _) = match pairs {
            PairAdjustment::Format1 { sets, .. } => sets.get(row)?.get(right)?,
            PairAdjustment::Format2 { classes, matrix, .. } => {
                matrix.get((classes.0.get(left), classes.1.get(right)))?
            }
        };
        Some(first.x_advance)
    })
}

fn from_kern(face: &Face, left: GlyphId, right: GlyphId) -> Option<i16> {
    let mut tables = face.tables().kern?.subtables.into_iter().filter(|table| table.horizontal);
    tables.find_map(|table| table.glyphs_kerning(left, right))
}
