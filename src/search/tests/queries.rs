//! What each kind of term finds.

use super::*;
use crate::model::Authorship;

const LOG: &str = r#"I0301 10:00:01.000000 1 httplog.go:132] "HTTP" verb="GET" URI="/healthz" latency="250ms" resp=200
E0301 10:00:02.000000 1 lease.go:7] "Lost the lease" err="pods \"web\" not found" pod="shop/api-0"
{"level":"warn","ts":1709287203.5,"msg":"slow \u003cetcd\u003e","resp":503,"took":"1.5s","object":{"name":"cart"}}
[pod/api-1/app] 2024-03-01T10:00:04Z level=info msg="Größe --leader-elect" resp=2000
  Reason:       OOMKilled
"#;

fn found(query: &str) -> String {
    Query::parse(query).unwrap();
    places(&Logs::new(&[LOG], 1).rows(&own_order(query)))
}

#[test]
fn a_record_has_the_level_of_the_line_that_it_carries() {
    let docker = |text| {
        format!(
            "{{\"log\":\"{text}\\n\",\"stream\":\"stderr\",\"time\":\"2024-03-01T10:00:01Z\"}}\n"
        )
    };
    let lines = [
        "W0301 10:00:01.000000 1 a.go:1] slow",
        "fine",
        r#"{\"level\":\"error\",\"msg\":\"no\"}"#,
    ];
    assert_eq!(
        places(&Logs::new(&[&lines.map(docker).concat()], 1).rows(&own_order("level>=warn"))),
        "a1 a3"
    );
}

#[test]
fn words_phrases_and_regexes() {
    for (query, expected) in [
        ("LEASE", "a2"),
        ("lost lease", "a2"),
        ("\"lost lease\"", ""),
        ("\"lost the lease\"", "a2"),
        (r#""pods \"web\" not""#, "a2"),
        ("<etcd>", "a3"),
        ("GRÖßE", "a4"),
        ("/oom|lost the/", "a2 a5"),
        (r"/^\s+\w+:/", "a5"),
        ("/(?-i)lost/", ""),
        ("resp -slow -/h.alth/", "a4"),
        ("/healthz", "a1"),
        ("--leader-elect", "a4"),
        ("lease.go:7", "a2"),
        ("10:00:02", "a2"),
        ("reason:", "a5"),
    ] {
        assert_eq!(found(query), expected, "{query}");
    }
}

#[test]
fn levels_and_fields() {
    for (query, expected) in [
        ("level>=warn", "a2 a3"),
        ("level<warn", "a1 a4"),
        ("level!=info", "a2 a3 a5"),
        ("level:none", "a5"),
        ("resp:200", "a1 a4"),
        ("resp=200", "a1"),
        ("resp>=500 resp<600", "a3"),
        ("latency>0.1s", "a1"),
        ("took>900ms", "a3"),
        ("verb=\"get\"", "a1"),
        ("uri=/health*", "a1"),
        (r"resp:/^\d{3}$/", "a1 a3"),
        (r#"err="pods \"web\" not found""#, "a2"),
        ("msg:lease", "a2"),
        ("msg=\"slow <etcd>\"", "a3"),
        ("object.name=cart", "a3"),
        ("other.name=cart", ""),
        ("name=cart", "a3"),
        ("reason=oomkilled", "a5"),
    ] {
        assert_eq!(found(query), expected, "{query}");
    }
}

#[test]
fn writers_come_from_the_prefix_a_field_or_the_source() {
    let logs = Logs::adjusted(&[LOG, LOG], 3, |tables| {
        let (namespace, pod) = (Some("ops".into()), Some("db-0".into()));
        tables.authors[1] = vec![Authorship {
            lines: 1..3,
            namespace,
            pod,
            ..Authorship::default()
        }];
        tables.sources[1].unread = vec![1..2, 3..4];
    });
    for (query, expected) in [
        ("source=a pod:api", "a2 a4-5"),
        ("source=a pod=api-0", "a2"),
        ("source=a pod=api", ""),
        ("source=a pod:*-1 container:app", "a4-5"),
        ("pod=db-0 ns:ops", "b1 b2"),
        ("-source:a -pod:db", "b3 b4-5"),
        ("is:unread", "b1 b3"),
    ] {
        assert_eq!(places(&logs.rows(&merged(query))), expected, "{query}");
    }
}

#[test]
fn the_index_rules_out_blocks_unread() {
    let logs = Logs::new(&[LOG], 1);
    for query in ["level=fatal", "source=other", "is:unread"] {
        assert!(logs.rows(&merged(query)).is_empty());
    }
    assert_eq!(logs.bytes_read.get(), 0);
}

#[test]
fn sees_through_colours_and_quote_marks() {
    let text =
        "> E0301 10:00:02.000000 1 a.go:7] lost\u{a0}the lease\nlost \x1b[1mthe le\x1b[0mase\n";
    assert_eq!(
        places(&Logs::new(&[text], 1).rows(&own_order("\"lost the lease\""))),
        "a1 a2"
    );
    assert_eq!(
        places(&Logs::new(&[text], 1).rows(&own_order("level=error"))),
        "a1"
    );
}

const KUBELET: &str = r#"I0301 10:00:01.000000 1 reflector.go:358] "Pods set" source="file" level="top" obj=&{a b} ids=1,2
I0301 10:00:02.000000 1 reflector.go:436] "Reading the file" source="api" obj=&{a c} ids=1,3 mount point="/data" pod="x"
I0301 10:00:03.000000 1 retry.go:23] "Got 429" url="https://db:6443/pods?watch=true&labels=a,b&namespace=shop&limit=500"
{"level":"info","ts":1709287204.5,"msg":"GET /pods?a=b\u0026watch=true\u0026c=d /data","is":"new","tail.":"x","größe":1}
I0301 10:00:05.000000 1 main.go:9] setup "msg"="pulled db:16443 (limit=50)" "api group"="apps"
"#;

#[test]
fn a_clicked_field_keeps_the_lines_that_have_it_and_no_others() {
    let logs = Logs::new(&[KUBELET], 2);
    let mut clicked = 0;
    for row in logs.rows(&own_order("")) {
        for (key, value) in Presented::new(&row, &Query::default(), &[], &[]).fields {
            let term = line_field_term(&key, &value);
            assert_eq!(
                places(&logs.rows(&own_order(&term))),
                places([&row]),
                "{term}"
            );
            assert_eq!(
                logs.rows(&own_order(&format!("-{term}"))).len(),
                4,
                "-{term}"
            );
            clicked += 1;
        }
    }
    assert_eq!(clicked, 15);
}

#[test]
fn text_that_is_copied_from_a_line_finds_it_though_it_looks_like_a_term() {
    let logs = Logs::new(&[KUBELET], 2);
    for (query, expected) in [
        ("watch=true", "a3 a4"),
        ("watch!=true", "a1 a2 a5"),
        ("watch=true&labels=a,b", "a3"),
        ("namespace=shop", "a3"),
        ("limit=50", "a5"),
        ("reflector.go:3", "a1"),
        ("db:6443", "a3"),
        ("https://db:6443/pods", "a3"),
        (r#""is":"new""#, "a4"),
    ] {
        assert_eq!(places(&logs.rows(&own_order(query))), expected, "{query}");
    }
}
