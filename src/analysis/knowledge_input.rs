//! Reads a knowledge file that was given as an input, or says what is wrong with it.

use std::io;

use crate::knowledge::{self, KnowledgeFile, LARGEST_FILE, MOST_FILES};
use crate::model::{Problem, ProblemKind};
use crate::source::{PASTE_NAME, printable};

/// How much of an input [`is_knowledge_file`] needs. A long comment can come before the first field.
pub(super) const HEAD: usize = 16 << 10;
/// How much of an input [`read`] needs to tell that it is too large, also in UTF-16.
pub(super) const LONGEST: u64 = 2 * LARGEST_FILE as u64 + 4;
/// The name of a knowledge file that was pasted or piped.
pub(crate) const PASTED_NAME: &str = "paste.yaml";

pub(super) fn is_knowledge_file(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD)];
    knowledge::is_knowledge_file(decode(head).as_bytes())
}

/// An error is a whole message, with the file's name and the line.
pub(super) fn read(name: &str, bytes: io::Result<Vec<u8>>) -> Result<KnowledgeFile, String> {
    let name = printable(if name == PASTE_NAME {
        PASTED_NAME
    } else {
        name
    });
    let bytes =
        bytes.map_err(|error| format!("The knowledge file {name} could not be read: {error}."))?;
    KnowledgeFile::parse(&name, &decode(&bytes)).map_err(|fault| {
        // A fault can quote the file, whose control characters must not reach a terminal.
        let message = printable(&fault.message);
        format!(
            "The knowledge file {name} has a fault on line {}. {message}",
            fault.line
        )
    })
}

pub(crate) fn too_many(file: &KnowledgeFile) -> String {
    format!(
        "The knowledge file {} is one too many: a case can have {MOST_FILES}.",
        file.name()
    )
}

/// For a knowledge file that turns up during the scan, which is too late to apply it.
pub(super) fn problem_of_scanned(head: &[u8]) -> Option<Problem> {
    if !is_knowledge_file(head) {
        return None;
    }
    Some(Problem {
        kind: ProblemKind::Unsupported,
        line: None,
        message:
            "This knowledge file was not applied, since it is packed or lies in a large folder. \
                  Give it as a file of its own."
                .to_owned(),
    })
}

/// UTF-8, or UTF-16 with a byte order mark.
fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.into_owned()
}
