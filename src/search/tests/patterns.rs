//! Patterns, and the filters by pattern and by scope.

use std::sync::Arc;

use super::*;
use crate::model::{Authorship, Basis, Citation, Evidence, Moment, Place, Run, Span, ViewScope};

fn patterns(logs: &Logs, filter: Filter) -> Vec<LinePattern> {
    let mut counter = PatternCounter::new(logs.corpus.clone(), filter);
    while counter.progress().is_some() {
        let answers = logs.run(counter.plan());
        counter.learn(answers);
    }
    counter.finish().listed
}

fn counted(patterns: &[LinePattern]) -> Vec<(u64, &str)> {
    patterns.iter().map(|it| (it.count, &*it.text)).collect()
}

fn shop_log() -> String {
    let users = ["ann", "bo", "cy", "di", "ed", "flo", "gus", "hal"];
    let mut log = String::new();
    for (user, second) in users.iter().zip(0..) {
        log += &at(
            second,
            &format!("order {second}7 took {second}ms over http2"),
        );
        log += &at(second, &format!("user {user} logged in"));
    }
    for name in ["shop/cart", "shop/till", "web/front"] {
        log += &at(9, &format!("sync of {name} found no owner for {name}"));
    }
    log + &at(10, "connection was refused") + &at(11, "connection was reset")
}

#[test]
fn numbers_and_names_vary_and_causes_stay_apart_at_any_block_size() {
    for lines_in_a_block in [1, 5, 100] {
        let logs = Logs::new(&[&shop_log()], lines_in_a_block);
        let found = patterns(&logs, Filter::default());
        assert_eq!(
            counted(&found),
            [
                (8, "order * took * over http2"),
                (8, "user * logged in"),
                (3, "sync of * found no owner for *"),
                (1, "connection was refused"),
                (1, "connection was reset"),
            ]
        );
        assert_eq!(found[0].times, Some((micros(0), micros(7))));
        assert_eq!(found[1].sample.text, at(0, "user ann logged in").trim());
        assert_eq!(found[2].sparkline.iter().sum::<u32>(), 3);
    }
}

#[test]
fn a_filter_by_pattern_has_as_many_hits_as_the_pattern_has_lines() {
    let logs = Logs::new(&[&shop_log()], 5);
    let hits = |only, hidden| {
        let filter = Filter {
            patterns: Some(Arc::new(PatternFilter::new(only, hidden))),
            ..Filter::default()
        };
        u64::from(logs.rows(&filter).iter().map(LogRow::hits).sum::<u32>())
    };
    for pattern in patterns(&logs, Filter::default()) {
        assert_eq!(hits(pattern.templates.clone(), vec![]), pattern.count);
        assert_eq!(hits(vec![], pattern.templates), 21 - pattern.count);
    }
}

#[test]
fn a_range_puts_what_is_new_or_has_risen_first() {
    let mut log = at(0, "cache is cold");
    for second in 0..600 {
        log += &at(second, "tick");
        if second % 60 == 0 || second >= 540 {
            log += &at(second, "slow reply");
        }
    }
    log += &at(599, "disk is full");
    let filter = Filter {
        range: Some((micros(540), micros(600))),
        ..Filter::default()
    };
    let found = patterns(&Logs::new(&[&log], 50), filter);
    let trends: Vec<_> = found
        .iter()
        .map(|it| (&*it.text, it.trend, it.count_in_range))
        .collect();
    assert_eq!(
        trends,
        [
            ("disk is full", Trend::New, 1),
            ("slow reply", Trend::Risen(60), 60),
            ("tick", Trend::Steady, 60),
        ]
    );
    assert_eq!(found[1].sample.text, at(540, "slow reply").trim());
}

#[test]
fn a_scope_takes_in_its_pods_lines_and_other_lines_that_name_it() {
    let prefixed = |pod: &str, second, message| format!("[pod/{pod}/app] {}", at(second, message));
    let pods = prefixed("cart-0", 1, "one") + &prefixed("till-0", 2, "calls cart");
    let kubelet = at(3, "killing shop/cart-0") + &at(4, "killing shop/carton-0");
    let logs = Logs::new(&[&pods, &kubelet], 10);
    let within = |scope: ViewScope| {
        let scope = LineScope::new(&scope, vec![("cart-0".into(), Some("shop".into()))]);
        places(&logs.rows(&Filter {
            within: Some(Arc::new(scope)),
            ..Filter::default()
        }))
    };
    let workloads = vec!["shop/cart".to_owned()];
    let of_cart = ViewScope {
        workloads,
        ..ViewScope::default()
    };
    assert_eq!(within(of_cart), "a1 b1");
    let with_text = ViewScope {
        text: "TILL".to_owned(),
        ..ViewScope::default()
    };
    assert_eq!(within(with_text), "a2");
}

#[test]
fn a_log_with_no_stamps_is_in_a_range_that_holds_its_whole_run() {
    let logs = Logs::adjusted(&["no such command\n"], 1, |tables| {
        let at = |second| {
            Some(Moment {
                micros: micros(second),
                basis: Basis::Stated,
            })
        };
        let line = Citation {
            source: SourceId(0),
            place: Place::line(1),
        };
        tables.authors[0] = vec![Authorship {
            lines: 1..2,
            ..Authorship::default()
        }];
        tables.runs.push(Run {
            span: Span {
                start: at(10),
                end: at(20),
                ..Span::default()
            },
            evidence: Evidence::of(line),
            ..Run::default()
        });
    });
    let from = |second| Filter {
        range: Some((micros(second), micros(30))),
        ..Filter::default()
    };
    assert_eq!(places(&logs.rows(&from(10))), "a1");
    assert_eq!(patterns(&logs, from(10))[0].trend, Trend::New);
    assert_eq!(places(&logs.rows(&from(15))), "");
    assert_eq!(patterns(&logs, from(15)), []);
}
