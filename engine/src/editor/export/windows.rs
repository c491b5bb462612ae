//! Gives a program for Windows its icon.

use std::path::Path;

use super::png;
use crate::asset::{AssetError, Image, files};
use crate::spec::Color;

const SIDE: u32 = 256;
/// `IMAGE_SUBSYSTEM_WINDOWS_GUI`: the program opens no console window.
const GUI: u16 = 2;

pub(super) fn with_icon(player: &Path, icon: &Image) -> Result<Vec<u8>, AssetError> {
    let failed = |cause: &dyn std::fmt::Display| {
        AssetError::invalid(player, format!("it cannot be given an icon: {cause}"))
    };
    let mut program =
        editpe::Image::parse(files::read(player, u64::MAX)?).map_err(|cause| failed(&cause))?;
    let mut resources = program.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico(icon)).map_err(|cause| failed(&cause))?;
    program.set_resource_directory(resources).map_err(|cause| failed(&cause))?;
    program.set_subsystem(GUI);
    Ok(program.data().into())
}

/// An `.ico` file with one square picture. Small icons are often pixel art, so they grow without a
/// blur.
fn ico(icon: &Image) -> Vec<u8> {
    let fitted = icon.fitted_to(SIDE);
    let ([width, height], longest) = (fitted.size(), fitted.size()[0].max(fitted.size()[1]));
    let picture = png(&Image::from_fn(SIDE, SIDE, |x, y| {
        let inside = |at: u32, side: u32| {
            (at * longest / SIDE).checked_sub((longest - side) / 2).filter(|at| *at < side)
        };
        inside(x, width)
            .zip(inside(y, height))
            .map_or(Color::TRANSPARENT, |(x, y)| Color::from_rgba8(fitted.pixel(x, y)))
    }));
    // The header: an icon, with one picture. Then that picture's size (0 means 256), one plane and
    // 32 bits.
    let header = [0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0];
    let (length, offset) = (picture.len() as u32, header.len() as u32 + 8);
    [&header[..], &length.to_le_bytes(), &offset.to_le_bytes(), &picture].concat()
}
