//! Games for the situations that a search cannot be sure of.
//!
//! The answers are fixed. The computer's replies are not, so the port tries one seed after another
//! until the computer plays its part. `E2 E2` moves nothing, and so passes the turn.

use draughts_port::Cell::{ComputerKing, ComputerMan, Empty, HumanKing, HumanMan, Sentinel};
use draughts_port::{Edition, Ending};
use rustc_hash::FxHashSet;

use super::situation::Situation::{self, Fork, Resumed, Stands, StrayKing, Threat};
use super::survey::Surveyed;
use crate::Record;
use crate::diff::inputs::typing::typed;

pub(super) struct SetPiece {
    answers: &'static str,
    aims: &'static [Situation],
}

pub(super) const SET_PIECES: [SetPiece; 9] = [
    // Line 1430, with no square yet named. A search prefers games that go on and meet more.
    SetPiece {
        answers: "Y  J1 J2",
        aims: &[Situation::Ending(Ending::SubscriptWrong)],
    },
    // Line 1000, reached from 7310: a jump to `K9`, which keeps the last destination.
    SetPiece {
        answers: "Y  F1 E2  H7 K9 Y",
        aims: &[Resumed { after_k: true }],
    },
    // Lines 8020-8030: a king with two captures behind it, one of a king; then a man with two.
    SetPiece {
        answers: "Y  C2 H5 Y  H7 A2 N  H5 E4 Y  F1 D3 Y  A2 D5 Y  C6 C6  B1 F3 Y  H1 H1",
        aims: &[Fork(6, 7), Fork(-6, -7)],
    },
    // Line 2030, `Z<28`: open cells 28 and 34, and let a man walk down them from F1.
    SetPiece {
        answers: "Y  H7 G4 Y  H1 F1 Y  B1 F1 N  E2 E2  E2 E2",
        aims: &[Stands(28, ComputerMan)],
    },
    // Line 2250, `A(Z)=9`: open 60, 54, 48 and 41. A man walks from B1 to 48, and from there could
    // shield the sentinel 34 from the man on H1.
    SetPiece {
        answers: "Y  D7 A8 Y  E8 B5 Y  E8 D3 Y  D7 G6 N  E2 E2  E2 E2  E2 E2",
        aims: &[Threat([HumanMan, Sentinel, Empty, ComputerMan], -1)],
    },
    // Lines 2280-2290, `A(Z-X(D))=B`: crown a man of each side, and let the computer's king walk
    // from B1 to 54. Only the sentinel 47 then keeps it from shielding F1.
    SetPiece {
        answers: "Y  C2 H5 Y  G2 A2 Y  D7 A8 Y  E8 B5 N  H5 B1 N  E2 E2  A2 G2 Y  C6 F1 N",
        aims: &[Threat([HumanKing, ComputerMan, Sentinel, ComputerKing], -1)],
    },
    // The same term: a king on H5 would shield F3, but for each kind of piece in turn on G4.
    SetPiece {
        answers: "Y  C2 H5 Y  H7 A2 Y  B7 H7 N  C6 F3 Y  F1 E2  A2 G4 N  B1 G4 N  H7 G4 Y  F5 F5",
        aims: &[
            Threat([HumanMan, ComputerMan, HumanMan, ComputerKing], 1),
            Threat([HumanMan, ComputerMan, HumanKing, ComputerKing], 1),
            Threat([HumanMan, ComputerMan, ComputerMan, ComputerKing], 1),
            Threat([HumanMan, ComputerMan, ComputerKing, ComputerKing], 1),
        ],
    },
    // The other terms of those lines: F3 has the wrong king ahead of it, and then behind it. In that
    // turn a king shields E4 going forwards, which line 2270 leaves to line 2290.
    SetPiece {
        answers: "Y  C2 H5 Y  H7 A2 Y  B7 H7 N  C6 F3 Y  H7 E2 Y  G4 H7 Y  F1 F1 \
                  A2 H5 Y  E2 C2 Y  B1 E4 Y  H7 E2 N",
        aims: &[
            Threat([ComputerKing, ComputerMan, Empty, ComputerKing], 1),
            Threat([HumanMan, ComputerMan, Empty, HumanKing], 1),
            Threat([HumanMan, ComputerMan, Empty, ComputerKing], -7),
        ],
    },
    // Lines 2280-2290, `A(Z-2*X(D))=K`: the king on H5 is one cell too far off to shield E2. Then
    // it stands behind the player's man instead.
    SetPiece {
        answers: "Y  C2 H5 N  F3 D1 Y  C6 E2 Y  G4 G4  F1 D3 Y  B1 E4 Y  H5 C2 Y  F5 F5",
        aims: &[StrayKing(-3), StrayKing(2)],
    },
];

impl SetPiece {
    /// The game with the first seed that suits it, counting on from `first`, and all that it meets.
    pub(super) fn stage(
        &self,
        edition: Edition,
        first: u16,
    ) -> Option<(Record, FxHashSet<Situation>)> {
        let answers: Vec<_> = self.answers.split_whitespace().map(typed).collect();
        (0..=u16::MAX).find_map(|count| {
            let mut record = Record::new(edition, first.wrapping_add(count));
            let mut game = Surveyed::new(&record);
            let mut notes = Vec::new();
            for answer in &answers {
                game.answer(answer, &mut notes);
            }
            self.aims.iter().all(|aim| notes.contains(aim)).then(|| {
                record.answers.clone_from(&answers);
                (record, notes.into_iter().collect())
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_can_be_staged_in_both_editions() {
        for piece in &SET_PIECES {
            for edition in [Edition::Original, Edition::Repaired] {
                assert!(piece.stage(edition, 0).is_some(), "{}", piece.answers);
            }
        }
    }
}
