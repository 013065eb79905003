//! What is broken at the capture and what has ended, in the words that every form of the report opens with.

use std::collections::BTreeMap;

use super::Tables;
use crate::model::{
    Basis, Micros, Moment, SECOND, Severity, Span, State, Story, counted, spell_duration,
};

/// Gives an instant's date and time in the reader's zone.
pub(crate) type Calendar<'a> = &'a dyn Fn(Micros) -> String;

pub(crate) fn in_utc(instant: Micros) -> String {
    match jiff::Timestamp::from_microsecond(instant) {
        Ok(time) => time.strftime("%F %T UTC").to_string(),
        Err(_) => "out of range".to_owned(),
    }
}

/// How many findings of one rule are in each state.
pub(crate) struct Tally<'a> {
    pub rule: &'a str,
    /// By `State as usize`.
    counts: [u64; 3],
}

impl Tally<'_> {
    /// `20 ongoing, 3 ended`
    pub fn counts(&self) -> String {
        let states = [State::Ongoing, State::Unknown, State::Ended];
        let counts = states
            .iter()
            .zip(self.counts)
            .filter(|(_, count)| *count > 0);
        let words: Vec<String> = counts
            .map(|(state, count)| counted(count, state.as_str(), state.as_str()))
            .collect();
        words.join(", ")
    }
}

impl Tables {
    /// `2024-03-01 10:02:11 UTC`, or `5 m before capture`.
    fn spell_moment(&self, moment: Moment, calendar: Calendar) -> String {
        match moment.basis {
            Basis::Stated => calendar(moment.micros),
            Basis::Approximate => format!("about {}", calendar(moment.micros)),
            Basis::Age if moment.micros >= self.age_origin => "the capture".to_owned(),
            Basis::Age => format!(
                "{} before capture",
                spell_duration(self.age_origin - moment.micros)
            ),
        }
    }

    /// `ongoing since 5 m before capture`, `last seen …` or `ended …, after 3 m`.
    pub fn when(&self, state: State, span: &Span, calendar: Calendar) -> String {
        let spell = |moment| self.spell_moment(moment, calendar);
        match (state, span.earliest(), span.latest()) {
            (State::Ongoing, Some(start), _) => format!("ongoing since {}", spell(start)),
            (State::Unknown, _, Some(last)) => format!("may go on, last seen {}", spell(last)),
            (State::Unknown, ..) => "may go on".to_owned(),
            (State::Ended, Some(start), Some(end)) => match end.since(start) {
                Some(length @ SECOND..) => {
                    format!("ended {}, after {}", spell(end), spell_duration(length))
                }
                _ => format!("ended {}", spell(end)),
            },
            _ => state.as_str().to_owned(),
        }
    }

    /// `Ongoing since 5 m before capture. Affects 12 pods.`
    pub fn circumstances(&self, story: &Story, calendar: Calendar) -> String {
        let mut words = self.when(story.state, &story.span, calendar) + ".";
        words[..1].make_ascii_uppercase();
        match (&story.affected, story.state) {
            (Some(affected), State::Ended) => format!("{words} Affected {affected}."),
            (Some(affected), _) => format!("{words} Affects {affected}."),
            (None, _) => words,
        }
    }

    /// One or two sentences.
    pub fn verdict(&self, calendar: Calendar) -> String {
        let nothing_broken = if self.is_narrowed {
            "Nothing in the chosen namespaces and time is still broken at capture."
        } else if self.muted.is_empty() {
            "Nothing is broken at capture, as far as this input shows."
        } else {
            "Nothing is broken at capture but what is muted, as far as this input shows."
        };
        self.verdict_on(&Vec::from_iter(&self.stories), nothing_broken, calendar)
    }

    /// `stories` are most pressing first.
    pub fn verdict_on(
        &self,
        stories: &[&Story],
        nothing_broken: &str,
        calendar: Calendar,
    ) -> String {
        let faults = |state| {
            let is_fault = move |it: &&&Story| it.state == state && it.severity != Severity::Info;
            stories.iter().filter(is_fault)
        };
        let count = |state| faults(state).count() as u64;
        let (ongoing, mut unknown, ended) = (
            count(State::Ongoing),
            count(State::Unknown),
            count(State::Ended),
        );
        let told =
            |story: &Story| story.summary.clone() + &self.cause_credit(self.headline_of(story));
        let time = |words: &str, moment: Option<Moment>| match moment {
            Some(moment) => format!("{words} {}", self.spell_moment(moment, calendar)),
            None => String::new(),
        };

        let first = if let Some(worst) = faults(State::Ongoing).next() {
            let since = time(" since", worst.span.earliest());
            match ongoing {
                1 if since.is_empty() => format!("Broken at capture: {}.", told(worst)),
                1 => format!("Broken{since}: {}.", told(worst)),
                _ => format!(
                    "{ongoing} faults go on at capture, the worst{since}: {}.",
                    told(worst)
                ),
            }
        } else if let Some(worst) = faults(State::Unknown).next() {
            unknown -= 1;
            let last_seen = time(", last seen", worst.span.latest());
            format!("May still be broken{last_seen}: {}.", told(worst))
        } else {
            nothing_broken.to_owned()
        };

        let open = format!(
            "{} may go on",
            counted(unknown, "more fault", "more faults")
        );
        let over = counted(ended, "incident has ended", "incidents have ended");
        match (unknown, ended) {
            (0, 0) => first,
            (_, 0) => format!("{first} {open}."),
            (0, _) => format!("{first} {over}."),
            _ => format!("{first} {open}, and {over}."),
        }
    }

    /// The findings that are not `info`, by rule, with the most that go on first.
    pub fn tally(&self) -> Vec<Tally<'_>> {
        let mut by_rule: BTreeMap<&str, [u64; 3]> = BTreeMap::new();
        for finding in self
            .findings
            .iter()
            .filter(|it| it.severity != Severity::Info)
        {
            by_rule.entry(&finding.rule).or_default()[finding.state as usize] += 1;
        }
        let mut tally: Vec<Tally> = by_rule
            .into_iter()
            .map(|(rule, counts)| Tally { rule, counts })
            .collect();
        tally.sort_by_key(|kind| std::cmp::Reverse(kind.counts));
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::{events, pods, tables};

    fn verdict(text: &str) -> String {
        tables(text).verdict(&in_utc)
    }

    #[test]
    fn says_what_is_broken_and_since_when_and_then_what_has_ended() {
        let lost = "5m Normal NodeNotReady node/w1 Node w1 status is now: NodeNotReady";
        let was_lost = "50m Normal NodeNotReady node/w2 Node w2 status is now: NodeNotReady";
        let is_back = "45m Normal NodeReady node/w2 Node w2 status is now: NodeReady";
        assert_eq!(
            verdict(&events(&[was_lost, is_back, lost])),
            "Broken since 5 m before capture: Node w1 is not ready. 1 incident has ended."
        );
        assert_eq!(
            verdict(&events(&[was_lost, is_back])),
            "Nothing is broken at capture, as far as this input shows. 1 incident has ended."
        );
        assert_eq!(
            verdict(&events(&[was_lost])),
            "May still be broken, last seen 50 m before capture: Node w2 is not ready."
        );
    }

    #[test]
    fn counts_the_faults_that_go_on() {
        let rows = [
            "cart-0 0/1 ImagePullBackOff 0 9m",
            "till-0 0/1 ImagePullBackOff 0 9m",
        ];
        assert_eq!(
            verdict(&pods(&rows)),
            "2 faults go on at capture, the worst: cart-0 cannot pull its image."
        );
    }
}
