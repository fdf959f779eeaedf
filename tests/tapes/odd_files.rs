//! Files that are not quite what their names say.

use draughts_harness::basic::{Dialect, list};
use zx81::tape::{Format, Image, Lines, Tape};

use super::{case, only_recording, program, three};
use crate::support::{User, repo};

#[test]
fn a_tape_may_end_among_the_system_variables() {
    let file = case("short-tape.p");
    let tape = only_recording(Format::P, &file).unwrap();
    assert_eq!(tape.image().bytes(), file);
    assert_eq!(tape.image().autostart(), Some(10));
    for format in [Format::P81, Format::Tzx, Format::Wav] {
        let copy = only_recording(format, &format.write(&tape)).unwrap();
        assert_eq!(copy.image(), tape.image());
    }
    for length in 0..file.len() {
        assert!(only_recording(Format::P, &file[..length]).is_err());
    }

    let user = User::new();
    user.write("short.p", file);
    assert!(user.run(&["list", "short.p"]).stderr.contains("a loader"));
    let screen = user.run(&["run", "short.p", "--headless"]).success();
    assert!(screen.contains("9/10"), "{screen}");
}

#[test]
fn a_p_and_a_p81_may_have_each_others_ending() {
    let named = only_recording(Format::P, &case("p81-named.p")).unwrap();
    assert_eq!(named.image().program(), program("10 PRINT \"HELLO\""));
    assert_eq!(named.name(), [45]);
    let unnamed = only_recording(Format::P81, named.image().bytes()).unwrap();
    assert_eq!(unnamed, Tape::new(&[], named.image().clone()));
}

#[test]
fn a_wav_whose_length_was_never_filled_in_is_read_to_its_end() {
    let image = Image::from_program(&program("10 CLS"), None).unwrap();
    let tape = Tape::new(&[38], image);
    let mut file = Format::Wav.write(&tape);
    let data = file.windows(4).position(|id| id == b"data").unwrap();
    file[data + 4..data + 8].fill(0);
    for riff_length in [0u32, 36] {
        file[4..8].copy_from_slice(&riff_length.to_le_bytes());
        assert_eq!(only_recording(Format::Wav, &file).unwrap(), tape);
    }
}

#[test]
fn an_rf64_whose_length_was_never_filled_in_is_read_to_its_end() {
    let wav = Format::Wav.write(&three());
    let data = wav.windows(4).position(|id| id == b"data").unwrap();
    let header = b"RF64\xFF\xFF\xFF\xFFWAVEds64\x1C\0\0\0";
    let file = [
        header,
        &[0; 28][..],
        &wav[12..data + 4],
        &[0xFF; 4],
        &wav[data + 8..],
    ];
    assert_eq!(
        only_recording(Format::Wav, &file.concat()).unwrap(),
        three()
    );
}

#[test]
fn sampled_sound_in_a_tzx_is_heard_or_named() {
    // A sample lasts 79 of the Spectrum's T-states, and so about 73 of the ZX81's.
    let levels = three().pulses().into_iter().zip([1, 0].into_iter().cycle());
    let samples =
        Vec::from_iter(levels.flat_map(|(length, level)| vec![level; length as usize / 73]));
    let bytes = samples
        .chunks(8)
        .map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit));
    let bytes = Vec::from_iter(bytes);
    let file = |bytes: &[u8]| {
        let length = bytes.len().to_le_bytes();
        [
            b"ZXTape!\x1A\x01\x14\x15\x4F\0\0\0\x08",
            &length[..3],
            bytes,
        ]
        .concat()
    };
    assert_eq!(only_recording(Format::Tzx, &file(&bytes)).unwrap(), three());
    let error = only_recording(Format::Tzx, &file(&[0x0F; 100])).unwrap_err();
    assert!(
        error.to_string().ends_with("a block of type 0x15"),
        "{error}"
    );
}

#[test]
fn a_lambda_8300_is_named() {
    let user = User::new();
    user.write("a.p", case("lambda.p"));
    assert!(user.run(&["list", "a.p"]).trouble().contains("Lambda 8300"));
}

#[test]
fn a_wrong_length_is_damage_at_its_line() {
    let user = User::new();
    user.write("a.p", case("bad-length.p"));
    let error = user.run(&["list", "a.p"]).trouble();
    assert!(error.contains("offset 2243 "), "{error}");

    let lines = program("10 LET A=118\n20 REM X\n30 PRINT \"ABCDEFGH\"\n40 CLS\n50 GOTO 10");
    for at in Lines::of(&lines).map(|line| line.offset()) {
        for bit in 0..16 {
            let mut damaged = lines.clone();
            damaged[at + 2 + bit / 8] ^= 1 << (bit % 8);
            let listing = list(&damaged, Dialect::Bracket);
            // Authors make a REM swallow whole lines, to hide them.
            let is_trick = listing.text().contains("REM X\\{118}") && listing.notes().is_empty();
            assert!(
                is_trick || listing.broken_at() == Some(at),
                "{}",
                listing.text()
            );
        }
    }
}

#[test]
fn a_file_that_is_not_text_gets_one_line() {
    let user = User::new();
    let read = |path| std::fs::read(repo(path)).unwrap();
    for (name, content) in [
        ("a.zip", case("zipped.zip")),
        ("a.png", read("tests/screen/midgame.png")),
        ("rom.txt", read("roms/builtin.rom")),
        ("unmarked-utf16.txt", b"1\x000\0 \0C\0L\0S\0".to_vec()),
        ("tape.txt", read("listings/draughts.p")),
    ] {
        user.write(name, content);
        let error = user.run(&["tokenise", name, "-o", "a.p"]).trouble();
        assert!(error.contains("not a listing or a tape"), "{error}");
        assert_eq!(error.lines().count(), 1, "{error}");
    }
}

#[test]
fn pound_signs_in_windows_1252_are_read_or_the_encoding_is_named() {
    let user = User::new();
    let write = |count| {
        let line = [b"10 PRINT \"", &*vec![0xA3; count], b"\""];
        user.write("a.bas", line.concat());
    };
    for count in [1, 2, 8] {
        write(count);
        user.run(&["tokenise", "a.bas", "-o", "a.p"]).success();
        let listed = user.run(&["list", "a.p"]).success();
        assert_eq!(listed.matches('£').count(), count);
    }
    // To the detector, a long row of them is a Russian or a Chinese word.
    for count in [25, 200] {
        write(count);
        let error = user.run(&["tokenise", "a.bas", "-o", "a.p"]).trouble();
        assert!(error.contains("save it as UTF-8"), "{error}");
    }
}
