//! The rows that `list --png` draws, against what LIST shows on the emulator.

use draughts_harness::basic::{character_text, listed_rows};
use draughts_harness::driver::{Chord, Driver};
use zx81::tape::{Image, Lines};
use zx81::{Model, Rom};

use super::typist::{chords, run_until_idle};
use super::{fixture, program};
use crate::play::Bitmap;
use crate::support::{User, original_rom, repo};

/// LIST stops with report 5 after this many.
const ROWS: usize = 22;
const NEWLINE: u8 = 0x76;
const NUMBER: u8 = 0x7E;
/// Our firmware lists this code as `?`.
const CURSOR: u8 = 0x7F;

fn text(rows: &[[u8; 32]]) -> Vec<String> {
    let row = |codes: &[u8; 32]| codes.map(character_text).concat();
    rows.iter().map(row).collect()
}

/// Lists a screenful at a time, from every `step`th line.
fn assert_listed_alike(fresh: &Driver, program: &[u8], step: usize) {
    let mut loaded = fresh.clone();
    let image = Image::from_program(program, None).unwrap();
    loaded.load(&image).unwrap();
    for line in Lines::of(program).step_by(step) {
        let mut driver = loaded.clone();
        run_until_idle(&mut driver, 60);
        driver.type_keys(chords("LIST"));
        driver.type_keys(chords(&line.number().min(9999).to_string()));
        driver.type_keys([Chord::NEWLINE]);
        run_until_idle(&mut driver, 120);
        let mut shown = driver.screen().0;
        // The cursor marks the line that was asked for.
        shown[0][4] = 0;
        let mut expected = listed_rows(&program[line.offset()..]);
        expected.resize(ROWS, [0; 32]);
        assert_eq!(text(&expected), text(&shown[..ROWS]));
    }
}

/// `skipped` are the codes that are not tried.
fn assert_lists_as(rom: &[u8], skipped: &[u8]) {
    let fresh = Driver::boot(&Rom::new(rom).unwrap(), Model::Zx81).unwrap();
    assert_listed_alike(&fresh, &program(&fixture("listings/draughts.bas")), 8);

    // Every code, after a letter, a space and a keyword.
    let codes = (0..=255).filter(|code| !skipped.contains(code));
    let lines = (1..).zip(codes).map(|(number, code)| {
        let code = format!("\\{{{code}}}");
        format!("{number} REM {code}A{code}B {code} \\{{TO}} {code}\\{{OR}}{code}{code}\\{{0}}\n")
    });
    assert_listed_alike(&fresh, &program(&lines.collect::<String>()), 7);

    let full_row = format!("1 REM {}\n2 CLS\n!9999 CLS\n!12345 CLS", "X".repeat(23));
    assert_listed_alike(&fresh, &program(&full_row), 4);
    assert_listed_alike(&fresh, &program("1 REM \\{126}123456"), 1);
}

#[test]
fn the_picture_has_every_row_in_the_machines_own_glyphs() {
    let user = User::new();
    let tape = repo("listings/draughts.p");
    user.run(&["list", tape.to_str().unwrap(), "--png", "all.png"])
        .success();
    let picture = Bitmap::from_png(&user.path("all.png")).0;
    let rows = listed_rows(&program(&fixture("listings/draughts.bas")));
    assert_eq!(
        (picture[0].len(), picture.len()),
        (576, 16 * rows.len() + 64)
    );

    let rom = std::fs::read(repo("roms/builtin.rom")).unwrap();
    for (y, pixels) in picture[32..picture.len() - 32].iter().enumerate() {
        for (x, &is_black) in pixels[32..544].iter().enumerate() {
            let code = rows[y / 16][x / 16];
            let glyph = rom[0x1E00 + usize::from(code & 0x3F) * 8 + y / 2 % 8];
            assert_eq!(
                is_black,
                (glyph << (x / 2 % 8) ^ code) & 0x80 != 0,
                "{x}, {y}"
            );
        }
    }
}

#[test]
fn lines_after_hidden_machine_code_are_listed_too() {
    let rows = listed_rows(&program("1 REM A\\{118}\\{118}BC\n2 CLS"));
    let rows = text(&rows);
    assert_eq!([rows[0].trim(), rows[1].trim()], ["1 REM A", "2 CLS"]);
}

#[test]
fn rows_are_those_of_the_built_in_firmware() {
    assert_lists_as(
        &std::fs::read(repo("roms/builtin.rom")).unwrap(),
        &[NEWLINE, NUMBER, CURSOR],
    );
}

#[test]
#[ignore = "needs the original ROM, named by DRAUGHTS_ROM"]
fn rows_are_those_of_the_original_rom() {
    assert_lists_as(&std::fs::read(original_rom()).unwrap(), &[NEWLINE, NUMBER]);
}
