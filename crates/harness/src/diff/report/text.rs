//! The report, for people.

use draughts_port::Edition;

use super::data::{Case, Finish, Report, Verdict};
use super::{sides, table};
use crate::diff::changes::source_line;
use crate::diff::difference::Effect;
use crate::diff::finding::{Advice, Change, Finding};
use crate::diff::kinship::OTHER_PROGRAMS;
use crate::diff::plan::Reference;
use crate::diff::reducer::pieces;
use crate::words::{counted, numbered_lines};

const RENUMBERED: &str = "The listing has been renumbered. Add --ignore line to match lines by \
    their statements,\nand to leave their numbers out of the comparison.";
const RENAMED: &str = "The check needs the board in A() and the scores in S and T, by those \
    names, from the first\nINPUT on. If you renamed them, check a copy with the old names.";
const ONE_EDITION: &str = "If your port has only the original edition, add --edition original.";
const NO_CULPRIT: &str = "No changed line is needed for this. Check the start line, the saved \
    variables and the reference.";
const IF_MEANT: &str =
    "If the changes to play and to the screen are meant, this plays them through:";
const HOW_TO_TEST: &str = "A line is tested once it has run, and each of its IFs has gone both \
    ways. To test one, write a\nrecord that does that, from any `board:` and `score:`, and give it \
    to `draughts diff` as a GAME.";
const IF_UNTESTED: &str = "If you then mean the change, or no game can reach it, say so:";

impl Report<'_> {
    /// The verdict, any difference in full, and the table of changes.
    pub fn text(&self) -> String {
        let mut paragraphs = vec![Some(self.first_line() + "\n" + &self.conditions())];
        if let Some(case) = &self.difference {
            paragraphs.extend(self.explain(case));
        }
        let listing = self.plan.changed(self.editions()[0]);
        paragraphs.push(self.coverage.as_ref().map(|summary| summary.text(listing)));
        paragraphs.extend([self.table(), self.what_next()]);
        Vec::from_iter(paragraphs.into_iter().flatten()).join("\n\n")
    }

    /// The short game as a file, with the verdict and the command that replays it once it is saved.
    pub fn failure_file(&self) -> Option<String> {
        let case = self.difference.as_ref()?;
        let comment = |text: String| format!("# {}\n", text.replace(char::is_control, " "));
        let (verdict, replay) = (comment(self.first_line()), comment(self.replay(case)?));
        Some(format!("{verdict}{replay}{}", case.finding.shrunk.record))
    }

    fn first_line(&self) -> String {
        let (plan, tally, untested) = (self.plan, self.tally, self.untested().len());
        let both = match plan.against() {
            Some(_) => "The two listings",
            None => "The port and the emulator",
        };
        let ignoring = match plan.ignored.names().join(" and ") {
            names if names.is_empty() => names,
            names => format!(", ignoring {names}"),
        };
        let scope = match plan.campaign {
            _ if plan.is_legal_only => " on the legal moves that were tried",
            None => " on the games that were given",
            Some(_) if !plan.has_sweep() => " on the games that were tried, with no sweep",
            Some(_) => "",
        };
        let apart = self
            .expected_difference
            .as_ref()
            .map_or("", |_| ", apart from the expected changes");
        let mut line = match &self.difference {
            Some(case) => format!(
                "{both} differ {}{ignoring}.",
                plan.place(
                    case.finding.found.origin,
                    &case.finding.found.failure.record
                )
            ),
            None if self.finish == Finish::Interrupted => {
                format!("Interrupted, with no difference so far{apart}: {tally}{ignoring}.")
            }
            None if untested > 0 => format!(
                "{} went untested. No difference was found{scope}{apart}: {tally}{ignoring}.",
                counted(untested, "changed line")
            ),
            None => format!("{both} agree{scope}{apart}: {tally}{ignoring}."),
        };
        let lacking = self.judge.lacking.names().join(", ");
        if !lacking.is_empty() {
            line += &format!(" Not compared, because the port's trace leaves it out: {lacking}.");
        }
        line
    }

    /// What was compared, and on what.
    fn conditions(&self) -> String {
        let plan = self.plan;
        let editions = match self.editions()[..] {
            [edition] => format!("{edition} edition"),
            _ => "both editions".into(),
        };
        let listing = plan.listing.as_ref().map(|(name, _)| &name.shown);
        let mut text = format!("Ran on the {} ({}); ", plan.firmware, self.model());
        text += &match (&plan.reference, listing) {
            (Reference::Listing(other, _), _) => format!(
                "{} against the reference, {}",
                listing.unwrap_or(&editions),
                other.shown
            ),
            (_, Some(listing)) => format!("{listing} against the port's {editions}"),
            (_, None) => editions,
        };
        if let Reference::Command(port) = &plan.reference {
            text += &format!("; the port is `{port}`");
        }
        text.extend(
            plan.campaign
                .map(|campaign| format!("; campaign seed {}", campaign.seed)),
        );
        text += ".";
        if plan.is_legal_only {
            text += "\nOnly legal moves were played. That left out illegal moves, captures not taken, \
                     and answers that are not a square's name.";
        }
        if self.tally.cut_short > 0 {
            let games = counted(self.tally.cut_short, "game");
            text +=
                &format!(" It also left out the end of {games}, from the first illegal move on.");
        }
        match &self.difference {
            Some(case) if !case.changes.rows.is_empty() => {
                let from = plan.against().map_or("that edition", |_| "the reference");
                let lines = numbered_lines(&case.changes.numbers(&case.changes.rows));
                text += &format!("\nThe listing departs from {from} in {lines}.");
            }
            None if listing.is_some() || plan.against().is_some() => {
                text += "\nNot compared: the time that anything takes, FAST and SLOW, and anything after a report.";
            }
            _ => {}
        }
        text + &plan.edition_hint()
    }

    fn explain(&self, case: &Case) -> [Option<String>; 9] {
        let (plan, finding) = (self.plan, &case.finding);
        let difference = &finding.shown().difference;
        let source =
            source_line(&finding.listing, difference.line()).map(|text| format!("\n    {text}"));
        let short_game = |is_here: bool| is_here.then(|| self.short_game(finding));
        let mut saving = match &self.saved {
            Some(name) => format!("Saved as {}.", name.shown),
            None => "--save-failure FILE saves the short game.".into(),
        };
        saving.extend((self.replay(case)).map(|it| format!(" To see this again:\n    {it}")));
        // The record goes before the event only if that event is the record's own.
        [
            self.advice(case),
            self.blame(case),
            short_game(!finding.shows_found),
            Some(difference.heading() + &source.unwrap_or_default()),
            Some(sides::values(case, plan)),
            sides::moves(case, plan),
            Some(sides::screens(difference, plan)),
            short_game(finding.shows_found),
            plan.flags.is_some().then_some(saving),
        ]
    }

    fn advice(&self, case: &Case) -> Option<String> {
        let (finding, plan) = (&case.finding, self.plan);
        let [named, unnamed] = [&case.lines.0, &case.lines.1].map(numbered_lines);
        let may_lack_edition = matches!(plan.reference, Reference::Command(_))
            && finding.found.failure.record.edition == Edition::Repaired
            && plan.editions().len() > 1;
        Some(match finding.advice {
            Some(Advice::Renumbered) => RENUMBERED.into(),
            Some(Advice::Renamed) => RENAMED.into(),
            Some(Advice::NotDraughts) => format!("The listing is not Draughts. {OTHER_PROGRAMS}"),
            None if may_lack_edition => ONE_EDITION.into(),
            None if case.lines.0.is_empty() => return None,
            None if finding.shrunk.effect() == Effect::Crash => {
                format!("The change to {named} is expected, but a crash never is.")
            }
            None => {
                format!("The change to {named} includes {unnamed}, which --expect must name too.")
            }
        })
    }

    fn blame(&self, case: &Case) -> Option<String> {
        let (culprits, is_cut_short) = &case.finding.culprits;
        let heading = match culprits.len() {
            0 if self.plan.listing.is_none() || case.finding.advice.is_some() => return None,
            0 => return Some(NO_CULPRIT.into()),
            1 => "The culprit",
            _ if *is_cut_short => "The culprits are among these, as far as the search got",
            _ => "The culprits, which give this difference only together",
        };
        let lines = table::listed(case.changes, culprits);
        Some(format!("{heading}:\n{lines}"))
    }

    fn short_game(&self, finding: &Finding) -> String {
        let (found, shrunk) = (&finding.found.failure.record, &finding.shrunk.record);
        let (unit, [before, after]) = match (&found.board, &shrunk.board) {
            (Some(before), Some(after)) => {
                ("piece", [before, after].map(|board| pieces(board).len()))
            }
            _ => ("answer", [found, shrunk].map(|record| record.answers.len())),
        };
        let size = match after < before {
            true => format!("shrunk from {} to {after}", counted(before, unit)),
            false => format!("with {}", counted(after, unit)),
        };
        let subject = match finding.shrunk.is_legal {
            _ if shrunk.board.is_some() => "This position",
            true if self.judge.is_draughts && after > 2 => "This game of legal moves",
            false if self.judge.is_draughts => {
                "No game of legal moves was found that differs. This game"
            }
            _ => "This game",
        };
        let (event, record) = (finding.shrunk.difference.event, sides::indented(shrunk, 4));
        format!("{subject}, {size}, differs at event {event}:\n{record}")
    }

    /// How to settle what stands between this result and an agreement.
    fn what_next(&self) -> Option<String> {
        let (lines, advice) = match (&self.difference, self.finish) {
            (Some(case), _) if case.finding.advice.is_none() => {
                let can_be_meant =
                    |it: &Change| matches!(it.effect(), Effect::Screen | Effect::Play);
                (self.lines(can_be_meant), IF_MEANT.into())
            }
            (None, Finish::Complete) => (self.untested(), format!("{HOW_TO_TEST}\n{IF_UNTESTED}")),
            _ => return None,
        };
        let is_new = !lines.is_subset(&self.expected());
        match self.command(self.inputs().filter(|_| is_new), &lines) {
            // Under --strict, to expect an untested line settles nothing.
            Some(command) if self.difference.is_some() || !self.plan.is_strict => {
                Some(format!("{advice}\n    {command}"))
            }
            _ => (self.verdict() == Verdict::Untested).then(|| HOW_TO_TEST.into()),
        }
    }
}
