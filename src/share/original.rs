//! The analysis that is shared, and the names in it that aliases must hide.

use crate::k8s::{HolderIdentity, Kind};
use crate::knowledge::Knowledge;
use crate::model::{
    InputEnds, Leader, Name, Omissions, PinnedClock, Sent, Settings, SourceId, Stamp, View,
};
use crate::redact::{Redaction, Redactor};
use crate::report::Tables;
use crate::scan::Scanned;
use crate::source::{Text, decode};

/// How much of the input an export reads for names. It is far more than a paste has, and is read in about half a second.
const READ_BYTES: u64 = 4 << 20;

/// A shorter run of hex digits, such as `db-1` or `cafe`, may well be a host's name.
const SHORTEST_HEX_ID: usize = 12;

pub(crate) struct Original<'a> {
    pub tables: &'a Tables,
    pub settings: &'a Settings,
    pub knowledge: &'a Knowledge,
    /// In the order of the report's sources.
    pub sources: Vec<(&'a Scanned, &'a dyn Text)>,
}

/// How the reader's copy settles years, zones, ages and the end of the input.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clock {
    FromLines,
    /// The payload says what the sender's copy settled.
    Pinned,
}

impl Original<'_> {
    /// The bytes of text in all sources.
    pub fn size(&self) -> u64 {
        self.ids().map(|source| self.size_of(source)).sum()
    }

    pub(super) fn size_of(&self, source: SourceId) -> u64 {
        let index = &self.scanned(source).index;
        index.last().map_or(0, |block| block.bytes.end)
    }

    pub(super) fn line_count(&self) -> u64 {
        let sources = self.tables.sources.iter();
        sources.map(|source| u64::from(source.lines)).sum()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = SourceId> + use<> {
        (0..self.sources.len() as u32).map(SourceId)
    }

    pub(super) fn scanned(&self, source: SourceId) -> &Scanned {
        self.sources[source.0 as usize].0
    }

    pub(super) fn text(&self, source: SourceId) -> &dyn Text {
        self.sources[source.0 as usize].1
    }

    fn sent(&self) -> impl Iterator<Item = &Sent> {
        self.sources
            .iter()
            .filter_map(|(scanned, _)| scanned.sent.as_deref())
    }

    /// What the input already lacked, if some of it came in a link itself.
    pub(super) fn inherited(&self) -> Omissions {
        Omissions::of(self.sent())
    }

    /// All lines settle the clock as they did here, unless some came with a clock of their own.
    pub(super) fn clock_of_whole(&self) -> Clock {
        let has_own_clock =
            |sent: &Sent| sent.case.ends.is_some() || sent.case.settings.now != self.settings.now;
        if self.sent().any(has_own_clock) {
            Clock::Pinned
        } else {
            Clock::FromLines
        }
    }

    pub(super) fn ends(&self) -> InputEnds {
        InputEnds {
            latest: self.tables.age_origin,
            present: self.tables.present,
        }
    }

    /// For the lines of `source` from `line` on. It lacks what they do not need, and what the settings say.
    pub(super) fn pinned_clock(&self, source: SourceId, line: u32) -> PinnedClock {
        let mut clock = self.tables.clocks[source.0 as usize].pinned_at(line);
        let mut stamps = self
            .scanned(source)
            .index
            .iter()
            .flat_map(|block| &block.extremes);
        if self.settings.year.is_some() || !stamps.any(|stamp| matches!(stamp, Stamp::Yearless(_)))
        {
            clock.year_from = None;
        }
        if self.settings.captured_at.is_some() {
            clock.captured_at = None;
        }
        clock
    }

    /// A redactor that knows the names in the report and in the user's own texts.
    pub fn redactor(&self, redaction: &Redaction, view: &View) -> Redactor {
        let mut redactor = Redactor::new(redaction);
        if !redaction.aliases {
            return redactor;
        }
        let names = ReportNames::of(self.tables);
        for pod in names.pods {
            redactor.learn_pod(pod);
        }
        for name in names.others {
            redactor.learn_name(name);
        }
        for (scanned, _) in &self.sources {
            super::learning::learn_objects(scanned, &mut redactor);
        }
        for note in &view.notes {
            redactor.learn_from_prose(&note.text);
        }
        redactor.learn_from_prose(&view.title);
        redactor.learn_from(&view.query);
        redactor.learn_from(&view.scope.text);
        redactor
    }

    /// For an export, which has names without the lines that show them to be names. So those lines are read too,
    /// in the smallest sources first, since these are kubectl's output and the largest are logs.
    pub fn export_redactor(&self, redaction: &Redaction, view: &View) -> Redactor {
        let mut redactor = self.redactor(redaction, view);
        if !redaction.aliases {
            return redactor;
        }
        let mut sources = Vec::from_iter(self.ids());
        sources.sort_by_key(|&source| self.size_of(source));
        let mut left = READ_BYTES;
        for source in sources {
            let length = self.size_of(source).min(left);
            // Text that was not kept cannot be quoted either.
            if length > 0
                && let Ok(bytes) = self.text(source).read(0..length)
            {
                redactor.learn_from(&decode(&bytes));
                left -= length;
            }
        }
        redactor
    }
}

/// The names in a report's rows, with repeats.
#[derive(Default)]
struct ReportNames<'a> {
    pods: Vec<&'a str>,
    /// Namespaces, nodes and hosts.
    others: Vec<&'a str>,
}

impl<'a> ReportNames<'a> {
    fn of(tables: &'a Tables) -> Self {
        let mut names = Self::default();
        for pod in &tables.pods {
            names.pods.push(&pod.name);
            names.add_other(&pod.namespace);
            names.add_other(&pod.node);
        }
        for run in &tables.runs {
            names.add_pod(&run.pod);
            names.add_other(&run.namespace);
        }
        for probe in &tables.probes {
            names.add_pod(&probe.pod);
            names.add_other(&probe.namespace);
        }
        for author in tables.authors.iter().flatten() {
            names.add_pod(&author.pod);
            names.add_other(&author.namespace);
            names.add_other(&author.node);
        }
        let with_conditions = tables.conditions.iter().map(|row| &row.object);
        let with_events = tables.marks.iter().map(|row| &row.object);
        for object in with_conditions.chain(with_events) {
            names.add_other(&object.namespace);
            if object.is(&Kind::Pod) {
                names.add_pod(&object.name);
            } else if object.is(&Kind::Node) {
                names.add_other(&object.name);
            }
        }
        for leader in &tables.leaders {
            names.add_pod(&leader.pod);
            if let Some(lock) = &leader.lock
                && let Some((namespace, _)) = lock.split_once('/')
            {
                names.others.push(namespace);
            }
            names.others.extend(host_of(leader, tables));
        }
        names
    }

    fn add_pod(&mut self, name: &'a Option<Name>) {
        self.pods.extend(name.as_deref());
    }

    fn add_other(&mut self, name: &'a Option<Name>) {
        self.others.extend(name.as_deref());
    }
}

/// An identity is mostly a host or a pod, often with `_` and a UUID after it. But some are only an
/// ID, and a candidate that never names itself goes by the name of its log.
fn host_of<'a>(leader: &'a Leader, tables: &Tables) -> Option<&'a str> {
    let host = HolderIdentity::host_in(&leader.identity);
    let is_hex = host
        .bytes()
        .all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let is_id = is_hex && host.len() >= SHORTEST_HEX_ID;
    let is_source_name = tables.citation(&leader.identity, 1).is_some();
    if is_id || is_source_name {
        return None;
    }
    Some(host)
}
