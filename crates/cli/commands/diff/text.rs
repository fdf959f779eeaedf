//! The result, for people.

use draughts_harness::Event;
use draughts_harness::basic::character_text;
use draughts_harness::diff::Difference;
use draughts_port::Edition;

use draughts_app::text_screen::plain_row;

use super::coverage::{Reach, source_line};
use super::finding::{Finding, Origin};
use super::setup::Setup;
use super::{Report, Source};

/// A longer list is cut to this; the JSON has all of it.
const MOST_LISTED: usize = 10;

pub(super) fn render(report: &Report) -> String {
    let mut paragraphs = match &report.finding {
        None => vec![agreement(report)],
        Some(finding) => disagreement(report, finding),
    };
    if let Some(reach) = &report.reach {
        let program = report.setup.program(report.editions().first().copied());
        paragraphs.extend(coverage(reach, program));
    }
    paragraphs.join("\n\n")
}

fn agreement(report: &Report) -> String {
    let (outcome, planned) = (report.outcome, report.source.length());
    let events = counted(outcome.events, "event");
    let games = if outcome.games < planned {
        format!("{} of {}", outcome.games, counted(planned, "game"))
    } else {
        counted(planned, "game")
    };
    let verdict = match (outcome.stopped, outcome.games < planned) {
        (true, _) => format!("Interrupted, with no difference so far: {games}, {events}."),
        (false, true) => format!(
            "The port and the emulator agree: {games}, {events}. There was no time for the rest."
        ),
        (false, false) => format!("The port and the emulator agree: {games}, {events}."),
    };
    format!("{verdict}\n{}", conditions(report))
}

/// What was compared, and on what.
fn conditions(report: &Report) -> String {
    let setup = report.setup;
    let editions = match report.editions()[..] {
        [edition] => format!("{edition} edition"),
        _ => "both editions".into(),
    };
    let mut parts = vec![format!("Ran on the {} ({})", setup.firmware, setup.model())];
    parts.push(match &setup.listing {
        Some(path) => format!("{} against the port's {editions}", path.display()),
        None => editions,
    });
    if let Source::Campaign(campaign) = report.source {
        parts.push(format!("campaign seed {}", campaign.seed));
    }
    parts.join("; ") + "."
}

fn disagreement(report: &Report, finding: &Finding) -> Vec<String> {
    let (setup, difference) = (report.setup, finding.difference());
    let edition = finding.found.record.edition;
    let place = match &finding.origin {
        Origin::Generated { player, .. } => {
            format!(
                "game {} ({player}, {edition} edition)",
                finding.found.index + 1
            )
        }
        Origin::File(path, _) => path.display().to_string(),
        Origin::Window => "the game that was played".into(),
    };
    let mut heading = format!("The port and the emulator differ in {place}.\n");
    heading += &conditions(report);
    heading.extend(changes(setup, edition).map(|changes| format!("\n{changes}")));

    let event = format!(
        "Event {}, at line {}, differs in: {}\n    {}",
        difference.event,
        difference.line(),
        difference.fields().join(", "),
        source_line(setup.program(Some(edition)), difference.line()),
    );
    let mut paragraphs = vec![event, values(difference)];
    paragraphs.push(match &difference.emulator {
        Ok(emulator) => screens(difference, emulator),
        Err(fault) => format!(
            "The port gave {}. On the emulator, {fault}.",
            what(&difference.port)
        ),
    });
    // The record goes next to the event only if that event is the record's own.
    let is_generated = matches!(finding.origin, Origin::Generated { .. });
    paragraphs.insert(if is_generated { 0 } else { 3 }, short_game(finding));
    paragraphs.insert(0, heading);
    paragraphs.push(next_step(finding, setup));
    paragraphs
}

/// How the listing that ran stands to the edition that the port played.
fn changes(setup: &Setup, edition: Edition) -> Option<String> {
    let lines = setup.changed_lines(edition);
    let mut numbers: Vec<String> = lines.iter().take(MOST_LISTED).map(u16::to_string).collect();
    numbers.extend(more(lines.len()));
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let mut text = format!(
        "The listing departs from that edition in {noun} {}.",
        numbers.join(", ")
    );
    let editions = [Edition::Original, Edition::Repaired].into_iter();
    let nearest = editions.min_by_key(|&it| (setup.changed_lines(it).len(), it != edition))?;
    if nearest != edition {
        text += &format!(" It is nearer to the {nearest} one: try --edition {nearest}.");
    }
    (!lines.is_empty()).then_some(text)
}

fn short_game(finding: &Finding) -> String {
    let (found, shrunk) = (&finding.found, &finding.shrunk);
    let (before, after) = (found.record.answers.len(), shrunk.record.answers.len());
    let size = if after < before {
        format!("shrunk from {before} answers to {after}")
    } else {
        format!("of {}", counted(after, "answer"))
    };
    format!(
        "This game, {size}, differs at event {}:\n{}",
        shrunk.difference.event,
        textwrap::indent(&shrunk.record.to_string(), "    ").trim_end()
    )
}

fn values(difference: &Difference) -> String {
    let row =
        |name: &str, port: &str, emulator: &str| format!("    {name:<20}{port:<12}{emulator}");
    let mismatches = difference.mismatches();
    let mut rows = vec![row("", "port", "emulator")];
    rows.extend(
        (mismatches.iter().take(MOST_LISTED)).map(|it| row(&it.name, &it.port, &it.emulator)),
    );
    rows.extend(more(mismatches.len()).map(|more| format!("    {more}")));
    if let Ok(emulator) = &difference.emulator {
        let cells = difference.cells();
        for &(down, across) in cells.iter().take(MOST_LISTED) {
            // Unlike the screens below, this shows inverse video.
            let [port, emulator] = [&difference.port, emulator]
                .map(|event| format!("\"{}\"", character_text(event.screen.0[down][across])));
            rows.push(row(&format!("screen AT {down},{across}"), &port, &emulator));
        }
        rows.extend(more(cells.len()).map(|more| format!("    {more}")));
    }
    rows.join("\n")
}

/// Both screens, with a mark under each cell that differs.
fn screens(difference: &Difference, emulator: &Event) -> String {
    let port = &difference.port;
    let (drawn, undrawn) = (difference.cells(), difference.undrawn_cells());
    let mark = |cell| match (drawn.contains(&cell), undrawn.contains(&cell)) {
        (true, _) => '^',
        (_, true) => '*',
        _ => ' ',
    };
    let rule = "─".repeat(32);
    let mut rows = vec![
        format!("    port: {:<29}emulator: {}", what(port), what(emulator)),
        format!("   ┌{rule}┐ ┌{rule}┐"),
    ];
    for (down, (left, right)) in port.screen.0.iter().zip(&emulator.screen.0).enumerate() {
        rows.push(format!(
            "{down:2} │{}│ │{}│",
            plain_row(left),
            plain_row(right)
        ));
        let marks: String = (0..32).map(|across| mark((down, across))).collect();
        if !marks.trim().is_empty() {
            rows.push(format!("   ╎{marks}╎ ╎{marks}╎"));
        }
    }
    rows.push(format!("   └{rule}┘ └{rule}┘"));
    if !drawn.is_empty() {
        rows.push("    ^ The cell above differs.".into());
    }
    if !undrawn.is_empty() {
        rows.push("    * The square above differs in A(), and has yet to be drawn.".into());
    }
    rows.join("\n")
}

fn what(event: &Event) -> String {
    format!("{} at line {}", event.kind, event.line)
}

fn next_step(finding: &Finding, setup: &Setup) -> String {
    const ADVICE: &str = "--save-failure FILE saves the short game.";
    match (&finding.saved, finding.replay(setup)) {
        (Some(path), Some(command)) => {
            format!("Saved as {}. To replay it:\n    {command}", path.display())
        }
        (None, Some(command)) => format!("{ADVICE} To see this again:\n    {command}"),
        (_, None) => ADVICE.into(),
    }
}

fn coverage(reach: &Reach, program: &[u8]) -> Vec<String> {
    let (lines, outcomes) = (&reach.lines, &reach.outcomes);
    let mut paragraphs = vec![format!(
        "The emulator executed {} lines and {} IF outcomes.",
        lines.share(),
        outcomes.share()
    )];
    let mut list = |title: &str, numbers: Vec<u16>| {
        let rows = numbers
            .iter()
            .map(|&it| format!("\n    {}", source_line(program, it)));
        paragraphs
            .extend((!numbers.is_empty()).then(|| title.to_owned() + &rows.collect::<String>()));
    };
    list("Lines never executed:", lines.missed.clone());
    for outcome in [true, false] {
        let missed = outcomes.missed.iter().filter(|it| it.outcome == outcome);
        list(
            &format!("IFs never {outcome}:"),
            missed.map(|it| it.line).collect(),
        );
    }
    paragraphs
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What ends a list of this length, if it has been cut.
fn more(length: usize) -> Option<String> {
    (length > MOST_LISTED).then(|| format!("and {} more", length - MOST_LISTED))
}
