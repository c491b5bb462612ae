//! Normalised text, kept as stretches of the original wherever that needed no mending.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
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

    fn piece(&self) -> &str {
        match self.pieces.front() {
            Some(Piece::Original(range)) => &self.original[range.clone()],
            Some(Piece::Mended(text)) => text,
            None => "",
        }
    }
}

impl BufRead for Reader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(&self.piece().as_bytes()[self.read_of_piece..])
    }

    fn consume(&mut self, amount: usize) {
        self.read_of_piece += amount;
        self.read_in_all += amount;
        self.progress.set(self.read_in_all.min(self.original.len()), self.original.len());
        if self.read_of_piece == self.piece().len() {
            self.read_of_piece = 0;
            self.pieces.pop_front();
        }
        if self.pieces.is_empty() {
            // tobj builds the mesh next, and can use the memory.
            self.original = String::new();
        }
    }

    /// All that tobj calls. A piece is whole lines of valid text, so this need not check it again.
    fn read_line(&mut self, line: &mut String) -> io::Result<usize> {
        let unread = &self.piece()[self.read_of_piece..];
        let length = memchr::memchr(b'\n', unread.as_bytes()).map_or(unread.len(), |end| end + 1);
        *line += &unread[..length];
        self.consume(length);
        Ok(length)
    }
}

impl Read for Reader<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(out)?;
        self.consume(amount);
        Ok(amount)
    }
}
