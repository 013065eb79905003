//! What an archive lists, kept to tell what it lacks: any file at all, or the targets of its links.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::fault::Fault;
use super::names::printable;
use crate::model::grouped;

/// An absolute target is looked for by so many of its last parts, since the archive may have been made from any folder.
/// Three tell the kubelet's logs apart: `NAMESPACE_POD_UID/CONTAINER/0.log`.
const TELLING_PARTS: usize = 3;

#[derive(Default)]
pub(super) struct Listing {
    paths: BTreeSet<String>,
    /// The path and the target of each symbolic link.
    links: Vec<(String, String)>,
    has_files: bool,
}

impl Listing {
    pub fn add_file(&mut self, path: &str) {
        self.has_files = true;
        self.add_other(path);
    }

    pub fn add_link(&mut self, path: &str, target: &str) {
        self.add_other(path);
        self.links.push((normal(path), printable(target)));
    }

    /// A folder, a hard link or a device.
    pub fn add_other(&mut self, path: &str) {
        self.paths.insert(normal(path));
    }

    /// One fault stands for all its dangling links, of which a copy of `/sys` has thousands.
    pub fn what_is_missing(&self) -> Option<Fault> {
        let endings: FxHashSet<&str> = self.paths.iter().map(|path| ending(path)).collect();
        let is_dangling = |(path, target): &&(String, String)| {
            if target.starts_with('/') {
                !endings.contains(ending(&normal(target)))
            } else {
                !self.has(&normal(&format!("{path}/../{target}")))
            }
        };
        let dangling: Vec<_> = self.links.iter().filter(is_dangling).collect();
        let predicate = match dangling[..] {
            [] if self.has_files => return None,
            [] => "is an archive with no files".to_owned(),
            [(path, target)] => format!("has a link, {path}, whose target {target} is not in it"),
            [(path, target), ..] => format!(
                "has {} links whose targets are not in it, such as {path} to {target}",
                grouped(dangling.len() as u64)
            ),
        };
        Some(Fault::damaged(predicate))
    }

    /// A folder need not be listed itself.
    fn has(&self, path: &str) -> bool {
        let folder = format!("{path}/");
        let next = self.paths.range(folder.clone()..).next();
        path.is_empty()
            || self.paths.contains(path)
            || next.is_some_and(|it| it.starts_with(&folder))
    }
}

/// `./a//b/../c` is `a/c`. A path that leaves the archive keeps its `..`.
fn normal(path: &str) -> String {
    let path = printable(path);
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => {
                parts.truncate(parts.len() - 1)
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn ending(path: &str) -> &str {
    match path.rmatch_indices('/').nth(TELLING_PARTS - 1) {
        Some((slash, _)) => &path[slash + 1..],
        None => path,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_dangles_only_if_nothing_in_the_archive_is_its_target() {
        let dangles = |target| {
            let mut listing = Listing::default();
            listing.add_file("./node/pods/shop_api_1/app/0.log");
            listing.add_link("node/containers/api.log", target);
            listing.what_is_missing().is_some()
        };
        let present = [
            "../pods/shop_api_1/app/0.log",
            "../pods",
            "../..",
            "/var/log/pods/shop_api_1/app/0.log",
        ];
        assert_eq!(present.map(dangles), [false; 4]);
        let absent = [
            "0.log",
            "../pod",
            "../../../node",
            "/var/log/pods/shop_web_1/app/0.log",
        ];
        assert_eq!(absent.map(dangles), [true; 4]);
    }
}
