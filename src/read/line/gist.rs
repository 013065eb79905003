//! What a log line says, less its fields, found without allocating.

use memchr::memmem;

use super::{Format, Head, json};
use crate::model::Level;
use crate::read::cursor::Cursor;
use crate::read::quoted;

/// How klog, logfmt and zap's console write the key of an error.
const ERROR_KEYS: [&[u8]; 3] = [b" err=", b" error=", b"\"error\": "];

impl<'a> Head<'a> {
    /// The message and, for a warning or worse, the error field. Both are still escaped, and either may be empty.
    pub fn gist(&self) -> (&'a [u8], &'a [u8]) {
        let is_complaint = self.level >= Level::Warning;
        let (message, fields) = match self.format {
            Format::Json | Format::Envelope => {
                let error = if is_complaint { self.error } else { b"" };
                return (json::message(self.payload).unwrap_or(self.payload), error);
            }
            Format::Logfmt => {
                let keys: [&[u8]; 2] = [b"msg=", b"message="];
                match keys.iter().find_map(|key| self.message.strip_prefix(*key)) {
                    Some(rest) => (first_value(rest), self.payload),
                    None => (self.message, &b""[..]),
                }
            }
            Format::Klog if self.message.starts_with(b"\"") => {
                (first_value(self.message), self.message)
            }
            _ => {
                let fields = memmem::find(self.message, b"\t{");
                self.message.split_at(fields.unwrap_or(self.message.len()))
            }
        };
        if !is_complaint {
            return (message, b"");
        }
        let value_of = |key: &&[u8]| Some(&fields[memmem::find(fields, key)? + key.len()..]);
        let error = ERROR_KEYS.iter().find_map(value_of);
        (message, error.map(first_value).unwrap_or_default())
    }
}

/// The quoted text or the word that `text` begins with.
fn first_value(text: &[u8]) -> &[u8] {
    let word = || text.split(|&byte| byte == b' ').next().unwrap_or_default();
    quoted::take(&mut Cursor::new(text)).unwrap_or_else(word)
}

#[cfg(test)]
mod tests {
    use crate::read::line::head;

    #[test]
    fn leaves_out_all_fields_but_the_error() {
        for line in [
            r#"E0301 10:00:00.000000       1 sync.go:9] "Sync failed" pod="shop/a" err="no route" try=2"#,
            r#"time=2024-03-01T10:00:00Z level=error error="no route" msg="Sync failed" pod=a"#,
            r#"{"level":"error","ts":1709287200.1,"pod":"a","msg":"Sync failed","error":"no route"}"#,
            "2024-03-01T10:00:00Z\tERROR\tSync failed\t{\"pod\": \"a\", \"error\": \"no route\"}",
        ] {
            let gist = head(line.as_bytes()).unwrap().gist();
            assert_eq!(gist, (&b"Sync failed"[..], &b"no route"[..]), "{line}");
        }
    }
}
