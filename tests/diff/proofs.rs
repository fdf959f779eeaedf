//! Where there are few enough cases, every one is checked. See docs/fidelity.md.

use draughts_harness::{EmulatorEngine, Engine, EventKind, PortEngine};
use draughts_port::{Answer, Edition};
use rayon::prelude::*;
use zx81::Rom;

use super::{builtin, listing_of, load, original};

/// The port's own generator, which is not public.
#[path = "../../crates/port/src/random.rs"]
mod random;

/// Draws a number, and scales it by every limit that the game uses.
const DRAWING: &str = "\
10 FAST
20 DIM V(49)
30 RAND
40 LET R=RND
50 FOR N=1 TO 49
60 LET V(N)=INT (R*N)
70 NEXT N
80 PAUSE 1
";

fn seeds_agree(rom: &Rom, seeds: impl ParallelIterator<Item = u16>) -> usize {
    let listing = load(rom, DRAWING);
    let agrees = |&seed: &u16| {
        let mut engine = listing.start(seed);
        let event = engine.next_event().unwrap();
        let drawn = engine.driver().array('V').unwrap();
        assert_eq!(drawn.len(), 49);
        for (limit, drawn) in (1..).zip(drawn) {
            let mut port = random::Random { seed };
            let expected = (port.below(limit) as f64, port.seed);
            assert_eq!((drawn, event.seed), expected, "seed {seed}, limit {limit}");
        }
        true
    };
    seeds.filter(agrees).count()
}

#[test]
fn the_seeds_at_the_edges_agree() {
    // 872 and 873 are where 75 times the seed first passes 65536.
    let seeds = [0, 1, 872, 873, 32767, 32768, 65534, 65535];
    assert_eq!(seeds_agree(&builtin(), seeds.into_par_iter()), seeds.len());
}

#[test]
#[ignore = "takes a minute; see docs/fidelity.md"]
fn proof_every_seed_agrees_on_the_built_in_firmware() {
    assert_eq!(
        seeds_agree(&builtin(), (0..=u16::MAX).into_par_iter()),
        65536
    );
}

#[test]
#[ignore = "takes minutes, and needs the original ROM in DRAUGHTS_ROM"]
fn every_seed_agrees_on_the_original_rom() {
    assert_eq!(
        seeds_agree(&original(), (0..=u16::MAX).into_par_iter()),
        65536
    );
}

/// Every answer of two characters. The program pads a shorter one with spaces, and cuts a longer.
fn names() -> Vec<Answer> {
    let is_typeable = |character: &char| {
        let text = character.to_string();
        text.parse::<Answer>().is_ok_and(|it| it.as_str() == text)
    };
    let characters: Vec<char> = (char::MIN..=char::MAX).filter(is_typeable).collect();
    let pairs = characters
        .iter()
        .flat_map(|&first| characters.iter().map(move |&second| [first, second]));
    pairs
        .map(|pair| String::from_iter(pair).parse().unwrap())
        .collect()
}

#[derive(Clone)]
struct Both(PortEngine, EmulatorEngine);

impl Both {
    /// Compares the next event, and gives its kind.
    fn step(&mut self, case: &str) -> EventKind {
        let expected = self.0.next_event().unwrap();
        assert_eq!(self.1.next_event().as_ref(), Ok(&expected), "{case}");
        expected.kind
    }

    fn answer(&mut self, answer: &Answer, case: &str) {
        while self.step(case) != EventKind::Input {}
        self.0.answer(answer);
        self.1.answer(answer);
    }
}

/// Plays each name at each end of the first move, where an unknown one stops the program, and of
/// the second, where it keeps the square of the first. Gives the number of moves compared.
fn names_agree(rom: &Rom, names: &[Answer]) -> usize {
    let mut moves = 0;
    for edition in [Edition::Original, Edition::Repaired] {
        let listing = load(rom, &listing_of(edition));
        for (before, stale) in [("Y", [0, 0]), ("Y F7 E8", [37, 43])] {
            let mut start = Both(PortEngine::new(edition, 1), listing.start(1));
            for answer in before.split(' ') {
                start.answer(&answer.parse().unwrap(), before);
            }
            while start.step(before) != EventKind::Input {}
            let cases = names
                .par_iter()
                .flat_map_iter(|name| [(name, 0), (name, 1)]);
            let agrees = |&(name, end): &(&Answer, usize)| {
                let case = format!("{edition}: {before}, then {name:?} at end {end}");
                let mut answers = ["F3", "E4"].map(|it| it.parse().unwrap());
                answers[end] = name.clone();
                let mut both = start.clone();
                both.0.answer(&answers[0]);
                both.1.answer(&answers[0]);
                both.answer(&answers[1], &case);
                both.step(&case);
                // Moving an empty square may change nothing, so the decoding itself is compared too.
                let decoding = name.decode(edition);
                let cell = decoding.place.map_or(stale[end], |it| it.subscript());
                let found = ['Z', 'B'].map(|array| both.1.driver().array(array).unwrap()[end]);
                assert_eq!(found, [decoding.key.into(), cell as f64], "{case}");
                true
            };
            moves += cases.filter(agrees).count();
        }
    }
    moves
}

#[test]
fn a_sample_of_names_agrees() {
    let names = ["C4", "AB", "H:", "  ", "A1", "ZZ"].map(|it| it.parse().unwrap());
    assert_eq!(names_agree(&builtin(), &names), 8 * names.len());
}

#[test]
#[ignore = "takes a minute; see docs/fidelity.md"]
fn proof_every_name_agrees_on_the_built_in_firmware() {
    assert_eq!(names_agree(&builtin(), &names()), 8 * 53 * 53);
}

#[test]
#[ignore = "takes minutes, and needs the original ROM in DRAUGHTS_ROM"]
fn every_name_agrees_on_the_original_rom() {
    assert_eq!(names_agree(&original(), &names()), 8 * 53 * 53);
}
