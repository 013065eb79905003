//! Lets a list's items be read apart from their source: see [`crate::scan::items`].

use super::Router;
use crate::read::json::JsonReader;
use crate::read::yaml::YamlReader;
use crate::scan::documents::{Document, Syntax};
use crate::scan::items::{ItemContents, OpenList};
use crate::scan::objects::sink;
use crate::scan::paste::PasteRepair;

impl Router {
    /// Begins between two items of `list`.
    pub fn enter(&mut self, list: &OpenList) {
        let item_kind = list.item_kind.as_deref();
        self.document = Some(match list.syntax {
            Syntax::Yaml => Document::Yaml(YamlReader::inside_list(item_kind)),
            _ => Document::Json(JsonReader::inside_list(item_kind)),
        });
        self.out.observer.subject = list.subject.clone();
        self.loose_lines = None;
    }

    /// The list that is being read, unless anything else that came before could change what its items mean.
    pub fn open_list(&self, paste: PasteRepair) -> Option<OpenList> {
        let (syntax, tree) = match self.document.as_ref()? {
            Document::Json(reader) => (Syntax::Json, reader.open_list()?),
            Document::Yaml(reader) => (Syntax::Yaml, reader.open_list()?),
            Document::Describe(_) | Document::Csv(_) => return None,
        };
        let is_all_there_is = self.table.is_none()
            && self.possible_header.is_none()
            && self.loose_lines.is_none()
            && !self.last_command.awaits_output()
            && self.logs.situation().is_some()
            && !self.logs.has_lines()
            && !self.logs.takes_bare_lines()
            && self.out.observer.awaits_nothing();
        is_all_there_is.then(|| OpenList {
            syntax,
            item_kind: tree.list_kind().map(str::to_owned),
            subject: self.out.observer.subject.clone(),
            paste,
        })
    }

    /// The next line starts an item. Returns whether it is one of the open list's own, and the one before has ended.
    pub fn end_item(&mut self) -> bool {
        match &mut self.document {
            Some(Document::Json(reader)) => reader.is_between_items(),
            Some(Document::Yaml(reader)) => {
                reader.end_item(&mut sink(&mut self.out, &mut self.logs, Syntax::Yaml))
            }
            _ => false,
        }
    }

    /// What was read since [`Self::enter`], if that was nothing but sound items.
    pub fn into_items(self, syntax: Syntax) -> Option<ItemContents> {
        let out = self.out;
        let has_flaws = self.document?.has_flaws() || !self.problems.is_empty();
        let has_other_lines = self.unread.count > 0
            || !out.landmarks.is_empty()
            || !out.errors.is_empty()
            || out.formats.iter().any(|format| *format != syntax.name());
        if has_flaws || has_other_lines || !out.has_objects || out.observer.overflowed_at.is_some()
        {
            return None;
        }
        Some(ItemContents {
            observations: out.observer.observations,
            object_lines: out.object_lines,
            is_known: !out.formats.is_empty(),
        })
    }

    /// Takes items that another router has read. They stand in the `count` lines below `line_above`.
    pub fn adopt(&mut self, items: ItemContents, syntax: Syntax, line_above: u32, count: u32) {
        for mut observation in items.observations {
            observation.move_down(line_above);
            self.out.observer.adopt(observation);
        }
        self.out.object_lines.append(items.object_lines, line_above);
        if items.is_known {
            self.out.formats.insert(syntax.name());
        }
        self.out.has_objects = true;
        self.last_line = line_above.saturating_add(count);
        self.unread.end_range();
    }
}
