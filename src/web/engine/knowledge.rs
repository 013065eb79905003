//! The knowledge files of the coordinating worker's session.

use super::case::{Position, SourceKey};
use crate::analysis::knowledge_input::{self, PASTED_NAME};
use crate::knowledge::{Knowledge, KnowledgeFile, MOST_FILES};
use crate::source::Names;

#[derive(Default)]
pub(super) struct KnowledgeFiles(Vec<OpenFile>);

/// A file that is no longer in force is kept, since an undo or a cancel can bring it back.
struct OpenFile {
    key: SourceKey,
    file: KnowledgeFile,
    is_removed: bool,
    /// The batch that brought a newer version of it.
    replaced_in: Option<u32>,
}

impl OpenFile {
    fn is_in_force(&self) -> bool {
        !self.is_removed && self.replaced_in.is_none()
    }

    /// Whoever edits a file and drops it again wants the new one in place of the old. Two pastes are two files.
    fn is_older_version_of(&self, new: &KnowledgeFile) -> bool {
        let are_own = !self.file.is_from_sender() && !new.is_from_sender();
        are_own && self.file.name() == new.name() && new.name() != PASTED_NAME
    }
}

impl KnowledgeFiles {
    /// Returns a message for each file that is refused.
    pub fn add(&mut self, batch: u32, files: Vec<KnowledgeFile>) -> Vec<String> {
        let mut refusals = Vec::new();
        for (position, mut file) in (0..).zip(files) {
            let mut names = Names::default();
            for open in self.0.iter_mut().filter(|open| open.replaced_in.is_none()) {
                if open.key.batch < batch && open.is_older_version_of(&file) {
                    open.replaced_in = Some(batch);
                } else {
                    names.claim(open.file.name());
                }
            }
            if self.in_force().len() >= MOST_FILES {
                refusals.push(knowledge_input::too_many(&file));
                continue;
            }
            file.rename(names.claim(file.name()));
            let position = Position::KnowledgeFile(position);
            self.0.push(OpenFile {
                key: SourceKey { batch, position },
                file,
                is_removed: false,
                replaced_in: None,
            });
        }
        refusals
    }

    /// Undoes what this batch and the later ones did.
    pub fn forget(&mut self, from_batch: u32) {
        self.0.retain(|open| open.key.batch < from_batch);
        for open in &mut self.0 {
            open.replaced_in.take_if(|batch| *batch >= from_batch);
        }
    }

    pub fn remove(&mut self, key: SourceKey) {
        if let Some(open) = self.0.iter_mut().find(|open| open.key == key) {
            open.is_removed = true;
        }
    }

    pub fn restore(&mut self, key: SourceKey) {
        if self.in_force().len() < MOST_FILES
            && let Some(open) = self.0.iter_mut().find(|open| open.key == key)
        {
            open.is_removed = false;
        }
    }

    pub fn knowledge(&self) -> Knowledge {
        let files = self.in_force().into_iter().map(|open| open.file.clone());
        Knowledge::with_files(files.collect())
    }

    /// In the order of [`Knowledge::files`].
    pub fn keys(&self) -> Vec<SourceKey> {
        self.in_force().iter().map(|open| open.key).collect()
    }

    /// Those that a scan depends on. Mutes apply only after it.
    pub fn keys_for_scan(&self) -> Vec<SourceKey> {
        let mut files = self.in_force();
        files.retain(|open| !open.file.source().has_only_mutes());
        files.iter().map(|open| open.key).collect()
    }

    /// Sorted by name.
    fn in_force(&self) -> Vec<&OpenFile> {
        let mut files: Vec<_> = self.0.iter().filter(|open| open.is_in_force()).collect();
        files.sort_by_key(|open| open.file.name());
        files
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn muting(name: &str, rule: &str) -> Vec<KnowledgeFile> {
        let text = format!("apiVersion: kubewake/v1\nkind: Knowledge\nmute:\n- rule: {rule}\n");
        vec![KnowledgeFile::parse(name, &text).unwrap()]
    }

    fn mutes(files: &KnowledgeFiles) -> Vec<String> {
        let spell = |mute: &crate::knowledge::Mute| {
            format!("{}: {}", mute.file, mute.rule.as_ref().unwrap())
        };
        files.knowledge().mutes().map(spell).collect()
    }

    #[test]
    fn a_new_version_replaces_a_file_until_it_is_cancelled() {
        let mut files = KnowledgeFiles::default();
        files.add(1, muting("team.yaml", "old"));
        files.add(2, muting("team.yaml", "new"));
        assert_eq!(mutes(&files), ["team.yaml: new"]);
        files.forget(2);
        assert_eq!(mutes(&files), ["team.yaml: old"]);
    }

    #[test]
    fn neither_a_paste_nor_a_senders_file_replaces_another() {
        let mut files = KnowledgeFiles::default();
        files.add(1, muting(PASTED_NAME, "a"));
        files.add(2, muting(PASTED_NAME, "b"));
        files.add(3, muting("team.yaml", "own"));
        let senders = muting("team.yaml", "sent")
            .into_iter()
            .map(KnowledgeFile::received);
        files.add(4, senders.collect());
        assert_eq!(
            mutes(&files),
            [
                "paste.yaml: a",
                "paste.yaml (2): b",
                "team.yaml: own",
                "team.yaml (2): sent"
            ]
        );
    }
}
