//! One font file, at one weight, read through Skrifa.

use std::sync::Arc;

use skrifa::charmap::{Charmap, MappingIndex};
use skrifa::instance::{Location, Size};
use skrifa::metrics::{GlyphMetrics, Metrics};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::kerning::Kerning;

/// The weight of ordinary text. A variable font's own default is often its thinnest.
pub(super) const REGULAR: f32 = 400.0;

/// The bytes of one font file, and the tables that are looked up once when it is loaded.
#[derive(Clone)]
pub(super) struct FontFile {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// The coordinates on a variable font's axes, such as its weight.
    pub location: Location,
    pub metrics: Metrics,
    characters: MappingIndex,
    pub kerning: Kerning,
    #[cfg(feature = "shaping")]
    pub shaper: Arc<harfrust::ShaperData>,
}

/// The tables of a font file that laying out text needs.
pub(super) struct Face<'a> {
    pub font: FontRef<'a>,
    pub characters: Charmap<'a>,
    pub glyphs: GlyphMetrics<'a>,
}

impl FontFile {
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, String> {
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(bytes);
        let font = FontRef::from_index((*bytes).as_ref(), 0).map_err(|cause| cause.to_string())?;
        if !font.head().is_ok_and(|head| head.units_per_em() > 0) || font.maxp().is_err() {
            return Err("its `head` or `maxp` table is missing or damaged".into());
        }
        let file = Self {
            bytes: bytes.clone(),
            location: Location::default(),
            metrics: Metrics::default(),
            characters: MappingIndex::new(&font),
            kerning: Kerning::new(&font),
            #[cfg(feature = "shaping")]
            shaper: Arc::new(harfrust::ShaperData::new(&font)),
        };
        Ok(file.with_weight(REGULAR))
    }

    /// A copy of the file at another weight. A font that is not variable stays as it is.
    pub fn with_weight(&self, weight: f32) -> Self {
        let location = self.font().axes().location([("wght", weight)]);
        let metrics = self.font().metrics(Size::unscaled(), &location);
        Self { location, metrics, ..self.clone() }
    }

    pub fn font(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), 0).expect("it was parsed when it was loaded")
    }

    pub fn face(&self) -> Face<'_> {
        let font = self.font();
        let glyphs = font.glyph_metrics(Size::unscaled(), &self.location);
        Face { characters: self.characters.charmap(&font), glyphs, font }
    }

    pub fn has_colors(&self) -> bool {
        [b"COLR", b"CBDT", b"sbix"]
            .iter()
            .any(|name| self.font().table_data(Tag::new(name)).is_some())
    }

    /// Whether the file has a glyph for a character.
    pub fn has(&self, character: char) -> bool {
        self.characters.charmap(&self.font()).map(character).is_some()
    }
}
