//! From the text of a query to its terms.

use std::ops::Range;

use super::pattern::{Comparison, Pattern, ValueTest, quantity};
use super::verbatim::{Extent, Verbatim};
use super::{Key, Part, QueryError, Term, Test};
use crate::model::Level;

const OPERATORS: [(&str, Operator); 7] = [
    (">=", Operator::Compare(Comparison::AtLeast)),
    ("<=", Operator::Compare(Comparison::AtMost)),
    ("!=", Operator::IsNot),
    (">", Operator::Compare(Comparison::Above)),
    ("<", Operator::Compare(Comparison::Below)),
    ("=", Operator::Is),
    (":", Operator::Has),
];
const RESERVED_KEYS: [&str; 8] = [
    "level",
    "is",
    "source",
    "ns",
    "namespace",
    "pod",
    "container",
    "node",
];

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    Has,
    Is,
    IsNot,
    Compare(Comparison),
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Bare,
    Quoted,
    Regex,
}

/// A word, phrase or regex, without its delimiters and escapes.
struct Operand {
    form: Form,
    text: String,
    at: Range<usize>,
}

/// What a term has before its value.
struct Head {
    /// In lower case.
    key: String,
    /// A key in quotes is a line's field, even if it is also one of the language's own.
    is_quoted: bool,
    operator: Operator,
}

struct Reader<'a> {
    query: &'a str,
    at: usize,
}

pub(super) fn terms(query: &str) -> Result<Vec<Term>, QueryError> {
    let mut reader = Reader { query, at: 0 };
    let mut terms = Vec::new();
    loop {
        reader.at = query.len() - reader.rest().trim_start().len();
        if reader.rest().is_empty() {
            return Ok(terms);
        }
        terms.push(reader.term()?);
    }
}

/// Whether `text` stands for the field of that name with no quotes around it.
pub(super) fn is_field_key(text: &str) -> bool {
    is_key(text) && !RESERVED_KEYS.contains(&text.to_ascii_lowercase().as_str())
}

fn is_key(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || "_@".contains(first))
        && text.chars().all(is_in_key)
        && !text.ends_with('.')
}

pub(super) fn quote(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', r"\\")
            .replace('"', "\\\"")
            .replace('\n', r"\n")
    )
}

fn is_in_key(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_-./@".contains(letter)
}

fn ends_term(rest: &str) -> bool {
    rest.chars().next().is_none_or(char::is_whitespace)
}

fn error<T>(at: Range<usize>, message: impl Into<String>) -> Result<T, QueryError> {
    Err(QueryError {
        at,
        message: message.into(),
    })
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.query[self.at..]
    }

    fn term(&mut self) -> Result<Term, QueryError> {
        // Two dashes begin a flag, such as `--leader-elect`.
        let negated = self.rest().starts_with('-') && !self.rest().starts_with("--");
        if negated {
            self.at += 1;
            if ends_term(self.rest()) {
                return error(
                    self.at - 1..self.at,
                    "Put what to leave out straight after the minus sign",
                );
            }
        }
        let start = self.at;
        let Some(head) = self.head()? else {
            return Ok(Term {
                negated,
                test: Test::Text(self.operand()?.pattern()?),
            });
        };
        let value = self.operand()?;
        let operator = head.operator;
        let key = |name: &str| {
            let mut key = Key::new(name);
            if name == head.key {
                key.verbatim = value.verbatim(&self.query[start..self.at], operator);
            }
            key
        };
        let field = || Ok(Test::Field(Box::new(key(&head.key)), value.test(operator)?));
        let author = |part, names: &[&str]| {
            let keys = names.iter().copied().map(key).collect();
            Ok(Test::Author(part, keys, value.test(operator)?))
        };
        let test = match head.key.as_str() {
            _ if head.is_quoted => field()?,
            "level" => Test::Level(levels(operator, &value)?),
            "is" if value.text.eq_ignore_ascii_case("unread") => Test::Unread,
            "is" => return error(value.at.clone(), "The only state to ask for is is:unread"),
            "source" => Test::Source(value.test(operator)?),
            "ns" | "namespace" => author(Part::Namespace, &["ns", "namespace"])?,
            "pod" => author(Part::Pod, &["pod"])?,
            "container" => author(Part::Container, &["container", "containername"])?,
            "node" => author(Part::Node, &["node"])?,
            _ => field()?,
        };
        Ok(Term {
            negated: negated != (operator == Operator::IsNot),
            test,
        })
    }

    /// Takes a key and its operator, if the term begins so.
    fn head(&mut self) -> Result<Option<Head>, QueryError> {
        let rest = self.rest();
        let is_quoted = rest.starts_with('"');
        let (key, length) = if is_quoted {
            unquote(rest).unwrap_or_default()
        } else {
            let length = rest.find(|letter| !is_in_key(letter)).unwrap_or(0);
            (rest[..length].to_owned(), length)
        };
        if key.is_empty() || !(is_quoted || is_key(&key)) {
            return Ok(None);
        }
        let mut operators = OPERATORS.iter();
        let Some(&(sign, operator)) = operators.find(|(sign, _)| rest[length..].starts_with(sign))
        else {
            return Ok(None);
        };
        let key = key.to_ascii_lowercase();
        let end = self.at + length + sign.len();
        if ends_term(&self.query[end..]) {
            // `error:` is a word that people paste; `pod:` is a term that they left unfinished.
            let is_reserved = !is_quoted && !is_field_key(&key);
            if is_reserved || matches!(operator, Operator::Compare(_)) {
                return error(
                    self.at..end,
                    format!("Put a value straight after {key}{sign}"),
                );
            }
            return Ok(None);
        }
        self.at = end;
        Ok(Some(Head {
            key,
            is_quoted,
            operator,
        }))
    }

    fn operand(&mut self) -> Result<Operand, QueryError> {
        let (start, rest) = (self.at, self.rest());
        let word = rest.split(char::is_whitespace).next().unwrap_or(rest);
        let (form, text, length) = if rest.starts_with('"') {
            let Some((text, length)) = unquote(rest) else {
                return error(start..self.query.len(), "This phrase has no closing quote");
            };
            (Form::Quoted, text, length)
        } else if let Some(body) = regex_body(rest) {
            (Form::Regex, body.to_owned(), body.len() + 2)
        } else if word.starts_with('/') && word.contains(['(', '|', '[', '\\', '^', '$', '+']) {
            return error(start..start + word.len(), "This regex has no closing slash");
        } else {
            (Form::Bare, word.to_owned(), word.len())
        };
        self.at += length;
        Ok(Operand {
            form,
            text,
            at: start..self.at,
        })
    }
}

/// The phrase that `text` begins with, and its length as written.
fn unquote(text: &str) -> Option<(String, usize)> {
    let mut phrase = String::new();
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '"' => return Some((phrase, at + 1)),
            '\\' => match letters.next()?.1 {
                'n' => phrase.push('\n'),
                escaped @ ('"' | '\\') => phrase.push(escaped),
                other => phrase.extend(['\\', other]),
            },
            _ => phrase.push(letter),
        }
    }
    None
}

/// A regex closes at a slash that ends a term, so that `/healthz` and `/api/v1/pods` stay words.
fn regex_body(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('/').filter(|inner| !ends_term(inner))?;
    let (end, _) = inner
        .match_indices('/')
        .find(|&(at, _)| at > 0 && ends_term(&inner[at + 1..]))?;
    let body = &inner[..end];
    let takes_in_a_path = body.contains(" /") && !body.contains(['(', '|', '[', '\\']);
    (!takes_in_a_path).then_some(body)
}

impl Operand {
    fn pattern(&self) -> Result<Pattern, QueryError> {
        match self.form {
            Form::Regex => Pattern::regex(&self.text).map_err(|fault| {
                let body_start = self.at.start + 1;
                QueryError {
                    at: body_start + fault.at.start..body_start + fault.at.end,
                    ..fault
                }
            }),
            _ => Pattern::literal(&self.text).map_err(|fault| self.blame(fault)),
        }
    }

    /// `term` is the whole term whose value this is.
    fn verbatim(&self, term: &str, operator: Operator) -> Option<Verbatim> {
        let is_plain_word = self.form == Form::Bare && !self.text.contains('*');
        match operator {
            _ if self.form == Form::Regex => None,
            Operator::Compare(_) => None,
            Operator::Has if is_plain_word => Some(Verbatim::new(term, Extent::Anywhere)),
            Operator::Has | Operator::Is => Some(Verbatim::new(term, Extent::WholeWords)),
            Operator::IsNot => Some(Verbatim::new(
                &term.replacen("!=", "=", 1),
                Extent::WholeWords,
            )),
        }
    }

    fn test(&self, operator: Operator) -> Result<ValueTest, QueryError> {
        let has_wildcard = self.form == Form::Bare && self.text.contains('*');
        let pattern = match operator {
            Operator::Compare(comparison) => {
                return match quantity(&self.text) {
                    Some(bound) => Ok(ValueTest::Compare(comparison, bound)),
                    None => error(
                        self.at.clone(),
                        "Compare with a number or a duration, such as 500 or 1.5s",
                    ),
                };
            }
            _ if self.form == Form::Regex => return self.pattern().map(ValueTest::Matches),
            _ if has_wildcard => Pattern::whole(self.text.split('*')),
            Operator::Has => Pattern::part(&self.text),
            Operator::Is | Operator::IsNot => Pattern::whole([self.text.as_str()]),
        };
        pattern
            .map(ValueTest::Matches)
            .map_err(|fault| self.blame(fault))
    }

    fn blame(&self, fault: QueryError) -> QueryError {
        QueryError {
            at: self.at.clone(),
            ..fault
        }
    }
}

fn levels(operator: Operator, value: &Operand) -> Result<[bool; Level::COUNT], QueryError> {
    let named = match value.text.to_ascii_lowercase().as_str() {
        "none" => Level::None,
        "trace" | "debug" => Level::Debug,
        "info" => Level::Info,
        "warn" | "warning" => Level::Warning,
        "err" | "error" => Level::Error,
        "fatal" | "panic" => Level::Fatal,
        _ => {
            return error(
                value.at.clone(),
                "A level is debug, info, warn, error, fatal or none",
            );
        }
    } as usize;
    Ok(std::array::from_fn(|level| match operator {
        Operator::Compare(comparison) => {
            level != Level::None as usize && comparison.holds(level, named)
        }
        _ => level == named,
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{Query, field_term, line_field_term, unread_query, with_term};

    /// The part of the query that is blamed, and the message.
    fn fault(query: &str) -> (&str, String) {
        let error = Query::parse(query).unwrap_err();
        (&query[error.at], error.message)
    }

    #[test]
    fn a_bad_query_says_where_it_is_wrong() {
        assert_eq!(
            fault("é \"lost lease"),
            ("\"lost lease", "This phrase has no closing quote".into())
        );
        assert_eq!(
            fault("a /é(b/ c"),
            ("(", "This regex is not valid: unclosed group".into())
        );
        assert_eq!(fault("msg:/x{2,1}/").0, "{2,1}");
        assert_eq!(fault("/lease|lock").0, "/lease|lock");
        assert_eq!(fault("level>=loud x").0, "loud");
        assert_eq!(fault("x pod: y").0, "pod:");
        assert_eq!(fault("resp>=many").0, "many");
        assert_eq!(fault("is:read").0, "read");
        assert_eq!(fault("a - b").0, "-");
        assert_eq!(
            fault(r"/(\w{999}){999}/").1,
            "This is too large to search for"
        );
    }

    #[test]
    fn builds_terms_for_clicked_values() {
        assert_eq!(field_term("verb", "GET"), "verb=GET");
        assert_eq!(field_term("err", r#"no "x*""#), r#"err="no \"x*\"""#);
        assert_eq!(line_field_term("odd key", "v"), r#""odd key"=v"#);
        assert_eq!(line_field_term("source", "file"), r#""source"=file"#);
        assert_eq!(with_term(" a verb=GET", "verb=GET"), "a verb=GET");
        assert_eq!(
            unread_query(Some("a b.log")),
            r#"source="a b.log" is:unread"#
        );
    }

    proptest! {
        #[test]
        fn any_text_parses_or_blames_a_part_of_itself(query in r#"(level|pod|[a-c1é ]|[-"/\\:=<>!*(\[|.]){0,12}"#) {
            match Query::parse(&query) {
                Ok(parsed) => prop_assert!(parsed.hits_in(&query).into_iter().all(|hit| query.get(hit).is_some())),
                Err(error) => prop_assert!(query.get(error.at).is_some()),
            }
        }

        #[test]
        fn a_clicked_value_matches_itself(value in r#"[a-c1é \n"/\\:=*(-]{0,8}"#) {
            prop_assert!(Query::parse(&field_term("key", &value)).unwrap().wants_field("key", &value));
        }
    }
}
