//! kubectl's tables. Cells are told apart by what they look like, since pastes lose the padding and often the header.

mod column;
mod fit;
mod resource;
mod row;
mod shortfall;
mod words;

pub(crate) use column::{Column, Detail, is_status};
pub(crate) use row::TableRow;

use std::ops::Range;

use Column::{
    Age, Condition, Count, FirstSeen, Holder, Kind, Labels, LastSeen, Message, Name, Namespace,
    Node, Object, Other, Ready, Reason, Restarts, Roles, Source, Status, Subobject, Type, Version,
    WatchEvent,
};

use crate::k8s::{self, HolderIdentity};
use crate::model::Place;
use crate::read::command::Command;
use words::{kind_told_by, words_of};

/// Wider than any table of kubectl's.
const MOST_COLUMNS: usize = 24;

/// The oldest table of events has two times of six words each, and eight more cells.
const MOST_WORDS_BEFORE_MESSAGE: usize = 32;

/// The longest senders are such as `AWS Load Balancer Controller`.
const MOST_WORDS_IN_SENDER: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    Events,
    Pods,
    Nodes,
    Leases,
    /// Any other resource. Its columns may give conditions.
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub kind: TableKind,
    /// What a [`TableKind::Other`] lists, where its columns tell.
    pub resource: Option<k8s::Kind>,
    /// How to read it if a row turns out to be a pod's. `NAME READY STATUS` heads other resources too.
    pod_columns: Option<Vec<Column>>,
    columns: Vec<Column>,
    /// As they are printed. Empty for a layout that was guessed from a row.
    headers: Vec<String>,
    /// Where each column starts, for those that padding sets apart in the header.
    starts: Vec<Option<usize>>,
    pub has_header: bool,
}

/// Layouts that a row shows without its header, the more telling first.
const HEADLESS: [(TableKind, &[Column]); 19] = [
    (
        TableKind::Events,
        &[
            Namespace, LastSeen, Type, Reason, Object, Subobject, Source, Message, FirstSeen,
            Count, Name,
        ],
    ),
    (
        TableKind::Events,
        &[Namespace, LastSeen, Type, Reason, Object, Message],
    ),
    (
        TableKind::Events,
        &[Namespace, LastSeen, Type, Reason, Kind, Message],
    ),
    (
        TableKind::Events,
        &[Type, Reason, LastSeen, Source, Message],
    ),
    (
        TableKind::Events,
        &[
            Namespace, LastSeen, FirstSeen, Count, Name, Kind, Subobject, Type, Reason, Source,
            Message,
        ],
    ),
    (
        TableKind::Events,
        &[
            FirstSeen, LastSeen, Count, Source, Subobject, Type, Reason, Message,
        ],
    ),
    (
        TableKind::Pods,
        &[Namespace, Name, Ready, Status, Restarts, Age],
    ),
    (
        TableKind::Pods,
        &[Namespace, Name, Ready, Status, Restarts, Age, Other, Node],
    ),
    (
        TableKind::Pods,
        &[
            Namespace, Name, Ready, Status, Restarts, Age, Other, Node, Other, Other,
        ],
    ),
    (TableKind::Pods, &[Namespace, Name, Ready, Status, Restarts]),
    (TableKind::Pods, &[Namespace, Name, Ready, Status]),
    (
        TableKind::Nodes,
        &[Name, Status, Roles, Age, Version, Message],
    ),
    (
        TableKind::Other,
        &[
            Name,
            Version,
            Condition("Available"),
            Condition("Progressing"),
            Condition("Degraded"),
            Age,
            Message,
        ],
    ),
    // Before 1.2, events had no type. Before 1.8, nodes had no roles.
    (
        TableKind::Events,
        &[
            FirstSeen, LastSeen, Count, Name, Kind, Subobject, Reason, Source, Message,
        ],
    ),
    (
        TableKind::Events,
        &[
            FirstSeen, LastSeen, Count, Source, Subobject, Reason, Message,
        ],
    ),
    (TableKind::Nodes, &[Name, Status, Age, Version, Message]),
    (TableKind::Nodes, &[Name, Labels, Status, Message]),
    (TableKind::Leases, &[Namespace, Name, Holder, Age]),
    (
        TableKind::Pods,
        &[WatchEvent, Namespace, Name, Ready, Status, Restarts, Age],
    ),
];

impl TableKind {
    /// Custom columns can leave out the telling ones, and then the kind that the command `listed` decides.
    fn of(columns: &[Column], listed: Option<&k8s::Kind>) -> Self {
        let has = |wanted: Column| columns.contains(&wanted);
        let lists = |kind: k8s::Kind| listed == Some(&kind);
        // Many custom resources have a REASON and a MESSAGE too, beside their state.
        let has_state = has(Ready) || has(Status);
        let has_event_column = [LastSeen, Age, Type, Object].into_iter().any(has);
        let looks_like_events = !has_state
            && (has(Reason) && has_event_column
                || has(Object) && (has(LastSeen) || has(Type))
                || columns == [Reason, Message]);
        let looks_like_nodes = has(Roles)
            || columns == [Name, Status, Age, Version]
            || columns.starts_with(&[Name, Labels, Status]);
        if has(Message) && (looks_like_events || lists(k8s::Kind::Event)) {
            Self::Events
        } else if has(Restarts) || has(Status) && lists(k8s::Kind::Pod) {
            Self::Pods
        } else if has(Status) && (looks_like_nodes || lists(k8s::Kind::Node)) {
            Self::Nodes
        } else if has(Holder) {
            Self::Leases
        } else {
            Self::Other
        }
    }
}

impl Table {
    /// The table that a header line opens. `listed` is the kind that the command asked for.
    pub fn from_header(line: &str, listed: Option<&k8s::Kind>) -> Option<Self> {
        let headers = headers(line)?;
        let mut columns: Vec<Column> = headers
            .iter()
            .map(|(_, header)| Column::headed(header))
            .collect();
        let kind = TableKind::of(&columns, listed);
        let is_in_capitals = !line.bytes().any(|byte| byte.is_ascii_lowercase());
        // `describe` heads its events in mixed case. Elsewhere such a line is a title, unless it has a RESTARTS.
        let is_header = columns.contains(&Name) && (is_in_capitals || columns.contains(&Restarts));
        if kind != TableKind::Events && !is_header {
            return None;
        }
        let resource = resource::kind_of(line);
        let may_be_pods = kind == TableKind::Other
            && resource.is_none()
            && columns.contains(&Status)
            && columns
                .iter()
                .all(|column| matches!(column, Namespace | Name | Ready | Status | Age | Node));
        let pod_columns = may_be_pods.then(|| columns.clone());
        // A volume has both, and its REASON is nearly always empty.
        let is_volume = resource == Some(k8s::Kind::PersistentVolume);
        for column in &mut columns {
            *column = match (kind, *column) {
                (TableKind::Other, Reason) if is_volume => Other,
                (TableKind::Events, Age) => LastSeen,
                (TableKind::Other, Status | Reason) => Message,
                (TableKind::Other, Type | Kind | Node | LastSeen | Source | Count)
                | (TableKind::Pods, LastSeen) => Other,
                (_, column) => column,
            };
        }
        // A quota's REQUEST and LIMIT are lists of one form, and either may be empty, so they are read as one.
        if let Some(request) = headers.iter().position(|(_, header)| header == "REQUEST")
            && resource == Some(k8s::Kind::ResourceQuota)
        {
            columns.splice(request..=request + 1, [Message]);
        }
        // Whatever follows a node's version can hold spaces, and is not needed.
        if let Some(version) = columns
            .iter()
            .position(|&column| column == Version && kind == TableKind::Nodes)
        {
            columns.splice(version + 1.., [Message]);
        }
        let is_padded = |start: &usize| line[..*start].ends_with("  ");
        let starts = headers
            .iter()
            .map(|(start, _)| Some(*start).filter(is_padded))
            .collect();
        Some(Self {
            kind,
            resource,
            pod_columns,
            columns,
            headers: headers.into_iter().map(|(_, header)| header).collect(),
            starts,
            has_header: true,
        })
    }

    /// The table that a line must be a row of, though no header was given.
    pub fn from_row(line: &str, place: Place) -> Option<(Self, TableRow)> {
        let words = || line.split_ascii_whitespace();
        let may_be_age_or_labels = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_digit() || c == '<')
                || word.starts_with("kubernetes.io/")
        };
        if !words().take(9).any(may_be_age_or_labels) {
            return None;
        }
        let kinds: Vec<_> = words()
            .take(MOST_WORDS_BEFORE_MESSAGE)
            .filter_map(kind_told_by)
            .collect();
        if kinds.is_empty() {
            return None;
        }
        let words = words_of(line);
        let mut layouts = HEADLESS.iter().filter(|(kind, _)| kinds.contains(kind));
        layouts.find_map(|&(kind, columns)| {
            let table = Self {
                kind,
                resource: None,
                pod_columns: None,
                columns: columns.to_vec(),
                headers: Vec::new(),
                starts: Vec::new(),
                has_header: false,
            };
            table
                .row_of_words(line, &words, place)
                .map(|row| (table, row))
        })
    }

    /// The table of a row that `grep` left of `kubectl get KIND`.
    pub fn from_listed_row(
        line: &str,
        place: Place,
        command: &Command,
    ) -> Option<(Self, TableRow)> {
        if command.verb != "get" {
            return None;
        }
        let listed = command.kind.as_ref()?;
        let has_namespace = command.lists_all_namespaces() && !listed.is_cluster_scoped();
        let start = if has_namespace {
            "NAMESPACE NAME"
        } else {
            "NAME"
        };
        resource::headers_of(listed).find_map(|headers| {
            let mut table = Self::from_header(&format!("{start} {headers}"), Some(listed))?;
            table.has_header = false;
            table.resource = Some(listed.clone());
            table.pod_columns = None;
            let row = table.row(line, place)?;
            Some((table, row))
        })
    }

    /// Becomes a table of pods, if its header allows that and this row is plainly a pod's. Returns the row, read as one.
    pub fn settle_kind(&mut self, line: &str, place: Place) -> Option<TableRow> {
        let columns = self.pod_columns.as_ref()?;
        let pods = Self {
            kind: TableKind::Pods,
            resource: None,
            pod_columns: None,
            columns: columns.clone(),
            headers: Vec::new(),
            starts: Vec::new(),
            has_header: true,
        };
        let row = pods.row(line, place).filter(TableRow::is_plainly_a_pod)?;
        *self = pods;
        Some(row)
    }

    pub fn row(&self, line: &str, place: Place) -> Option<TableRow> {
        self.row_of_words(line, &words_of(line), place)
    }

    fn row_of_words(&self, line: &str, words: &[&str], place: Place) -> Option<TableRow> {
        let cells = match self.kind {
            TableKind::Events => self
                .padded_sender(line)
                .and_then(|sender| fit::cells_around_sender(&self.columns, words, sender))
                .or_else(|| fit::cells(&self.columns, words))?,
            TableKind::Other => fit::sure_cells(&self.filled_columns(line), words)?,
            _ => fit::cells(&self.columns, words)?,
        };
        let row = TableRow {
            cells: cells
                .into_iter()
                .map(|(column, words)| (column, words.join(" ")))
                .collect(),
            place,
            shortfall: match self.kind {
                TableKind::Other => shortfall::of(&self.headers, line),
                _ => None,
            },
        };
        if self.is_convincing(&row) || self.has_header && row.shortfall.is_some() {
            Some(row)
        } else {
            None
        }
    }

    /// Which of a row's words are a From cell with spaces in it, such as `Cluster Autoscaler`. Only padding shows that.
    fn padded_sender(&self, line: &str) -> Option<Range<usize>> {
        if self.columns != [Type, Reason, LastSeen, Source, Message] {
            return None;
        }
        let mut cells = line
            .split('\t')
            .flat_map(|part| part.split("  "))
            .filter(|cell| !cell.trim().is_empty());
        let count_words = |cell: &str| cell.split_ascii_whitespace().count();
        let start = cells.by_ref().take(3).map(count_words).sum();
        let sender = cells.next()?;
        // With an empty From cell, this is the start of a message that has two spaces in it.
        let is_sentence = sender.contains(':') || sender.ends_with('.');
        let width = count_words(sender);
        if is_sentence || width > MOST_WORDS_IN_SENDER || cells.next().is_none() {
            return None;
        }
        Some(start..start + width)
    }

    /// The columns, less the loose ones that a row leaves empty, if it still lines up with the header.
    fn filled_columns(&self, line: &str) -> Vec<Column> {
        let is_blank_at = |at: usize| line.as_bytes().get(at).is_none_or(|&byte| byte == b' ');
        let mut starts = self.starts.iter().flatten().peekable();
        let lines_up = starts.peek().is_some()
            && line.contains("  ")
            && starts.all(|&start| is_blank_at(start - 1) && is_blank_at(start - 2));
        let is_empty = |index: usize| {
            lines_up
                && index > 0
                && self
                    .starts
                    .get(index)
                    .is_some_and(|start| start.is_none_or(is_blank_at))
        };
        let columns = self.columns.iter().enumerate();
        columns
            .filter(|&(index, &column)| !column.is_loose() || !is_empty(index))
            .map(|(_, column)| *column)
            .collect()
    }

    /// Loose columns would fit a line of prose, so a row has to show something that prose does not.
    fn is_convincing(&self, row: &TableRow) -> bool {
        let strict = |column: &Column| {
            matches!(
                column,
                LastSeen | Age | Type | Ready | Restarts | Condition(_)
            )
        };
        let is_strict = row.cells.iter().any(|(column, _)| strict(column));
        let shows = |column: Column, check: fn(&str) -> bool| row.get(column).is_some_and(check);
        match self.kind {
            TableKind::Events if self.has_header => {
                is_strict || shows(Reason, |reason| reason.starts_with(char::is_uppercase))
            }
            _ if self.has_header => {
                is_strict
                    || !self.columns.iter().any(strict) && row.cells.len() == self.columns.len()
            }
            TableKind::Events if !self.has(Type) => shows(Source, |sender| sender.starts_with('{')),
            TableKind::Events => row.get(Object).is_none_or(|object| object.contains('/')),
            TableKind::Pods if !self.has(Restarts) => {
                shows(Ready, |ready| ready.contains('/')) && row.is_plainly_a_pod()
            }
            TableKind::Pods => shows(Ready, |ready| ready.contains('/')),
            TableKind::Nodes => {
                (shows(Version, |_| true)
                    || shows(Labels, |labels| labels.contains("kubernetes.io/hostname=")))
                    && shows(Status, |status| {
                        status.starts_with("Ready") || status.starts_with("NotReady")
                    })
            }
            TableKind::Leases => shows(Holder, |holder| {
                HolderIdentity::new(holder).has_whole_uuid()
            }),
            TableKind::Other if self.resource.is_some() => {
                let has_state =
                    |(column, _): (Column, &str)| matches!(column, Ready | Condition(_));
                let is_capitalised = |status: &str| status.starts_with(char::is_uppercase);
                row.cells().any(has_state) || shows(Age, |_| true) && shows(Message, is_capitalised)
            }
            TableKind::Other => shows(Condition("Degraded"), is_status),
        }
    }

    pub fn has(&self, column: Column) -> bool {
        self.columns.contains(&column)
    }
}

/// The row of dashes under a header.
pub(crate) fn is_rule(line: &str) -> bool {
    line.contains("--") && line.bytes().all(|byte| b"- \t|+:".contains(&byte))
}

/// Each header with its offset.
fn headers(line: &str) -> Option<Vec<(usize, String)>> {
    let words = || line.split_ascii_whitespace().filter(|word| *word != "|");
    let is_header = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_uppercase() || c == '%')
            && !word.ends_with([':', '.', ','])
    };
    if !words().all(is_header) {
        return None;
    }
    let mut headers: Vec<(usize, String)> = Vec::new();
    for word in words() {
        if headers.len() == MOST_COLUMNS {
            return None;
        }
        if let Some((_, last)) = headers.last_mut() {
            let joined = format!("{last} {word}");
            if column::TWO_WORD_HEADERS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(&joined))
            {
                *last = joined;
                continue;
            }
        }
        headers.push((word.as_ptr().addr() - line.as_ptr().addr(), word.to_owned()));
    }
    if headers.len() < 2 {
        None
    } else {
        Some(headers)
    }
}

#[cfg(test)]
mod tests;
