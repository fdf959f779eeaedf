//! `--expect`: changes that are meant to change the game, and are taken back to check the others.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, bail};
use draughts_harness::diff::{Outcome, Referee};
use draughts_port::Edition;

use super::finding::Finding;
use super::setup::Setup;
use super::source::Source;
use super::text::numbered_lines;
use super::trouble;

/// Such as `1180` or `1411-1418`.
#[derive(Clone)]
pub(super) struct LineRange(RangeInclusive<u16>);

impl FromStr for LineRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match [first, last].map(|number| number.trim().parse::<u16>()) {
            [Ok(first), Ok(last)] if first <= last => Ok(Self(first..=last)),
            [Ok(_), Ok(_)] => Err("the lower line number of a range comes first"),
            _ => Err("give line numbers and ranges, such as 1180,1411-1418"),
        }
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.start(), self.0.end()) {
            (first, last) if first == last => write!(f, "{first}"),
            (first, last) => write!(f, "{first}-{last}"),
        }
    }
}

/// The setup that checks all changes but those in some ranges, each of which must hold one.
pub(super) fn take_back(
    ranges: &[LineRange],
    whole: &Setup,
    editions: &[Edition],
) -> Result<Setup> {
    let mut rest: Setup = whole.clone();
    if ranges.is_empty() {
        return Ok(rest);
    }
    let referee: Referee = whole.referee();
    let changed = editions.iter().flat_map(|&it| referee.changed_lines(it));
    let changed: Vec<u16> = BTreeSet::from_iter(changed).into_iter().collect();
    for range in ranges {
        if !changed.iter().any(|line| range.0.contains(line)) {
            let known: String = match changed.is_empty() {
                true => "no line has changed".into(),
                false => format!("the changes are in {}", numbered_lines(&changed)),
            };
            let hint: String = whole.edition_hint(editions).unwrap_or_default();
            bail!("--expect {range} names no changed line: {known}.{hint}");
        }
    }
    let is_named = |line: &u16| ranges.iter().any(|range| range.0.contains(line));
    rest.expected = changed.into_iter().filter(is_named).collect();
    for &edition in editions {
        let listing = referee.take_back(edition, &rest.expected);
        let listing = listing.context("--expect: cannot load the listing without those changes")?;
        rest.run_instead(edition, listing);
    }
    Ok(rest)
}

/// What the expected lines change: the result of the same check with them left in.
pub(super) struct Effect<'a> {
    pub(super) setup: &'a Setup,
    pub(super) outcome: Outcome,
    pub(super) example: Option<Finding>,
}

impl<'a> Effect<'a> {
    pub(super) fn of(whole: &'a Setup, source: &Source) -> Result<Self> {
        let outcome: Outcome = source.play(whole);
        trouble::check(&outcome, source, whole, None)?;
        let example = (outcome.failure.as_ref()).map(|it| Finding::shortened(it, source, whole));
        Ok(Self {
            setup: whole,
            outcome,
            example,
        })
    }
}
