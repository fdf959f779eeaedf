//! "Check it yourself". The browser's tests see it agree; here it is shown that it can fail.

use draughts_app::assets::Assets;
use draughts_app::diff::check::{Check, Plan};
use draughts_app::{Host, Kind, link};

use crate::support::TestHost;

#[test]
fn a_changed_listing_fails_the_check_with_a_link_to_the_game() {
    let host = TestHost::new();
    let published = host.assets();
    let changed = Assets {
        original: published
            .original
            .replace("[W][A][N][T]", "[N][E][E][D]")
            .leak(),
        ..*published
    };
    assert_ne!(changed.original, published.original);

    let plan = Plan::new(&*host).unwrap();
    let mut check = Check::new(&changed, plan).unwrap();
    assert!(!check.play().unwrap().is_over);
    let progress = check.play().unwrap();
    assert!(progress.is_over);
    let verdict = "The port and the emulator differ in game 1 (original edition).";
    assert!(progress.text.starts_with(verdict), "{}", progress.text);
    let row = "│    DO YOU NEED THE FIRST MOVE? │";
    assert!(progress.text.contains(row), "{}", progress.text);
    let game = link::read(&progress.failure.unwrap()).unwrap();
    assert_eq!(game.unwrap().kind, Kind::Record);
}
