//! Writes mutes as a knowledge file.

use crate::knowledge::Mute;

pub(super) fn file_of_mutes(mutes: &[Mute]) -> String {
    let mut text = "apiVersion: kubewake/v1\nkind: Knowledge\nmute:\n".to_owned();
    for mute in mutes {
        let fields = [
            ("rule", &mute.rule),
            ("cause", &mute.cause),
            ("namespace", &mute.namespace),
            ("subject", &mute.subject),
            ("why", &mute.why),
        ];
        let mut opening = "  - ";
        for (key, value) in fields {
            if let Some(value) = value {
                // A string of JSON is one of YAML too.
                text += &format!("{opening}{key}: {}\n", serde_json::json!(value));
                opening = "    ";
            }
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::knowledge::KnowledgeFile;

    #[test]
    fn a_written_file_reads_back_as_the_same_mutes() {
        let mute = |subject: &str, why: &str| Mute {
            rule: Some("crash-loop".into()),
            subject: Some(subject.into()),
            why: Some(why.into()),
            file: "mutes.yaml".into(),
            ..Mute::default()
        };
        let mutes = [mute("*-0", "no: \"one\" # cares"), mute("null", "a \\ b")];
        let file = KnowledgeFile::parse("mutes.yaml", &file_of_mutes(&mutes)).unwrap();
        assert_eq!(file.mutes(), mutes);
    }
}
