//! Tells how a text was wrapped and spaced, so that its lines can be joined again.

use super::cursor::trim;
use super::mention::Setting;
use super::table::Table;
use super::{bare, command, failure, line, marker, repair, simd, trace};
use crate::model::Place;

/// No terminal is narrower.
const NARROWEST: usize = 60;
/// A page breaks a line early where the next word is a long name.
const SHORTEST_WRAPPED: usize = 40;
/// A line that was broken between words ends at most this far short of the edge.
const LONGEST_WORD: usize = 30;
const USUAL_WIDTHS: [usize; 5] = [80, 100, 120, 132, 160];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    /// The column at which a terminal broke long lines.
    pub wrap_width: Option<usize>,
    /// Whether a blank line follows every line, so that one blank line means nothing.
    pub is_double_spaced: bool,
}

/// A line's width as the terminal had it.
pub(crate) fn width(line: &str) -> usize {
    line.trim_end_matches('\r')
        .trim_matches('`')
        .chars()
        .count()
}

/// A stamp with hardly anything after it may be the tail of a message that ends in a time.
#[inline(always)]
pub(crate) fn is_whole_header(head: &line::Head) -> bool {
    head.format != line::Format::Wrapped || head.message.trim_ascii_end().len() > 8
}

/// Whether a line surely begins something, and so is not the tail of the one before.
pub(crate) fn begins_record(line: &str) -> bool {
    line::head(line.as_bytes()).is_some_and(|head| is_whole_header(&head))
        || repair::is_fence(line)
        || marker::read(line).is_some()
        || command::read(line).is_some_and(|command| !command.is_in_prose)
        || Table::from_header(line, None).is_some()
        || Table::from_row(line, Place::default()).is_some()
}

/// Whether a line could well stand on its own in a document or a trace.
fn looks_whole(line: &str) -> bool {
    let text = line.trim_start();
    let has_key = text.split_once(':').is_some_and(|(key, value)| {
        key.len() < 40
            && (value.is_empty() || value.starts_with(' '))
            && line.starts_with(char::is_uppercase)
    });
    line.starts_with("{\"")
        || has_key
        || line.starts_with("  ") && !text.is_empty()
        || line.starts_with('\t')
        || begins_record(line)
        || trace::is_frame(line)
        || bare::is_unmistakable(line)
}

/// One of a source's first lines.
pub(crate) struct SampledLine<'a> {
    pub number: u32,
    pub text: &'a str,
    pub has_header: bool,
}

impl Layout {
    /// Judges from a source's first lines. Log lines between two others may be missing.
    pub fn of(lines: &[SampledLine]) -> Self {
        let is_blank = |line: &str| line.len() < NARROWEST && trim(line).is_empty();
        let (mut spaced, mut unspaced) = (0, 0);
        for (_, next) in neighbours(lines, 1).filter(|(line, _)| !is_blank(line)) {
            if is_blank(next) {
                spaced += 1;
            } else {
                unspaced += 1;
            }
        }
        let only_alternates = lines
            .last()
            .is_some_and(|last| last.number <= 2 * spaced + 1);
        let is_double_spaced =
            spaced >= if only_alternates { 2 } else { 3 } && spaced > 4 * unspaced;
        let pairs = neighbours(lines, if is_double_spaced { 2 } else { 1 });
        let pairs = pairs.filter(|(line, next)| {
            line.len() >= NARROWEST - LONGEST_WORD && !is_blank(line) && !is_blank(next)
        });
        Self {
            wrap_width: wrap_width(&Vec::from_iter(pairs)),
            is_double_spaced,
        }
    }
}

/// Each line with the one `apart` below it, unless that is a log line.
fn neighbours<'a>(
    lines: &[SampledLine<'a>],
    apart: usize,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let pairs = lines.iter().zip(lines.iter().skip(apart));
    pairs
        .filter(move |(line, next)| {
            (next.number - line.number) as usize == apart && !next.has_header
        })
        .map(|(line, next)| (line.text, next.text))
}

/// A terminal's edge is the width of the widest line that a program wrote, if tails follow the lines of that width.
fn wrap_width(pairs: &[(&str, &str)]) -> Option<usize> {
    /// With more than one such line to this many tails, the breaks are not a terminal's.
    const TAILS_PER_RAGGED_LINE: usize = 8;

    let edge = widest_whole_line(pairs);
    if edge < NARROWEST {
        return None;
    }
    let (mut tails, mut wholes, mut ragged) = (0, 0, 0);
    for &(line, next) in pairs {
        if line.len() < edge - LONGEST_WORD {
            continue;
        }
        let line_width = width(line);
        // The tail of a padded row looks indented, and a table's rows are often of one width too.
        if next.starts_with("  ") || line_width == width(next) {
            continue;
        }
        if line_width == edge {
            if looks_whole(next) || width(next) > edge {
                wholes += 1;
            } else {
                tails += 1;
            }
        } else if (edge - LONGEST_WORD..edge).contains(&line_width)
            && line::head(line.as_bytes()).is_some()
            && !looks_whole(next)
        {
            ragged += 1;
        }
    }
    let fewest_tails = if USUAL_WIDTHS.contains(&edge) { 1 } else { 2 };
    let is_edge =
        tails >= fewest_tails && tails * 2 > wholes && ragged * TAILS_PER_RAGGED_LINE < tails;
    if is_edge { Some(edge) } else { None }
}

/// Prose is left out, since it was typed and not printed. So is a box, whose lines are all of one width.
fn widest_whole_line(pairs: &[(&str, &str)]) -> usize {
    let mut widest = 0;
    for (line, _) in pairs {
        if line.len() >= NARROWEST.max(widest)
            && !line.ends_with('│')
            && width(line) > widest
            && looks_whole(line)
        {
            widest = width(line);
        }
    }
    widest
}

/// Whether `next` is the rest of a log line that was broken between words. `last_part` is the end of `line`, from its
/// last such break on.
pub(crate) fn continues_between_words(line: &str, last_part: &str, next: &str) -> bool {
    let text = next.trim_start();
    if line.ends_with("=<") || text.is_empty() {
        return false;
    }
    let looks_broken = if line::head(line.as_bytes()).is_none() && is_bare_error(line) {
        breaks_mid_message(line, next)
    } else {
        // A part that left room for the next word was the last.
        let next_word = text.split(' ').next().unwrap_or(text);
        let is_full = last_part.len() + next_word.len() >= SHORTEST_WRAPPED;
        line.len() >= NARROWEST && (is_full && reads_on(line, next) || is_unclosed(line))
    };
    if !looks_broken {
        return false;
    }
    let stands_alone = trace::is_frame(next)
        || is_echo(line, text)
        || trace::opening(text).is_some()
        || super::yaml::opens(next)
        || repair::is_elision(text)
        || begins_record(next);
    !stands_alone
}

/// Whether a line is an error with no header, and long enough for a mail program or a web page to have wrapped it.
pub(crate) fn is_bare_error(line: &str) -> bool {
    line.len() >= SHORTEST_WRAPPED
        && line.starts_with(char::is_alphabetic)
        && (simd::holds(line, ": ") || line.ends_with(':'))
        && failure::is_error(line.trim_end_matches(':'), Setting::Text)
        && !begins_record(line)
}

/// The next line of a bare log looks like the rest of a message too, so the break has to show.
fn breaks_mid_message(line: &str, next: &str) -> bool {
    const LINKS: [&str; 14] = [
        "a", "and", "at", "because", "by", "for", "from", "in", "is", "not", "of", "the", "to",
        "with",
    ];
    let is_link = |word: Option<&str>| word.is_some_and(|word| LINKS.contains(&word));
    let goes_on = next.starts_with(|first: char| first.is_ascii_lowercase() || first == '"');
    goes_on
        && (line.ends_with(':')
            || is_link(line.rsplit(' ').next())
            || is_link(next.split(' ').next()))
}

/// Whether a line is a JSON record that no other can continue.
pub(crate) fn is_closed_record(line: &str) -> bool {
    line.ends_with('}') && !is_unclosed(line)
}

/// Whether a line ends inside a quoted string or a JSON object.
fn is_unclosed(line: &str) -> bool {
    let quotes = simd::unescaped_quotes(line.as_bytes());
    quotes % 2 == 1 || line.starts_with('{') && !line.ends_with('}')
}

/// Whether `next` goes on with a sentence that `line` has not ended.
fn reads_on(line: &str, next: &str) -> bool {
    let is_indented = next.starts_with("  ") || next.starts_with('\t');
    let text = next.trim_start();
    let begins_anew = text.starts_with(|c: char| c.is_uppercase() || "#*{[<-".contains(c));
    !is_indented && !begins_anew && !line.ends_with(['}', '.']) && text.is_ascii()
}

/// Some programs say their last words twice, the second time after their name: `nginx: [emerg] …`.
fn is_echo(line: &str, next: &str) -> bool {
    /// Fewer bytes could agree by chance.
    const SHORTEST_ECHO: usize = 21;
    let message = next.splitn(3, ' ').nth(2).unwrap_or_default();
    message.len() >= SHORTEST_ECHO && line.ends_with(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout(text: &str) -> Layout {
        let lines = (1..).zip(text.lines()).map(|(number, text)| SampledLine {
            number,
            text,
            has_header: line::head(text.as_bytes()).is_some(),
        });
        Layout::of(&Vec::from_iter(lines))
    }

    #[test]
    fn finds_the_column_at_which_lines_break() {
        let line = format!("I0301 10:02:11.123456 1 a.go:1] {}", "word ".repeat(12));
        let wrapped = format!("{}\n{}\n", &line[..71], &line[71..]);
        assert_eq!(layout(&wrapped.repeat(2)).wrap_width, Some(71));
    }

    #[test]
    fn a_repeat_of_the_message_is_no_tail() {
        let line =
            "2024/03/01 10:02:11 [emerg] 1#1: host not found in upstream api in default.conf:12";
        let echo = "nginx: [emerg] host not found in upstream api in default.conf:12";
        assert!(!continues_between_words(line, line, echo));
        assert!(continues_between_words(line, line, "and so on"));
    }

    #[test]
    fn a_short_tail_is_the_last() {
        let line =
            "2024-03-01 10:02:11,123 ERROR shop.orders the ledger does not add up for order: 17";
        assert!(continues_between_words(line, line, "took: 5 ms"));
        assert!(!continues_between_words(line, "order: 17", "took: 5 ms"));
    }

    #[test]
    fn an_exception_below_the_widest_line_is_no_tail() {
        let entry = "2024-03-01 10:02:11.123 ERROR 1 --- [main] c.e.OrderService : Could not price the order\n\
                     java.lang.IllegalStateException: no price\n\tat a.B.c(B.java:1)\n";
        assert_eq!(layout(&entry.repeat(3)), Layout::default());
    }

    #[test]
    fn rows_of_equal_width_are_not_wrapped() {
        let row = format!("{:70}1/1   Running   0   19h\n", "api-0");
        assert_eq!(layout(&row.repeat(5)), Layout::default());
    }
}
