//! A program to run and keys to type, and all that can be seen of the machine after each.

use draughts_harness::basic::{character_text, tokenise};
use draughts_harness::driver::Driver;
use serde::{Deserialize, Serialize};
use zx81::CLOCK_HZ;
use zx81::tape::Image;

use super::keyboard::chords;

const PROGRAM: u16 = 16509;
const E_PPC: u16 = 16394;
const D_FILE: u16 = 16396;
const VARS: u16 = 16400;
const E_LINE: u16 = 16404;
const WORDS: [(&str, u16); 7] = [
    ("ERR_SP", 16386),
    ("E_PPC", E_PPC),
    ("D_FILE", D_FILE),
    ("S_TOP", 16419),
    ("OLDPPC", 16427),
    ("SEED", 16434),
    ("COORDS", 16438),
];
const NEWLINE: u8 = 0x76;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Case {
    /// Loaded and run first, unless it is empty.
    pub(super) listing: String,
    /// Bursts of keystrokes.
    pub(super) typing: Vec<String>,
}

/// What changed in one step, as lines of text.
pub(super) type Changes = Vec<String>;

impl Case {
    /// The changes made by the program and then by each burst, for as long as the machine comes
    /// to rest within `seconds` of its own time.
    pub(super) fn observe(&self, booted: &Driver, seconds: u64) -> Vec<Changes> {
        let mut driver = booted.clone();
        if !self.listing.is_empty() {
            start(&mut driver, &self.listing);
        }
        let mut before = Vec::new();
        let bursts = self.typing.iter().map(String::as_str);
        let steps = [""].into_iter().chain(bursts).map_while(|burst| {
            driver.type_keys(chords(burst));
            comes_to_rest(&mut driver, seconds).then(|| {
                let now = state(&driver);
                let changed = |&(at, line): &(usize, &String)| before.get(at) != Some(line);
                let changes = now.iter().enumerate().filter(changed);
                let changes = changes.map(|(_, line)| line.clone()).collect();
                before = now;
                changes
            })
        });
        steps.collect()
    }

    /// Leaves out each burst and line that is not needed to keep the case `interesting`.
    pub(super) fn shrunk(mut self, interesting: impl Fn(&Self) -> bool) -> Self {
        for at in (0..self.typing.len()).rev() {
            let mut smaller = self.clone();
            smaller.typing.remove(at);
            if interesting(&smaller) {
                self = smaller;
            }
        }
        for line in self.listing.clone().split_inclusive('\n').rev() {
            let mut smaller = self.clone();
            let others = self.listing.split_inclusive('\n').filter(|it| *it != line);
            smaller.listing = others.collect();
            if interesting(&smaller) {
                self = smaller;
            }
        }
        self
    }
}

pub(super) fn start(driver: &mut Driver, listing: &str) {
    let program = tokenise(listing, None).unwrap_or_else(|errors| panic!("{listing}{errors:?}"));
    let image = Image::from_program(program.bytes(), None).unwrap();
    driver.start(&image).unwrap();
}

/// A REM that holds machine code.
pub(super) fn remark(code: &[u8]) -> String {
    let code: String = code.iter().map(|byte| format!("\\{{{byte}}}")).collect();
    format!("REM {code}")
}

pub(super) fn comes_to_rest(driver: &mut Driver, seconds: u64) -> bool {
    let frame = driver.machine().model().frame();
    let end = driver.machine().clock() + seconds * CLOCK_HZ;
    // In SLOW mode an editor can be busy for a frame or two with nothing to show for it.
    let mut idle_frames = 0;
    while driver.machine().clock() < end {
        driver.run(frame);
        idle_frames = if driver.is_idle() { idle_frames + 1 } else { 0 };
        if idle_frames == 4 {
            return true;
        }
    }
    false
}

pub(super) fn text(codes: &[u8]) -> String {
    let text: String = codes.iter().map(|&code| character_text(code)).collect();
    text.trim_end().into()
}

/// Each row with its length in memory, some system variables, the program and its variables.
fn state(driver: &Driver) -> Vec<String> {
    let machine = driver.machine();
    let word = |at: u16| u16::from_le_bytes([machine.peek(at), machine.peek(at + 1)]);
    let bytes = |from: u16, to: u16| (from..to).map(|at| machine.peek(at)).collect::<Vec<_>>();
    let hex = |from, to| -> String {
        let bytes = bytes(from, to);
        bytes.iter().map(|byte| format!("{byte:02x}")).collect()
    };
    let display = bytes(word(D_FILE) + 1, word(VARS) - 1);
    let rows = display.split(|&code| code == NEWLINE).enumerate();
    rows.map(|(at, row)| format!("{at}/{}: {}", row.len(), text(row)))
        .chain(WORDS.map(|(name, at)| format!("{name}: {}", word(at))))
        .chain([
            format!("program: {}", hex(PROGRAM, word(D_FILE))),
            format!("variables: {}", hex(word(VARS), word(E_LINE))),
        ])
        .collect()
}
