//! Normalised text, kept as stretches of the original wherever that needed no mending.

use std::io::{self, BufRead, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use crate::asset::Progress;

/// In bytes. The progress bar moves on with each piece.
const LONGEST_PIECE: usize = 1 << 20;

pub(super) enum Piece {
    Original(Range<usize>),
    Mended(String),
}

#[derive(Default)]
pub(super) struct Pieces(Vec<Piece>);

impl Pieces {
    pub fn keep(&mut self, line: Range<usize>) {
        match self.0.last_mut() {
            Some(Piece::Original(last)) if last.end == line.start && last.len() < LONGEST_PIECE => {
                last.end = line.end
            }
            _ => self.0.push(Piece::Original(line)),
        }
    }

    pub fn add(&mut self, mut line: String) {
        line.push('\n');
        match self.0.last_mut() {
            Some(Piece::Mended(last)) if last.len() < LONGEST_PIECE => last.push_str(&line),
            _ => self.0.push(Piece::Mended(line)),
        }
    }

    pub fn has_a_whole_piece(&self) -> bool {
        self.0.len() > 1
    }

    /// Empties it. If tobj has stopped listening, its own error says why.
    pub fn send(&mut self, to: &Sender<Piece>) {
        self.0.drain(..).for_each(|piece| _ = to.send(piece));
    }
}

/// Hands the pieces to tobj one after another, as they arrive.
pub(super) struct Reader<'a> {
    original: Arc<String>,
    pieces: Receiver<Piece>,
    piece: Piece,
    read_of_piece: usize,
    read_in_all: usize,
    progress: &'a Progress,
}

impl<'a> Reader<'a> {
    pub fn new(original: Arc<String>, pieces: Receiver<Piece>, progress: &'a Progress) -> Self {
        let piece = Piece::Original(0..0);
        Self { original, pieces, piece, read_of_piece: 0, read_in_all: 0, progress }
    }

    fn piece(&self) -> &str {
        match &self.piece {
            Piece::Original(range) => &self.original[range.clone()],
            Piece::Mended(text) => text,
        }
    }

    fn wait_for_more(&mut self) {
        if self.read_of_piece == self.piece().len() {
            self.read_of_piece = 0;
            self.progress.set(self.read_in_all.min(self.original.len()), self.original.len());
            self.piece = self.pieces.recv().unwrap_or_else(|_| {
                // That was all. tobj builds the mesh next, and can use the memory.
                self.original = Arc::default();
                Piece::Original(0..0)
            });
        }
    }
}

impl BufRead for Reader<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.wait_for_more();
        Ok(&self.piece().as_bytes()[self.read_of_piece..])
    }

    fn consume(&mut self, amount: usize) {
        self.read_of_piece += amount;
        self.read_in_all += amount;
    }

    /// All that tobj calls. A piece is whole lines of valid text, so this need not check it again.
    fn read_line(&mut self, line: &mut String) -> io::Result<usize> {
        self.wait_for_more();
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
