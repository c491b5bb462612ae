//! Kerning: a font's adjustment to the space between two glyphs. "AV" is tighter than "AB".

use std::sync::Arc;

use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, GlyphId, Tag};

/// The indices of the kerning lookups in a font's GPOS table. Older fonts have a `kern` table
/// instead.
#[derive(Clone)]
pub(super) struct Kerning(Arc<[u16]>);

impl Kerning {
    pub fn new(font: &FontRef) -> Self {
        let mut lookups = Vec::new();
        if let Ok(list) = font.gpos().and_then(|table| table.feature_list()) {
            let records = list.feature_records().iter();
            let records = records.filter(|record| record.feature_tag() == Tag::new(b"kern"));
            // Each language repeats much the same list.
            for feature in
                records.filter_map(|record| record.feature(list.offset_data()).ok()).take(256)
            {
                lookups.extend(feature.lookup_list_indices().iter().map(|index| index.get()));
            }
        }
        lookups.sort_unstable();
        lookups.dedup();
        Self(lookups.into())
    }

    /// The adjustment to the advance from `left` to `right`, in font units. Negative is closer.
    pub fn between(&self, font: &FontRef, left: GlyphId, right: GlyphId) -> i32 {
        let in_gpos = self.0.iter().find_map(|lookup| from_gpos(font, *lookup, left, right));
        in_gpos.map(i32::from).or_else(|| from_kern(font, left, right)).unwrap_or(0)
    }
}

fn from_gpos(font: &FontRef, lookup: u16, left: GlyphId, right: GlyphId) -> Option<i16> {
    let lookup = font.gpos().ok()?.lookup_list().ok()?.lookups().get(lookup.into()).ok()?;
    let PositionSubtables::Pair(tables) = lookup.subtables().ok()? else { return None };
    tables.iter().flatten().find_map(|table| from_pairs(&table, left, right))
}

fn from_pairs(table: &PairPos, left: GlyphId, right: GlyphId) -> Option<i16> {
    let adjustment = match table {
        PairPos::Format1(glyphs) => {
            let row = glyphs.pair_sets().get(glyphs.coverage().ok()?.get(left)?.into()).ok()?;
            let pairs = row.pair_value_records();
            pairs
                .iter()
                .flatten()
                .find(|pair| GlyphId::from(pair.second_glyph()) == right)?
                .value_record1
        }
        PairPos::Format2(classes) => {
            classes.coverage().ok()?.get(left)?;
            let row =
                classes.class1_records().get(classes.class_def1().ok()?.get(left).into()).ok()?;
            row.class2_records()
                .get(classes.class_def2().ok()?.get(right).into())
                .ok()?
                .value_record1
        }
    };
    Some(adjustment.x_advance().unwrap_or(0))
}

fn from_kern(font: &FontRef, left: GlyphId, right: GlyphId) -> Option<i32> {
    let mut tables = font.kern().ok()?.subtables().flatten().filter(|table| table.is_horizontal());
    tables.find_map(|table| match table.kind().ok()? {
        SubtableKind::Format0(pairs) => pairs.kerning(left, right),
        SubtableKind::Format2(classes) => classes.kerning(left, right),
        SubtableKind::Format3(classes) => classes.kerning(left, right),
        SubtableKind::Format1(_) => None,
    })
}
