//! Tables in, an outline of lanes out.

use super::super::sample::*;
use super::*;
use crate::k8s::Kind;
use crate::model::{
    EndedBy, Evidence, Health, Leader, LockTrouble, LockTroubleKind, Mark, MarkKind, ObjectRef,
    Pod, Probe, ProbeKind, Role, Run, Span,
};
use crate::web::chart::Gaps;

fn outline(chart: &Chart) -> Vec<String> {
    let lines = chart.lanes.iter().enumerate().map(|(index, lane)| {
        let closed = if chart.has_children(index) && !lane.starts_open {
            " +"
        } else {
            ""
        };
        let detail = if lane.detail.is_empty() {
            String::new()
        } else {
            format!(": {}", lane.detail)
        };
        format!("{}{}{closed}{detail}", " ".repeat(lane.depth), lane.label)
    });
    lines.collect()
}

fn crash(pod: &str) -> Run {
    Run {
        failed: true,
        ending: Some("exit 1".into()),
        ..run(pod, 0, 5)
    }
}

fn mark(kind: &str, name: &str) -> Mark {
    Mark {
        parts: Vec::new(),
        object: ObjectRef::new(Kind::printed(kind), Some("shop".into()), name.into()),
        container: None,
        kind: MarkKind::Normal,
        reason: "Changed".into(),
        message: "".into(),
        count: 1,
        span: Span::seen_at(at(1)),
        evidence: Evidence::default(),
    }
}

#[test]
fn a_lock_opens_into_its_identities_in_the_order_in_which_they_led() {
    let leaders = vec![
        leader("a", Role::Candidate, 0, 45),
        leader("a", Role::Leader, 45, 60),
        leader("b", Role::Leader, 0, 30),
    ];
    let (kind, span) = (LockTroubleKind::Gap, between(30, 45));
    let lock_troubles = vec![LockTrouble {
        lock_label: "lock".into(),
        kind,
        span,
        evidence: Evidence::default(),
    }];
    let chart = chart(Tables {
        leaders,
        lock_troubles,
        ..Tables::default()
    });
    assert_eq!(
        outline(&chart),
        [
            "Leader",
            " lock: 2 terms · no leader 15 s",
            "  b: led 30 s",
            "  a: led 15 s · waited 45 s"
        ]
    );
    assert_eq!(chart.spots().count(), 4);
}

#[test]
fn a_locks_total_counts_brief_gaps_and_is_a_lower_bound_while_one_goes_on() {
    let gap = |kind, span| LockTrouble {
        lock_label: "lock".into(),
        kind,
        span,
        evidence: Evidence::default(),
    };
    let goes_on = Span {
        end: None,
        last_seen: at(80),
        ..between(60, 80)
    };
    let chart = chart(Tables {
        leaders: vec![
            leader("a", Role::Leader, 0, 30),
            leader("a", Role::Leader, 35, 60),
        ],
        lock_troubles: vec![
            gap(LockTroubleKind::BriefGap, between(30, 35)),
            gap(LockTroubleKind::Gap, goes_on),
        ],
        ..Tables::default()
    });
    assert_eq!(outline(&chart)[1], " lock: 2 terms · no leader ≥ 25 s");
    assert_eq!(chart.spots().count(), 3);
}

#[test]
fn a_pods_wait_is_on_the_lane_of_the_term_that_it_won() {
    let of_pod = |row: Leader| Leader {
        pod: Some("a".into()),
        ..row
    };
    let won = |start, end| Leader {
        ended_by: Some(EndedBy::Acquired),
        ..leader("a", Role::Candidate, start, end)
    };
    let leaders = [
        won(0, 5),
        leader("a_1", Role::Leader, 5, 9),
        won(10, 17),
        leader("a_2", Role::Leader, 17, 20),
    ];
    let chart = chart(Tables {
        leaders: leaders.map(of_pod).into(),
        ..Tables::default()
    });
    assert_eq!(
        outline(&chart)[2..],
        ["  a_1: led 4 s · waited 5 s", "  a_2: led 3 s · waited 7 s"]
    );
}

#[test]
fn a_lone_container_that_is_named_like_its_pod_is_not_named_again() {
    let chart = chart(Tables {
        runs: vec![run("app-1", 0, 5), run("web-1", 0, 5)],
        ..Tables::default()
    });
    assert_eq!(
        outline(&chart)[2..],
        ["  app-1: 1 run", "  web-1 / app: 1 run"]
    );
}

#[test]
fn trouble_comes_first_and_healthy_lanes_fold_away() {
    let mut pods = ["a-1", "a-2", "b-1"]
        .map(|name| pod(name, "Running", 0))
        .to_vec();
    pods.push(pod("z-1", "CrashLoopBackOff", 7));
    let chart = chart(Tables {
        pods,
        runs: vec![crash("z-1"), crash("z-1")],
        ..Tables::default()
    });
    assert_eq!(
        outline(&chart)[..4],
        [
            "Restarts",
            " shop",
            "  z-1 / app: CrashLoopBackOff · 7 restarts · 6 not seen",
            " 3 healthy +"
        ]
    );
    assert_eq!(
        outline(&chart)[4..],
        [
            "  shop",
            "   a",
            "    a-1: Running",
            "    a-2: Running",
            "   b-1: Running"
        ]
    );
}

#[test]
fn containers_can_be_grouped_by_node() {
    let pods = vec![
        Pod {
            node: Some("worker".into()),
            ..pod("a-1", "Error", 0)
        },
        pod("a-2", "Running", 0),
    ];
    let chart = Chart::new(
        Rc::new(Tables {
            pods,
            ..Tables::default()
        }),
        Grouping::Node,
    );
    assert_eq!(
        outline(&chart),
        [
            "Restarts",
            " worker",
            "  a-1: Error",
            " node not shown",
            "  a-2: Running"
        ]
    );
}

#[test]
fn counts_without_times_are_ranked() {
    let probe = |pod: &str, kind, failures| Probe {
        namespace: None,
        pod: Some(pod.into()),
        container: None,
        kind,
        failures,
        span: Span::default(),
        evidence: Evidence::default(),
    };
    let probes = vec![
        probe("a", ProbeKind::Liveness, 9),
        probe("b", ProbeKind::Liveness, 6),
        probe("b", ProbeKind::Readiness, 6),
    ];
    let chart = chart(Tables {
        probes,
        ..Tables::default()
    });
    assert_eq!(
        outline(&chart),
        ["Restarts", " Counts without times", "  b", "  a"]
    );
    assert_eq!(
        (chart.greatest_tally, chart.axis(&[], Gaps::Folded)),
        (12, None)
    );
}

#[test]
fn a_condition_tells_its_flaps_and_its_bad_time() {
    let healths = [Health::Bad, Health::Good, Health::Bad, Health::Good];
    let conditions = (0..)
        .zip(healths)
        .map(|(step, health)| condition("w1", health, step * 40, step * 40 + 40))
        .collect();
    let chart = chart(Tables {
        conditions,
        ..Tables::default()
    });
    assert_eq!(
        outline(&chart),
        ["Conditions", " node w1 · Ready: 2 flaps · bad for 80 s"]
    );
}

#[test]
fn every_mark_lands_on_its_own_object() {
    let marks = vec![
        mark("pod", "api-1"),
        mark("replicaset", "api-5d9c"),
        mark("service", "web"),
    ];
    let chart = chart(Tables {
        pods: vec![pod("api-1", "Running", 0)],
        runs: vec![run("api-1", 0, 5)],
        marks,
        ..Tables::default()
    });
    let lanes: Vec<_> = chart
        .spots()
        .filter(|spot| spot.fact.is_event())
        .map(|spot| &chart.lanes[spot.lane].key)
        .collect();
    assert_eq!(
        lanes,
        [
            "shop / api-1 / app",
            "shop / api-1 / app",
            "service shop/web"
        ]
    );
}

#[test]
fn a_stretch_is_found_again_in_a_report_with_other_rows() {
    let whole = chart(Tables {
        runs: vec![crash("a-1"), run("b-1", 0, 5), run("b-1", 9, 12)],
        ..Tables::default()
    });
    let part = chart(Tables {
        runs: vec![run("b-1", 9, 12)],
        ..Tables::default()
    });
    let target = |row| {
        whole.target(
            whole
                .spots()
                .find(|spot| spot.fact == Fact::Run(row))
                .unwrap(),
        )
    };
    assert_eq!(
        part.find(&target(2)).map(|spot| spot.fact),
        Some(Fact::Run(0))
    );
    assert_eq!(part.find(&target(1)), None);
}
