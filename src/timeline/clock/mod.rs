//! Settles years, zones and ages: from the input where it can, else by an assumption that the user can overrule.

mod capture;
mod year;
mod zone;

use serde::{Deserialize, Serialize};

use crate::model::{
    Assumption, AssumptionKind, Basis, Citation, Evidence, Fact, InputEnds, LeadStep, Micros,
    Moment, Observation, Onset, PinnedClock, Place, Settings, SourceId, Stamp,
};
use crate::scan::Scanned;

/// Why something is assumed that an excerpt has no lines to show.
const AS_SENT: &str = "As in the sender's whole input.";

/// Turns the stamps of one source into moments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SourceClock {
    shift: Micros,
    /// By line. A stamp follows the entry nearest to it.
    years: Vec<(u32, year::Window)>,
    zone: zone::Zone,
    /// What ages count back from, and whether that is truly the moment of capture.
    capture: (Micros, bool),
}

/// The value whose line is nearest to `line`, in a list sorted by line.
fn nearest<T>(by_line: &[(u32, T)], line: u32) -> Option<&T> {
    let after = by_line.partition_point(|(at, _)| *at < line);
    let around = &by_line[after.saturating_sub(1)..by_line.len().min(after + 1)];
    around
        .iter()
        .min_by_key(|(at, _)| at.abs_diff(line))
        .map(|(_, value)| value)
}

impl SourceClock {
    /// What an excerpt that begins at `line` needs to settle its stamps alike.
    pub fn pinned_at(&self, line: u32) -> PinnedClock {
        let (capture, is_known) = self.capture;
        PinnedClock {
            year_from: nearest(&self.years, line).map(|window| window.start),
            utc_offset: self.zone.shown_offset(line),
            captured_at: is_known.then_some(capture),
        }
    }

    /// The moment of a stamp found on `line`. An uptime has none.
    pub fn settle(&self, line: u32, stamp: Stamp) -> Option<Moment> {
        let (micros, basis) = match stamp {
            Stamp::Exact(micros) => (micros, Basis::Stated),
            Stamp::Zoneless(wall) => (self.zone.instant(line, wall), Basis::Stated),
            Stamp::Yearless(wall) => (
                self.zone
                    .instant(line, nearest(&self.years, line)?.place(wall)),
                Basis::Stated,
            ),
            Stamp::Age { ago, .. } => (
                self.capture.0 - ago,
                if self.capture.1 {
                    Basis::Approximate
                } else {
                    Basis::Age
                },
            ),
            Stamp::Uptime(_) => return None,
        };
        Some(Moment {
            micros: micros.saturating_add(self.shift),
            basis,
        })
    }
}

pub(crate) struct Clocks {
    pub by_source: Vec<SourceClock>,
    /// Stands in for an unknown moment of capture: the latest time in the input.
    pub age_origin: Micros,
    /// The latest time that rests on no assumed zone, if there is one.
    pub present: Micros,
    /// The latest clock time in each source.
    ends: Vec<Option<Moment>>,
    pub assumptions: Vec<Assumption>,
}

/// Calls `visit` with every stamp in an observation, and whether it is the observation's own.
fn each_stamp(observation: &Observation, mut visit: impl FnMut(Stamp, bool)) {
    if let Some(stamp) = observation.stamp {
        visit(stamp, true);
    }
    let mut inner = |stamp: Option<Stamp>| {
        if let Some(stamp) = stamp {
            visit(stamp, false);
        }
    };
    match &observation.fact {
        Fact::Pod(pod) => {
            inner(pod.created);
            let states = pod
                .containers
                .iter()
                .flat_map(|container| container.state.iter().chain(&container.last_state));
            for state in states {
                inner(state.finished.or(state.started));
            }
        }
        Fact::Condition(sighting) => match sighting.onset {
            Onset::Since(since) => inner(Some(since)),
            _ => inner(sighting.until),
        },
        Fact::Lead(lead) => {
            if let LeadStep::Record { acquired, .. } = lead.step {
                inner(acquired);
            }
        }
        Fact::Event(_)
        | Fact::Object(_)
        | Fact::Configuration(_)
        | Fact::ListedInFull(_)
        | Fact::ReconcileError(_)
        | Fact::Process(_) => {}
    }
}

fn cite(source: usize, line: u32) -> Citation {
    Citation {
        source: SourceId(source as u32),
        place: Place::line(line),
    }
}

fn pinned_clock(scanned: &Scanned) -> PinnedClock {
    scanned
        .sent
        .as_ref()
        .map(|sent| sent.clock)
        .unwrap_or_default()
}

/// They no longer hold once the reader has changed the year, the zone or the moment of capture.
fn pinned_ends(scanned: &Scanned, settings: &Settings) -> Option<InputEnds> {
    let case = &scanned.sent.as_ref()?.case;
    let is_same_clock = case.settings.year == settings.year
        && case.settings.zone == settings.zone
        && case.settings.captured_at == settings.captured_at;
    if is_same_clock { case.ends } else { None }
}

/// Lists an assumption once, however many sources rest on it.
fn assume(
    assumptions: &mut Vec<Assumption>,
    kind: AssumptionKind,
    value: String,
    why: &str,
    citation: Citation,
) {
    let is_same = |known: &&mut Assumption| {
        known.kind == kind
            && known.why == why
            && (known.value == value || kind == AssumptionKind::Capture)
    };
    match assumptions.iter_mut().find(is_same) {
        Some(known) => known.evidence.push(citation),
        None => assumptions.push(Assumption {
            kind,
            value,
            why: why.to_owned(),
            evidence: Evidence::of(citation),
        }),
    }
}

impl Clocks {
    pub(super) fn settle(sources: &[&Scanned], settings: &Settings) -> Self {
        let mut assumptions = Vec::new();
        let years = year::settle(sources, settings, &mut assumptions);
        let clock = |(index, (scanned, years)): (usize, (&&Scanned, _))| SourceClock {
            shift: scanned.source.label.shift,
            years,
            zone: zone::settle(index, scanned, settings, &mut assumptions),
            capture: (0, false),
        };
        let mut by_source: Vec<_> = sources.iter().zip(years).enumerate().map(clock).collect();
        let mut latest_exact = None;
        let mut ends = Vec::new();
        for (scanned, clock) in sources.iter().zip(&by_source) {
            let mut end = None;
            for observation in &scanned.observations {
                each_stamp(observation, |stamp, _| {
                    if let Some(moment) = clock.settle(observation.place.line, stamp)
                        && moment.is_stated()
                    {
                        end = end.max(Some(moment));
                        if matches!(stamp, Stamp::Exact(_)) {
                            latest_exact = latest_exact.max(Some(moment.micros));
                        }
                    }
                });
            }
            ends.push(end);
        }
        let mut latest = ends.iter().flatten().map(|end| end.micros).max();
        for pinned in sources.iter().filter_map(|it| pinned_ends(it, settings)) {
            latest = latest.max(Some(pinned.latest));
            latest_exact = latest_exact.max(Some(pinned.present));
        }
        let captures = match settings.captured_at {
            Some(captured_at) => {
                let clocks = by_source.iter().zip(&ends);
                let capture = |(clock, end): (&SourceClock, &Option<Moment>)| match end {
                    // The shift mends the source's clock, and the moment that is given needs no mending.
                    Some(_) => Some(captured_at - clock.shift),
                    // With nothing but ages, a shift can only mean that it was captured so much later.
                    None => Some(captured_at),
                };
                clocks.map(capture).collect()
            }
            None => capture::settle(sources, &by_source, &mut assumptions),
        };
        let shifted = captures.iter().zip(&by_source);
        let last_capture = shifted
            .filter_map(|(capture, clock)| Some((*capture)? + clock.shift))
            .max();
        let age_origin = latest.max(last_capture).unwrap_or(0);
        let present = latest_exact.max(last_capture).unwrap_or(age_origin);
        for (clock, capture) in by_source.iter_mut().zip(captures) {
            clock.capture = (capture.unwrap_or(age_origin), capture.is_some());
        }
        Self {
            by_source,
            age_origin,
            present,
            ends,
            assumptions,
        }
    }

    /// The moment of a stamp in the observation at `citation`.
    pub fn moment(&self, citation: Citation, stamp: Option<Stamp>) -> Option<Moment> {
        self.by_source
            .get(citation.source.0 as usize)?
            .settle(citation.place.line, stamp?)
    }

    /// The latest clock time in a source.
    pub fn end_of(&self, source: SourceId) -> Option<Moment> {
        *self.ends.get(source.0 as usize)?
    }

    /// How long before the end of the input a moment lies. Whatever came later is not known.
    pub fn age(&self, moment: Moment) -> Micros {
        // A log in local time can lie hours ahead, which must not make everything else look old.
        let present = if moment.is_clock_time() {
            self.present
        } else {
            self.age_origin
        };
        (present - moment.micros).max(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::scan_text;
    use crate::model::{HOUR, Label, spell_instant};

    /// When an event that is five minutes old happened, in a source that is shifted by an hour and captured at 11:05.
    fn time_of_age(more_text: &str) -> String {
        let text = format!("5m Normal LeaderElection lease/b host_1 became leader\n{more_text}");
        let label = Label {
            shift: HOUR,
            ..Label::named("a")
        };
        let scanned = scan_text(label, text.as_bytes());
        let settings = Settings::default().with_captured_at(Some("2024-03-01T11:05:00Z"));
        let clocks = Clocks::settle(&[&scanned], &settings.unwrap());
        let moment = clocks.moment(cite(0, 1), scanned.observations[0].stamp);
        spell_instant(moment.unwrap().micros)
    }

    #[test]
    fn a_shift_and_a_moment_of_capture_move_an_age_once() {
        let dated =
            "kind: Pod\nmetadata:\n  creationTimestamp: \"2024-03-01T10:03:30Z\"\n  name: api-0";
        assert_eq!(time_of_age(dated), "2024-03-01T11:00:00Z");
        assert_eq!(time_of_age(""), "2024-03-01T12:00:00Z");
    }
}
