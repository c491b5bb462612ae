//! Normalised text, kept as stretches of the original wherever that needed no mending.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::Range;

use crate::asset::Progress;

pub(super) enum Piece {
    Original(Range<usize>),
    Mended(String),
}

#[derive(Default)]
pub(super) struct Pieces(VecDeque<Piece>);

impl Pieces {
    pub fn keep(&mut self, line: Range<usize>) {
        match self.0.back_mut() {
            Some(Piece::Original(last)) if last.end == line.start => last.end = line.end,
            _ => self.0.push_back(Piece::Original(line)),
        }
    }

    pub fn add(&mut self, mut line: String) {
        line.push('\n');
        match self.0.back_mut() {
            Some(Piece::Mended(last)) => last.push_str(&line),
            _ => self.0.push_back(Piece::Mended(line)),
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.0.append(&mut other.0);
    }
}

impl Piece {
    fn bytes<'a>(&'a self, original: &'a str) -> &'a [u8] {
        match self {
            Self::Original(range) => &original.as_bytes()[range.clone()],
            Self::Mended(text) => text.as_bytes(),
        }
    }
}

/// Hands the pieces to tobj one after another.
pub(super) struct Reader<'a> {
    original: String,
    pieces: VecDeque<Piece>,
    read_of_piece: usize,
    read_in_all: usize,
    progress: &'a Progress,
}

impl<'a> Reader<'a> {
    pub fn new(original: String, pieces: Pieces, progress: &'a Progress) -> Self {
        Self { original, pieces: pieces.0, read_of_piece: 0, read_in_all: 0, progress }
    }
}

impl Read for Reader<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let Some(piece) = self.pieces.front() else {
            // tobj builds the mesh next, and can use the memory.
            self.original = String::new();
            return Ok(0);
        };
        let mut unread = &piece.bytes(&self.original)[self.read_of_piece..];
        let amount = unread.read(out)?;
        self.read_of_piece += amount;
        if unread.is_empty() {
            self.read_of_piece = 0;
            self.pieces.pop_front();
        }
        self.read_in_all += amount;
        self.progress.set(self.read_in_all.min(self.original.len()), self.original.len());
        Ok(amount)
    }
}
