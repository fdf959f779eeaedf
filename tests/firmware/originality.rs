//! How much of the original ROM's code is also in ours. Only counts are shown, never its bytes.

use std::collections::HashSet;
use std::ops::Range;

use crate::support::{original_rom, repo};

/// The key and keyword tables and the glyphs, which any ZX81 firmware must have.
const DATA: [Range<usize>; 2] = [0x007E..0x01FC, 0x1E00..0x2000];

fn is_code(address: &usize) -> bool {
    !DATA.iter().any(|range| range.contains(address))
}

/// How many bytes of the original's code lie in a run of `length` that is anywhere in `ours`.
fn shared(original: &[u8], ours: &[u8], length: usize) -> usize {
    let runs: HashSet<_> = ours.windows(length).collect();
    let found = original.windows(length).enumerate();
    let found = found.filter(|(_, run)| runs.contains(run));
    let addresses = found.map(|(at, _)| at..at + length);
    let addresses = addresses.filter(|run| run.clone().all(|at| is_code(&at)));
    addresses.flatten().collect::<HashSet<_>>().len()
}

#[test]
#[ignore = "needs the original ROM"]
fn the_firmware_shares_next_to_no_code_with_the_original() {
    let original = std::fs::read(original_rom()).unwrap();
    let ours = std::fs::read(repo("roms/builtin.rom")).unwrap();
    let code = (0..original.len()).filter(is_code).count();
    assert_eq!(shared(&original, &original, 32), code, "the measure itself");

    let longest = (1..).take_while(|&length| shared(&original, &ours, length) > 0);
    let (longest, in_runs) = (longest.count(), shared(&original, &ours, 10));
    eprintln!("longest run: {longest} bytes; in runs of 10 or more: {in_runs} of {code}");
    assert!(longest < 32);
    assert!(in_runs * 100 < code * 3);
}
