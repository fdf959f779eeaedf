//! `draughts rom`: says which firmware is in use, and installs an original.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Verdict;
use crate::firmware::{self, Firmware, Reason};
use crate::{console, files};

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
    match args.action {
        Some(Action::Add { file }) => add(&file)?,
        None => describe(&Firmware::choose(args.rom.as_deref())?)?,
    }
    Ok(Verdict::Fine)
}

fn describe(firmware: &Firmware) -> Result<()> {
    console::say(format_args!("Firmware: {firmware}"))?;
    if let Some(path) = &firmware.path {
        console::say(format_args!("File:     {}", path.display()))?;
    }
    console::say(format_args!("Why:      {}", firmware.reason))?;
    if firmware.is_built_in() {
        console::say(
            "\nThe original ROM is the authority, but it is not ours to ship. If you have an image of\n\
             it, install it with `draughts rom add FILE`.",
        )?;
    }
    Ok(())
}

fn add(file: &Path) -> Result<()> {
    let rom = firmware::read_rom(file)?;
    files::create_data_folder("")?;
    let path = firmware::installed_path()?;
    // It may be the user's only copy.
    if let Some(old) = std::fs::read(&path).ok().filter(|old| old != rom.bytes()) {
        let kept = files::write_new(&path.with_file_name("replaced.rom"), &old)?;
        console::note(format_args!(
            "the ROM that was installed is kept as {}",
            kept.display()
        ));
    }
    files::write(&path, rom.bytes())?;

    let installed = Firmware {
        rom,
        path: None,
        reason: Reason::Installed,
    };
    console::say(format_args!(
        "Installed the {installed} as {}",
        path.display()
    ))?;
    if firmware::named_by_variable().is_some() {
        console::note("DRAUGHTS_ROM is set, and comes before the installed ROM");
    }
    Ok(())
}
