//! How much one input may unpack to.

use std::cell::{Cell, OnceCell};
use std::io::{self, Read};

use super::fault::Fault;

/// Layers of compression, archive and encoding. A `.tar.gz` is two.
pub(super) const MAX_LAYERS: usize = 8;
pub(super) const MAX_MEMBERS: u32 = 200_000;
pub(super) const MAX_NAME_CHARS: usize = 1024;
/// A zip is read from its end, so one that comes through a pipe or another archive is held in memory.
pub(super) const MAX_HELD_ZIP: u64 = 512 << 20;
const MAX_UNPACKED: u64 = 64 << 30;
/// Logs shrink 10 to 100 times; a bomb, which repeats a few bytes, 1,000 times or more.
const MAX_RATIO: u64 = 500;
/// What an input may unpack to whatever its ratio.
const GRACE: u64 = 64 << 20;
/// Time goes by the line, so a bomb of very short lines is stopped sooner. A log has several packed bytes to a line.
const MAX_LINES_PER_BYTE: u64 = 10;
const GRACE_LINES: u64 = 1_000_000;

/// Counts what one input has given so far. Past a limit, nothing more is read from it.
pub(super) struct Meter<'a> {
    size: u64,
    progress: &'a dyn Fn(u64),
    read: Cell<u64>,
    unpacked: Cell<u64>,
    lines: Cell<u64>,
    members: Cell<u32>,
    passed: OnceCell<Fault>,
}

impl<'a> Meter<'a> {
    /// `progress` is told of each further byte of the input, and never of more than `size`.
    pub fn new(size: u64, progress: &'a dyn Fn(u64)) -> Self {
        Self {
            size,
            progress,
            read: 0.into(),
            unpacked: 0.into(),
            lines: 0.into(),
            members: 0.into(),
            passed: OnceCell::new(),
        }
    }

    pub fn count_read(&self, length: u64) {
        let length = length.min(self.size - self.read.get());
        self.read.update(|read| read + length);
        (self.progress)(length);
    }

    pub fn count_member(&self) -> Result<(), Fault> {
        self.members.update(|members| members + 1);
        if self.members.get() > MAX_MEMBERS {
            self.pass(format!("the limit of {MAX_MEMBERS} members in an archive"));
        }
        self.check()
    }

    fn count_unpacked(&self, bytes: &[u8]) {
        self.unpacked
            .update(|unpacked| unpacked + bytes.len() as u64);
        self.lines
            .update(|lines| lines + memchr::memchr_iter(b'\n', bytes).count() as u64);
        if self.unpacked.get() > MAX_UNPACKED {
            self.pass(format!("the limit of {} GiB unpacked", MAX_UNPACKED >> 30));
        } else if self.unpacked.get() > GRACE + self.read.get() * MAX_RATIO {
            self.pass(format!(
                "the limit on unpacked size, {MAX_RATIO} times the packed size"
            ));
        } else if self.lines.get() > GRACE_LINES + self.read.get() * MAX_LINES_PER_BYTE {
            self.pass(format!(
                "the limit on unpacked size, {MAX_LINES_PER_BYTE} lines for each packed byte"
            ));
        }
    }

    fn pass(&self, limit: String) {
        self.passed
            .get_or_init(|| Fault::limit(format!("was read only up to {limit}: unpack it first")));
    }

    fn check(&self) -> Result<(), Fault> {
        self.passed.get().cloned().map_or(Ok(()), Err)
    }
}

/// The input's own bytes.
pub(super) struct Raw<'a, R>(pub R, pub &'a Meter<'a>);

impl<R: Read> Read for Raw<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer) {
            Ok(length) => {
                self.1.count_read(length as u64);
                Ok(length)
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Err(error),
            Err(error) => Err(Fault::reading(&error).into()),
        }
    }
}

impl<R: io::Seek> io::Seek for Raw<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

/// What a decoder gives. Its errors name the format, and the first of them is final.
pub(super) struct Unpacked<'a, R> {
    decoder: R,
    format: &'static str,
    meter: &'a Meter<'a>,
    fault: Option<Fault>,
}

impl<'a, R> Unpacked<'a, R> {
    pub fn new(decoder: R, format: &'static str, meter: &'a Meter<'a>) -> Self {
        Self {
            decoder,
            format,
            meter,
            fault: None,
        }
    }
}

impl<R: Read> Read for Unpacked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fault.clone().map_or_else(|| self.meter.check(), Err)?;
        let explain = |error| {
            self.fault
                .insert(Fault::decoding(self.format, &error))
                .clone()
        };
        let length = self.decoder.read(buffer).map_err(explain)?;
        self.meter.count_unpacked(&buffer[..length]);
        Ok(length)
    }
}
