//! The emulator, its driver and `draughts run`.

mod recordings;
mod shortcuts;

use std::fs;

use draughts_harness::basic::tokenise;
use draughts_port::Edition;
use zx81::Rom;

use crate::support::{original_rom, repo};

fn built_in() -> Rom {
    Rom::new(&fs::read(repo("roms/builtin.rom")).unwrap()).unwrap()
}

fn original() -> Rom {
    Rom::new(&fs::read(original_rom()).unwrap()).unwrap()
}

fn program(text: &str) -> Vec<u8> {
    tokenise(text, None).unwrap().bytes().to_vec()
}

fn listing(edition: Edition) -> Vec<u8> {
    let path = match edition {
        Edition::Original => "listings/draughts.bas",
        _ => "listings/draughts-repaired.bas",
    };
    program(&fs::read_to_string(repo(path)).unwrap())
}
