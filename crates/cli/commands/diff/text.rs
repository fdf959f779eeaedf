//! The result, for people.

use draughts_app::diff::verdict::{counted, tally};
use draughts_app::explanation::paragraph;
use draughts_harness::Record;
use draughts_harness::diff::{Failure, Outcome};
use draughts_port::{Cell, Edition, Square};

use super::coverage::{CoverageSummary, source_line};
use super::expect::Effect;
use super::finding::Finding;
use super::setup::Setup;
use super::{Report, Source, sides};

/// A longer list is cut to this; the JSON has all of it.
pub(super) const MOST_LISTED: usize = 10;

pub(super) fn render(report: &Report) -> String {
    let mut paragraphs = match &report.finding {
        None => agreement(report),
        Some(finding) => disagreement(report, finding),
    };
    if let Some(summary) = &report.coverage {
        let program = report.setup.program(report.editions()[0]);
        paragraphs.extend(coverage(summary, program));
    }
    paragraphs.join("\n\n")
}

fn agreement(report: &Report) -> Vec<String> {
    let (setup, outcome) = (report.setup, report.outcome);
    let verdict = report.comparison().agreement(outcome);
    let hint: String = setup.edition_hint(&report.editions()).unwrap_or_default();
    let mut paragraphs = vec![format!("{verdict}\n{}{hint}", conditions(report))];
    let edition: Edition = report.editions()[0];
    paragraphs.extend(untested(outcome, setup, edition));
    if let Some(effect) = &report.effect {
        paragraphs.extend(expected(effect, &setup.expected, edition));
    }
    paragraphs
}

fn untested(outcome: &Outcome, setup: &Setup, edition: Edition) -> Option<String> {
    let lines: String = changed_lines(setup, edition, &outcome.untested);
    (!outcome.untested.is_empty())
        .then(|| format!("No game executed these, or took each of their IFs both ways:\n{lines}"))
}

/// What the lines of `--expect` change.
fn expected(effect: &Effect, lines: &[u16], edition: Edition) -> Vec<String> {
    let Effect { setup, outcome, .. } = effect;
    let shown: String = changed_lines(setup, edition, lines);
    let Some(example) = &effect.example else {
        let played: String = match outcome.stopped {
            true => format!("before the interruption ({})", tally(outcome)),
            false => format!("in {}", tally(outcome)),
        };
        let heading = format!("The expected lines changed nothing {played}:\n{shown}");
        return [heading]
            .into_iter()
            .chain(untested(outcome, setup, edition))
            .collect();
    };
    vec![
        format!("The expected lines do change the game:\n{shown}"),
        format!("For example:\n{}", indented(&example.shrunk.record)),
        event(example, setup),
        sides::values(example, setup.comparison.sides()),
    ]
}

/// What was compared, and on what.
fn conditions(report: &Report) -> String {
    let setup = report.setup;
    let editions = match report.editions()[..] {
        [edition] => format!("{edition} edition"),
        _ => "both editions".into(),
    };
    let mut parts = vec![format!("Ran on the {} ({})", setup.firmware, setup.model())];
    let paths = [&setup.listing, &setup.against].map(|it| Some(it.as_ref()?.path.display()));
    parts.push(match paths {
        [Some(listing), Some(other)] => format!("{listing} against the reference, {other}"),
        [Some(listing), None] => format!("{listing} against the port's {editions}"),
        [None, Some(other)] => format!("{editions} against the reference, {other}"),
        [None, None] => editions,
    });
    parts.extend(
        setup
            .port
            .as_ref()
            .map(|port| format!("the port is `{port}`")),
    );
    if let Source::Campaign(campaign) = report.source {
        parts.push(format!("campaign seed {}", campaign.seed));
    }
    let mut text: String = parts.join("; ") + ".";
    if !setup.expected.is_empty() {
        let lines: String = numbered_lines(&setup.expected);
        text += &format!("\nThe expected changes, in {lines}, were taken back.");
    }
    if setup.is_legal_only {
        text += "\nOnly legal moves were played. That left out illegal moves, captures not taken, \
                 and answers that are not a square's name.";
    }
    if report.outcome.cut_short > 0 {
        let games: String = counted(report.outcome.cut_short, "game");
        text += &format!(" It also left out the end of {games}, from the first illegal move on.");
    }
    text
}

fn disagreement(report: &Report, finding: &Finding) -> Vec<String> {
    let (setup, source, comparison) = (report.setup, report.source, report.comparison());
    let (found, edition): (&Failure, Edition) = (&finding.found, finding.edition());
    let verdict = comparison.disagreement(&source.place(found.index, found.position, edition));
    let mut heading = format!("{verdict}\n{}", conditions(report));
    heading.extend(changes(setup, edition).map(|changes| format!("\n{changes}")));
    if setup.port.is_some() && edition == Edition::Repaired && source.editions().len() > 1 {
        heading += "\nIf your port has only the original edition, add --edition original.";
    }
    let check_rest = |command: String| {
        format!(
            "If the culprits are meant to change the game, this checks the other changes:\n    {command}"
        )
    };

    // The record goes before the event only if that event is the record's own.
    let paragraphs = [
        Some(heading),
        blame(finding, setup),
        finding.shows_shrunk.then(|| short_game(finding)),
        Some(event(finding, setup)),
        Some(sides::values(finding, comparison.sides())),
        sides::moves(finding, setup),
        Some(sides::events(finding.difference(), &comparison)),
        (!finding.shows_shrunk).then(|| short_game(finding)),
        Some(next_step(finding, source, setup)),
        finding.check_rest(source, setup).map(check_rest),
    ];
    paragraphs.into_iter().flatten().collect()
}

/// Which event differs, in what, and at which line.
fn event(finding: &Finding, setup: &Setup) -> String {
    let difference = finding.difference();
    let line: u16 = difference.line();
    // An event too many, from a port that names no lines, has none.
    let at: String = match line {
        0 => String::new(),
        _ => format!(", at line {line},"),
    };
    let fields: String = difference.fields().join(", ");
    let mut text = format!("Event {}{at} differs in: {fields}", difference.event);
    let source = source_line(setup.program(finding.edition()), line);
    text.extend(source.map(|source| format!("\n    {source}")));
    text
}

/// How the listing that ran stands to the edition that the port played, or to the second listing.
fn changes(setup: &Setup, edition: Edition) -> Option<String> {
    let lines: Vec<u16> = setup.referee().changed_lines(edition);
    let from = (setup.against.as_ref()).map_or("that edition", |_| "the reference");
    let hint: String = setup.edition_hint(&[edition]).unwrap_or_default();
    let changed: String = numbered_lines(&lines);
    (!lines.is_empty()).then(|| format!("The listing departs from {from} in {changed}.{hint}"))
}

/// Such as `line 1180` or `lines 1180, 2406`.
pub(super) fn numbered_lines(lines: &[u16]) -> String {
    let mut numbers: Vec<String> = lines.iter().take(MOST_LISTED).map(u16::to_string).collect();
    numbers.extend(more(lines.len()));
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    format!("{noun} {}", numbers.join(", "))
}

pub(super) fn indented(record: &Record) -> String {
    textwrap::indent(&record.to_string(), "    ")
        .trim_end()
        .into()
}

fn blame(finding: &Finding, setup: &Setup) -> Option<String> {
    let (cause, edition) = (&finding.cause, finding.found.record.edition);
    let heading = match (&cause.culprits[..], cause.cut_short) {
        ([], _) => {
            let text = "No changed line is needed for this. Look to where the listing starts, \
                        to what a tape saved with it, or to the other side.";
            return setup.listing.as_ref().map(|_| text.into());
        }
        ([_], _) => "The culprit",
        (_, false) => "The culprits, which give this difference only together",
        (_, true) => "The culprits are among these, as far as the search got",
    };
    Some(format!(
        "{heading}:\n{}",
        changed_lines(setup, edition, &cause.culprits)
    ))
}

/// A few lines as they were and as they are, or many by their numbers.
fn changed_lines(setup: &Setup, edition: Edition, lines: &[u16]) -> String {
    if lines.len() > MOST_LISTED {
        let numbers: Vec<String> = lines.iter().map(u16::to_string).collect();
        return paragraph(&numbers.join(", "), 4);
    }
    let may_be_renumbered = setup.comparison.left_out().contains(&"line");
    let versions = |&number: &u16| {
        let new = source_line(setup.program(edition), number);
        let old = source_line(setup.unchanged_program(edition), number);
        // After a renumbering, the old line with this number is some other line.
        let old = old.filter(|_| new.is_none() || !may_be_renumbered);
        [
            old.map(|it| format!("  - {it}")),
            new.map(|it| format!("  + {it}")),
        ]
    };
    let rows: Vec<String> = lines.iter().flat_map(versions).flatten().collect();
    rows.join("\n")
}

fn short_game(finding: &Finding) -> String {
    let (found, shrunk) = (&finding.found, &finding.shrunk);
    let (event, record) = (shrunk.difference.event, indented(&shrunk.record));
    if let [Some(before), Some(after)] = [found, shrunk].map(|it| pieces(&it.record)) {
        let size: String = match after < before {
            true => format!("shrunk from {before} pieces to {after}"),
            false => format!("of {}", counted(after, "piece")),
        };
        return format!("This position, {size}, differs at event {event}:\n{record}");
    }
    let (before, after) = (found.record.answers.len(), shrunk.record.answers.len());
    let (kind, lack) = match shrunk.is_legal() {
        true if after > 2 => ("game of legal moves", ""),
        true => ("game", ""),
        false => ("game", "No game of legal moves was found that differs. "),
    };
    let size = if after < before {
        format!("shrunk from {before} answers to {after}")
    } else {
        format!("in {}", counted(after, "answer"))
    };
    format!("{lack}This {kind}, {size}, differs at event {event}:\n{record}")
}

/// How many pieces a record's own board has.
fn pieces(record: &Record) -> Option<usize> {
    let board = record.board.as_ref()?;
    Some(
        Square::all()
            .filter(|&it| board.at(it) != Cell::Empty)
            .count(),
    )
}

fn next_step(finding: &Finding, source: &Source, setup: &Setup) -> String {
    const ADVICE: &str = "--save-failure FILE saves the short game.";
    match (&finding.saved, finding.replay(source, setup)) {
        (Some(path), Some(command)) => {
            format!("Saved as {}. To replay it:\n    {command}", path.display())
        }
        (None, Some(command)) => format!("{ADVICE} To see this again:\n    {command}"),
        (_, None) => ADVICE.into(),
    }
}

fn coverage(summary: &CoverageSummary, program: &[u8]) -> Vec<String> {
    let (lines, outcomes) = (&summary.lines, &summary.outcomes);
    let mut paragraphs = vec![format!(
        "The emulator executed {} lines and {} IF outcomes.",
        lines.share(),
        outcomes.share()
    )];
    let mut list = |title: &str, numbers: Vec<u16>| {
        let rows = numbers
            .iter()
            .filter_map(|&it| Some(format!("\n    {}", source_line(program, it)?)));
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

/// What ends a list of this length, if it has been cut.
pub(super) fn more(length: usize) -> Option<String> {
    (length > MOST_LISTED).then(|| format!("and {} more", length - MOST_LISTED))
}
