//! What a worker makes of one chunk of a long text.

use std::io;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::analysis::ScanOptions;
use crate::scan::{Digest, Fold, Items, OpenList};
use crate::source::Text;

#[derive(Serialize, Deserialize)]
pub(crate) enum Piece {
    Sifted(Digest),
    /// With the bytes that they were read from, in case the fold must read them itself.
    Items(Box<Items>, Range<u64>),
}

impl Piece {
    /// `text` is what the piece was made from.
    pub(super) fn fold_into(
        self,
        fold: &mut Fold,
        text: &dyn Text,
        options: &ScanOptions,
    ) -> io::Result<()> {
        match self {
            Self::Sifted(digest) => fold.push(digest),
            Self::Items(items, bytes) => {
                if !fold.adopt(*items) {
                    options.scan_into(fold, &text.read(bytes)?);
                }
            }
        }
        Ok(())
    }
}

/// Turns the chunks of one segment into pieces.
pub(crate) struct SegmentSifter<'a> {
    options: &'a ScanOptions,
    list: Option<&'a OpenList>,
    /// Of the next chunk, in its text.
    offset: u64,
    pieces: Vec<Piece>,
}

impl<'a> SegmentSifter<'a> {
    /// The segment begins at `offset`, and probably inside `list`.
    pub fn new(offset: u64, list: Option<&'a OpenList>, options: &'a ScanOptions) -> Self {
        Self {
            options,
            list,
            offset,
            pieces: Vec::new(),
        }
    }

    pub fn push(&mut self, chunk: &[u8]) {
        let options = self.options;
        let items = self.list.and_then(|list| {
            let bytes = list.whole_items_in(chunk)?;
            Some((options.read_items(&chunk[bytes.clone()], list)?, bytes))
        });
        match items {
            Some((items, Range { start, end })) => self.pieces.extend([
                Piece::Sifted(options.sift(&chunk[..start])),
                Piece::Items(
                    Box::new(items),
                    self.offset + start as u64..self.offset + end as u64,
                ),
                Piece::Sifted(options.sift(&chunk[end..])),
            ]),
            None => self.pieces.push(Piece::Sifted(options.sift(chunk))),
        }
        self.offset += chunk.len() as u64;
    }

    pub fn finish(self) -> Vec<Piece> {
        self.pieces
    }
}
