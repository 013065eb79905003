//! The members of tar and zip archives, one at a time. Links are not followed: their targets are members too, or missing.

use std::io::{self, Read, Seek};

use zip::ZipArchive;
use zip::read::read_zipfile_from_stream;
use zip::result::ZipError;

use super::decode::decode;
use super::fault::Fault;
use super::kind::{TAR_BLOCK, is_tar_header};
use super::limits::{MAX_HELD_ZIP, MAX_NAME_CHARS, Raw};
use super::links::Listing;
use super::names::member_name;
use super::peek::Peek;
use super::text::{Cached, Text, TextReader};
use super::unpack::Walk;

impl Walk<'_> {
    /// Goes on from the next sound header after a corrupt one, and after the end of an archive that another follows.
    pub(super) fn tar(&mut self, name: &str, stream: &mut dyn Read) {
        let stream = &mut Peek::new(stream);
        let mut fault = None;
        let mut listing = Listing::default();
        loop {
            if let Err(error) = self.tar_members(name, stream, &mut listing) {
                fault = Some(Fault::decoding("tar", &error));
                if Fault::within(&error).is_some() {
                    break;
                }
            }
            match skip_to_header(stream, &mut fault) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(error) => fault = Some(Fault::reading(&error)),
            }
            break;
        }
        if let Some(fault) = fault.or_else(|| listing.what_is_missing()) {
            self.refuse(name, fault);
        }
    }

    fn tar_members(
        &mut self,
        archive: &str,
        stream: &mut Peek<'_>,
        listing: &mut Listing,
    ) -> io::Result<()> {
        let mut tar = tar::Archive::new(stream);
        let walked = tar.entries()?.try_for_each(|entry| {
            let entry = entry?;
            self.meter.count_member()?;
            let path = decode(&entry.path_bytes()).into_owned();
            let name = member_name(archive, &path);
            match entry.header().entry_type() {
                tar::EntryType::Regular | tar::EntryType::Continuous => {
                    listing.add_file(&path);
                    self.open(
                        &name,
                        &mut Whole {
                            left: entry.size(),
                            entry,
                        },
                        None,
                    );
                }
                tar::EntryType::GNUSparse => {
                    listing.add_file(&path);
                    self.decode(&name, entry, "tar");
                }
                tar::EntryType::Symlink => {
                    let target = entry.link_name_bytes().unwrap_or_default();
                    listing.add_link(&path, &decode(&target));
                }
                _ => listing.add_other(&path),
            }
            Ok(())
        });
        // The crate's own words for a bad header quote its bytes.
        walked.map_err(|error: io::Error| match Fault::within(&error) {
            Some(_) => error,
            None if tar.into_inner().peek(1).is_empty() => io::ErrorKind::UnexpectedEof.into(),
            None => io::Error::other("a member's header cannot be read"),
        })
    }

    pub(super) fn zip(&mut self, name: &str, stream: &mut dyn Read, stored: Option<&dyn Text>) {
        let walked = match stored {
            Some(text) => {
                self.zip_members(name, Raw(TextReader::new(&Cached::new(text)), self.meter))
            }
            None => self.held_zip(name, stream),
        };
        walked.unwrap_or_else(|fault| self.refuse(name, fault));
    }

    fn held_zip(&mut self, name: &str, stream: &mut dyn Read) -> Result<(), Fault> {
        let mut held = Vec::new();
        let read = stream.take(MAX_HELD_ZIP).read_to_end(&mut held);
        let walked = self.zip_members(name, io::Cursor::new(&held));
        read.map_err(|error| Fault::reading(&error))?;
        walked.map_err(|fault| match held.size() {
            MAX_HELD_ZIP => Fault::limit(format!(
                "was read only up to the limit of {} MiB for a zip inside a pipe or an archive: give it as a file",
                MAX_HELD_ZIP >> 20
            )),
            _ => fault,
        })
    }

    fn zip_members(&mut self, archive: &str, mut bytes: impl Read + Seek) -> Result<(), Fault> {
        let mut zip = match ZipArchive::new(&mut bytes) {
            Ok(zip) => zip,
            Err(error @ ZipError::Io(_)) => return Err(zip_fault(error)),
            Err(_) => return Err(self.salvage_zip(archive, bytes)),
        };
        let mut listing = Listing::default();
        for index in 0..zip.len() {
            self.meter.count_member()?;
            let path = zip.name_for_index(index).and_then(Result::ok);
            let path = path.map_or_else(|| format!("member {}", index + 1), String::from);
            let name = member_name(archive, &path);
            match zip.by_index(index) {
                Ok(file) if file.is_file() => {
                    listing.add_file(&path);
                    self.decode(&name, file, "zip");
                }
                Ok(file) if file.is_symlink() => {
                    let mut target = Vec::new();
                    match file.take(MAX_NAME_CHARS as u64).read_to_end(&mut target) {
                        Ok(_) => listing.add_link(&path, &decode(&target)),
                        Err(error) => self.refuse(&name, Fault::decoding("zip", &error)),
                    }
                }
                Ok(_) => listing.add_other(&path),
                Err(error) => {
                    listing.add_file(&path);
                    self.refuse(&name, zip_fault(error));
                }
            }
        }
        listing.what_is_missing().map_or(Ok(()), Err)
    }

    /// Reads from the front a zip that has lost the directory at its end.
    fn salvage_zip(&mut self, archive: &str, mut bytes: impl Read + Seek) -> Fault {
        bytes.rewind().ok();
        while let Ok(Some(file)) = read_zipfile_from_stream(&mut bytes) {
            if let Err(fault) = self.meter.count_member() {
                return fault;
            }
            if let (true, Ok(path)) = (file.is_file(), file.name()) {
                self.decode(&member_name(archive, &path), file, "zip");
            }
        }
        Fault::damaged("is cut off or corrupt: the zip directory at its end cannot be read")
    }
}

/// Returns whether there is another header. Anything but zeros on the way is a `fault`.
fn skip_to_header(stream: &mut Peek<'_>, fault: &mut Option<Fault>) -> io::Result<bool> {
    let mut block = [0; TAR_BLOCK];
    while !is_tar_header(stream.peek(TAR_BLOCK)) {
        match stream.read(&mut block)? {
            0 => return Ok(false),
            length if block[..length].iter().all(|&byte| byte == 0) => {}
            _ if fault.is_some() => {}
            _ => *fault = Some(Fault::damaged("has corrupt tar data outside its members")),
        }
    }
    Ok(true)
}

fn zip_fault(error: ZipError) -> Fault {
    match error {
        ZipError::Io(error) => Fault::decoding("zip", &error),
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            Fault::unsupported("is encrypted: unpack it first")
        }
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Fault::unsupported(format!(
                "is packed in a way that is not read ({error}): unpack it first"
            ))
        }
        _ => Fault::damaged(format!("has corrupt zip data ({error})")),
    }
}

/// A tar entry that says so when the archive ends inside it.
struct Whole<R> {
    entry: R,
    left: u64,
}

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.entry.read(buffer)? {
            0 if self.left > 0 && !buffer.is_empty() => {
                Err(Fault::decoding("tar", &io::ErrorKind::UnexpectedEof.into()).into())
            }
            length => {
                self.left = self.left.saturating_sub(length as u64);
                Ok(length)
            }
        }
    }
}
