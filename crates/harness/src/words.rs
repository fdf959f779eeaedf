//! Wording that the reports and the app share.

/// Such as `1 game` or `20 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `line 1180` or `lines 1180, 2406`. A long list is cut short.
pub(crate) fn numbered_lines<'a>(lines: impl IntoIterator<Item = &'a u16>) -> String {
    let lines = Vec::from_iter(lines.into_iter().copied());
    let mut numbers = Vec::from_iter(lines.iter().take(MOST_LISTED).map(u16::to_string));
    numbers.extend(more(lines.len()));
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    format!("{noun} {}", numbers.join(", "))
}

/// How many items of a list are shown.
pub(crate) const MOST_LISTED: usize = 10;

/// What ends a list of this length, if it has been cut short.
pub(crate) fn more(length: usize) -> Option<String> {
    (length > MOST_LISTED).then(|| format!("and {} more", length - MOST_LISTED))
}
