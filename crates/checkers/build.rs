//! Solves the endings of kings alone, backwards from the positions that are over.

// The solver needs only part of the rules.
#![allow(dead_code, unreachable_pub)]

#[path = "src/kings/index.rs"]
mod index;
#[path = "src/moves.rs"]
mod moves;
#[path = "src/position.rs"]
mod position;
#[path = "src/square.rs"]
mod square;

use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;

use index::{DRAWN, LAYOUT, MOST_A_SIDE, MOST_IN_ALL};
use position::Position;
use square::{Bits, Side, Square};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let mut solver = Solver {
        table: vec![DRAWN; LAYOUT.1],
        escapes: vec![0; LAYOUT.1],
    };
    // A capture leads into a smaller ending, so those come first.
    for kings in 1..=MOST_IN_ALL {
        solver.solve(kings);
    }
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let mut hasher = DefaultHasher::new();
    hasher.write(&solver.table);
    std::fs::write(folder.join("kings.hash"), hasher.finish().to_string())?;
    std::fs::write(folder.join("kings.bin"), solver.table)
}

struct Solver {
    table: Vec<u8>,
    /// For an unsolved position with no capture: how many of its moves are not yet known to lose.
    escapes: Vec<u8>,
}

impl Solver {
    fn solve(&mut self, kings: usize) {
        // Solved positions whose predecessors are yet to be visited, by the plies left in them.
        let mut layers = vec![Vec::new(); u8::MAX.into()];
        each_position(kings, |position| {
            if let Some(plies) = self.solve_directly(&position) {
                self.table[slot(&position)] = plies + 1;
                layers[usize::from(plies)].push(position);
            }
        });
        for plies in 0..u8::MAX - 1 {
            for solved in std::mem::take(&mut layers[usize::from(plies)]) {
                // A king's step is its own inverse.
                let mover = solved.passed();
                mover.each_step(|step| {
                    let earlier = mover.after(step).passed();
                    let slot = slot(&earlier);
                    self.escapes[slot] = match self.escapes[slot] {
                        0 => return,
                        _ if plies % 2 == 0 => 0,
                        escapes => escapes - 1,
                    };
                    if self.escapes[slot] == 0 {
                        self.table[slot] = plies + 2;
                        layers[usize::from(plies) + 1].push(earlier);
                    }
                });
            }
        }
    }

    /// The plies left in a position that is over, or is won or lost by a forced capture.
    fn solve_directly(&mut self, position: &Position) -> Option<u8> {
        if !position.must_capture() {
            let escapes = &mut self.escapes[slot(position)];
            position.each_step(|_| *escapes += 1);
            return (*escapes == 0).then_some(0);
        }
        // An entry is one more than its plies, which is the plies left a move earlier.
        let mut entries = Vec::new();
        position.each_move(|it| entries.push(self.table[slot(&position.after(it))]));
        let quickest_win = entries.iter().filter(|&plies| plies % 2 == 1).min();
        let slowest_loss = entries.iter().max().filter(|_| !entries.contains(&DRAWN));
        quickest_win.or(slowest_loss).copied()
    }
}

fn slot(position: &Position) -> usize {
    index::index(position).expect("no move leads out of the table")
}

fn each_position(kings: usize, mut visit: impl FnMut(Position)) {
    for own_count in (0..=MOST_A_SIDE).filter(|own| (own + 1..=own + MOST_A_SIDE).contains(&kings))
    {
        let others = placings(kings - own_count);
        for own in placings(own_count) {
            for &other in others.iter().filter(|&other| other & own == 0) {
                visit(Position {
                    own,
                    other,
                    kings: own | other,
                    turn: Side::Black,
                });
            }
        }
    }
}

/// Every set of `count` squares.
fn placings(count: usize) -> Vec<Bits> {
    if count == 0 {
        return vec![0];
    }
    let extended = |set: Bits| {
        Square::all()
            .map(Square::bit)
            .filter(move |&bit| bit > set)
            .map(move |bit| set | bit)
    };
    placings(count - 1).into_iter().flat_map(extended).collect()
}
