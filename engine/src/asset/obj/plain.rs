//! Recognising the lines that tobj reads correctly as they are. Nearly every byte of a large file
//! passes through here.

/// A corner's index into the positions, texture coordinates and normals, counted from 1. 0 is none.
pub(super) type Corner = [usize; 3];

/// How many numbers there are, if each is a minus, digits and a point, too short to overflow.
pub(super) fn plain_numbers(text: &[u8]) -> Option<usize> {
    let (mut text, mut count) = (text.trim_ascii(), 0);
    while !text.is_empty() {
        take(&mut text, b'-');
        let (_, whole_digits) = take_digits(&mut text);
        if take(&mut text, b'.') {
            take_digits(&mut text);
        }
        (1..30).contains(&whole_digits).then_some(())?;
        take_gap(&mut text)?;
        count += 1;
    }
    Some(count)
}

/// Reads a face into `corners`, if it has three or more of one form, with indices above 0.
pub(super) fn plain_corners(text: &[u8], corners: &mut Vec<Corner>) -> Option<()> {
    let mut text = text.trim_ascii();
    corners.clear();
    while !text.is_empty() {
        let mut corner = [take_index(&mut text)?, 0, 0];
        if take(&mut text, b'/') {
            if !text.starts_with(b"/") {
                corner[1] = take_index(&mut text)?;
            }
            if take(&mut text, b'/') {
                corner[2] = take_index(&mut text)?;
            }
        }
        take_gap(&mut text)?;
        corners.push(corner);
    }
    let form = |corner: &Corner| (corner[1] != 0, corner[2] != 0);
    (corners.len() >= 3 && corners.iter().all(|it| form(it) == form(&corners[0]))).then_some(())
}

#[inline]
fn take(text: &mut &[u8], byte: u8) -> bool {
    text.strip_prefix(&[byte]).map(|rest| *text = rest).is_some()
}

/// Spaces, or the end of the line.
#[inline]
fn take_gap(text: &mut &[u8]) -> Option<()> {
    let is_gap = text.is_empty() || take(text, b' ');
    while take(text, b' ') {}
    is_gap.then_some(())
}

#[inline]
fn take_index(text: &mut &[u8]) -> Option<usize> {
    let (index, digits) = take_digits(text);
    (index > 0 && digits <= 9).then_some(index)
}

/// Their value, which wraps round if there are many, and their count.
#[inline]
fn take_digits(text: &mut &[u8]) -> (usize, usize) {
    let (mut value, length) = (0_usize, text.len());
    while let [digit @ b'0'..=b'9', rest @ ..] = *text {
        value = value.wrapping_mul(10).wrapping_add(usize::from(digit - b'0'));
        *text = rest;
    }
    (value, length - text.len())
}
