//! The emulator's side of a diff: which firmware, which machine and which listing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, Result};
use draughts_app::firmware::{Computer, Firmware};
use draughts_app::text::quoted;
use draughts_app::{Host, load};
use draughts_harness::diff::Referee;
use draughts_harness::driver::LoadedListing;
use draughts_port::Edition;
use zx81::Model;
use zx81::tape::Lines;

use super::Args;

pub(super) struct Setup {
    pub(super) firmware: Firmware,
    model: Model,
    /// The file that stands in for the listing of either edition.
    pub(super) listing: Option<PathBuf>,
    /// The flags that make this setup again, whatever the environment.
    flags: Vec<String>,
    original: Side,
    repaired: Side,
}

/// What the emulator runs when the port plays one edition.
struct Side {
    /// That edition's own program.
    published: Vec<u8>,
    program: Vec<u8>,
    loaded: LoadedListing,
}

impl Setup {
    pub(super) fn new(host: &dyn Host, args: &Args) -> Result<Self> {
        let Computer { firmware, model } = host.computer()?.without_waiting()?;
        let changed = args
            .listing
            .as_deref()
            .map(|path| load::program(host, path, args.dialect, None));
        let changed = changed.transpose()?;
        let side = |edition| -> Result<Side> {
            let published = load::edition(host.assets(), edition)?;
            let program = changed
                .as_ref()
                .map_or(&published[..], |it| it.image().program())
                .to_vec();
            let loaded = LoadedListing::new(&firmware.rom, model, &program)
                .with_context(|| format!("cannot start the listing on {}", firmware.origin()))?;
            Ok(Side {
                published,
                program,
                loaded: if args.coverage {
                    loaded.with_coverage()
                } else {
                    loaded
                },
            })
        };

        let mut flags = Vec::new();
        let mut flag = |name: &str, value: Option<String>| {
            flags.extend(value.map(|value| format!("--{name} {value}")));
        };
        flag("listing", args.listing.as_deref().map(quoted));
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
            original: side(Edition::Original)?,
            repaired: side(Edition::Repaired)?,
            firmware,
            model,
            listing: args.listing.clone(),
            flags,
        })
    }

    fn side(&self, edition: Edition) -> &Side {
        match edition {
            Edition::Repaired => &self.repaired,
            _ => &self.original,
        }
    }

    pub(super) fn referee(&self) -> Referee<'_> {
        Referee::new(&self.original.loaded, &self.repaired.loaded)
    }

    /// What the emulator runs. The editions have the same line numbers, so either will do for both.
    pub(super) fn program(&self, edition: Option<Edition>) -> &[u8] {
        &self.side(edition.unwrap_or_default()).program
    }

    pub(super) fn model(&self) -> &'static str {
        model_name(self.model)
    }

    /// The lines that were changed, added or deleted, to make the program from an edition's.
    pub(super) fn changed_lines(&self, edition: Edition) -> Vec<u16> {
        let side = self.side(edition);
        let [before, after]: [BTreeMap<_, _>; 2] =
            [&side.published, &side.program].map(|program| {
                Lines::of(program)
                    .map(|line| (line.number(), line.bytes()))
                    .collect()
            });
        let numbers: BTreeSet<u16> = before.keys().chain(after.keys()).copied().collect();
        let changed = |number: &u16| before.get(number) != after.get(number);
        numbers.into_iter().filter(changed).collect()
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
