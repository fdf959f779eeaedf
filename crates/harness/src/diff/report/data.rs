//! What a report holds, and the verdict that follows from it.

use std::collections::{BTreeMap, BTreeSet};

use draughts_port::{Decision, Edition};

use super::coverage::CoverageSummary;
use crate::diff::changes::Changes;
use crate::diff::difference::Effect;
use crate::diff::finding::{Change, Finding, Tally};
use crate::diff::history::{History, latest_decision};
use crate::diff::judge::Judge;
use crate::diff::ledger::Ledger;
use crate::diff::plan::{Name, Plan, Reference};
use crate::explanation::Why;
use crate::{ComputerMove, Record};

pub(super) type Lines = BTreeSet<u16>;

/// The result of a check.
pub struct Report<'a> {
    pub(super) judge: &'a Judge,
    pub(super) plan: &'a Plan,
    /// Up to the difference, if there is one.
    pub(super) tally: Tally,
    pub(super) finish: Finish,
    /// Every changed line. Each change comes with the two listings that it lies between.
    pub(super) changes: Vec<(Change, &'a Changes)>,
    /// The first difference that was not expected.
    pub(super) difference: Option<Case<'a>>,
    /// If there is none, the first that was.
    pub(super) expected_difference: Option<Case<'a>>,
    pub(super) coverage: Option<CoverageSummary>,
    /// Where the short game has been saved.
    pub saved: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::diff) enum Finish {
    Complete,
    /// A difference made it pointless to go on.
    Abandoned,
    Interrupted,
}

/// What a check comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing differs, apart from what was expected to.
    Agree,
    /// Something does.
    Differ,
    /// Nothing was seen to, but a changed line that had to be tested was not.
    Untested,
    /// The check was stopped before it found anything.
    Interrupted,
}

/// A finding, with what lies behind it. Of each pair, the reference's side comes first.
pub(super) struct Case<'a> {
    pub(super) finding: Finding,
    pub(super) changes: &'a Changes,
    /// The lines of the change that it is an example of: those that are expected, and the rest.
    pub(super) lines: (Lines, Lines),
    pub(super) histories: [History; 2],
    /// Each computer's latest move since the last answer.
    pub(super) moves: [Option<Why>; 2],
}

impl<'a> Report<'a> {
    pub(in crate::diff) fn new(
        judge: &'a Judge,
        ledgers: &'a [Ledger],
        tally: Tally,
        finish: Finish,
    ) -> Self {
        let (plan, mut changes, mut findings) = (&judge.plan, Vec::new(), BTreeMap::new());
        for ledger in ledgers {
            let result = ledger.result(finish == Finish::Complete);
            changes.extend(result.into_iter().map(|change| (change, &ledger.changes)));
        }
        for (change, between) in &changes {
            let lines = between.numbers(&change.rows).into_iter();
            let lines: (Lines, Lines) = lines.partition(|&line| plan.expects(line));
            let is_named = lines.1.is_empty() && !change.taken_back.is_empty();
            for finding in &change.findings {
                let is_expected = is_named && finding.shrunk.effect() != Effect::Crash;
                let order = (is_expected, finding.found.index);
                findings.insert(order, (finding, *between, lines.clone()));
            }
        }
        let advice = findings.values().find_map(|(finding, ..)| finding.advice);
        let is_expected = findings.keys().all(|&(is_expected, _)| is_expected);
        let first = findings.into_values().next();
        let mut difference = first.map(|(finding, between, lines)| {
            let finding = Finding {
                advice,
                ..finding.clone()
            };
            Case::new(plan, finding, between, lines)
        });
        let expected_difference = difference.take_if(|_| is_expected);
        // A line that departs from both editions is listed once, unless it does two things.
        let mut seen = BTreeSet::new();
        changes.retain(|(it, between)| {
            !it.rows.is_empty()
                && seen.insert((between.numbers(&it.rows), it.effect(), it.is_untested))
        });
        Self {
            judge,
            plan,
            tally: difference
                .as_ref()
                .map_or(tally, |case| case.finding.found.tally),
            finish,
            changes,
            difference,
            expected_difference,
            coverage: plan.reports_coverage.then(|| CoverageSummary::of(ledgers)),
            saved: None,
        }
    }

    /// What the check comes to.
    pub fn verdict(&self) -> Verdict {
        let plan = self.plan;
        let must_test = |&line: &u16| plan.is_strict || !(plan.is_narrowed() || plan.expects(line));
        match self.finish {
            _ if self.difference.is_some() => Verdict::Differ,
            Finish::Interrupted => Verdict::Interrupted,
            _ if self.untested().iter().any(must_test) => Verdict::Untested,
            _ => Verdict::Agree,
        }
    }

    /// The short game that shows the difference.
    pub fn failure(&self) -> Option<&Record> {
        Some(&self.difference.as_ref()?.finding.shrunk.record)
    }

    /// The lines of the changes that pass a test.
    pub(super) fn lines(&self, is_wanted: impl Fn(&Change) -> bool) -> Lines {
        let wanted = self.changes.iter().filter(|(change, _)| is_wanted(change));
        wanted
            .flat_map(|(it, between)| between.numbers(&it.rows))
            .collect()
    }

    pub(super) fn untested(&self) -> Lines {
        self.lines(|change| change.is_untested)
    }

    pub(super) fn expected(&self) -> Lines {
        let lines = self.lines(|_| true).into_iter();
        lines.filter(|&line| self.plan.expects(line)).collect()
    }

    /// The editions that were played.
    pub(super) fn editions(&self) -> Vec<Edition> {
        let mut editions = self.plan.editions();
        if self.plan.records.is_empty() && self.tally.games + self.tally.positions <= 1 {
            editions.truncate(1);
        }
        editions
    }

    pub(super) fn model(&self) -> String {
        format!("{:?}", self.plan.published(Edition::Original).model()).to_lowercase()
    }
}

impl<'a> Case<'a> {
    fn new(plan: &Plan, finding: Finding, changes: &'a Changes, lines: (Lines, Lines)) -> Self {
        let (shown, edition) = (finding.shown(), finding.found.failure.record.edition);
        let listings = [plan.against(), Some(&finding.listing)];
        let histories = listings.map(|it| it.map(|it| History::of(it, shown)).unwrap_or_default());
        let mut moves = histories.each_ref().map(|history| history.latest_move);
        let mut decision = latest_decision(shown);
        if let Reference::Port = plan.reference {
            moves[0] = decision.as_ref().map(ComputerMove::from);
        }
        // The port's reasons go with the first side that plays as the port does, and made its move.
        let moves = [0, 1].map(|side| {
            let made = moves[side]?;
            let plays_as_port = listings[side].is_none_or(|it| plan.is_published(it, edition));
            let explains = |it: &mut Decision| plays_as_port && ComputerMove::from(&*it) == made;
            let decision = decision.take_if(explains);
            Some(Why { made, decision })
        });
        Self {
            finding,
            changes,
            lines,
            histories,
            moves,
        }
    }
}
