//! Writes to part of an image that is in use, and tracks which parts have changed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use image::{GenericImageView, ImageBuffer, Rgba, RgbaImage, imageops};

use super::Image;
use crate::asset::{AssetError, Handle, Result};
use crate::spec::{Color, Rect, TextureFormat};

/// Changes are tracked in square tiles with this side in pixels, so writing one pixel uploads 1
/// KiB.
const TILE_SIZE: u32 = 16;

/// The changes that have been made to an image since it was created.
#[derive(Default)]
pub(super) struct Edits {
    /// A count of the changes, which is 0 until the first.
    revision: AtomicU64,
    edited: RwLock<Option<Edited>>,
}

/// An image's pixels after at least one write.
struct Edited {
    pixels: Arc<RgbaImage>,
    /// For each tile, row by row: the revision that last wrote to it.
    tiles: Vec<u64>,
}

impl Image {
    /// Replaces the pixels of an area, counted from the top left: four bytes each, top row first.
    ///
    /// Every handle and clone shows the change, and a renderer sends only that part to the GPU
    /// again. Any thread may call it.
    ///
    /// In an array, a cube map or a volume, this writes to the first layer and keeps the others. An
    /// image from a KTX2 or DDS file is decompressed, and its mipmaps are made anew. If the file
    /// has floats, signed values or more than 8 bits a channel, a write is an error.
    pub fn write(&self, area: Rect, pixels: &[u8]) -> Result<()> {
        self.check_writable()?;
        let (Rect { x, y, width, height }, size) = (area, self.size());
        if !area.fits_in(size) {
            return Err(AssetError::OutsideImage { area, size });
        }
        if pixels.len() as u64 != 4 * u64::from(width) * u64::from(height) {
            return Err(AssetError::PixelCount { width, height, given: pixels.len() });
        }
        let patch = ImageBuffer::<Rgba<u8>, _>::from_raw(width, height, pixels);
        let Some(patch) = patch.filter(|_| !pixels.is_empty()) else { return Ok(()) };

        let [columns, rows] = size.map(|side| side.div_ceil(TILE_SIZE));
        let mut edited = self.contents.edits.edited.write().unwrap_or_else(PoisonError::into_inner);
        let edited = edited.get_or_insert_with(|| Edited {
            pixels: self.original().clone(),
            tiles: vec![0; (columns * rows) as usize],
        });
        imageops::replace(Arc::make_mut(&mut edited.pixels), &patch, x.into(), y.into());
        let revision = self.mark_changed();
        for row in y / TILE_SIZE..(y + height).div_ceil(TILE_SIZE) {
            for column in x / TILE_SIZE..(x + width).div_ceil(TILE_SIZE) {
                edited.tiles[(row * columns + column) as usize] = revision;
            }
        }
        Ok(())
    }

    /// Fails if turning the image into RGBA bytes, as a write does, would change its other texels.
    fn check_writable(&self) -> Result<()> {
        use TextureFormat::{R8, Rg8, Rgb8, Rgba8, Srgb8, Srgb8Alpha8};
        match self.contents.data.as_ref().map(|data| data.specification().format) {
            None | Some(R8 | Rg8 | Rgb8 | Rgba8 | Srgb8 | Srgb8Alpha8) => Ok(()),
            Some(format) => Err(AssetError::UnwritableImage { format }),
        }
    }

    /// [Writes](Self::write) one pixel.
    pub fn set_pixel(&self, x: u32, y: u32, color: Color) -> Result<()> {
        self.write(Rect::new(x, y, 1, 1), &color.to_rgba8())
    }

    /// Copies the image's pixels as they are now into a flat image, which later writes to this one
    /// do not change. A file's other layers and its mip levels are not copied.
    #[must_use]
    pub fn snapshot(&self) -> Self {
        Self { contents: Handle::new(RgbaImage::clone(&self.pixels().0).into()), ..self.clone() }
    }

    /// A copy of the image in which the pixels of one colour are transparent.
    pub(crate) fn without_color(&self, key: [u8; 4]) -> Self {
        let mut pixels = RgbaImage::clone(&self.pixels().0);
        for pixel in pixels.pixels_mut().filter(|pixel| pixel.0[..3] == key[..3]) {
            pixel.0 = [0; 4];
        }
        Self { contents: Handle::new(pixels.into()), ..self.clone() }
    }

    /// A count of the changes to this image, and to any images that it stacks.
    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        let of_layers: u64 = self.stacked_images().iter().map(Self::revision).sum();
        self.contents.edits.revision.load(Ordering::Acquire) + of_layers
    }

    /// Raises the image's revision, and returns the new one.
    pub(crate) fn mark_changed(&self) -> u64 {
        self.contents.edits.revision.fetch_add(1, Ordering::AcqRel) + 1
    }

    /// Whether the image's pixels have ever been written to.
    pub(crate) fn is_edited(&self) -> bool {
        self.edited().is_some()
    }

    /// The areas that were written after `revision`, with their pixels. Each area is a horizontal
    /// run of tiles.
    pub(crate) fn changes_since(&self, revision: u64) -> Vec<(Rect, Vec<u8>)> {
        let Some(Edited { pixels, tiles }) = &*self.edited() else { return Vec::new() };
        let mut changes = Vec::new();
        let columns = pixels.width().div_ceil(TILE_SIZE) as usize;
        for (y, row) in (0..).step_by(TILE_SIZE as usize).zip(tiles.chunks(columns)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| (*a > revision) == (*b > revision)) {
                let width = run.len() as u32 * TILE_SIZE;
                if run[0] > revision {
                    let area = Rect::new(x, y, width, TILE_SIZE).clipped_to(self.size());
                    let part = pixels.view(x, y, area.width, area.height).to_image();
                    changes.push((area, part.into_raw()));
                }
                x += width;
            }
        }
        changes
    }

    /// Calls `read` with the image's pixels as they are now.
    pub(super) fn with_current<T>(&self, read: impl FnOnce(&Arc<RgbaImage>) -> T) -> T {
        if self.revision() > 0
            && let Some(edited) = &*self.edited()
        {
            return read(&edited.pixels);
        }
        read(self.original())
    }

    fn edited(&self) -> RwLockReadGuard<'_, Option<Edited>> {
        self.contents.edits.edited.read().unwrap_or_else(PoisonError::into_inner)
    }
}
