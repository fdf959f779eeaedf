//! From the flags, and the files that they name, to a plan.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use draughts_app::firmware::Computer;
use draughts_app::play::{self, Engines};
use draughts_app::text::quoted;
use draughts_app::{Host, diff};
use draughts_harness::diff::{Campaign, Ignored, Name, Plan, Reference};
use draughts_port::Edition;
use zx81::Model;

use super::args::Args;

pub(super) fn name(path: &Path) -> Name {
    Name {
        shown: path.display().to_string(),
        quoted: Some(quoted(path)),
    }
}

/// The plan and, if there is a changed listing, what plays it.
pub(super) fn read(host: &dyn Host, args: &Args) -> Result<(Plan, Option<Engines>)> {
    let record = |path: &PathBuf| {
        let mut record = play::read_record(host, path)?;
        record.edition = args.edition.unwrap_or(record.edition);
        // The flags say which listing runs, and a shrunk game was never played on the record's.
        record.listing = None;
        anyhow::Ok((name(path), record))
    };
    let records = args.records.iter().map(record).collect::<Result<_>>()?;
    let computer = host.computer()?.without_waiting()?;
    let read = |path: &Path| {
        let listing = crate::load::listing(host, path, args.dialect)?;
        let engines = Engines::Emulator(computer.clone(), Some(listing));
        let loaded = engines.load(host.assets(), Edition::default());
        let loaded = loaded.with_context(|| path.display().to_string())?;
        let loaded = loaded.context("there is no listing")?;
        anyhow::Ok(((name(path), loaded), engines))
    };
    let (listing, engines) = args.listing.as_deref().map(read).transpose()?.unzip();
    let mut plan = diff::plan(host.assets(), &computer)?;
    plan.records = records;
    plan.listing = listing;
    if let Some(((name, against), _)) = args.against.as_deref().map(read).transpose()? {
        plan.reference = Reference::Listing(name, against.into());
    } else if let Some(port) = &args.port {
        plan.reference = Reference::Command(Arc::new(port.clone()));
    }
    plan.campaign = (args.records.is_empty() && !args.window).then(|| Campaign {
        seed: args.seed.unwrap_or(1),
        edition: args.edition,
        games: args.games.map(NonZeroUsize::get),
    });
    plan.ignored = Ignored::by_name(|name| args.ignore.iter().any(|asked| asked == name));
    plan.expected = args.expect.clone();
    (plan.is_legal_only, plan.is_strict) = (args.legal, args.strict);
    plan.reports_coverage = args.coverage;
    plan.flags = Some(flags(args, &computer, plan.ignored));
    Ok((plan, engines))
}

/// These must give the same two sides whatever the environment, so the ROM is always named.
fn flags(args: &Args, computer: &Computer, ignored: Ignored) -> String {
    let mut flags = Vec::new();
    let port = args.port.as_ref().map(|port| port.to_string().into());
    for (name, value) in [
        ("listing", &args.listing),
        ("against", &args.against),
        ("port", &port),
    ] {
        flags.extend(value.as_ref().map(|it| format!("--{name} {}", quoted(it))));
    }
    flags.extend(ignored.names().iter().map(|it| format!("--ignore {it}")));
    flags.extend(args.dialect.map(|it| format!("--dialect {}", it.name())));
    let rom = computer.firmware.path.as_deref();
    flags.push(format!("--rom {}", rom.map_or("builtin".into(), quoted)));
    flags.extend((computer.model == Model::Zx81).then(|| "--model zx81".into()));
    flags.extend(args.legal.then(|| "--legal".into()));
    flags.join(" ")
}
