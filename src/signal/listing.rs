//! Which kinds the input lists in full. Only there does it mean anything that an object is absent.

use std::sync::Arc;

use super::observer::Observer;
use crate::k8s::Kind;
use crate::model::{Fact, ObjectRef, Place};
use crate::read::command::Command;
use crate::read::tree::Node;

/// The kinds whose absence some rule asks about.
const WATCHED: [Kind; 4] = [
    Kind::Pod,
    Kind::Service,
    Kind::PersistentVolume,
    Kind::StorageClass,
];

#[derive(Default)]
enum Extent {
    /// No command is shown, so only the API's own lists count, such as a `PodList`.
    #[default]
    Unknown,
    /// The command asks for every object of a kind, or with `None` of several.
    Full(Option<Kind>),
    /// The command picks some, or something was left out of its output.
    Partial,
}

/// An object that stands for all of its kind and namespace.
type Member = (Arc<ObjectRef>, Place);

/// The output of one command.
#[derive(Default)]
pub(super) struct Listing {
    extent: Extent,
    /// Of the list that is being read.
    open: Vec<Member>,
    complete: Vec<Member>,
    follows_unread_line: bool,
    has_gap: bool,
}

impl Observer {
    pub(super) fn begin_listing(&mut self, command: &Command) {
        self.end_listing();
        self.listing.extent = if command.lists_every_object() {
            Extent::Full(command.kind.clone())
        } else if command.is_kubectl() {
            Extent::Partial
        } else {
            Extent::Unknown
        };
    }

    pub(super) fn note_listed(&mut self, object: &Arc<ObjectRef>, place: Place) {
        let is_watched = WATCHED.iter().any(|kind| object.is(kind));
        if !is_watched || object.name.is_none() {
            return;
        }
        if self.listing.follows_unread_line {
            self.note_gap();
        }
        let listing = &mut self.listing;
        let members = match &listing.extent {
            Extent::Unknown => &mut listing.open,
            Extent::Full(kind) if kind.is_none() || *kind == object.kind => &mut listing.complete,
            Extent::Full(_) | Extent::Partial => return,
        };
        let is_alike =
            |(last, _): &Member| last.kind == object.kind && last.namespace == object.namespace;
        if !members.last().is_some_and(is_alike) {
            members.push((object.clone(), place));
        }
    }

    /// Takes what is left of a list once its items have been read.
    pub(super) fn note_end_of_list(&mut self, list: Node) {
        let mut members = std::mem::take(&mut self.listing.open);
        // kubectl calls its output `List`, whatever it was asked for.
        let kind = list.text_at("kind").unwrap_or_default();
        let kind = Kind::of_object(kind.trim_end_matches("List"), None);
        if list.text_at("metadata.continue").is_none() {
            members.retain(|(object, _)| object.is(&kind));
            self.listing.complete.append(&mut members);
        }
    }

    /// Something was left out, as at a `...` or where a document is cut off.
    pub fn note_gap(&mut self) {
        self.listing = Listing {
            extent: Extent::Partial,
            has_gap: true,
            ..Listing::default()
        };
    }

    pub(super) fn follows_gap(&self) -> bool {
        self.listing.has_gap
    }

    /// Whether the next object means the same as it would with nothing but the subject before it.
    pub fn awaits_nothing(&self) -> bool {
        !self.listing.has_gap
            && !self.listing.follows_unread_line
            && self.oom_report.is_blank()
            && self.sandboxes.is_empty()
    }

    /// Before or after a listing that is prose. Inside one it may be a row.
    pub fn note_unread_line(&mut self) {
        let listing = &mut self.listing;
        listing.follows_unread_line = !listing.open.is_empty() || !listing.complete.is_empty();
    }

    pub fn end_listing(&mut self) {
        for (object, place) in std::mem::take(&mut self.listing).complete {
            self.push(place, None, Fact::ListedInFull(object));
        }
    }
}
