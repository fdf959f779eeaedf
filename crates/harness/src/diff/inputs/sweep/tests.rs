//! Checks that the positions meet the cases that they were made for. The port plays them, so the sweep's own idea
//! of a turn is checked too.

use draughts_port::{Decision, Moment, Reason};

use super::*;
use crate::diff::inputs::grid::Grid;
use crate::diff::inputs::turn::{Lots, Turn};
use crate::rules;

fn goal_of(decision: &Decision) -> Goal {
    match decision.reason {
        Reason::Capture { jump: 1, .. } => Goal::Jump,
        Reason::Capture { .. } => Goal::NextJump,
        Reason::Shield { .. } => Goal::Shield,
        Reason::Random { looked_safe, .. } if looked_safe => Goal::SafeStep,
        _ => Goal::AnyStep,
    }
}

/// Checks that the port comes to this turn by a legal move, and plays it as foreseen.
fn assert_plays(record: &Record, turn: &Turn) {
    assert_eq!(rules::legal_moves(record).map(|moves| moves.len()), Some(1));
    let mut game = record.new_game();
    let mut moments: Vec<Moment> = Vec::new();
    for answer in &record.answers {
        game.answer(answer);
        moments.extend(game.moments().cloned());
    }
    // The first pause and two questions come before the pause that shows the player's move.
    assert_eq!(moments[3].board, turn.start.board(), "{record}");
    let decisions = moments.iter().filter_map(|moment| moment.decision.as_ref());
    let made: Vec<_> = decisions
        .map(|made| (goal_of(made), made.from.subscript(), made.to.subscript()))
        .collect();
    let foreseen = turn.moves.iter().map(|check| {
        let [from, to] = match check.goal {
            Goal::Jump | Goal::NextJump => [0, 2],
            Goal::Shield => [-2, -1],
            _ => [0, 1],
        };
        let [from, to] = [from, to].map(|steps| check.ahead(steps) as usize);
        (check.goal, from, to)
    });
    assert_eq!(made, foreseen.collect::<Vec<_>>(), "{record}");
}

/// A board whose share of each kind of cell is itself random, so that some are bare and some full.
fn random_turn(edition: Edition, dice: &mut Dice) -> Turn {
    use Cell::*;
    let mut bag = vec![Empty; dice.usize(1..12)];
    for piece in [HumanMan, HumanKing, ComputerMan, ComputerKing] {
        bag.extend(vec![piece; dice.usize(0..4)]);
    }
    let board = Board::from_fn(|_| *dice.choice(&bag).unwrap());
    Turn::of(Grid::of(&board), edition, Lots::new(dice.u16(..)))
}

#[test]
fn each_position_meets_its_cases() {
    check_cases(&[Edition::Original], 10_000);
}

#[test]
#[ignore = "takes half a minute"]
fn proof_no_random_board_meets_a_case_that_has_no_position() {
    check_cases(&[Edition::Original, Edition::Repaired], 1_000_000);
}

/// Checks each position, and then that no random board meets a case that was given up.
fn check_cases(editions: &[Edition], boards: usize) {
    for &edition in editions {
        let cases = Case::all(edition);
        let mut unmet: Vec<&Case> = cases.iter().collect();
        let mut packer = Packer::new(edition, &cases, &PlayerMove::all());
        for (index, layout) in packer.by_ref().enumerate() {
            assert_plays(&record_of(&layout, edition, index), &layout.turn);
            assert!(layout.cases.iter().all(|case| case.is_met_in(&layout.turn)));
            unmet.retain(|case| !case.is_met_in(&layout.turn));
        }
        println!("{edition}: {} cases, {} unmet", cases.len(), unmet.len());
        let mut dice = Dice::with_seed(1);
        for _ in 0..boards {
            let turn = random_turn(edition, &mut dice);
            let missed = unmet.iter().find(|case| case.is_met_in(&turn));
            assert!(missed.is_none(), "{missed:?} can be met");
        }
    }
}

#[test]
fn the_player_makes_every_legal_move_and_no_other() {
    let mut unmade = PlayerMove::all();
    // 49 pairs of squares touch, and 36 are a jump apart. A man goes one way, and a king both.
    assert_eq!(unmade.len(), 3 * (49 + 2 * 36));
    for record in &sweep(Some(Edition::Original), true) {
        let moves = rules::legal_moves(record).unwrap_or_else(|| panic!("{record}"));
        let board = record.board.as_ref().unwrap();
        unmade.retain(|made| {
            let mut before = board.clone();
            made.undo(&mut before);
            !(moves.first() == Some(&made.path) && before == *board)
        });
    }
    assert_eq!(unmade, []);
}
