//! The built-in firmware, compared with what the original ROM does.

mod case;
mod differential;
mod entries;
mod full_memory;
mod keyboard;
mod language;
mod loops;
mod originality;
mod pace;
mod picture;
mod programs;
mod real_tapes;
mod recording;
mod sessions;
mod tape;

use std::ops::Range;

use draughts_harness::driver::Driver;
use zx81::{Model, Rom};

use crate::support::{original_rom, repo};

/// The byte of the image that is 0 if the firmware is not to wait.
const PACE: usize = 0x3FFF;

pub(crate) fn paced_rom() -> Rom {
    Rom::new(&std::fs::read(repo("roms/builtin.rom")).unwrap()).unwrap()
}

pub(crate) fn unpaced_rom() -> Rom {
    let mut image = paced_rom().bytes().to_vec();
    image[PACE] = 0;
    Rom::new(&image).unwrap()
}

pub(crate) fn edition_3() -> Rom {
    Rom::new(&std::fs::read(original_rom()).unwrap()).unwrap()
}

/// With the waiting switched off.
fn builtin(model: Model) -> Driver {
    Driver::boot(&unpaced_rom(), model).unwrap()
}

fn paced(model: Model) -> Driver {
    Driver::boot(&paced_rom(), model).unwrap()
}

fn original(model: Model) -> Driver {
    Driver::boot(&edition_3(), model).unwrap()
}

/// The seeds that `FIRMWARE_SEEDS=FROM..TO` names, or else `usual`.
fn seeds(usual: Range<u64>) -> Range<u64> {
    std::env::var("FIRMWARE_SEEDS").map_or(usual, |range| {
        let (from, to) = range.split_once("..").expect("FROM..TO");
        from.parse().unwrap()..to.parse().unwrap()
    })
}
