//! An observation that is moved down keeps no place behind.

use std::fs;
use std::path::Path;

use super::scan;

fn documents_in(folder: &Path, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            documents_in(&path, found);
        } else if let Ok(text) = fs::read_to_string(&path)
            && text.contains("apiVersion")
        {
            found.push(text);
        }
    }
}

#[test]
fn moving_the_observations_of_any_case_is_as_moving_its_text() {
    let mut texts = Vec::new();
    documents_in(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"),
        &mut texts,
    );
    assert!(texts.len() > 50);
    for text in texts {
        let of_documents = |text: &str| {
            let mut observations = scan(text, text.len()).observations;
            // A log's line can be a part of its event's key.
            observations.retain(|it| it.stream.is_none());
            observations
        };
        let mut moved = of_documents(&text);
        moved.iter_mut().for_each(|it| it.move_down(1));
        for (moved, lower) in moved.iter().zip(of_documents(&format!("\n{text}"))) {
            assert_eq!(*moved, lower);
        }
    }
}
