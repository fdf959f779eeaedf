//! The report, for scripts.

use draughts_port::Edition;
use serde_json::{Value, json};

use super::data::{Case, Finish, Report};
use crate::diff::changes::Changes;
use crate::diff::difference::Item;
use crate::diff::finding::Change;
use crate::diff::inputs::Origin;
use crate::diff::plan::Reference;

impl Report<'_> {
    /// One JSON object, on one line.
    pub fn json(&self) -> String {
        let (plan, tally) = (self.plan, self.tally);
        let (against, port) = match &plan.reference {
            Reference::Port => (None, None),
            Reference::Listing(name, _) => (Some(&name.shown), None),
            Reference::Command(port) => (None, Some(port.to_string())),
        };
        let effect = (!plan.expected.is_empty() && self.difference.is_none()).then(|| {
            json!({
                "example": self.expected_difference.as_ref().map(|case| self.describe(case)),
                "untested": &self.untested() & &self.expected(),
                "interrupted": self.finish == Finish::Interrupted,
            })
        });
        json!({
            "verdict": format!("{:?}", self.verdict()).to_lowercase(),
            "firmware": plan.firmware,
            "model": self.model(),
            "listing": plan.listing.as_ref().map(|(name, _)| &name.shown),
            "against": against,
            "port": port,
            "ignored": self.judge.ignored.names(),
            "legal_only": plan.is_legal_only,
            "cut_short": tally.cut_short,
            "expected": self.expected(),
            "effect": effect,
            "nearer_edition": plan.better_edition().map(|edition| edition.to_string()),
            "editions": Vec::from_iter(self.editions().iter().map(Edition::to_string)),
            "seed": plan.campaign.map(|campaign| campaign.seed),
            "games_planned": tally.games.max(plan.records.len() + plan.games_planned()),
            "games": tally.games,
            "positions": tally.positions,
            "events": tally.events,
            "zx81_seconds": tally.seconds as u64,
            "untested": self.untested(),
            "changes": Vec::from_iter(self.changes.iter().map(|it| self.change(&it.0, it.1))),
            "difference": self.difference.as_ref().map(|case| self.describe(case)),
            "coverage": self.coverage,
        })
        .to_string()
    }

    fn describe(&self, case: &Case) -> Value {
        let (finding, histories) = (&case.finding, &case.histories);
        let difference = &finding.shown().difference;
        let (game, position, player, file) = match finding.found.origin {
            Origin::Record(index) => (index, None, None, Some(&self.plan.records[index].0)),
            Origin::Game(index, player) => (index, None, Some(player.to_string()), None),
            Origin::Position(index) => {
                let game = finding.found.tally.games + index;
                (game, Some(index + 1), Some("sweep".into()), None)
            }
        };
        let mut ports_event = json!(difference.port);
        for field in self.judge.lacking.names() {
            ports_event[field] = Value::Null;
        }
        let value = |item: &Item| {
            let [port, emulator] = difference.texts(*item);
            json!({
                "name": item.to_string(),
                "port": port,
                "emulator": emulator,
                "written_by": histories[1].writers.get(item),
                "port_written_by": histories[0].writers.get(item),
            })
        };
        let writer = |(row, column)| histories[1].writers.get(&Item::Screen(row, column));
        let [ports_move, emulators_move] = [0, 1].map(|side| {
            let mut why = json!(case.moves[side]);
            if let Some(why) = why.as_object_mut() {
                why.entry("lines")
                    .or_insert(json!(histories[side].moving_lines));
            }
            why
        });
        json!({
            "game": game + 1,
            "position": position,
            "player": player,
            "file": file.filter(|name| name.quoted.is_some()).map(|name| &name.shown),
            "edition": finding.found.failure.record.edition.to_string(),
            "event": difference.event,
            "line": difference.line(),
            "fields": difference.fields(),
            "values": Vec::from_iter(difference.values().iter().map(value)),
            "cells": difference.cells(),
            "cells_written_by": Vec::from_iter(difference.cells().into_iter().map(writer)),
            "moves": { "port": ports_move, "emulator": emulators_move },
            "port": ports_event,
            "emulator": difference.emulator.as_ref().ok(),
            "fault": difference.emulator.as_ref().err().map(|fault| fault.to_string()),
            "port_fault": difference.port_fault.as_ref().map(|fault| fault.to_string()),
            "changed_lines": case.changes.numbers(&case.changes.rows),
            "culprits": self.plan.listing.as_ref().map(|_| case.changes.numbers(&finding.culprits.0)),
            "culprits_cut_short": finding.culprits.1,
            "legal": finding.shrunk.is_legal,
            "record": finding.shrunk.record.to_string(),
            "saved": self.saved.as_ref().map(|name| &name.shown),
            "replay": self.replay(case),
            "check_rest": self.check_rest(case),
        })
    }

    fn change(&self, change: &Change, between: &Changes) -> Value {
        let (lines, effect) = (between.numbers(&change.rows), change.effect());
        json!({
            "lines": lines,
            "effect": if change.is_untested { "untested".into() } else { format!("{effect:?}").to_lowercase() },
            "expected": lines.is_subset(&self.expected()),
            "record": change.example().map(|example| example.record.to_string()),
        })
    }
}
