//! From arguments to named inputs.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use kubewake::Input;
use walkdir::WalkDir;

use crate::file::{ListedFile, Unlisted};

pub fn inputs(paths: &[PathBuf]) -> Result<Vec<Input>, String> {
    let mut listing = Listing::default();
    if paths.is_empty() || paths.iter().any(|path| path == "-") {
        listing
            .inputs
            .push(Input::stream(Input::UNNAMED, io::stdin()));
    }
    for path in paths.iter().filter(|&path| path != "-") {
        if !path.exists()
            && let Some(link) = path.to_str().and_then(Input::link)
        {
            listing.inputs.push(link);
        } else {
            listing
                .add_argument(path)
                .map_err(|error| format!("cannot read {path:?}: {error}"))?;
        }
    }
    listing.follow_links();
    Ok(listing.inputs)
}

pub fn knowledge_input(path: &Path) -> Result<Input, String> {
    let file = File::open(path).map_err(|error| format!("cannot read {path:?}: {error}"))?;
    let name = path.file_name().unwrap_or(path.as_os_str());
    Ok(Input::stream(name.to_string_lossy(), file).into_knowledge())
}

#[derive(Default)]
struct Listing {
    inputs: Vec<Input>,
    /// The canonical paths of the folders and of the files in them, so that none is read twice.
    seen: HashSet<PathBuf>,
    /// The names and paths of symbolic links. They are followed last, so that a file which is
    /// listed both directly and through a link is read under its own name.
    links: Vec<(String, PathBuf)>,
}

impl Listing {
    fn add_argument(&mut self, path: &Path) -> io::Result<()> {
        let metadata = path.metadata()?;
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        // A path such as `.` has a name only in its canonical form.
        let name = path.file_name().or(canonical.file_name());
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        if metadata.is_dir() {
            self.add_folder(&name, &canonical)?;
            let mut entries = WalkDir::new(&canonical).into_iter();
            if entries.all(|entry| entry.is_ok_and(|entry| entry.file_type().is_dir())) {
                // An input with no text, so that the report calls the folder empty.
                self.inputs.push(Input::bytes(name, ""));
            }
            return Ok(());
        }
        let file = File::open(path)?;
        // Pipes, and the files under /proc, have no size.
        let input = if metadata.is_file() && metadata.len() > 0 {
            Input::stored(name, ListedFile::new(path.to_owned(), metadata))
        } else {
            Input::stream(name, file)
        };
        self.inputs.push(input);
        Ok(())
    }

    /// Fails only if `folder` itself cannot be listed. A fault further down costs only its own entry.
    fn add_folder(&mut self, folder_name: &str, folder: &Path) -> io::Result<()> {
        let name_of = |path: &Path| {
            let mut name = folder_name.to_owned();
            for part in path.strip_prefix(folder).unwrap_or(path) {
                name.push('/');
                name.push_str(&part.to_string_lossy());
            }
            name
        };
        let mut walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if !self.seen.insert(entry.into_path()) {
                        walk.skip_current_dir();
                    }
                }
                Ok(entry) if entry.file_type().is_symlink() => {
                    self.links.push((name_of(entry.path()), entry.into_path()));
                }
                Ok(entry) => self.add_file(name_of(entry.path()), entry.into_path()),
                Err(error) if error.depth() == 0 => return Err(cause_of(error)),
                Err(error) => {
                    let name = name_of(error.path().unwrap_or(folder));
                    self.add_unlisted(name, cause_of(error));
                }
            }
        }
        Ok(())
    }

    /// Sockets, devices and pipes are passed over, as reading one may never end.
    fn add_file(&mut self, name: String, canonical: PathBuf) {
        match canonical.metadata() {
            Ok(metadata) => {
                if metadata.is_file() && self.seen.insert(canonical.clone()) {
                    let file = ListedFile::new(canonical, metadata);
                    self.inputs.push(Input::stored(name, file));
                }
            }
            Err(error) => self.add_unlisted(name, error),
        }
    }

    fn add_unlisted(&mut self, name: String, cause: io::Error) {
        self.inputs.push(Input::stream(name, Unlisted(cause)));
    }

    /// Links to files are read, as /var/log/containers holds nothing else. A link to a folder could lead anywhere.
    fn follow_links(&mut self) {
        self.links.sort();
        for (name, link) in std::mem::take(&mut self.links) {
            match link.canonicalize() {
                Ok(target) if self.seen.contains(&target) => {}
                Ok(target) if target.is_dir() => {
                    let cause = "it is a link to another folder, which is not followed";
                    self.add_unlisted(name, io::Error::other(cause));
                }
                Ok(target) => self.add_file(name, target),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    let target = link.read_link().unwrap_or_default();
                    let cause = format!("it is a link to {target:?}, which does not exist");
                    self.add_unlisted(name, io::Error::other(cause));
                }
                Err(error) => self.add_unlisted(name, error),
            }
        }
    }
}

/// Without the path that walkdir puts in its message, since the report names the source itself.
fn cause_of(error: walkdir::Error) -> io::Error {
    error
        .into_io_error()
        .unwrap_or_else(|| io::Error::other("it is a link that leads back to itself"))
}
