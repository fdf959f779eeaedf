//! The table with which a report ends: each change, and what it does.

use std::cmp::Reverse;

use super::data::Report;
use super::sides::indented;
use crate::diff::changes::{Changes, Rows};
use crate::diff::difference::Effect;
use crate::diff::finding::Change;
use crate::explanation::paragraph;
use crate::words::{MOST_LISTED, numbered_lines};

impl Report<'_> {
    /// The worst come first. Lines with no example share a heading.
    pub(super) fn table(&self) -> Option<String> {
        let mut changes = Vec::from_iter(&self.changes);
        changes.sort_by_key(|(it, _)| Reverse((it.effect(), it.is_untested)));
        let (mut text, mut last_heading) = (String::new(), String::new());
        for (change, between) in changes {
            let is_expected = between.numbers(&change.rows).is_subset(&self.expected());
            let heading = heading(change).to_owned() + if is_expected { " (expected)" } else { "" };
            if change.example().is_some() || heading != last_heading {
                text += &format!("\n\n{heading}:");
            }
            text += &format!("\n{}", listed(between, &change.rows));
            if let Some(example) = change.example() {
                let summary = paragraph(&example.difference.summary(self.plan.sides()), 4);
                let record = indented(&example.record, 8).replace("\n\n", "\n");
                text += &format!("\n    For example:\n{record}\n{summary}");
            }
            last_heading = heading;
        }
        (!text.is_empty()).then(|| format!("What each change does:{text}"))
    }
}

fn heading(change: &Change) -> &'static str {
    match change.effect() {
        Effect::Crash => "Crashes",
        Effect::Play => "Changes play",
        Effect::Screen => "Changes only the screen",
        Effect::None if change.is_untested => "Untested",
        Effect::None => "No effect",
    }
}

/// The first few rows as they were and as they are, and more by their numbers.
pub(super) fn listed(changes: &Changes, rows: &Rows) -> String {
    let mut lines = Vec::new();
    for &row in rows.iter().take(MOST_LISTED) {
        let signed = ['-', '+'].into_iter().zip(changes.texts(row));
        lines.extend(signed.filter_map(|(sign, text)| Some(format!("  {sign} {}", text?))));
    }
    let rest = changes.numbers(&rows.iter().copied().skip(MOST_LISTED).collect());
    lines.extend((!rest.is_empty()).then(|| format!("    and {}", numbered_lines(&rest))));
    lines.join("\n")
}
