//! From input to the text of its objects, and to their differences.

use serde_json::Value;

use super::*;
use crate::analysis::scan_text;
use crate::model::Label;
use crate::rules::testing::tables;

/// The text of each printing of the object with this name.
fn texts(input: &str, name: &str) -> Vec<ObjectText> {
    let scanned = scan_text(Label::named("paste.txt"), input.as_bytes());
    let objects = tables(input).objects;
    let object = objects.iter().find(|it| &*it.name == name).unwrap();
    let bytes = input.as_bytes().to_vec();
    let read = |&printing| ObjectText::read(printing, &bytes, &scanned.index, &scanned.landmarks);
    object
        .printings
        .iter()
        .map(|it| read(it).unwrap())
        .collect()
}

fn text(input: &str, name: &str) -> ObjectText {
    texts(input, name).remove(0)
}

/// The differences that are not routine.
fn differences(before: &ObjectText, after: &ObjectText) -> Vec<String> {
    let all = diff(before, after).unwrap().into_iter();
    let side = |side: Option<String>| side.unwrap_or("unset".into());
    all.filter(|it| !it.is_routine)
        .map(|it| format!("{}: {} → {}", it.path, side(it.before), side(it.after)))
        .collect()
}

fn pod(name: &str, verb: &str, suffix: &str) -> Value {
    serde_json::json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "annotations": {"note": "a } and a \" {"},
            "managedFields": [{"manager": suffix}],
            "name": name,
            "namespace": "shop",
            "resourceVersion": suffix,
        },
        "spec": {
            "containers": [{"args": [verb, "--port=80"], "name": "app"}],
            "volumes": [{"name": format!("kube-api-access-{suffix}")}],
        },
        "status": {"phase": "Running", "podIP": suffix},
    })
}

fn yaml_item(name: &str, verb: &str) -> String {
    format!(
        "- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      note: 'a }} and
        a \" {{'
    name: {name}
    namespace: shop
  spec:
    containers:
    - args:
      - {verb}
      - --port=80
      name: app
    volumes:
    - name: kube-api-access-zzzzz
  status:
    phase: Running"
    )
}

#[test]
fn finds_an_item_of_a_json_list_whether_it_is_indented_or_on_one_line() {
    let items = [pod("a", "serve", "x1"), pod("b", "sarve", "x2")];
    let list = serde_json::json!({"apiVersion": "v1", "items": items, "kind": "List"});
    for input in [format!("{list:#}\n"), format!("{list}\n")] {
        let (a, b) = (text(&input, "a"), text(&input, "b"));
        assert!(input.contains(&b.text));
        assert_eq!(serde_json::from_str::<Value>(&b.text).unwrap(), items[1]);
        assert_eq!(
            differences(&a, &b),
            ["spec.containers[app].args: serve → sarve"]
        );
    }
}

#[test]
fn finds_an_item_of_a_yaml_list_and_compares_it_with_json() {
    let items = [yaml_item("a", "serve"), yaml_item("b", "sarve")];
    let input = format!("apiVersion: v1\nitems:\n{}\nkind: List\n", items.join("\n"));
    assert_eq!(text(&input, "a").text, items[0]);
    assert_eq!(text(&input, "b").text, items[1]);
    let in_json = text(&format!("{:#}\n", pod("a", "serve", "x1")), "a");
    assert_eq!(differences(&in_json, &text(&input, "a")), [""; 0]);
}

#[test]
fn tells_two_snapshots_apart_and_leaves_the_prose_around_them_out() {
    let snapshot = |level: &str| {
        format!(
            "apiVersion: v1\ndata:\n  app.ini: |\n    port = 80\n    level = {level}\nkind: ConfigMap\nmetadata:\n  name: app"
        )
    };
    let (old, new) = (snapshot("info"), snapshot("loud"));
    let input = format!("Before: it worked.\n{old}\n---\n{new}\n\nThanks for any help\n");
    let [first, second] = &texts(&input, "app")[..] else {
        panic!("there are two snapshots");
    };
    assert_eq!((&first.text, &second.text), (&old, &new));
    assert_eq!(
        differences(first, second),
        ["data.app.ini: level = info → level = loud"]
    );
}

#[test]
fn a_description_ends_after_its_events() {
    let describe = |name: &str, image: &str| {
        format!(
            "Name:         {name}
Namespace:    shop
Status:       Running
Containers:
  app:
    Image:    {image}
    Ready:    True
Events:
  Type    Reason   Age  From     Message
  ----    ------   ---  ----     -------
  Normal  Started  5m   kubelet  Started container app"
        )
    };
    let (a, b) = (describe("a", "app:1"), describe("b", "app:2"));
    let input = format!("{a}\n\n\n{b}\n$ kubectl get nodes\n");
    let (first, second) = (text(&input, "a"), text(&input, "b"));
    assert_eq!((&first.text, &second.text), (&a, &b));
    assert_eq!(
        differences(&first, &second),
        ["Containers.app.Image: app:1 → app:2"]
    );
}

#[test]
fn a_row_comes_with_its_header() {
    let input = "NAME   READY   STATUS    RESTARTS     AGE
a      1/1     Running   0            5m
b      1/1     Running   2 (1m ago)   9m
";
    assert_eq!(
        differences(&text(input, "a"), &text(input, "b")),
        ["RESTARTS: 0 → 2 (1m ago)"]
    );
}

#[test]
fn finds_an_object_that_reaches_far_from_its_name() {
    let data: String = (0..30_000)
        .map(|n| format!("  key{n}: value {n}\n"))
        .collect();
    let whole = format!("apiVersion: v1\ndata:\n{data}kind: ConfigMap\nmetadata:\n  name: big");
    assert!(text(&format!("{whole}\n"), "big").text == whole);
}
