//! The built-in firmware, held against what the original ROM does.

mod case;
mod differential;
mod entries;
mod keyboard;
mod language;
mod originality;
mod picture;
mod programs;
mod recording;
mod sessions;
mod tape;

use std::path::Path;

use draughts_harness::driver::Driver;
use zx81::{Model, Rom};

use crate::support::{original_rom, repo};

fn boot(rom: &Path, model: Model) -> Driver {
    let rom = Rom::new(&std::fs::read(rom).unwrap()).unwrap();
    Driver::boot(&rom, model).unwrap()
}

fn builtin(model: Model) -> Driver {
    boot(&repo("roms/builtin.rom"), model)
}

fn original(model: Model) -> Driver {
    boot(&original_rom(), model)
}
