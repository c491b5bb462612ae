//! One bit for each of a frame's instances: whether a view sees it. The spatial index finds them in
//! its own order, and the bits give them back in the order that they were submitted.

use std::ops::Range;

#[derive(Default)]
pub(super) struct Marks(Vec<u64>);

impl Marks {
    /// Makes room for `count` bits, and sets or clears them all.
    pub fn reset(&mut self, count: usize, is_marked: bool) {
        self.0.clear();
        self.0.resize(count.div_ceil(64), if is_marked { u64::MAX } else { 0 });
    }

    #[inline]
    pub fn mark(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    /// Each run of marked bits among `count` of them from `first` on, counted from `first`.
    pub fn runs(&self, first: usize, count: usize) -> impl Iterator<Item = Range<usize>> {
        let (mut next, end) = (first, first + count);
        std::iter::from_fn(move || {
            let start = self.find(next..end, true)?;
            next = self.find(start..end, false).unwrap_or(end);
            Some(start - first..next - first)
        })
    }

    #[inline]
    fn find(&self, Range { mut start, end }: Range<usize>, is_marked: bool) -> Option<usize> {
        while start < end {
            let word = if is_marked { self.0[start / 64] } else { !self.0[start / 64] };
            match word >> (start % 64) {
                0 => start += 64 - start % 64,
                rest => {
                    return Some(start + rest.trailing_zeros() as usize).filter(|bit| *bit < end);
                }
            }
        }
        None
    }
}
