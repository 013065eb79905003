//! The parts of sentences that rules share.

use std::ops::Range;

use crate::cluster::{Identity, ObjectId};
use crate::k8s::Kind;
use crate::model::{SECOND, Span, counted, elapsed, spell_duration};
use crate::redact::{secrets, secrets_around};
use crate::timeline::Timelines;

/// The most bytes of a message in a title.
const IN_TITLE: usize = 160;

/// The most bytes of a message in a step.
const IN_STEP: usize = 320;

/// A message beside a known cause is given whole up to this length, and else only the part that matched.
const BESIDE_CAUSE: usize = 130;

fn on_one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ").trim_end_matches(['.', ' ']).to_owned()
}

/// As [`on_one_line`], for a message that is cut if it has more than `most` bytes. An export could no longer tell
/// a secret that was parted from its key or its line, so such a message loses its secrets first.
fn ready_to_cut(text: &str, most: usize) -> String {
    if text.len() <= most && !text.contains('\n') {
        on_one_line(text)
    } else {
        on_one_line(&secrets(text))
    }
}

/// Where a text with no spaces can be cut without halving a name, which no alias would then fit.
fn is_punctuation(c: char) -> bool {
    ",;\"/=".contains(c)
}

/// The whole words at the start of `text` that fit into `most` bytes.
fn head(text: &str, most: usize) -> &str {
    let head = &text[..text.floor_char_boundary(most)];
    let after_punctuation = || head.rfind(is_punctuation).map(|at| at + 1);
    let end = head.rfind(' ').or_else(after_punctuation);
    &head[..end.unwrap_or(head.len())]
}

fn tail(text: &str, most: usize) -> &str {
    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(most))..];
    let cut = tail
        .split_once(' ')
        .or_else(|| tail.split_once(is_punctuation));
    cut.map_or(tail, |(_, words)| words)
}

/// Where the last exception's name stands in a message: the deepest cause of a chain.
fn last_exception(text: &str) -> Option<Range<usize>> {
    let mut last = None;
    let mut start = 0;
    for word in text.split(' ') {
        let name = word.trim_end_matches(':');
        let class = name.rsplit(['.', ':', '\\']).next().unwrap_or(name);
        let is_class = ["Exception", "Error"]
            .iter()
            .any(|ending| class.len() > ending.len() && class.ends_with(ending));
        if is_class && class.starts_with(char::is_uppercase) && word.ends_with(':') {
            last = Some(start + name.len() - class.len()..start + name.len());
        }
        start += word.len() + 1;
    }
    last
}

/// A message on one line, cut to about `most` bytes so that its cause stays. An exception has it at
/// the start, often with advice after it. A chain of Go errors has it at the end.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let text = ready_to_cut(text, most);
    if text.len() <= most {
        return text;
    }
    if let Some(exception) = last_exception(&text) {
        let rest = &text[exception.start..];
        let sentence = rest.split_once(". ").map_or(rest, |(first, _)| first);
        return if sentence.len() <= most {
            sentence.to_owned()
        } else {
            without_middle(sentence, most)
        };
    }
    without_middle(&text, most)
}

fn without_middle(text: &str, most: usize) -> String {
    format!(
        "{} … {}",
        head(text, most * 2 / 5),
        tail(text, most * 3 / 5)
    )
}

pub(crate) fn brief(text: &str) -> String {
    shortened(text, IN_TITLE)
}

pub(crate) fn quoted(text: &str) -> String {
    let text = ready_to_cut(text, IN_STEP);
    if text.len() <= IN_STEP {
        text
    } else {
        without_middle(&text, IN_STEP)
    }
}

/// The part of a message that a known cause matched, as far as the colons or full stops around it,
/// with the exception that it belongs to.
pub(crate) fn telling_part(text: &str, matched: Range<usize>) -> String {
    if text.len() <= BESIDE_CAUSE || text.get(matched.clone()).is_none() {
        return brief(text);
    }
    let (text, matched) = secrets_around(text, matched);
    let (before, after) = (&text[..matched.start], &text[matched.end..]);
    let breaks = [": ", ". ", "\n"];
    let start = breaks
        .iter()
        .filter_map(|mark| Some(before.rfind(mark)? + mark.len()))
        .max()
        .unwrap_or(0);
    // An exception's name goes with its message.
    let is_only_a_name = ["Exception", "Error"]
        .iter()
        .any(|ending| text[..matched.end].ends_with(ending));
    let breaks = if is_only_a_name {
        &breaks[1..]
    } else {
        &breaks[..]
    };
    let end = matched.end
        + breaks
            .iter()
            .filter_map(|mark| after.find(mark))
            .min()
            .unwrap_or(after.len());
    let clause = if end - start <= IN_TITLE {
        &text[start..end]
    } else {
        &text[matched]
    };
    match last_exception(&text[..start]) {
        Some(name) if last_exception(clause).is_none() => {
            brief(&format!("{}: {clause}", &text[name]))
        }
        _ => brief(clause),
    }
}

pub(crate) fn capitalised(words: &str) -> String {
    // A name keeps its spelling, and anything with more than letters in it is taken for one.
    let first_word = words.split(' ').next().unwrap_or_default();
    if !first_word.bytes().all(|byte| byte.is_ascii_lowercase())
        || first_word.is_empty()
        || first_word == "etcd"
    {
        return words.to_owned();
    }
    format!("{}{}", words[..1].to_ascii_uppercase(), &words[1..])
}

pub(crate) fn times(count: u64) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => counted(count, "time", "times"),
    }
}

/// ` twice`, or nothing for once.
pub(crate) fn if_repeated(count: u64) -> String {
    if count > 1 {
        format!(" {}", times(count))
    } else {
        String::new()
    }
}

/// A message as a step, with how often it was given.
pub(crate) fn reported(message: &str, count: u64) -> String {
    if count > 1 {
        format!("{} (reported {})", quoted(message), times(count))
    } else {
        quoted(message)
    }
}

/// ` for 43 m 55 s`, or nothing where the length is not known.
pub(crate) fn for_length(span: &Span) -> String {
    match elapsed(span.earliest(), span.latest()) {
        Some(length) if length >= SECOND => format!(" for {}", spell_duration(length)),
        _ => String::new(),
    }
}

/// `a, b and 3 more`
pub(crate) fn listed<T: AsRef<str>>(items: &[T]) -> String {
    let names: Vec<&str> = items.iter().take(3).map(AsRef::as_ref).collect();
    match names.as_slice() {
        [first, second, _] if items.len() > 3 => {
            format!("{first}, {second} and {} more", items.len() - 2)
        }
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => names.concat(),
    }
}

/// `a, b, c and d`
pub(crate) fn listed_in_full(items: &[String]) -> String {
    match items {
        [before @ .., last] if !before.is_empty() => format!("{} and {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// How a sentence names an object after its first word: `api-0`, `deployment/api`, `the process in paste.txt`.
pub(crate) fn named(id: ObjectId, timelines: &Timelines) -> String {
    let object = &timelines.cluster[id];
    let label = &object.label;
    match (&object.identity, &object.reference.kind) {
        (Identity::Unit { .. } | Identity::Lock, _) => label.to_string(),
        (Identity::Unnamed, Some(Kind::Pod)) => unnamed_pod(id, timelines),
        (Identity::Unnamed, Some(kind)) => format!("the {}", kind.name()),
        (Identity::Unnamed, None) => "the object".to_owned(),
        (_, Some(Kind::Pod) | None) => label.to_string(),
        (_, Some(Kind::Node)) => format!("node {label}"),
        (_, Some(kind)) => format!("{}/{label}", kind.name()),
    }
}

fn unnamed_pod(id: ObjectId, timelines: &Timelines) -> String {
    let object = &timelines.cluster[id];
    let workload = timelines.cluster.workload(id);
    let has_log = timelines
        .pods
        .get(id)
        .is_some_and(|pod| pod.run_logs().next().is_some() && pod.events.is_empty());
    if workload != id {
        format!("a pod of {}", timelines.cluster[workload].label)
    } else if object.reference.uid.is_some() {
        format!("the {}", object.label)
    } else if has_log {
        format!("the process in {}", object.label)
    } else {
        "a pod".to_owned()
    }
}

/// How a sentence begins with an object.
pub(crate) fn who(id: ObjectId, timelines: &Timelines) -> String {
    let object = &timelines.cluster[id];
    let words = named(id, timelines);
    if object.identity == Identity::Unnamed || object.is(&Kind::Node) {
        capitalised(&words)
    } else {
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_of_errors_keeps_both_ends() {
        assert_eq!(
            shortened("one two three four five six seven: the cause", 30),
            "one two … seven: the cause"
        );
    }

    #[test]
    fn an_exception_keeps_its_name_and_its_first_sentence() {
        let text = "Fatal error: a.b.StartException: no Caused by: a.b.IdException: 4 is not 2. If you like, remove all data.";
        assert_eq!(shortened(text, 60), "IdException: 4 is not 2");
    }

    #[test]
    fn a_long_message_is_cut_to_the_clause_that_matched() {
        let text = format!(
            "a.PoolException: {}: dial tcp db:5432: connection refused: giving up",
            "while starting ".repeat(9)
        );
        let start = text.find("refused").unwrap();
        assert_eq!(
            telling_part(&text, start..start + 7),
            "PoolException: connection refused"
        );
    }
}
