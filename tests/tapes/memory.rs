//! Tapes for 1K and 2K machines, and tapes that only machine code understands.

use draughts_harness::basic::{Dialect, list};
use zx81::tape::{Image, Ram};

use super::{case, case_text, hex, program, saved_draughts};

fn of_size(size: usize) -> Image {
    Image::from_program(&program(&format!("1 REM {}", "X".repeat(size - 6))), None).unwrap()
}

#[test]
fn a_small_machine_gets_a_collapsed_display_file() {
    let image = Image::from_program(&program(&case_text("one-k.bas")), Some(20)).unwrap();
    for ram in [Ram::OneK, Ram::TwoK] {
        let fitted = image.clone().fitted_to(ram).unwrap();
        assert_eq!(fitted.bytes(), case("one-k-collapsed.p"));
    }
    assert_eq!(image.clone().fitted_to(Ram::SixteenK).unwrap(), image);
}

#[test]
fn collapsing_keeps_the_picture_the_print_position_and_the_variables() {
    let mut screen = of_size(10).screen().to_vec();
    screen[3] = 38;
    let variables = [0x66, 0x81, 0, 0, 0, 0];
    let mut file = Image::from_parts(&[], &screen, &variables)
        .unwrap()
        .bytes()
        .to_vec();
    file[5] += 33 + 1;
    let fitted = Image::parse(&file).unwrap().fitted_to(Ram::OneK).unwrap();
    assert_eq!(
        hex(fitted.screen()),
        format!("760000267600{}", "76".repeat(23))
    );
    assert_eq!(fitted.bytes()[5], 0x7D + 6);
    assert_eq!(Image::parse(fitted.bytes()).unwrap().variables(), variables);
}

#[test]
fn what_does_not_fit_says_so() {
    for (ram, most, needs) in [(Ram::OneK, 793, "1K"), (Ram::TwoK, 1817, "2K")] {
        assert!(of_size(most).fitted_to(ram).is_ok());
        let error = of_size(most + 1).fitted_to(ram).unwrap_err().to_string();
        assert!(
            error.contains(&format!("needs more than {needs}")),
            "{error}"
        );
    }
    let mut file = saved_draughts();
    file.resize(0x9000 - 0x4009, 0);
    file[11..13].copy_from_slice(&[0, 0x90]);
    assert!(Image::parse(&file).unwrap().notes()[0].contains("needs more than 16K"));
}

#[test]
fn only_e_line_must_be_sound() {
    for (name, pointer) in [
        ("dfile-set-later.p", "D_FILE holds 0xEC14"),
        ("vars-at-eline.p", "VARS holds 0x43B7"),
    ] {
        let image = Image::parse(&case(name)).unwrap();
        assert_eq!(image.bytes(), case(name));
        assert!(image.notes()[0].starts_with(pointer), "{name}");
        assert!(
            list(image.program(), Dialect::Bracket)
                .text()
                .ends_with("RAND USR 16514\n")
        );
    }
    let sound = Image::parse(&saved_draughts()).unwrap();
    assert!(sound.notes().is_empty());
    for (offset, high) in [(4, 0x12), (4, 0xFF), (8, 0x12), (8, 0x41), (8, 0xFF)] {
        let mut file = saved_draughts();
        file[offset] = high;
        let image = Image::parse(&file).unwrap();
        assert_eq!((image.program(), image.notes().len()), (sound.program(), 1));
    }
    let mut file = saved_draughts();
    file[12] = 0x12;
    let error = Image::parse(&file).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("offset 11: E_LINE holds 0x12")
    );
    assert_eq!(error.salvage(), sound.program());
}

#[test]
fn code_after_the_last_line_is_no_damage() {
    let image = Image::parse(&case("code-after-last-line.p")).unwrap();
    let listing = list(image.program(), Dialect::Bracket);
    assert_eq!(listing.broken_at(), None);
    assert_eq!(listing.notes(), ["5 bytes follow the last line"]);
    assert_eq!(program(listing.text()), image.program());
}
