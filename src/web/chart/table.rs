//! A timeline as sorted rows.

use super::fact::Fact;
use super::lanes::{Chart, Spot, Timeline};
use super::time::{extent, seen_length};
use super::track::Bar;
use crate::report::Tables;
use crate::web::zone::Zone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Lane,
    What,
    Start,
    End,
    Length,
    Why,
}

impl Column {
    pub const ALL: [Self; 6] = [
        Self::Lane,
        Self::What,
        Self::Start,
        Self::End,
        Self::Length,
        Self::Why,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lane => "Lane",
            Self::What => "What",
            Self::Start => "Start",
            Self::End => "End",
            Self::Length => "Length",
            Self::Why => "Reason",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sort {
    pub column: Column,
    pub descending: bool,
}

/// With no `sort`, they are in the order of the chart.
pub(crate) fn sorted_spots(chart: &Chart, timeline: Timeline, sort: Option<Sort>) -> Vec<Spot> {
    let mut spots: Vec<_> = chart
        .spots()
        .filter(|spot| chart.lanes[spot.lane].timeline == timeline)
        .collect();
    let Some(Sort { column, descending }) = sort else {
        return spots;
    };
    let tables = &*chart.tables;
    let span = |spot: &Spot| spot.fact.span(tables);
    let drawn = |spot: &Spot| extent(&span(spot), tables.age_origin);
    match column {
        Column::Lane => spots.sort_by_key(|spot| &chart.lanes[spot.lane].key),
        Column::What => {
            spots.sort_by_cached_key(|spot| (spot.fact.tally(tables), spot.fact.what(tables)))
        }
        Column::Start => spots.sort_by_cached_key(|spot| drawn(spot).map(|drawn| drawn.from)),
        Column::End => spots.sort_by_cached_key(|spot| drawn(spot).map(|drawn| drawn.to)),
        Column::Length => spots.sort_by_cached_key(|spot| seen_length(&span(spot))),
        Column::Why => spots.sort_by_cached_key(|spot| spot.fact.why(tables)),
    }
    if descending {
        spots.reverse();
    }
    // In either direction, what is not known comes last. The sort is stable, so each part keeps its order.
    spots.sort_by_cached_key(|spot| {
        let span = span(spot);
        let has_no_time = span.earliest().is_none();
        match column {
            Column::Start => (span.start.is_none(), has_no_time),
            Column::End => (span.end.is_none(), has_no_time),
            Column::Length => (seen_length(&span).is_none(), false),
            Column::Lane | Column::What | Column::Why => (false, false),
        }
    });
    spots
}

/// Says of a fact what the chart shows by a pale bar: which part of it the input does not state.
pub(crate) fn spell_inferred(fact: Fact, tables: &Tables, zone: &Zone) -> Option<String> {
    let bar = Bar::of(fact, tables)?;
    let span = fact.span(tables);
    let is_rounded = [span.earliest(), span.latest()]
        .iter()
        .flatten()
        .any(|it| !it.is_stated());
    match bar.inferred_from? {
        _ if is_rounded => Some("rounded".to_owned()),
        from if from == bar.from => Some("inferred".to_owned()),
        from => Some(format!("inferred after {}", zone.date_and_time(from))),
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::{at, between, chart, run};
    use super::*;
    use crate::model::{Run, Span};

    #[test]
    fn sorts_lengths_as_numbers() {
        let chart = chart(Tables {
            runs: vec![run("a", 0, 9), run("b", 0, 100), run("c", 0, 20)],
            ..Tables::default()
        });
        let spots = sorted_spots(
            &chart,
            Timeline::Restarts,
            Some(Sort {
                column: Column::Length,
                descending: true,
            }),
        );
        assert_eq!(
            spots.iter().map(|spot| spot.fact).collect::<Vec<_>>(),
            [1, 2, 0].map(Fact::Run)
        );
    }

    #[test]
    fn unknown_ends_come_last_and_inferred_parts_are_named() {
        let with_span = |span| Run {
            span,
            ..run("a", 0, 0)
        };
        let spans = [
            Span::default(),
            Span {
                end: None,
                ..between(0, 20)
            },
            between(0, 30),
            Span {
                last_seen: at(4),
                ..between(0, 10)
            },
        ];
        let chart = chart(Tables {
            runs: spans.map(with_span).into(),
            ..Tables::default()
        });
        for (descending, expected) in [(false, [3, 2, 1, 0]), (true, [2, 3, 1, 0])] {
            let sort = Sort {
                column: Column::End,
                descending,
            };
            let spots = sorted_spots(&chart, Timeline::Restarts, Some(sort));
            assert_eq!(
                spots.iter().map(|spot| spot.fact).collect::<Vec<_>>(),
                expected.map(Fact::Run)
            );
        }
        let inferred = |row| spell_inferred(Fact::Run(row), &chart.tables, &Zone::default());
        assert_eq!(inferred(2), None);
        assert_eq!(inferred(3).unwrap(), "inferred after 1970-01-01 00:00:04");
    }
}
