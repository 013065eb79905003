//! The title, notes and view as a version 1 link holds them. What a reader does not know, it passes over.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use super::field::{is_default, is_time_in_range};
use crate::model::{
    CAPTURE, Grouping, Interval, Micros, Name, Note, Target, View, ViewScope, is_age,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredView {
    #[serde(skip_serializing_if = "is_default")]
    title: String,
    #[serde(skip_serializing_if = "is_default")]
    notes: Vec<StoredNote>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "if_known")]
    zoom: Option<[Time; 2]>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "if_known")]
    range: Option<[Time; 2]>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "if_known")]
    selection: Option<StoredTarget>,
    #[serde(skip_serializing_if = "is_default")]
    zone: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    query: String,
    #[serde(skip_serializing_if = "is_default")]
    true_scale: bool,
    #[serde(skip_serializing_if = "is_default")]
    namespaces: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    workloads: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    nodes: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    text: String,
    #[serde(skip_serializing_if = "is_default")]
    by_node: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredNote {
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "if_known"
    )]
    on: Option<StoredTarget>,
    text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredTarget {
    Story {
        rule: Name,
        subjects: Vec<Name>,
    },
    Finding {
        rule: Name,
        subjects: Vec<Name>,
    },
    Stretch {
        lane: String,
        what: String,
        start: Option<Time>,
    },
    Line {
        source: String,
        line: u32,
    },
}

/// A place on the time axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Time {
    Instant(Micros),
    BeforeCapture { ago: Micros },
}

impl Time {
    fn new(place: Micros) -> Self {
        if is_age(place) {
            Self::BeforeCapture {
                ago: CAPTURE - place,
            }
        } else {
            Self::Instant(place)
        }
    }

    fn place(self) -> Option<Micros> {
        match self {
            Self::Instant(micros) if is_time_in_range(micros) => Some(micros),
            Self::BeforeCapture { ago } if is_time_in_range(ago) => Some(CAPTURE - ago),
            _ => None,
        }
    }
}

/// Reads a value that this version does not know as `None`, where serde would fail.
fn if_known<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(serde_json::from_value(serde_json::Value::deserialize(deserializer)?).ok())
}

impl StoredView {
    /// Stores `view` with each of its texts passed through `redact`, which is also told what the text is.
    pub fn new(view: &View, redact: &mut dyn FnMut(&'static str, &str) -> String) -> Self {
        let ends = |interval: Interval| [interval.from, interval.to].map(Time::new);
        let title = redact("Title", &view.title);
        let scope = &view.scope;
        let [namespaces, workloads, nodes] = [&scope.namespaces, &scope.workloads, &scope.nodes]
            .map(|names| names.iter().map(|name| redact("Scope", name)).collect());
        let store = |note: &Note| StoredNote {
            on: note
                .on
                .as_ref()
                .map(|target| StoredTarget::new(target, &mut |text| redact("Note on", text))),
            text: redact("Note", &note.text),
        };
        Self {
            title,
            notes: view.notes.iter().map(store).collect(),
            zoom: view.zoom.map(ends),
            range: view.range.map(ends),
            selection: view
                .selection
                .as_ref()
                .map(|target| StoredTarget::new(target, &mut |text| redact("Selection", text))),
            zone: view.zone.clone(),
            query: redact("Query", &view.query),
            true_scale: view.true_scale,
            namespaces,
            workloads,
            nodes,
            text: redact("Scope", &scope.text),
            by_node: view.grouping == Grouping::Node,
        }
    }
}

impl From<StoredView> for View {
    fn from(stored: StoredView) -> Self {
        let interval = |[from, to]: [Time; 2]| {
            let (from, to) = (from.place()?, to.place()?);
            (from <= to).then_some(Interval { from, to })
        };
        Self {
            title: stored.title,
            notes: stored
                .notes
                .into_iter()
                .map(|note| Note {
                    on: note.on.map(Into::into),
                    text: note.text,
                })
                .collect(),
            zoom: stored.zoom.and_then(interval),
            range: stored.range.and_then(interval),
            selection: stored.selection.map(Into::into),
            zone: stored.zone,
            query: stored.query,
            true_scale: stored.true_scale,
            scope: ViewScope {
                namespaces: stored.namespaces,
                workloads: stored.workloads,
                nodes: stored.nodes,
                text: stored.text,
            },
            grouping: if stored.by_node {
                Grouping::Node
            } else {
                Grouping::Workload
            },
        }
    }
}

impl StoredTarget {
    fn new(target: &Target, redact: &mut dyn FnMut(&str) -> String) -> Self {
        let mut redact_all =
            |names: &[Name]| names.iter().map(|name| redact(name).into()).collect();
        match target {
            Target::Story { rule, subjects } => Self::Story {
                rule: rule.clone(),
                subjects: redact_all(subjects),
            },
            Target::Finding { rule, subjects } => Self::Finding {
                rule: rule.clone(),
                subjects: redact_all(subjects),
            },
            Target::Stretch { lane, what, start } => Self::Stretch {
                lane: redact(lane),
                what: redact(what),
                start: start.map(Time::new),
            },
            Target::Line { source, line } => Self::Line {
                source: redact(source),
                line: *line,
            },
        }
    }
}

impl From<StoredTarget> for Target {
    fn from(stored: StoredTarget) -> Self {
        match stored {
            StoredTarget::Story { rule, subjects } => Self::Story { rule, subjects },
            StoredTarget::Finding { rule, subjects } => Self::Finding { rule, subjects },
            StoredTarget::Stretch { lane, what, start } => Self::Stretch {
                lane,
                what,
                start: start.and_then(Time::place),
            },
            StoredTarget::Line { source, line } => Self::Line { source, line },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_over_what_a_later_version_added() {
        let json = r#"{"title":"t","panes":[1],"zoom":[9,1],"selection":{"lane":3},"notes":[{"on":{"pod":"a"},"text":"n"}]}"#;
        let view = View::from(serde_json::from_str::<StoredView>(json).unwrap());
        assert_eq!(
            view,
            View {
                title: "t".into(),
                notes: vec![Note {
                    on: None,
                    text: "n".into()
                }],
                ..View::default()
            }
        );
    }
}
