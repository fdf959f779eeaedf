//! The firmware drives the ULA: what the television shows is the display file, to the pixel.

use draughts_harness::driver::Driver;
use zx81::{CLOCK_HZ, Model, Picture, Stop};

use super::builtin;
use super::case::{comes_to_rest, start, text};

const FRAMES_HIGH: u16 = 16437;
const MODELS: [Model; 2] = [Model::Ts1000, Model::Zx81];

/// Marks three corners, and leaves rows of every length.
const DRAWING: &str = "\
10 FOR I=0 TO 21
20 SCROLL
30 PRINT TAB I;CHR$ (128+I);
40 NEXT I
50 PRINT AT 0,0;\"█\";TAB 31;\"▒\";AT 21,31;\"█\"
";

/// The drawing is finished, and the machine is well into the lines that follow it.
fn showing(model: Model, ending: &str) -> Driver {
    let mut driver = builtin(model);
    start(&mut driver, &format!("{DRAWING}{ending}"));
    driver.machine_mut().set_television(true);
    while !(60..10_000).contains(&driver.line()) {
        driver.run(model.frame());
    }
    driver.machine_mut().watch(FRAMES_HIGH, true);
    for _ in 0..15 {
        driver.run(model.frame());
    }
    driver
}

fn display_file(driver: &Driver) -> Picture {
    let glyphs = std::array::from_fn(|at| driver.machine().peek(0x1E00 + at as u16));
    Picture::from_text(&driver.screen().0, &glyphs)
}

#[test]
fn the_picture_is_steady_whenever_the_original_would_show_one() {
    let endings = [
        "60 GOTO 60+0*SIN 1",
        "60 PAUSE 1000",
        "60 INPUT A$",
        "55 FAST\n60 PAUSE 1000",
        "55 FAST\n60 INPUT A$",
        "55 FAST\n60 STOP",
    ];
    for model in MODELS {
        for ending in endings {
            let mut driver = showing(model, ending);
            for _ in 0..10 {
                driver.run(model.frame());
                let shown = driver.machine().picture();
                assert!(shown == display_file(&driver), "{model:?}: {ending}");
            }
        }
    }
}

#[test]
fn there_is_no_picture_while_fast_mode_computes() {
    let driver = showing(Model::Zx81, "55 FAST\n60 GOTO 60");
    assert!(driver.machine().picture() != display_file(&driver));
}

#[test]
fn a_frame_has_the_televisions_number_of_lines() {
    for model in MODELS {
        let mut driver = showing(model, "60 PAUSE 1000");
        let mut next_frame = || {
            let machine = driver.machine_mut();
            assert_eq!(machine.run(CLOCK_HZ), Stop::Wrote(FRAMES_HIGH));
            machine.clock()
        };
        let first = next_frame();
        assert_eq!(next_frame() - first, model.frame(), "{model:?}");
    }
}

/// FAST must not catch the last line of a margin half-way, whenever in the frame it comes.
#[test]
fn fast_is_safe_at_any_moment() {
    // Each turn enters a row of NOPs one earlier, and RND takes a time that varies.
    let listing = format!(
        "1 REM {}\\{{201}}\n10 FOR J=1 TO 3\n20 FOR I=0 TO 1500\n30 SLOW\n\
         40 LET A=USR (18014-I)+RND\n50 FAST\n60 NEXT I\n70 NEXT J",
        r"\{0}".repeat(1500)
    );
    let mut driver = builtin(Model::Ts1000);
    start(&mut driver, &listing);
    assert!(comes_to_rest(&mut driver, 600), "hung at {}", driver.line());
    assert_eq!(text(&driver.screen().0[23]), "0/70");
}
