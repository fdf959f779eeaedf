//! What a diff compares: which firmware, which machine, which listings and which fields.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use draughts_app::Host;
use draughts_app::diff::verdict::{Comparison, IGNORABLE};
use draughts_app::diff::{EDITIONS, Editions};
use draughts_app::firmware::Firmware;
use draughts_app::play::Engines;
use draughts_app::text::quoted;
use draughts_harness::diff::Referee;
use draughts_harness::driver::LoadedListing;
use draughts_port::Edition;
use zx81::Model;

use super::port::PortCommand;
use super::{Args, kinship, stop};

#[derive(Clone)]
pub(super) struct Setup {
    pub(super) firmware: Firmware,
    model: Model,
    pub(super) comparison: Comparison,
    /// What stands in for the listing of either edition.
    pub(super) listing: Option<UsersListing>,
    /// A listing or a program that stands in for the port.
    pub(super) against: Option<UsersListing>,
    pub(super) port: Option<PortCommand>,
    pub(super) editions: Editions,
    /// The changed lines that have been taken back.
    pub(super) expected: Vec<u16>,
    /// What the emulator runs for each edition.
    running: HashMap<Edition, LoadedListing>,
    pub(super) is_legal_only: bool,
    pub(super) is_strict: bool,
    records_coverage: bool,
    jobs: NonZeroUsize,
    /// The flags that make this setup again, whatever the environment.
    flags: Vec<String>,
}

#[derive(Clone)]
pub(super) struct UsersListing {
    pub(super) path: PathBuf,
    pub(super) loaded: LoadedListing,
}

impl Setup {
    pub(super) fn new(host: &dyn Host, args: &Args) -> Result<Self> {
        let computer = host.computer()?.without_waiting()?;
        let (firmware, model) = (computer.firmware.clone(), computer.model);
        let editions = Editions::load(host.assets(), &firmware.rom, model)
            .with_context(|| format!("cannot start the listing on {}", firmware.origin()))?;
        let users = |path: &Path| -> Result<UsersListing> {
            let listing = crate::load::listing(host, path, args.dialect)?;
            let engines = Engines::Emulator(computer.clone(), Some(listing));
            let loaded = engines.load(host.assets(), Edition::default());
            let loaded = loaded.with_context(|| path.display().to_string())?;
            Ok(UsersListing {
                loaded: loaded.context("the emulator has no listing")?,
                path: path.into(),
            })
        };
        let mut names: Vec<&str> = IGNORABLE.iter().map(|&(name, _)| name).collect();
        names.retain(|name| args.ignore.iter().any(|asked| asked == name));
        if args.port.is_some() {
            stop::on_termination()?;
        }
        let mut setup = Self {
            listing: args.listing.as_deref().map(users).transpose()?,
            against: args.against.as_deref().map(users).transpose()?,
            port: args.port.clone(),
            flags: flags(args, &firmware, model, &names),
            comparison: Comparison::new(args.against.is_some(), names),
            expected: Vec::new(),
            running: HashMap::new(),
            is_legal_only: args.legal,
            is_strict: args.strict,
            records_coverage: args.coverage,
            jobs: args.jobs(),
            editions,
            firmware,
            model,
        };
        for edition in EDITIONS {
            let users: Option<&LoadedListing> = setup.listing.as_ref().map(|it| &it.loaded);
            let listing: LoadedListing = users.unwrap_or(setup.editions.get(edition)).clone();
            setup.run_instead(edition, listing);
        }
        Ok(setup)
    }

    /// Has the emulator run this listing when the port plays an edition.
    pub(super) fn run_instead(&mut self, edition: Edition, listing: LoadedListing) {
        let listing: LoadedListing = match self.records_coverage {
            true => listing.with_coverage(),
            false => listing,
        };
        self.running.insert(edition, listing);
    }

    pub(super) fn referee(&self) -> Referee<'_> {
        let running = EDITIONS.map(|edition| &self.running[&edition]);
        let mut referee: Referee = (self.editions.referee_running(running))
            .with_jobs(self.jobs)
            .until(&stop::STOP);
        if let Some(against) = &self.against {
            referee = referee.against(&against.loaded);
        }
        if let Some(port) = &self.port {
            referee = referee.with_other_port(port);
        }
        if let Some(whole) = self.listing.as_ref().filter(|_| !self.expected.is_empty()) {
            referee = referee.taken_back_from(&whole.loaded);
        }
        if self.is_legal_only {
            referee = referee.legal();
        }
        (self.comparison.fields()).fold(referee, Referee::ignoring)
    }

    /// The edition of generated games if none is asked for. One listing cannot be both.
    pub(super) fn usual_edition(&self) -> Option<Edition> {
        match (&self.listing, &self.against) {
            (None, None) => None,
            (Some(_), Some(reference)) => {
                Some(kinship::nearer_edition(&reference.loaded, &self.editions).unwrap_or_default())
            }
            _ => Some(Edition::Original),
        }
    }

    /// The edition that `--listing` is nearer to, if the port plays another.
    pub(super) fn better_edition(&self, played: &[Edition]) -> Option<Edition> {
        let listing: &UsersListing = self.listing.as_ref().filter(|_| self.against.is_none())?;
        kinship::nearer_edition(&listing.loaded, &self.editions)
            .filter(|nearer| played != [*nearer])
    }

    /// A sentence that suggests that edition, with a space before it.
    pub(super) fn edition_hint(&self, played: &[Edition]) -> Option<String> {
        let nearer: Edition = self.better_edition(played)?;
        Some(format!(
            " The listing is nearer to the {nearer} edition: try --edition {nearer}."
        ))
    }

    /// What the emulator runs.
    pub(super) fn program(&self, edition: Edition) -> &[u8] {
        self.running[&edition].program()
    }

    /// The program from which changes are reckoned.
    pub(super) fn unchanged_program(&self, edition: Edition) -> &[u8] {
        let against = self.against.as_ref().map(|it| &it.loaded);
        against.unwrap_or(self.editions.get(edition)).program()
    }

    pub(super) fn model(&self) -> &'static str {
        model_name(self.model)
    }

    /// The `draughts diff` command that plays `games` with this setup.
    pub(super) fn command(&self, games: &str) -> String {
        self.command_expecting(games, &[])
    }

    /// The same, with more lines taken back.
    pub(super) fn command_expecting(&self, games: &str, more: &[u16]) -> String {
        let mut lines: Vec<u16> = [&self.expected[..], more].concat();
        lines.sort_unstable();
        let lines: Vec<String> = lines.iter().map(u16::to_string).collect();
        let mut words: Vec<String> = vec!["draughts diff".into(), games.into()];
        words.extend_from_slice(&self.flags);
        words.extend((!lines.is_empty()).then(|| format!("--expect {}", lines.join(","))));
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }
}

fn flags(args: &Args, firmware: &Firmware, model: Model, ignored: &[&str]) -> Vec<String> {
    let mut flags: Vec<String> = Vec::new();
    let mut flag = |name: &str, value: Option<String>| {
        flags.extend(value.map(|value| format!("--{name} {value}")));
    };
    flag("listing", args.listing.as_deref().map(quoted));
    flag("against", args.against.as_deref().map(quoted));
    let port: Option<String> = args.port.as_ref().map(PortCommand::to_string);
    flag("port", port.map(|command| quoted(Path::new(&command))));
    for &field in ignored {
        flag("ignore", Some(field.into()));
    }
    flag("dialect", args.dialect.map(|it| it.name().into()));
    let rom: String = firmware.path.as_deref().map_or("builtin".into(), quoted);
    flag("rom", Some(rom));
    let other_model = (model != Model::Ts1000).then(|| model_name(model).into());
    flag("model", other_model);
    flags.extend(args.legal.then(|| "--legal".into()));
    flags
}

fn model_name(model: Model) -> &'static str {
    match model {
        Model::Ts1000 => "ts1000",
        _ => "zx81",
    }
}
