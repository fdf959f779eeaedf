//! Types lines into the original ROM's editor, key by key.

use draughts_harness::driver::{Chord, Driver};
use zx81::{CLOCK_HZ, Key, Model, Rom};

use crate::support::original_rom;

// The legends of `Key::LAYOUT`, with `_` where there is no keyword.
const COMMANDS: &str = "_ _ _ _ _ _ _ _ _ _  PLOT UNPLOT REM RUN RAND RETURN IF INPUT POKE PRINT \
    NEW SAVE DIM FOR GOTO GOSUB LOAD LIST LET _  _ COPY CLEAR CONT CLS SCROLL NEXT PAUSE _ _";
const SHIFTED: &str = "_ AND THEN TO _ _ _ _ _ _  _ OR STEP <= <> >= _ _ _ _ \
    STOP LPRINT SLOW FAST LLIST ** _ _ _ _";
const FUNCTIONS: &str = "_ _ _ _ _ _ _ _ _ _  SIN COS TAN INT RND STR$ CHR$ CODE PEEK TAB \
    ASN ACS ATN SGN ABS SQR VAL LEN USR _  _ LN EXP AT _ INKEY$ NOT PI _ _";

const D_FILE: u16 = 16396;
const PROGRAM: usize = 16509;
const RAM: usize = 16384;

fn key_for(legends: &str, word: &str) -> Option<Key> {
    let at = legends.split_whitespace().position(|it| it == word)?;
    Some(Key::LAYOUT.as_flattened()[at])
}

/// Whether a word can be typed only at the K cursor.
pub(super) fn needs_k_cursor(word: &str) -> bool {
    key_for(COMMANDS, word).is_some()
}

/// The keys for one keyword, or else for the characters of `word`.
pub(super) fn chords(word: &str) -> Vec<Chord> {
    let command = key_for(COMMANDS, word).map(|key| vec![Chord::plain(key)]);
    let shifted = key_for(SHIFTED, word).map(|key| vec![Chord::shifted(key)]);
    let function =
        key_for(FUNCTIONS, word).map(|key| vec![Chord::shifted(Key::Newline), Chord::plain(key)]);
    let letters = || word.chars().map(|it| Chord::typing(it).unwrap()).collect();
    command.or(shifted).or(function).unwrap_or_else(letters)
}

/// A machine with the original ROM, at its first cursor.
pub(super) fn switched_on() -> Driver {
    let rom = Rom::new(&std::fs::read(original_rom()).unwrap()).unwrap();
    Driver::boot(&rom, Model::Zx81).unwrap()
}

pub(super) fn run_until_idle(driver: &mut Driver, seconds: u64) {
    let end = driver.machine().clock() + seconds * CLOCK_HZ;
    while !driver.is_idle() {
        driver.run(CLOCK_HZ / 100);
        assert!(
            driver.machine().clock() < end,
            "the ROM does not come to rest"
        );
    }
}

/// The program after typing `words` as line 1, or `None` if the editor refuses the line.
pub(super) fn stored(fresh: &Driver, words: &[String]) -> Option<Vec<u8>> {
    let mut driver = fresh.clone();
    driver.type_keys(chords("1"));
    driver.type_keys(words.iter().flat_map(|word| chords(word)));
    driver.type_keys([Chord::NEWLINE]);
    run_until_idle(&mut driver, 300);
    let machine = driver.machine();
    let end = u16::from_le_bytes([machine.peek(D_FILE), machine.peek(D_FILE + 1)]);
    let program = &machine.ram()[PROGRAM - RAM..usize::from(end) - RAM];
    (!program.is_empty()).then(|| program.to_vec())
}
