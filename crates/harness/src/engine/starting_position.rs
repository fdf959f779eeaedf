//! Writes a record's board and score into the variables of a running listing.

use draughts_port::{Board, Score, Square};
use zx81::Machine;

use crate::Record;
use crate::driver::variables;

/// What a record changes in the program's own starting position.
#[derive(Clone, Debug, Default)]
pub(super) struct StartingPosition {
    board: Option<Board>,
    score: Option<Score>,
}

impl StartingPosition {
    pub(super) fn of(record: &Record) -> Self {
        Self {
            board: record.board.clone(),
            score: record.score,
        }
    }

    /// A variable that the listing lacks is left out, and the event then shows that it is missing.
    pub(super) fn write(&self, machine: &mut Machine) {
        if let Some(board) = &self.board {
            for square in Square::all() {
                let address = variables::element_address(machine, 'A', square.place().subscript());
                store(machine, address, board.at(square) as u8);
            }
        }
        if let Some(score) = self.score {
            for (name, value) in [('S', score.computer), ('T', score.human)] {
                store(machine, variables::number_address(machine, name), value);
            }
        }
    }
}

fn store(machine: &mut Machine, address: Option<usize>, value: u8) {
    let Some(start) = address else { return };
    for (address, byte) in (start..).zip(five_bytes(value)) {
        machine.poke(address as u16, byte);
    }
}

/// The exponent plus 128, and then the mantissa, whose leading 1 is replaced by the sign.
fn five_bytes(value: u8) -> [u8; 5] {
    match value.checked_ilog2() {
        Some(top_bit) => [129 + top_bit as u8, value << (7 - top_bit) & 0x7F, 0, 0, 0],
        None => [0; 5],
    }
}

#[cfg(test)]
mod tests {
    use crate::basic::number;

    #[test]
    fn every_byte_reads_back_as_itself() {
        for value in 0..=u8::MAX {
            assert_eq!(number::value(super::five_bytes(value)), f64::from(value));
        }
    }
}
