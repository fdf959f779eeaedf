//! The two sides of a difference, set next to each other as text.

use draughts_app::diff::verdict::Comparison;
use draughts_app::text_screen::plain_row;
use draughts_harness::Event;
use draughts_harness::basic::character_text;
use draughts_harness::diff::Difference;

use super::finding::Finding;
use super::setup::Setup;
use super::text::{MOST_LISTED, more, numbered_lines};

/// What each side is called.
type Names = [&'static str; 2];

/// The values that differ, each with the line that last wrote it.
pub(super) fn values(finding: &Finding, names: Names) -> String {
    let (difference, cause) = (finding.difference(), &finding.cause);
    let row = |name: &str, [left, right]: [&str; 2], writers: [Option<u16>; 2]| {
        let [left, right] = [(left, writers[0]), (right, writers[1])].map(|cell| match cell {
            (value, Some(line)) => format!("{value:<6} by line {line}"),
            (value, None) => value.into(),
        });
        format!("    {name:<20}{left:<23} {right}")
    };
    let mismatches = difference.mismatches();
    let mut rows = vec![row("", names, [None; 2])];
    for it in mismatches.iter().take(MOST_LISTED) {
        rows.push(row(&it.name, [&it.port, &it.emulator], cause.writers(it)));
    }
    rows.extend(more(mismatches.len()).map(|more| format!("    {more}")));
    if let Ok(emulator) = &difference.emulator {
        let cells = difference.cells();
        for &(down, across) in cells.iter().take(MOST_LISTED) {
            // Unlike the screens below, this shows inverse video.
            let [left, right] = [&difference.port, emulator]
                .map(|event| format!("\"{}\"", character_text(event.screen.0[down][across])));
            let name = format!("screen AT {down},{across}");
            rows.push(row(
                &name,
                [&left, &right],
                cause.screen_writers(down, across),
            ));
        }
        rows.extend(more(cells.len()).map(|more| format!("    {more}")));
    }
    rows.join("\n")
}

/// What each computer decided, if either has moved since the last answer.
pub(super) fn moves(finding: &Finding, setup: &Setup) -> Option<String> {
    let (moves, names) = (finding.moves(), setup.comparison.sides());
    let width = names.map(str::len).into_iter().max()? + 2;
    let row = |side: usize| {
        let heading = format!("    {:<width$}", names[side]);
        match &moves[side] {
            Some(why) if why.decision.is_none() => {
                let lines: String = numbered_lines(finding.cause.moving_lines()[side]);
                format!("{} ({lines})", why.text(&heading))
            }
            Some(why) => why.text(&heading),
            None => format!("{heading}none"),
        }
    };
    // A trace does not name the move.
    let rows: Vec<String> = (usize::from(setup.port.is_some())..2).map(row).collect();
    (moves.iter().any(Option::is_some))
        .then(|| format!("The computer's move:\n{}", rows.join("\n")))
}

/// Both screens or, if a side gave no event, why not.
pub(super) fn events(difference: &Difference, comparison: &Comparison) -> String {
    let names: Names = comparison.sides();
    let port = (difference.port_fault.as_ref()).map_or(Ok(&difference.port), Err);
    let sides = [port, difference.emulator.as_ref()];
    let what =
        |side: usize, event: &Event| match side == 0 && comparison.lacking().contains(&"line") {
            true => event.kind.to_string(),
            false => format!("{} at line {}", event.kind, event.line),
        };
    if let [Ok(port), Ok(emulator)] = sides {
        let heading = |side: usize, event| format!("{}: {}", names[side], what(side, event));
        return screens(
            difference,
            emulator,
            [heading(0, port), heading(1, emulator)],
        );
    }
    let sentence = |side: usize| match sides[side] {
        Ok(event) => format!("The {} gave {}.", names[side], what(side, event)),
        Err(fault) => format!("The {} gave no event: {fault}.", names[side]),
    };
    [0, 1].map(sentence).join("\n")
}

/// The rows that are not blank on both sides, with a mark under each cell that differs.
fn screens(difference: &Difference, emulator: &Event, [left, right]: [String; 2]) -> String {
    let port = &difference.port;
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
