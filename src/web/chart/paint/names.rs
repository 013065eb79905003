//! Shortens a name so that it can still be told from the names beside it.

use std::borrow::Cow;
use std::ops::Range;

use super::{Font, Metrics};

/// Of a long word in which two names differ, so many bytes are kept before and from the difference.
const KEPT_BEFORE: usize = 6;
const KEPT_FROM: usize = 10;
/// The start of a name gets this share of the room that is left, and its end the rest.
const HEAD_SHARE: f64 = 0.55;

impl Metrics {
    /// Cuts a name that is too long. It keeps the words in which the name differs from `others`, and then both its ends.
    pub(super) fn fit_among<'a>(
        &self,
        name: &'a str,
        others: &mut dyn Iterator<Item = &str>,
        font: Font,
        room: f64,
    ) -> Cow<'a, str> {
        if self.width(name, font) <= room {
            return name.into();
        }
        let mut differences: Vec<_> = others
            .filter_map(|other| first_difference(name, other))
            .collect();
        // The last difference is the one from the most similar name.
        differences.sort_by_key(|&at| std::cmp::Reverse(at));
        differences.dedup();

        let ellipsis = self.width("…", font);
        let mut cut = Cut {
            name,
            is_kept: vec![false; name.len()],
            width_of: &|text| self.width(text, font),
        };
        let mut room = room - ellipsis;
        for word in differences.into_iter().map(|at| word_around(name, at)) {
            let is_at_an_end = word.start == 0 || word.end == name.len();
            let cost = cut.cost(word.clone()) + if is_at_an_end { 0.0 } else { ellipsis };
            if cut.is_kept[word.clone()].contains(&false) && cost <= room {
                cut.is_kept[word].fill(true);
                room -= cost;
            }
        }
        let letters = || {
            name.char_indices()
                .map(|(at, letter)| at..at + letter.len_utf8())
        };
        room -= cut.keep_within(&mut letters(), room * HEAD_SHARE);
        cut.keep_within(&mut letters().rev(), room);
        cut.text().into()
    }
}

struct Cut<'a> {
    name: &'a str,
    /// By byte.
    is_kept: Vec<bool>,
    width_of: &'a dyn Fn(&str) -> f64,
}

impl Cut<'_> {
    /// The room that it takes to keep this part as well.
    fn cost(&self, part: Range<usize>) -> f64 {
        let letters = self.name[part.clone()].char_indices();
        let new = letters.filter(|(at, _)| !self.is_kept[part.start + at]);
        new.map(|(_, letter)| (self.width_of)(letter.encode_utf8(&mut [0; 4])))
            .sum()
    }

    /// Keeps letters for as long as they fit. Returns the room that they took.
    fn keep_within(&mut self, letters: &mut dyn Iterator<Item = Range<usize>>, room: f64) -> f64 {
        let mut used = 0.0;
        for letter in letters {
            let cost = self.cost(letter.clone());
            if used + cost > room {
                break;
            }
            used += cost;
            self.is_kept[letter].fill(true);
        }
        used
    }

    fn text(&self) -> String {
        let mut text = String::new();
        let mut rest = self.name;
        for run in self.is_kept.chunk_by(|a, b| a == b) {
            let (part, after) = rest.split_at(run.len());
            text += match part.trim() {
                _ if run[0] => part,
                // A separator takes no more room than the mark for leaving it out.
                separator @ ("-" | "/" | "." | "_") => separator,
                _ => "…",
            };
            rest = after;
        }
        text
    }
}

/// Where `name` first differs from another that begins alike. Its last letter, if the other only goes on.
fn first_difference(name: &str, other: &str) -> Option<usize> {
    let same = name
        .bytes()
        .zip(other.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    if name == other || same < KEPT_BEFORE {
        return None;
    }
    Some(name.floor_char_boundary(same.min(name.len() - 1)))
}

fn word_around(name: &str, at: usize) -> Range<usize> {
    let is_separator = |letter: char| letter.is_ascii_punctuation() || letter == ' ';
    let start = name[..at]
        .rfind(is_separator)
        .map_or(0, |separator| separator + 1);
    let after = name.ceil_char_boundary(at + 1);
    let end = name[after..]
        .find(is_separator)
        .map_or(name.len(), |length| after + length);
    let start = name.ceil_char_boundary(start.max(at.saturating_sub(KEPT_BEFORE)));
    start..name.floor_char_boundary(end.min(at + KEPT_FROM))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each name in the room of 24 letters.
    fn fitted<const N: usize>(names: [&str; N]) -> [String; N] {
        let metrics = Metrics::new(|_, _| 12.0);
        names.map(|name| {
            metrics
                .fit_among(name, &mut names.into_iter(), Font::Label, 24.0 * 12.0)
                .into()
        })
    }

    #[test]
    fn a_name_by_itself_keeps_both_ends() {
        assert_eq!(fitted(["api"]), ["api"]);
        assert_eq!(
            fitted(["checkout-service-77bb994f95-6gt5x"]),
            ["checkout-ser…94f95-6gt5x"]
        );
    }

    #[test]
    fn names_keep_the_words_in_which_they_differ() {
        let names = [
            ("thumbnailer-b4dd44b66-2jg67 / resize-and-upload", "2jg67"),
            ("thumbnailer-b4dd44b66-2xq9z / resize-and-upload", "2xq9z"),
            (
                "batch-scheduler-5659bf794-v6mjg_0c1d2e3f-1111-42f1-8dfbb1d6f5b3",
                "v6mjg",
            ),
            (
                "batch-scheduler-5659bf794-tsm62_0c1d2e3f-1111-42f1-8dfbb1d6f5b3",
                "tsm62",
            ),
            (
                "openshift-cluster-csi-drivers/external-resizer-ebs-csi-aws-com",
                "resizer",
            ),
            (
                "openshift-cluster-csi-drivers/external-attacher-ebs-csi-aws-com",
                "attacher",
            ),
            (
                "日本語の名前の日本語の名前の一日本語の名前の日本語の名前",
                "一",
            ),
            (
                "日本語の名前の日本語の名前の二日本語の名前の日本語の名前",
                "二",
            ),
        ];
        for (text, (_, word)) in fitted(names.map(|(name, _)| name)).iter().zip(names) {
            assert!(text.contains(word) && text.chars().count() <= 24, "{text}");
        }
    }
}
