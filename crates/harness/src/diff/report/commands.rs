//! The commands that a report suggests.

use super::data::{Case, Lines, Report};
use crate::diff::difference::Effect;
use crate::diff::inputs::Origin;

impl Report<'_> {
    /// `draughts diff` on some inputs, with the same two sides. `more` are expected too. There is
    /// none for a game that is in no file.
    pub(super) fn command(&self, inputs: Option<String>, more: &Lines) -> Option<String> {
        let mut words = vec!["draughts diff".into(), inputs?, self.plan.flags.clone()?];
        let expected = Vec::from_iter(self.expected().union(more).map(u16::to_string)).join(",");
        words.extend((!expected.is_empty()).then(|| format!("--expect {expected}")));
        words.retain(|word| !word.is_empty());
        Some(words.join(" "))
    }

    /// The words that play all the same inputs again.
    pub(super) fn inputs(&self) -> Option<String> {
        let plan = self.plan;
        let names = plan.records.iter().map(|(name, _)| name.quoted.clone());
        let mut words = names.collect::<Option<Vec<_>>>()?;
        if let Some(campaign) = plan.campaign {
            words.extend(campaign.games.map(|games| format!("--games {games}")));
            words.extend((campaign.seed != 1).then(|| format!("--seed {}", campaign.seed)));
        }
        if let [edition] = plan.editions()[..] {
            words.push(format!("--edition {edition}"));
        }
        words.extend(plan.is_strict.then(|| "--strict".into()));
        Some(words.join(" "))
    }

    /// The command that shows a difference again.
    pub(super) fn replay(&self, case: &Case) -> Option<String> {
        let edition = |edition| format!(" --edition {edition}");
        let inputs = match (&self.saved, case.finding.found.origin) {
            (Some(saved), _) => saved.quoted.clone(),
            (_, Origin::Record(index)) => {
                let (name, record) = &self.plan.records[index];
                Some(name.quoted.clone()? + &edition(record.edition))
            }
            (_, Origin::Game(index, _)) => self.plan.campaign.map(|campaign| {
                let edition = campaign.edition.map(edition).unwrap_or_default();
                format!("--games {} --seed {}{edition}", index + 1, campaign.seed)
            }),
            (_, Origin::Position(_)) => self.inputs(),
        };
        self.command(inputs, &Lines::new())
    }

    /// The command that expects the change behind a difference, if there are other lines to check.
    pub(super) fn check_rest(&self, case: &Case) -> Option<String> {
        let (finding, unnamed) = (&case.finding, &case.lines.1);
        let rest = &self.lines(|_| true) - &self.expected();
        let can_be_meant = finding.advice.is_none() && finding.shrunk.effect() != Effect::Crash;
        let is_apt = can_be_meant && !unnamed.is_empty() && rest != *unnamed;
        self.command(self.inputs().filter(|_| is_apt), unnamed)
    }
}
