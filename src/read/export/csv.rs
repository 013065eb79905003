//! A CSV file with a time and a message in each row. Each row becomes the record that a JSON export would hold.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use rustc_hash::FxHashMap;

use super::csv_columns::{self, Columns};
use super::csv_time::{CellTime, DateOrder};
use super::fields::role_of;
use crate::model::{Place, Problem, ProblemKind, Stamp, limits, spell_instant};
use crate::read::json::JsonReader;
use crate::read::line;
use crate::read::simd;
use crate::read::tree::{Node, NodeId, ObjectSink, ROOT, Tree};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// How much text may wait for a row that tells the day from the month.
const MOST_WAITING_BYTES: usize = 16 << 20;

struct Row {
    cells: Vec<String>,
    /// With the text that it was read from.
    time: Option<(CellTime, String)>,
    /// The stamp that the message starts with.
    own_stamp: Option<Stamp>,
    place: Place,
}

pub(crate) struct CsvReader {
    columns: Columns,
    separator: u8,
    /// A row whose quoted cell goes on in the next line, and where it began.
    unfinished: Option<(String, Place)>,
    date_order: Option<DateOrder>,
    /// The rows since the first date that can be read in two ways.
    waiting: Vec<Row>,
    waiting_bytes: usize,
    has_noted_time: bool,
    has_read_row: bool,
    problems: Vec<Problem>,
}

fn cells(row: &str, separator: u8) -> Vec<String> {
    type Parser = csv::Reader<Cursor<Vec<u8>>>;
    thread_local! {
        /// By separator. Building a parser takes as long as reading a hundred rows.
        static PARSERS: RefCell<FxHashMap<u8, Parser>> = RefCell::default();
    }
    PARSERS.with_borrow_mut(|parsers| {
        let parser = parsers.entry(separator).or_insert_with(|| {
            csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(separator)
                .from_reader(Cursor::default())
        });
        *parser.get_mut() = Cursor::new(row.into());
        let mut record = csv::StringRecord::new();
        parser
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| parser.read_record(&mut record))
            .map(|_| record.iter().map(str::to_owned).collect())
            .unwrap_or_default()
    })
}

fn separators_in(line: &str) -> impl Iterator<Item = u8> {
    SEPARATORS
        .into_iter()
        .filter(|&separator| memchr::memchr(separator, line.as_bytes()).is_some())
}

fn has_separator(line: &str) -> bool {
    let [first, others @ ..] = SEPARATORS;
    let found = simd::find(line.as_bytes(), 0, |bytes| {
        others.iter().fold(bytes.are(first), |found, &separator| {
            found | bytes.are(separator)
        })
    });
    found < line.len()
}

fn headers(line: &str, separator: u8) -> Option<Vec<String>> {
    let mut headers = cells(line, separator);
    for header in &mut headers {
        *header = header.trim().trim_matches('"').to_owned();
    }
    if csv_columns::is_header(&headers) {
        Some(headers)
    } else {
        None
    }
}

/// Whether a line can be a header. This spares most lines the parser.
pub(crate) fn may_be_header(line: &str) -> bool {
    !line.starts_with([' ', '\t'])
        && has_separator(line)
        && memchr::memchr2(b'=', b'{', line.as_bytes()).is_none()
        && !simd::holds(line, ": ")
}

impl CsvReader {
    fn new(columns: Columns, separator: u8) -> Self {
        Self {
            columns,
            separator,
            unfinished: None,
            date_order: None,
            waiting: Vec::new(),
            waiting_bytes: 0,
            has_noted_time: false,
            has_read_row: false,
            problems: Vec::new(),
        }
    }

    /// The reader for a header that names a time and a message.
    pub fn from_header(line: &str) -> Option<Self> {
        if !may_be_header(line) {
            return None;
        }
        separators_in(line).find_map(|separator| {
            let columns = Columns::by_name(headers(line, separator)?);
            columns.are_known().then(|| Self::new(columns, separator))
        })
    }

    /// The reader for a row whose cells show what its `header` does not. With no header, a cell has to be a log line.
    pub fn from_first_row(header: Option<&str>, line: &str, number: u32) -> Option<Self> {
        let starts_with_digit = line
            .trim_start_matches('"')
            .starts_with(|c: char| c.is_ascii_digit());
        if header.is_none() && !starts_with_digit {
            return None;
        }
        if !has_separator(line) {
            return None;
        }
        let is_log_line = line::head(line.as_bytes()).is_some();
        if is_log_line && header.is_none() {
            return None;
        }
        separators_in(line).find_map(|separator| {
            // The comma in Python's `2024-03-01 10:02:11,123 INFO` parts no cells.
            if is_log_line && starts_with_digit && separator == b',' {
                return None;
            }
            let row = cells(line, separator);
            let holds_log_line = || row.iter().any(|cell| csv_columns::is_log_line(cell));
            let headers = match header.and_then(|header| headers(header, separator)) {
                Some(headers) if headers.len() == row.len() => headers,
                _ if !is_log_line && holds_log_line() => vec![String::new(); row.len()],
                _ => return None,
            };
            let mut columns = Columns::by_name(headers);
            let is_doubtful = columns.learn_from(&row);
            if !columns.are_known() || columns.time_in(&row).is_none() {
                return None;
            }
            let mut reader = Self::new(columns, separator);
            if is_doubtful {
                let column = reader.columns.messages[0] + 1;
                reader.note(number, format!(
                    "Several columns of the CSV at line {number} hold text, and column {column} was read as the message. \
                    To choose another, name it \"message\"."
                ));
            }
            Some(reader)
        })
    }

    /// Whether a quoted cell is open and `line` can go on with it. After a row that was cut off, it may not.
    pub fn is_in_cell(&self, line: &str) -> bool {
        if self.unfinished.is_none() {
            return false;
        }
        match line.replace("\"\"", "").split_once('"') {
            Some((_, after)) => after
                .bytes()
                .next()
                .is_none_or(|next| next == self.separator),
            None => true,
        }
    }

    /// Whether a line is a row or the start of one, even if it looks like a log line too.
    pub fn is_row(&self, line: &str) -> bool {
        let cells = self.cells_of(line);
        if cells.len() < 2 {
            return self.ends_inside_quotes(line);
        }
        // A row with a missing or mangled time still has its shape, which prose with a comma in it has not.
        let has_shape = cells.len() == self.columns.headers.len()
            && cells[self.columns.times[0]]
                .trim()
                .chars()
                .next()
                .is_none_or(|c| c.is_ascii_digit());
        has_shape || self.columns.time_in(&cells).is_some() || self.ends_inside_quotes(line)
    }

    /// A quote in the middle of an unquoted cell opens nothing.
    fn ends_inside_quotes(&self, row: &str) -> bool {
        row.matches('"').count() % 2 == 1
            && cells(&format!("{row}\n"), self.separator)
                .last()
                .is_some_and(|cell| cell.ends_with('\n'))
    }

    /// A row's cells. If there are too many, its message had separators in it and no quotes.
    fn cells_of(&self, row: &str) -> Vec<String> {
        let mut cells = cells(row, self.separator);
        let width = self.columns.headers.len();
        while cells.len() > width && cells.last().is_some_and(String::is_empty) {
            cells.pop();
        }
        if cells.len() > width {
            let first = self.columns.messages[0];
            let parts: Vec<String> = cells.drain(first..=first + cells.len() - width).collect();
            cells.insert(first, parts.join(&char::from(self.separator).to_string()));
        }
        cells
    }

    /// The header comes again where files were joined.
    pub fn is_header(&self, line: &str) -> bool {
        headers(line, self.separator).as_ref() == Some(&self.columns.headers)
    }

    /// Reads a line that is a row, or a part of one.
    pub fn feed(&mut self, line: &str, place: Place, sink: &mut impl ObjectSink) {
        if !self.is_in_cell(line) {
            self.end_unfinished_row(sink);
        }
        let (row, place, is_open) = match self.unfinished.take() {
            Some((start, place)) => (
                start + "\n" + line,
                place,
                line.matches('"').count().is_multiple_of(2),
            ),
            None => (line.to_owned(), place, self.ends_inside_quotes(line)),
        };
        if is_open && row.len() < limits::LINE_BYTES {
            self.unfinished = Some((row, place));
        } else {
            self.read_row(&row, place, sink);
        }
    }

    fn end_unfinished_row(&mut self, sink: &mut impl ObjectSink) {
        if let Some((row, place)) = self.unfinished.take() {
            self.read_row(&row, place, sink);
        }
    }

    /// Hands over what is left, and says what had to be assumed.
    pub fn finish(mut self, sink: &mut impl ObjectSink) -> Vec<Problem> {
        self.end_unfinished_row(sink);
        self.assume_date_order();
        self.release(sink);
        self.problems
    }

    fn read_row(&mut self, text: &str, place: Place, sink: &mut impl ObjectSink) {
        let cells = self.cells_of(text);
        let Some(message) = self.columns.message_in(&cells) else {
            return;
        };
        let row = Row {
            time: self.columns.time_in(&cells),
            own_stamp: line::head(message.trim_start().as_bytes()).and_then(|head| head.stamp),
            cells,
            place,
        };
        if !self.has_read_row {
            self.has_read_row = true;
            self.check_pod(&row);
        }
        self.check_time(&row);
        let time = row.time.as_ref().map(|(time, _)| *time);
        self.date_order = self.date_order.or_else(|| time?.order(row.own_stamp));
        let must_wait = self.date_order.is_none()
            && (!self.waiting.is_empty() || time.is_some_and(|time| time.is_ambiguous()));
        self.waiting.push(row);
        self.waiting_bytes += text.len();
        if !must_wait || self.waiting_bytes > MOST_WAITING_BYTES {
            self.assume_date_order();
            self.release(sink);
        }
    }

    fn check_pod(&mut self, row: &Row) {
        if let Some(column) = self.columns.possible_pod(&row.cells) {
            let (line, column) = (row.place.line, column + 1);
            self.note(line, format!(
                "No column of the CSV at line {line} is named as the pod's, so all rows were read as one log. \
                If column {column} has the pod that wrote each row, name it \"pod\"."
            ));
        }
    }

    /// Says once that the times are unreadable or coarse, unless the messages have their own.
    fn check_time(&mut self, row: &Row) {
        if self.has_noted_time || row.own_stamp.is_some() {
            return;
        }
        let line = row.place.line;
        let message = match &row.time {
            Some((time, _)) if time.has_seconds => return,
            Some((_, text)) => format!(
                "The time \"{text}\" at line {line} has no seconds, so rows of one minute are in the file's order. \
                A spreadsheet drops them on saving: use the export as it was downloaded."
            ),
            None => {
                let cell = row
                    .cells
                    .get(self.columns.times[0])
                    .map_or("", |cell| cell.trim());
                let cell = &cell[..cell.floor_char_boundary(40)];
                format!(
                    "\"{cell}\" at line {line} is no date and time, so such rows have no place in the timelines. \
                    Write times as 2024-03-01T10:02:11Z."
                )
            }
        };
        self.has_noted_time = true;
        self.note(line, message);
    }

    /// Settles the order of day and month, if a waiting row needs it and none has shown it.
    fn assume_date_order(&mut self) {
        let ambiguous = self.waiting.iter().find_map(|row| match &row.time {
            Some((time, text)) if time.is_ambiguous() => Some((text.clone(), row.place.line)),
            _ => None,
        });
        let (None, Some((text, line))) = (self.date_order, ambiguous) else {
            return;
        };
        // AM and PM mostly go with the American order.
        let (order, first) = if text.ends_with('M') {
            (DateOrder::MonthFirst, "month")
        } else {
            (DateOrder::DayFirst, "day")
        };
        self.date_order = Some(order);
        self.note(line, format!(
            "The date \"{text}\" at line {line} can be read in two ways, and was read with the {first} first. \
            If that is wrong, write dates as 2024-03-01."
        ));
    }

    fn note(&mut self, line: u32, message: String) {
        self.problems.push(Problem {
            kind: ProblemKind::Ambiguous,
            line: Some(line),
            message,
        });
    }

    fn release(&mut self, sink: &mut impl ObjectSink) {
        self.waiting_bytes = 0;
        for row in std::mem::take(&mut self.waiting) {
            sink(self.record(&row).node(ROOT), None);
        }
    }

    fn record(&self, row: &Row) -> Tree {
        let mut record = Tree::new(row.place);
        let order = self.date_order.unwrap_or(DateOrder::DayFirst);
        let time = match row
            .time
            .as_ref()
            .and_then(|(time, _)| time.stamp(order, row.own_stamp))
        {
            Some(Stamp::Zoneless(wall)) if !self.columns.is_in_utc() => {
                spell_instant(wall).replace('Z', "")
            }
            Some(Stamp::Zoneless(time) | Stamp::Exact(time)) => spell_instant(time),
            _ => String::new(),
        };
        record.add(ROOT, "timestamp", &time, row.place);
        let fields = record.add(ROOT, "fields", "", row.place);
        for (column, (header, cell)) in self.columns.headers.iter().zip(&row.cells).enumerate() {
            if self.columns.messages.contains(&column) {
                let key = if role_of(header).is_some() {
                    header
                } else {
                    "message"
                };
                record.add(fields, key, cell, row.place);
            } else if !self.columns.times.contains(&column) {
                add_cell(&mut record, fields, header, cell.trim(), row.place);
            }
        }
        record
    }
}

/// Grafana's `labels` and Kibana's `kubernetes` are JSON objects in one cell.
fn add_cell(record: &mut Tree, fields: NodeId, header: &str, cell: &str, place: Place) {
    let node = record.add(fields, header, cell, place);
    if cell.starts_with("{\"") {
        let mut sink = |object: Node, _: Option<&str>| record.adopt_children(node, object, place);
        JsonReader::new(place.line).feed(cell, place.line, false, &mut sink);
    }
}
