//! What a run of games executed, set against all that the listing holds.

use serde::Serialize;
use zx81::tape::Lines;

use crate::LoadedListing;
use crate::basic::keyword::THEN;
use crate::diff::changes::source_line;
use crate::diff::ledger::Ledger;
use crate::driver::{Coverage, statement};

/// The lines and the outcomes of IFs, each parted into those that ran and the rest.
#[derive(Serialize)]
pub(super) struct CoverageSummary {
    lines: Split<u16>,
    outcomes: Split<Branch>,
}

#[derive(Serialize)]
struct Split<T> {
    executed: Vec<T>,
    missed: Vec<T>,
}

/// One of the two ways in which an IF can go. If a line has several, all must have.
#[derive(Serialize)]
struct Branch {
    line: u16,
    outcome: bool,
}

impl CoverageSummary {
    pub(super) fn of(ledgers: &[Ledger]) -> Self {
        let mut ran = Coverage::default();
        (ledgers.iter()).for_each(|ledger| ran.merge(&ledger.ran.in_any_game));
        let lines = || Lines::of(ledgers[0].changes.after.listing.program());
        let ifs = lines()
            .filter(|line| statement::holds(line, &[THEN]))
            .map(|line| line.number());
        let branches = ifs.flat_map(|line| [true, false].map(|outcome| Branch { line, outcome }));
        Self {
            lines: Split::by(lines().map(|line| line.number()), |&line| ran.started(line)),
            outcomes: Split::by(branches, |it| ran.every_if_went(it.line, it.outcome)),
        }
    }

    pub(super) fn text(&self, listing: &LoadedListing) -> String {
        let (lines, outcomes) = (self.lines.share(), self.outcomes.share());
        let mut text = format!("The emulator executed {lines} lines and {outcomes} IF outcomes.");
        let never = |outcome| {
            let missed = self
                .outcomes
                .missed
                .iter()
                .filter(|it| it.outcome == outcome);
            (
                format!("IFs never {outcome}"),
                missed.map(|it| it.line).collect(),
            )
        };
        let lists = [
            ("Lines never executed".into(), self.lines.missed.clone()),
            never(true),
            never(false),
        ];
        for (title, lines) in lists.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            text += &format!("\n\n{title}:");
            text.extend(
                lines
                    .iter()
                    .filter_map(|&it| Some(format!("\n    {}", source_line(listing, it)?))),
            );
        }
        text
    }
}

impl<T> Split<T> {
    fn by(all: impl Iterator<Item = T>, was_executed: impl Fn(&T) -> bool) -> Self {
        let (executed, missed) = all.partition(was_executed);
        Self { executed, missed }
    }

    fn share(&self) -> String {
        let executed = self.executed.len();
        format!("{executed} of {}", executed + self.missed.len())
    }
}
