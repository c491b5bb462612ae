//! A fast check for the lines that tobj reads correctly as they are. Nearly every byte of a large
//! file passes through here. Both public functions return the text after the line, or `None` if the
//! line is not plain.

use std::ops::RangeInclusive;

/// A corner's index into the positions, texture coordinates and normals, counted from 1. 0 is none.
pub(super) type Corner = [usize; 3];

/// Accepts a line with a number of values in `counts`. Each has only a minus sign, digits and a
/// point, and is too short to overflow.
pub(super) fn plain_numbers(mut text: &[u8], counts: RangeInclusive<usize>) -> Option<&[u8]> {
    let mut count = 0;
    while take_gap(&mut text, count == 0)? == Gap::Spaces {
        take(&mut text, b'-');
        let (_, whole_digits) = take_digits(&mut text);
        if take(&mut text, b'.') {
            take_digits(&mut text);
        }
        if !(1..30).contains(&whole_digits) {
            return None;
        }
        count += 1;
    }
    counts.contains(&count).then_some(text)
}

/// Accepts a line of three or more corners of one form, with positive indices, and reads them into
/// `corners`.
pub(super) fn plain_corners<'a>(mut text: &'a [u8], corners: &mut Vec<Corner>) -> Option<&'a [u8]> {
    corners.clear();
    while take_gap(&mut text, corners.is_empty())? == Gap::Spaces {
        let mut corner = [take_index(&mut text)?, 0, 0];
        if take(&mut text, b'/') {
            if !text.starts_with(b"/") {
                corner[1] = take_index(&mut text)?;
            }
            if take(&mut text, b'/') {
                corner[2] = take_index(&mut text)?;
            }
        }
        corners.push(corner);
    }
    let form = |corner: &Corner| (corner[1] != 0, corner[2] != 0);
    (corners.len() >= 3 && corners.iter().all(|corner| form(corner) == form(&corners[0])))
        .then_some(text)
}

/// Skips `byte` if it comes next, and returns whether it did.
#[inline]
fn take(text: &mut &[u8], byte: u8) -> bool {
    text.strip_prefix(&[byte]).map(|rest| *text = rest).is_some()
}

#[derive(PartialEq)]
enum Gap {
    Spaces,
    LineEnd,
}

/// Skips spaces and any line end. `after_space` says that one space has been skipped already.
#[inline]
fn take_gap(text: &mut &[u8], mut after_space: bool) -> Option<Gap> {
    while take(text, b' ') {
        after_space = true;
    }
    if let [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] = *text {
        *text = rest;
        return Some(Gap::LineEnd);
    }
    after_space.then_some(Gap::Spaces)
}

#[inline]
fn take_index(text: &mut &[u8]) -> Option<usize> {
    let (index, digits) = take_digits(text);
    (index > 0 && digits <= 9).then_some(index)
}

/// Skips digits, and returns their value and their count. The value wraps round if there are many.
#[inline]
fn take_digits(text: &mut &[u8]) -> (usize, usize) {
    let (mut value, length) = (0_usize, text.len());
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        value = value.wrapping_mul(10).wrapping_add(usize::from(digit - b'0'));
        *text = rest;
    }
    (value, length - text.len())
}
