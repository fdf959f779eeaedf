//! The result, for scripts.

use std::path::Path;

use draughts_harness::diff::{Failure, Mismatch};
use draughts_port::Edition;
use serde_json::{Value, json};
use zx81::CLOCK_HZ;

use super::expect::Effect;
use super::finding::Finding;
use super::setup::Setup;
use super::{Report, Source};
use crate::commands::Verdict;

pub(super) fn render(report: &Report) -> String {
    let Report {
        setup,
        source,
        outcome,
        ..
    } = report;
    let describe = |finding: &Finding, setup: &Setup| {
        describe(finding, source, setup, report.comparison().lacking())
    };
    let effect = |effect: &Effect| {
        json!({
            "example": effect.example.as_ref().map(|it| describe(it, effect.setup)),
            "untested": effect.outcome.untested,
            "interrupted": effect.outcome.stopped,
        })
    };
    let seed = match report.source {
        Source::Campaign(campaign) => Some(campaign.seed),
        _ => None,
    };
    let editions: Vec<String> = report.editions().iter().map(Edition::to_string).collect();
    json!({
        "verdict": match report.verdict() {
            Verdict::Fine => "agree",
            Verdict::Found => "differ",
            Verdict::Interrupted => "interrupted",
        },
        "firmware": setup.firmware.to_string(),
        "model": setup.model(),
        "listing": setup.listing.as_ref().map(|it| name(&it.path)),
        "against": setup.against.as_ref().map(|it| name(&it.path)),
        "port": setup.port.as_ref().map(ToString::to_string),
        "ignored": report.comparison().left_out(),
        "legal_only": setup.is_legal_only,
        "cut_short": outcome.cut_short,
        "expected": setup.expected,
        "effect": report.effect.as_ref().map(effect),
        "nearer_edition": setup.better_edition(&source.editions()).map(|it| it.to_string()),
        "editions": editions,
        "seed": seed,
        "games_planned": report.source.length().max(outcome.games),
        "games": outcome.games,
        "positions": outcome.positions,
        "events": outcome.events,
        "zx81_seconds": outcome.t_states / CLOCK_HZ,
        "untested": outcome.untested,
        "difference": report.finding.as_ref().map(|finding| describe(finding, setup)),
        "coverage": report.coverage,
    })
    .to_string()
}

/// `lacking` names the fields that another port did not give.
fn describe(finding: &Finding, source: &Source, setup: &Setup, lacking: &[&str]) -> Value {
    let (difference, edition) = (finding.difference(), finding.edition());
    let Failure {
        index, position, ..
    } = finding.found;
    let (player, file) = match source {
        Source::Campaign(_) if position.is_some() => (Some("sweep".into()), None),
        Source::Campaign(campaign) => (Some(campaign.games.player(index).to_string()), None),
        Source::Files(files) => (None, Some(name(&files[index].0))),
        Source::Window(_) => (None, None),
    };
    let mut ports_event: Value = json!(difference.port);
    for &field in lacking {
        ports_event[field] = Value::Null;
    }
    let cause = &finding.cause;
    let value = |it: &Mismatch| {
        let [ports_writer, writer] = cause.writers(it);
        json!({
            "name": it.name,
            "port": it.port,
            "emulator": it.emulator,
            "written_by": writer,
            "port_written_by": ports_writer,
        })
    };
    let values: Vec<Value> = difference.mismatches().iter().map(value).collect();
    let cells = difference.cells();
    let cell_writers = cells
        .iter()
        .map(|&(row, column)| cause.screen_writers(row, column)[1]);
    let mut moves: [Value; 2] = finding.moves().map(|why| json!(why));
    for (why, lines) in moves.iter_mut().zip(cause.moving_lines()) {
        if let Some(why) = why.as_object_mut() {
            why.entry("lines").or_insert(lines.into());
        }
    }
    let [ports_move, emulators_move] = moves;
    json!({
        "game": index + position.unwrap_or(0) + 1,
        "position": position.map(|before| before + 1),
        "player": player,
        "file": file,
        "edition": edition.to_string(),
        "event": difference.event,
        "line": difference.line(),
        "fields": difference.fields(),
        "values": values,
        "cells": cells,
        "cells_written_by": cell_writers.collect::<Vec<_>>(),
        "moves": { "port": ports_move, "emulator": emulators_move },
        "port": ports_event,
        "emulator": difference.emulator.as_ref().ok(),
        "fault": difference.emulator.as_ref().err().map(|fault| fault.to_string()),
        "port_fault": difference.port_fault.as_ref().map(|fault| fault.to_string()),
        "changed_lines": setup.referee().changed_lines(edition),
        "culprits": setup.listing.as_ref().map(|_| &cause.culprits),
        "culprits_cut_short": cause.cut_short,
        "legal": finding.shrunk.is_legal(),
        "record": finding.shrunk.record.to_string(),
        "saved": finding.saved.as_deref().map(name),
        "replay": finding.replay(source, setup),
        "check_rest": finding.check_rest(source, setup),
    })
}

fn name(path: &Path) -> String {
    path.display().to_string()
}
