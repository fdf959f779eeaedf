//! The result, for scripts.

use std::path::Path;

use draughts_harness::diff::Mismatch;
use draughts_port::Edition;
use serde_json::{Value, json};
use zx81::CLOCK_HZ;

use super::finding::{Finding, Origin};
use super::setup::Setup;
use super::{Report, Source};
use crate::commands::Verdict;

pub(super) fn render(report: &Report) -> String {
    let Report { setup, outcome, .. } = report;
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
        "ignored": setup.comparison.ignored,
        "editions": editions,
        "seed": seed,
        "games_planned": report.source.length().max(outcome.games),
        "games": outcome.games,
        "events": outcome.events,
        "zx81_seconds": outcome.t_states / CLOCK_HZ,
        "untested": outcome.untested,
        "difference": report.finding.as_ref().map(|finding| describe(finding, setup)),
        "coverage": report.coverage,
    })
    .to_string()
}

fn describe(finding: &Finding, setup: &Setup) -> Value {
    let difference = finding.difference();
    let edition = finding.found.record.edition;
    let (player, file) = match &finding.origin {
        Origin::Generated { player, .. } => (Some(player.to_string()), None),
        Origin::File(path, _) => (None, Some(name(path))),
        Origin::Window => (None, None),
    };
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
    let [ports_move, emulators_move] = finding.moves();
    json!({
        "game": finding.found.index + 1,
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
        "port": difference.port,
        "emulator": difference.emulator.as_ref().ok(),
        "fault": difference.emulator.as_ref().err().map(|fault| fault.to_string()),
        "port_fault": difference.port_fault.as_ref().map(|fault| fault.to_string()),
        "changed_lines": setup.referee().changed_lines(edition),
        "culprits": setup.listing.as_ref().map(|_| &cause.culprits),
        "culprits_cut_short": cause.cut_short,
        "legal": finding.shrunk.is_legal(),
        "record": finding.shrunk.record.to_string(),
        "saved": finding.saved.as_deref().map(name),
        "replay": finding.replay(setup),
    })
}

fn name(path: &Path) -> String {
    path.display().to_string()
}
