//! The two sides of a difference, set next to each other as text.

use super::data::Case;
use crate::Record;
use crate::diff::difference::{Difference, Item};
use crate::diff::plan::{Plan, Reference};
use crate::text_screen::plain_row;
use crate::words::{MOST_LISTED, more, numbered_lines};

/// A record, with several moves to a line if it is long.
pub(in crate::diff) fn indented(record: &Record, indent: usize) -> String {
    const MOVES_A_LINE: usize = 8;
    let text = record.to_string();
    let (headers, moves) = text.split_once("\n\n").unwrap_or((&text, ""));
    let moves = Vec::from_iter(moves.lines());
    let count = if moves.len() > MOVES_A_LINE {
        MOVES_A_LINE
    } else {
        1
    };
    let moves = Vec::from_iter(moves.chunks(count).map(|moves| moves.join("   "))).join("\n");
    textwrap::indent(
        format!("{headers}\n\n{moves}").trim_end(),
        &" ".repeat(indent),
    )
}

/// The values that differ, each with the line that last wrote it.
pub(super) fn values(case: &Case, plan: &Plan) -> String {
    let difference = &case.finding.shown().difference;
    let row = |name: &str, [left, right]: [String; 2]| format!("    {name:<20}{left:<23} {right}");
    let written = |item: &Item| {
        let texts = difference.texts(*item);
        [0, 1].map(|side| match case.histories[side].writers.get(item) {
            Some(line) => format!("{:<6} by line {line}", texts[side]),
            None => texts[side].clone(),
        })
    };
    let mut rows = vec![row("", plan.sides().map(String::from))];
    let items = difference.items();
    for items in <[_; 2]>::from(items.split_at(difference.values().len())) {
        let listed = items.iter().take(MOST_LISTED);
        rows.extend(listed.map(|item| row(&item.to_string(), written(item))));
        rows.extend(more(items.len()).map(|more| format!("    {more}")));
    }
    rows.join("\n")
}

/// What each computer decided, if either has moved since the last answer.
pub(super) fn moves(case: &Case, plan: &Plan) -> Option<String> {
    let names = plan.sides();
    let width = names.map(str::len).into_iter().max()? + 2;
    let row = |side: usize| {
        let heading = format!("    {:<width$}", names[side]);
        match &case.moves[side] {
            Some(why) if why.decision.is_none() => {
                let lines = numbered_lines(&case.histories[side].moving_lines);
                format!("{} ({lines})", why.text(&heading))
            }
            Some(why) => why.text(&heading),
            None => format!("{heading}none"),
        }
    };
    // A trace does not name the move.
    let first = usize::from(matches!(plan.reference, Reference::Command(_)));
    let rows = Vec::from_iter((first..2).map(row)).join("\n");
    (case.moves.iter().any(Option::is_some)).then(|| format!("The computer's move:\n{rows}"))
}

/// The rows that are not blank on both sides, with a mark under each cell that differs. If a side
/// gave no event, it says why not.
pub(super) fn screens(difference: &Difference, plan: &Plan) -> String {
    let names = plan.sides();
    let [Ok(port), Ok(emulator)] = difference.sides() else {
        return [0, 1]
            .map(|side| difference.sentence(side, names[side]))
            .join("\n");
    };
    let [left, right] =
        [(names[0], port), (names[1], emulator)].map(|(name, event)| match event.line {
            0 => format!("{name}: {}", event.kind),
            line => format!("{name}: {} at line {line}", event.kind),
        });
    let (drawn, undrawn) = (difference.cells(), difference.undrawn_cells());
    let mark = |cell| match (drawn.contains(&cell), undrawn.contains(&cell)) {
        (true, _) => '^',
        (_, true) => '*',
        _ => ' ',
    };
    let rule = "─".repeat(32);
    let mut rows = vec![
        format!("    {left:<35}{right}"),
        format!("   ┌{rule}┐ ┌{rule}┐"),
    ];
    let mut shown_marks = String::new();
    for (down, (left, right)) in port.screen.0.iter().zip(&emulator.screen.0).enumerate() {
        if left.iter().chain(right).all(|&code| code == 0) {
            continue;
        }
        rows.push(format!(
            "{down:2} │{}│ │{}│",
            plain_row(left),
            plain_row(right)
        ));
        let marks: String = (0..32).map(|across| mark((down, across))).collect();
        if !marks.trim().is_empty() {
            rows.push(format!("   ╎{marks}╎ ╎{marks}╎"));
            shown_marks += &marks;
        }
    }
    rows.push(format!("   └{rule}┘ └{rule}┘"));
    if shown_marks.contains('^') {
        rows.push("    ^ The cell above differs.".into());
    }
    if shown_marks.contains('*') {
        rows.push("    * The square above differs in A(), and has yet to be drawn.".into());
    }
    rows.join("\n")
}
