//! A saved case: the app's own HTML with a link's fragment in an element that is never run.

use memchr::memmem;

use crate::source::attachment;

/// A file says what it is in its first bytes, so that it need not be read to its end to be told from a log.
const START: &str = "<!doctype html><!-- kubewake saved case -->";
const ELEMENT: &str = r#"<script id="case" type="application/octet-stream">"#;

/// The texts that make a saved case of the app's markup. The fragment goes after the first, and any attached text
/// after the second.
pub(crate) struct Frame {
    pub before_fragment: String,
    pub after_fragment: &'static str,
    pub end: String,
}

impl Frame {
    pub fn new(markup: &str, has_attachment: bool) -> Self {
        let html = &markup[markup.find("<html").unwrap_or(0)..];
        let body = html
            .find("<body")
            .and_then(|tag| Some(tag + html[tag..].find('>')? + 1));
        let (head, body) = html.split_at(body.unwrap_or(html.len()));
        let start = if has_attachment {
            attachment::START
        } else {
            START
        };
        Self {
            before_fragment: format!("{start}\n{head}{ELEMENT}"),
            after_fragment: "</script>",
            end: body.to_owned(),
        }
    }
}

pub(crate) fn is_case_file(head: &[u8]) -> bool {
    head.trim_ascii_start().starts_with(START.as_bytes())
}

/// The text of a saved case from its fragment on. Nothing else in the file is looked at.
pub(crate) fn fragment(file: &[u8]) -> Option<&[u8]> {
    memmem::find(file, ELEMENT.as_bytes()).map(|element| &file[element + ELEMENT.len()..])
}

/// Whether `head` is enough of a saved case to hold all of its fragment.
pub(crate) fn has_whole_fragment(head: &[u8]) -> bool {
    is_case_file(head) && fragment(head).is_some_and(|rest| rest.contains(&b'<'))
}
