//! Whatever is listed tokenises back to the same bytes, with no dialect named.

use draughts_harness::basic::{Dialect, list, tokenise};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zx81::tape::Image;

use super::generate::{Generator, as_text};
use super::{fixture, program, saved_draughts};

#[track_caller]
fn assert_round_trip(bytes: &[u8]) {
    for &dialect in Dialect::ALL {
        let listing = list(bytes, dialect);
        assert_eq!(program(listing.text()), bytes, "{}", listing.text());
    }
}

fn line(number: u16, statement: &[u8]) -> Vec<u8> {
    let length = statement.len() as u16 + 1;
    [
        &number.to_be_bytes(),
        &length.to_le_bytes(),
        statement,
        &[0x76],
    ]
    .concat()
}

fn statement() -> impl Strategy<Value = Vec<u8>> {
    let bytes = || vec(any::<u8>(), 0..20);
    let typed = || {
        any::<u64>().prop_filter_map("a type error", |seed| {
            let text = as_text(&Generator::seeded(seed).sound_statement());
            let line = tokenise(&text, Some(Dialect::Bracket)).ok()?;
            Some(line.bytes()[4..line.bytes().len() - 1].to_vec())
        })
    };
    prop_oneof![
        typed(),
        (typed(), any::<prop::sample::Index>(), any::<u8>()).prop_map(|(mut it, at, poke)| {
            *at.get_mut(&mut it) = poke;
            it
        }),
        bytes(),
        bytes().prop_map(|it| [&[0xEA], &it[..]].concat()),
        bytes().prop_map(|it| [&[0xF5, 0x0B], &it[..], &[0x0B]].concat()),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_lines(lines in vec((0..12_000u16, statement()), 0..8), sorted: bool) {
        let mut lines = lines;
        if sorted {
            lines.sort();
        }
        let bytes: Vec<u8> = lines.iter().flat_map(|(number, it)| line(*number, it)).collect();
        assert_round_trip(&bytes);
    }

    #[test]
    fn any_bytes(bytes in vec(prop_oneof![0..6u8, Just(0x76), any::<u8>()], 0..60)) {
        assert_round_trip(&bytes);
    }
}

#[test]
fn every_code_may_stand_before_every_other_in_a_rem() {
    for first in (0..=12).chain(27..=28).chain(128..=166) {
        let pairs: Vec<u8> = (0..=255).flat_map(|second| [first, second]).collect();
        for &dialect in Dialect::ALL {
            let listing = list(&line(1, &[&[0xEA], &pairs[..], &[first]].concat()), dialect);
            assert!(listing.notes().is_empty(), "{first} in {dialect}");
        }
    }
}

#[test]
fn draughts_lists_as_it_was_published() {
    let image = Image::parse(&saved_draughts()).unwrap();
    for (dialect, path) in [
        (Dialect::Bracket, "listings/draughts.bas"),
        (
            Dialect::Zmakebas,
            "tests/tapes/fixtures/draughts.zmakebas.bas",
        ),
        (
            Dialect::Percent,
            "tests/tapes/fixtures/draughts.zxtext2p.bas",
        ),
    ] {
        let trimmed = |text: &str| {
            text.lines()
                .map(|it| it.trim().to_owned())
                .collect::<Vec<_>>()
        };
        assert_eq!(
            trimmed(list(image.program(), dialect).text()),
            trimmed(&fixture(path))
        );
    }
}

#[test]
fn oddities_stay_readable_and_are_noted() {
    let text = r#"   0 REM \{205}[A]\{118}\{0}
  10 PRINT "\{STOP}""";\{0}A B
  20 GOTO 10\{126}\{135}\{72}\{0}\{0}\{0}
  30 PRINT .5\{126}\{128}\{0}\{0}\{0}\{0}
 !40 CLS 2
  !5 STOP
  50 \{PRINT}1
!\{118}\{118}HIDDEN
"#;
    let listing = list(&program(text), Dialect::Bracket);
    assert_eq!(listing.text(), text);
    assert_eq!(listing.broken_at(), None);
    insta::assert_snapshot!(listing.notes().join("\n"));
}

#[test]
#[ignore = "needs a folder of .p files, named by DRAUGHTS_TAPES"]
fn real_tapes() {
    let folder = std::env::var_os("DRAUGHTS_TAPES").expect("set DRAUGHTS_TAPES");
    let mut count = 0;
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("p"))
        {
            assert_round_trip(
                Image::parse(&std::fs::read(path).unwrap())
                    .unwrap()
                    .program(),
            );
            count += 1;
        }
    }
    println!("{count} tapes");
    assert!(count > 0);
}
