//! The result, for people.

use draughts_app::diff::verdict::counted;
use draughts_port::Edition;

use super::coverage::{CoverageSummary, source_line};
use super::finding::{Finding, Origin};
use super::setup::Setup;
use super::{Report, Source, sides};
use draughts_app::explanation::paragraph;

/// A longer list is cut to this; the JSON has all of it.
pub(super) const MOST_LISTED: usize = 10;

pub(super) fn render(report: &Report) -> String {
    let mut paragraphs = match &report.finding {
        None => agreement(report),
        Some(finding) => disagreement(report, finding),
    };
    if let Some(summary) = &report.coverage {
        let program = report.setup.program(report.editions().first().copied());
        paragraphs.extend(coverage(summary, program));
    }
    paragraphs.join("\n\n")
}

fn agreement(report: &Report) -> Vec<String> {
    let (setup, outcome) = (report.setup, report.outcome);
    let verdict = setup.comparison.agreement(outcome, report.source.length());
    let mut paragraphs = vec![format!("{verdict}\n{}", conditions(report))];
    if !outcome.untested.is_empty() {
        let edition = report.editions().first().copied().unwrap_or_default();
        paragraphs.push(format!(
            "No game executed these, or took their IFs both ways:\n{}",
            changed_lines(setup, edition, &outcome.untested)
        ));
    }
    paragraphs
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
    if let Source::Campaign(campaign) = report.source {
        parts.push(format!("campaign seed {}", campaign.seed));
    }
    parts.join("; ") + "."
}

fn disagreement(report: &Report, finding: &Finding) -> Vec<String> {
    let (setup, difference) = (report.setup, finding.difference());
    let (edition, names) = (finding.found.record.edition, setup.comparison.sides());
    let place = match &finding.origin {
        Origin::Generated { player, .. } => {
            format!(
                "in game {} ({player}, {edition} edition)",
                finding.found.index + 1
            )
        }
        Origin::File(path, _) => format!("in {}", path.display()),
        Origin::Window => "in the game that was played".into(),
    };
    let verdict = setup.comparison.disagreement(&place);
    let mut heading = format!("{verdict}\n{}", conditions(report));
    heading.extend(changes(setup, edition).map(|changes| format!("\n{changes}")));

    let mut event = format!(
        "Event {}, at line {}, differs in: {}",
        difference.event,
        difference.line(),
        difference.fields().join(", "),
    );
    let source = source_line(setup.program(Some(edition)), difference.line());
    event.extend(source.map(|source| format!("\n    {source}")));
    // The record goes before the event only if that event is the record's own.
    let is_generated = matches!(finding.origin, Origin::Generated { .. });
    let paragraphs = [
        Some(heading),
        blame(finding, setup),
        is_generated.then(|| short_game(finding)),
        Some(event),
        Some(sides::values(finding, names)),
        sides::moves(finding, names),
        Some(sides::events(difference, names)),
        (!is_generated).then(|| short_game(finding)),
        Some(next_step(finding, setup)),
    ];
    paragraphs.into_iter().flatten().collect()
}

/// How the listing that ran stands to the edition that the port played, or to the second listing.
fn changes(setup: &Setup, edition: Edition) -> Option<String> {
    let changed = |edition| setup.referee().changed_lines(edition);
    let lines = Some(changed(edition)).filter(|it| !it.is_empty())?;
    let mut numbers: Vec<String> = lines.iter().take(MOST_LISTED).map(u16::to_string).collect();
    numbers.extend(more(lines.len()));
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let from = (setup.against.as_ref()).map_or("that edition", |_| "the reference");
    let mut text = format!(
        "The listing departs from {from} in {noun} {}.",
        numbers.join(", ")
    );
    let editions = [Edition::Original, Edition::Repaired].into_iter();
    let nearest = editions.min_by_key(|&it| (changed(it).len(), it != edition))?;
    if nearest != edition {
        text += &format!(" It is nearer to the {nearest} one: try --edition {nearest}.");
    }
    Some(text)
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
    let may_be_renumbered = setup.comparison.ignored.contains(&"line");
    let versions = |&number: &u16| {
        let new = source_line(setup.program(Some(edition)), number);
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
    format!(
        "{lack}This {kind}, {size}, differs at event {}:\n{}",
        shrunk.difference.event,
        textwrap::indent(&shrunk.record.to_string(), "    ").trim_end()
    )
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
