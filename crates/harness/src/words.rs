//! Wording that the reports and the app share.

/// Such as `1 game` or `20 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
