//! Which firmware is used, and why.

use crate::support::{User, original_rom, repo};

#[test]
fn the_first_rom_that_is_named_or_present_is_used() {
    let user = User::new();
    let fresh = user.run(&["rom"]).success();
    assert!(
        fresh.contains("built-in firmware") && fresh.contains("draughts rom add FILE"),
        "{fresh}"
    );

    std::fs::create_dir(user.path("roms")).unwrap();
    user.write("roms/zx81.rom", [1; 8192]);
    assert!(user.run(&["rom"]).success().contains("current folder"));

    user.write("mine.rom", [2; 8192]);
    assert!(
        user.run(&["rom", "add", "mine.rom"])
            .stderr
            .contains("not a known ZX81 ROM")
    );
    assert!(user.run(&["rom"]).success().contains("installed by"));

    let with_variable = |args: &[&str]| {
        String::from_utf8(
            user.command(args)
                .env("DRAUGHTS_ROM", "mine.rom")
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    assert!(with_variable(&["rom"]).contains("named by DRAUGHTS_ROM"));
    assert!(with_variable(&["rom", "--rom", "builtin"]).contains("built-in firmware"));
}

#[test]
fn installing_another_rom_keeps_the_one_before() {
    let user = User::new();
    for byte in ["a", "b"] {
        user.write("mine.rom", byte.repeat(8192));
        user.run(&["rom", "add", "mine.rom"]).success();
    }
    user.write("short.rom", [0; 100]);
    user.run(&["rom", "add", "short.rom"]).trouble();
    assert_eq!(
        (user.read("data/replaced.rom"), user.read("data/zx81.rom")),
        ("a".repeat(8192), "b".repeat(8192))
    );
}

#[test]
fn a_bad_rom_is_an_error_and_never_a_fall_back() {
    let user = User::new();
    user.write("a.game", "seed: 1");
    user.write("short.rom", [0; 100]);
    user.write("blank.rom", [0; 8192]);
    for (rom, cause) in [
        ("absent.rom", "cannot read"),
        ("short.rom", "has 100"),
        ("blank.rom", "cannot start"),
    ] {
        let error = user
            .run(&["replay", "a.game", "--engine", "emulator", "--rom", rom])
            .trouble();
        assert!(error.contains(rom) && error.contains(cause), "{error}");
    }
}

#[test]
fn an_unknown_image_runs_with_a_note() {
    let user = User::new();
    let mut image = std::fs::read(repo("roms/builtin.rom")).unwrap();
    // The last row of the glyph for Z.
    image[0x1FFF] ^= 1;
    user.write("changed.rom", image);
    user.write("a.game", "seed: 1");
    let outcome = user.run(&[
        "replay",
        "a.game",
        "--engine",
        "emulator",
        "--rom",
        "changed.rom",
    ]);
    assert!(
        outcome
            .stderr
            .contains("changed.rom is not a known ZX81 ROM"),
        "{outcome:?}"
    );
    assert!(outcome.success().contains("FIRST MOVE"));
}

#[test]
#[ignore = "needs the original ROM, named by DRAUGHTS_ROM"]
fn the_original_is_known_by_its_checksum() {
    let user = User::new();
    user.run(&["rom", "add", original_rom().to_str().unwrap()])
        .success();
    assert!(user.run(&["rom"]).success().contains("edition 3"));
}
