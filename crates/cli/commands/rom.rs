//! `draughts rom`: says which firmware is in use, and installs an original.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use draughts_app::Host;
use draughts_app::firmware::Firmware;
use draughts_app::store::{self, Replacement};

use super::Verdict;
use crate::console;
use crate::host::Desktop;
use crate::load::{self, Reason};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    /// Describe this image instead
    #[arg(long, value_name = "FILE|builtin")]
    rom: Option<PathBuf>,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Install a ROM image for this user
    Add {
        /// An image of 8 or 16 KiB
        file: PathBuf,
    },
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let host = Desktop::new(&Default::default());
    match args.action {
        Some(Action::Add { file }) => add(&*host, &file)?,
        None => describe(load::choose_firmware(&*host, args.rom.as_deref())?)?,
    }
    Ok(Verdict::Fine)
}

fn describe((firmware, reason): (Firmware, Reason)) -> Result<()> {
    console::say(format_args!("Firmware: {firmware}"))?;
    if let Some(path) = &firmware.path {
        console::say(format_args!("File:     {}", path.display()))?;
    }
    console::say(format_args!("Why:      {reason}"))?;
    if firmware.is_built_in() {
        console::say(
            "\nThe original ROM is the authority, but it is not ours to ship. If you have an image of\n\
             it, install it with `draughts rom add FILE`.",
        )?;
    }
    Ok(())
}

fn add(host: &dyn Host, file: &Path) -> Result<()> {
    let installed = load::firmware(host, file)?;
    let (path, image) = (load::installed_path(host)?, installed.rom.bytes());
    let old = std::fs::read(&path).unwrap_or_default();
    // It may be the user's only copy.
    if !old.is_empty() && old != image {
        let kept = store::create(host.store(), &path.with_file_name("replaced.rom"), &old)?;
        console::note(format_args!(
            "the ROM that was installed is kept as {}",
            kept.display()
        ));
    }
    ensure!(
        old == image || host.store().replace(&path, &old, image)? == Replacement::Done,
        "cannot write {}: it is read-only, or is being changed",
        path.display()
    );
    console::say(format_args!(
        "Installed the {installed} as {}",
        path.display()
    ))?;
    if load::named_by_variable().is_some() {
        console::note("DRAUGHTS_ROM is set, and comes before the installed ROM");
    }
    Ok(())
}
