//! Text files that say what the original ROM did.

use std::path::PathBuf;

use crate::support::repo;

pub(super) fn path(name: &str) -> PathBuf {
    repo(&format!("tests/firmware/recordings/{name}"))
}

pub(super) fn is_wanted() -> bool {
    std::env::var_os("FIRMWARE_RECORD").is_some()
}

pub(super) fn read(name: &str) -> Vec<String> {
    let text = std::fs::read_to_string(path(name)).unwrap();
    text.lines().map(String::from).collect()
}

pub(super) fn assert_matches(name: &str, lines: &[String]) {
    let recorded = read(name);
    for (line, recorded) in lines.iter().zip(&recorded) {
        assert_eq!(line, recorded);
    }
    assert_eq!(lines.len(), recorded.len());
}

/// Takes what the original has just done. With `FIRMWARE_RECORD=1` that becomes the recording.
pub(super) fn check_or_renew(name: &str, lines: &[String]) {
    if is_wanted() {
        std::fs::write(path(name), lines.join("\n") + "\n").unwrap();
    }
    assert_matches(name, lines);
}
