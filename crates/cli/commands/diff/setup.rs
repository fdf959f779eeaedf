//! What a diff compares: which firmware, which machine, which listings and which fields.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use draughts_app::Host;
use draughts_app::diff::verdict::{Comparison, IGNORABLE};
use draughts_app::firmware::Firmware;
use draughts_app::play::Engines;
use draughts_app::text::quoted;
use draughts_harness::diff::Referee;
use draughts_harness::driver::LoadedListing;
use draughts_port::Edition;
use zx81::Model;

use super::Args;

pub(super) struct Setup {
    pub(super) firmware: Firmware,
    model: Model,
    pub(super) comparison: Comparison,
    /// What stands in for the listing of either edition.
    pub(super) listing: Option<UsersListing>,
    /// What stands in for the port.
    pub(super) against: Option<UsersListing>,
    original: LoadedListing,
    repaired: LoadedListing,
    /// The flags that make this setup again, whatever the environment.
    flags: Vec<String>,
}

pub(super) struct UsersListing {
    pub(super) path: PathBuf,
    loaded: LoadedListing,
}

impl Setup {
    pub(super) fn new(host: &dyn Host, args: &Args) -> Result<Self> {
        let computer = host.computer()?.without_waiting()?;
        let (firmware, model) = (computer.firmware.clone(), computer.model);
        let start = |listing, edition| -> Result<LoadedListing> {
            let engines = Engines::Emulator(computer.clone(), listing);
            let loaded = engines.load(host.assets(), edition)?;
            let loaded = loaded.context("the emulator has no listing")?;
            Ok(if args.coverage {
                loaded.with_coverage()
            } else {
                loaded
            })
        };
        let users = |path: &Path| -> Result<UsersListing> {
            let listing = crate::load::listing(host, path, args.dialect)?;
            let loaded = start(Some(listing), Edition::default());
            Ok(UsersListing {
                loaded: loaded.with_context(|| path.display().to_string())?,
                path: path.into(),
            })
        };
        let names = IGNORABLE.iter().map(|&(name, _)| name);
        let comparison = Comparison {
            of_two_listings: args.against.is_some(),
            ignored: names
                .filter(|name| args.ignore.iter().any(|it| it == name))
                .collect(),
        };

        let mut flags = Vec::new();
        let mut flag = |name: &str, value: Option<String>| {
            flags.extend(value.map(|value| format!("--{name} {value}")));
        };
        flag("listing", args.listing.as_deref().map(quoted));
        flag("against", args.against.as_deref().map(quoted));
        for &field in &comparison.ignored {
            flag("ignore", Some(field.into()));
        }
        flag("dialect", args.dialect.map(|it| it.name().into()));
        flag(
            "rom",
            Some(firmware.path.as_deref().map_or("builtin".into(), quoted)),
        );
        flag(
            "model",
            (model != Model::Ts1000).then(|| model_name(model).into()),
        );
        Ok(Self {
            original: start(None, Edition::Original)?,
            repaired: start(None, Edition::Repaired)?,
            listing: args.listing.as_deref().map(users).transpose()?,
            against: args.against.as_deref().map(users).transpose()?,
            firmware,
            model,
            comparison,
            flags,
        })
    }

    fn published(&self, edition: Edition) -> &LoadedListing {
        match edition {
            Edition::Repaired => &self.repaired,
            _ => &self.original,
        }
    }

    fn running(&self, edition: Edition) -> &LoadedListing {
        let users = self.listing.as_ref().map(|it| &it.loaded);
        users.unwrap_or(self.published(edition))
    }

    pub(super) fn referee(&self) -> Referee<'_> {
        let [original, repaired] =
            [Edition::Original, Edition::Repaired].map(|it| self.running(it));
        let mut referee =
            Referee::new(original, repaired).with_published(&self.original, &self.repaired);
        if let Some(against) = &self.against {
            referee = referee.against(&against.loaded);
        }
        let ignored = IGNORABLE
            .iter()
            .filter(|(name, _)| self.comparison.ignored.contains(name));
        ignored.fold(referee, |referee, &(_, field)| referee.ignoring(field))
    }

    /// What the emulator runs. The editions have the same line numbers, so either will do for both.
    pub(super) fn program(&self, edition: Option<Edition>) -> &[u8] {
        self.running(edition.unwrap_or_default()).program()
    }

    /// The program from which changes are reckoned.
    pub(super) fn unchanged_program(&self, edition: Edition) -> &[u8] {
        let against = self.against.as_ref().map(|it| &it.loaded);
        against.unwrap_or(self.published(edition)).program()
    }

    pub(super) fn model(&self) -> &'static str {
        model_name(self.model)
    }

    /// The `draughts diff` command that plays `games` with this setup.
    pub(super) fn command(&self, games: &str) -> String {
        format!("draughts diff {games} {}", self.flags.join(" "))
    }
}

fn model_name(model: Model) -> &'static str {
    match model {
        Model::Ts1000 => "ts1000",
        _ => "zx81",
    }
}
