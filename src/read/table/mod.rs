//! kubectl's tables. Cells are told apart by what they look like, since pastes lose the padding and often the header.

mod column;

pub(crate) use column::{Column, is_status};

use Column::*;

use crate::model::Place;

/// Wider than any table of kubectl's.
const MOST_COLUMNS: usize = 24;

/// Bounds the search through the cells that may be empty.
const MOST_TRIES: usize = 400;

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
    columns: Vec<Column>,
    pub has_header: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    cells: Vec<(Column, String)>,
    pub place: Place,
}

/// Layouts that a row shows without its header, the more telling first.
const HEADLESS: [(TableKind, &[Column]); 14] = [
    (
        TableKind::Events,
        &[Namespace, LastSeen, Type, Reason, Object, Subobject, Source, Message, FirstSeen, Count, Name],
    ),
    (TableKind::Events, &[Namespace, LastSeen, Type, Reason, Object, Message]),
    (TableKind::Events, &[Namespace, LastSeen, Type, Reason, Kind, Message]),
    (TableKind::Events, &[Type, Reason, LastSeen, Source, Message]),
    (TableKind::Events, &[Namespace, LastSeen, FirstSeen, Count, Name, Kind, Subobject, Type, Reason, Source, Message]),
    (TableKind::Events, &[FirstSeen, LastSeen, Count, Source, Subobject, Type, Reason, Message]),
    (TableKind::Pods, &[Namespace, Name, Ready, Status, Restarts, Age]),
    (TableKind::Pods, &[Namespace, Name, Ready, Status, Restarts, Age, Other, Node]),
    (TableKind::Pods, &[Namespace, Name, Ready, Status, Restarts, Age, Other, Node, Other, Other]),
    (TableKind::Pods, &[Namespace, Name, Ready, Status, Restarts]),
    (TableKind::Nodes, &[Name, Status, Roles, Age, Version, Message]),
    (
        TableKind::Other,
        &[Name, Version, Condition("Available"), Condition("Progressing"), Condition("Degraded"), Age, Message],
    ),
    (TableKind::Leases, &[Namespace, Name, Holder, Age]),
    (TableKind::Pods, &[WatchEvent, Namespace, Name, Ready, Status, Restarts, Age]),
];

impl Table {
    /// The table that a header line opens. `listed` is the kind that the command asked for.
    pub fn from_header(line: &str, listed: Option<&str>) -> Option<Self> {
        let headers = headers(line)?;
        let mut columns: Vec<Column> = headers.iter().map(|header| Column::headed(header)).collect();
        let has = |wanted: Column| columns.contains(&wanted);
        let has_time = has(LastSeen) || has(Age);
        let kind = if has(Message)
            && (has(Reason) && !has(Ready) && !has(Status) && (has_time || has(Type) || has(Object))
                || listed == Some("event"))
        {
            TableKind::Events
        } else if !has(Name) || line.bytes().any(|byte| byte.is_ascii_lowercase()) && !has(Restarts) {
            return None;
        } else if has(Restarts) || listed == Some("pod") && has(Status) {
            TableKind::Pods
        } else if has(Status) && (has(Roles) || listed == Some("node") || columns == [Name, Status, Age, Version]) {
            TableKind::Nodes
        } else if has(Holder) {
            TableKind::Leases
        } else {
            TableKind::Other
        };
        for column in &mut columns {
            *column = match (kind, *column) {
                (TableKind::Events, Age) => LastSeen,
                (TableKind::Other, Status | Reason) => Message,
                (TableKind::Other, Type | Kind | Node | LastSeen | Source | Count)
                | (TableKind::Pods, LastSeen | Reason) => Other,
                (_, column) => column,
            };
        }
        // Whatever follows a node's version can hold spaces, and is not needed.
        if let Some(version) = columns.iter().position(|&column| column == Version && kind == TableKind::Nodes) {
            columns.splice(version + 1.., [Message]);
        }
        Some(Self { kind, columns, has_header: true })
    }

    /// The table that a line must be a row of, though no header was given.
    pub fn from_row(line: &str, place: Place) -> Option<(Self, Row)> {
        if !line.split_ascii_whitespace().take(9).any(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '<'))
        {
            return None;
        }
        HEADLESS.iter().find_map(|&(kind, columns)| {
            let table = Self { kind, columns: columns.to_vec(), has_header: false };
            table.row(line, place).map(|row| (table, row))
        })
    }

    pub fn row(&self, line: &str, place: Place) -> Option<Row> {
        let mut words: Vec<&str> = line.split_ascii_whitespace().collect();
        if words.first() == Some(&"|") {
            words.retain(|word| *word != "|");
        }
        let mut cells = Vec::with_capacity(self.columns.len());
        fit(&self.columns, &words, &mut cells, &mut 0)?;
        let row = Row { cells: cells.into_iter().map(|(column, words)| (column, words.join(" "))).collect(), place };
        self.is_convincing(&row).then_some(row)
    }

    /// Loose columns would fit a line of prose, so a row has to show something that prose does not.
    fn is_convincing(&self, row: &Row) -> bool {
        let strict = |column: &Column| matches!(column, LastSeen | Age | Type | Ready | Restarts | Condition(_));
        let is_strict = row.cells.iter().any(|(column, _)| strict(column));
        let shows = |column: Column, check: fn(&str) -> bool| row.get(column).is_some_and(check);
        match self.kind {
            TableKind::Events if self.has_header => {
                is_strict || shows(Reason, |reason| reason.starts_with(char::is_uppercase))
            }
            _ if self.has_header => {
                is_strict || !self.columns.iter().any(strict) && row.cells.len() == self.columns.len()
            }
            TableKind::Events => row.get(Object).is_none_or(|object| object.contains('/')),
            TableKind::Pods => shows(Ready, |ready| ready.contains('/')),
            TableKind::Nodes => {
                shows(Version, |_| true)
                    && shows(Status, |status| status.starts_with("Ready") || status.starts_with("NotReady"))
            }
            TableKind::Leases => {
                shows(Holder, |holder| holder.rsplit_once('_').is_some_and(|(_, uuid)| uuid.len() == 36))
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

fn headers(line: &str) -> Option<Vec<String>> {
    let mut headers: Vec<String> = Vec::new();
    for word in line.split_ascii_whitespace().filter(|word| *word != "|") {
        let is_header =
            word.starts_with(|c: char| c.is_ascii_uppercase() || c == '%') && !word.ends_with([':', '.', ',']);
        (is_header && headers.len() < MOST_COLUMNS).then_some(())?;
        let joined = headers.last().map(|last| format!("{last} {word}"));
        match (headers.last_mut(), joined) {
            (Some(last), Some(joined))
                if column::TWO_WORD_HEADERS.iter().any(|known| known.eq_ignore_ascii_case(&joined)) =>
            {
                *last = joined
            }
            _ => headers.push(word.to_owned()),
        }
    }
    (headers.len() >= 2).then_some(headers)
}

/// Deals `words` out to `columns`, trying a cell as filled before trying it as empty.
fn fit<'a>(
    columns: &[Column],
    words: &'a [&'a str],
    cells: &mut Vec<(Column, &'a [&'a str])>,
    tries: &mut usize,
) -> Option<()> {
    let Some((&column, later_columns)) = columns.split_first() else { return words.is_empty().then_some(()) };
    let widths = match column {
        Message => words.len().saturating_sub(6 * later_columns.len()).max(1)..=words.len(),
        _ => column.width(words).map_or(std::ops::RangeInclusive::new(1, 0), |width| width..=width),
    };
    for width in widths {
        *tries += 1;
        (*tries < MOST_TRIES).then_some(())?;
        cells.push((column, &words[..width]));
        if fit(later_columns, &words[width..], cells, tries).is_some() {
            return Some(());
        }
        cells.pop();
    }
    // A copy may stop short of the last columns.
    let is_cut = words.is_empty() && matches!(column, Age | Node) && cells.len() >= 4;
    if is_cut || column.may_be_empty() { fit(later_columns, words, cells, tries) } else { None }
}

impl Row {
    /// A cell's text, with single spaces. `None` if it is empty or stands for nothing.
    pub fn get(&self, wanted: Column) -> Option<&str> {
        let (_, text) = self.cells.iter().rfind(|(column, _)| *column == wanted)?;
        Some(text.as_str()).filter(|text| !matches!(*text, "<none>" | "<nil>" | "<unknown>" | "n/a"))
    }

    pub fn cells(&self) -> impl Iterator<Item = (Column, &str)> {
        self.cells.iter().map(|(column, text)| (*column, text.as_str()))
    }

    /// Adds a further line of a message.
    pub fn continue_message(&mut self, text: &str) {
        if let Some((_, message)) = self.cells.iter_mut().find(|(column, _)| *column == Message)
            && message.len() < crate::model::limits::MESSAGE_BYTES
        {
            message.extend(text.split_ascii_whitespace().flat_map(|word| [" ", word]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(header: &str, line: &str) -> Option<String> {
        let place = Place::line(1);
        let row = match header {
            "" => Table::from_row(line, place)?.1,
            _ => Table::from_header(header, None)?.row(line, place)?,
        };
        Some(row.cells().map(|(column, text)| format!("{column:?}={text}")).collect::<Vec<_>>().join("|"))
    }

    #[test]
    fn finds_a_message_in_the_middle_and_an_empty_cell() {
        let header = "LAST SEEN TYPE REASON OBJECT SUBOBJECT SOURCE MESSAGE FIRST SEEN COUNT NAME";
        assert_eq!(
            cells(header, "3m Warning Evicted pod/a kubelet, w1 Over 10Mi for 5m now 4m 2 a.18f").unwrap(),
            "LastSeen=3m|Type=Warning|Reason=Evicted|Object=pod/a|Source=kubelet, w1|Message=Over 10Mi for 5m now|FirstSeen=4m|Count=2|Name=a.18f"
        );
    }

    #[test]
    fn knows_a_row_without_its_header() {
        assert_eq!(
            cells("", "shop api-0 0/1 Error 7 (2m ago) 13m").unwrap(),
            "Namespace=shop|Name=api-0|Ready=0/1|Status=Error|Restarts=7 (2m ago)|Age=13m"
        );
    }

    #[test]
    fn refuses_prose() {
        assert_eq!(cells("", "it was 1/2 broken for 5m"), None);
        assert_eq!(cells("NAME HOLDER AGE", "see the above"), None);
        assert!(Table::from_header("Name Of The Game", None).is_none());
    }
}
