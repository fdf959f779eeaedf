//! The rules, against published counts and the faults that other programs have had.

use draughts_checkers::{Game, Outcome, Position, Side, Square};

use super::{START, played, position, written};

const PERFT: [u64; 13] = [
    1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128, 388623673,
];

fn legal(fen: &str) -> String {
    let mut moves = position(fen).legal_moves();
    moves.sort_by_key(|it| it.route());
    written(&moves)
}

fn squares(numbers: &[u8]) -> Vec<Square> {
    numbers.iter().map(|&it| Square::new(it).unwrap()).collect()
}

#[test]
fn perft_from_the_start() {
    for (depth, leaves) in (0..).zip(PERFT) {
        assert_eq!(Position::START.perft(depth), leaves, "depth {depth}");
    }
}

#[test]
fn perft_from_awkward_positions() {
    let rows: Vec<Vec<_>> = include_str!("perft.tsv")
        .lines()
        .map(|it| it.split('\t').collect())
        .collect();
    assert_eq!(rows.len(), 70);
    for row in rows {
        assert_eq!(
            position(row[0]).perft(row[1].parse().unwrap()).to_string(),
            row[2],
            "{row:?}"
        );
    }
}

#[test]
fn crowning_ends_the_move() {
    assert_eq!(legal("B:W26,27:B22"), "22x31");
    assert_eq!(
        played("B:W26,27:B22", "22x31").position().to_string(),
        "W:W27:BK31"
    );
}

#[test]
fn any_capture_may_be_chosen() {
    assert_eq!(legal("B:W14,16,22:BK10,12"), "10x17x26 12x19");
}

#[test]
fn capturing_is_compulsory() {
    assert_eq!(legal("B:W14,32:B9,12"), "9x18");
}

#[test]
fn a_multiple_jump_may_crown() {
    assert_eq!(legal("W:W18:B7,15"), "18x11x2");
    assert_eq!(
        played("W:W18:B7,15", "18x11x2").position().to_string(),
        "B:WK2:B"
    );
}

#[test]
fn a_blocked_side_loses_only_on_its_turn() {
    assert_eq!(
        played("B:WK32:B28", "").outcome(),
        Some(Outcome::Won(Side::White))
    );
    assert_eq!(played("W:WK32:B28", "").outcome(), None);
}

#[test]
fn blocking_wins_and_undo_reopens_the_game() {
    let game = played("B:W5:BK6", "6-1");
    assert_eq!(game.outcome(), Some(Outcome::Won(Side::Black)));
    let game = game.up_to(0);
    assert_eq!((game.outcome(), game), (None, played("B:W5:BK6", "")));
}

#[test]
fn taking_the_last_piece_wins() {
    assert_eq!(
        played("B:W19:B15", "15x24").outcome(),
        Some(Outcome::Won(Side::Black))
    );
}

#[test]
fn two_routes_between_the_same_squares_are_two_moves() {
    let position = position("B:W14,15,22,23:B10");
    assert_eq!(
        written(&position.moves_named(&squares(&[10, 26]))),
        "10x17x26 10x19x26"
    );
    assert_eq!(
        written(&position.moves_named(&squares(&[10, 19, 26]))),
        "10x19x26"
    );
}

#[test]
fn a_king_may_circle_back() {
    let fen = "B:W14,15,22,23:BK10";
    assert_eq!(legal(fen), "10x17x26x19x10 10x19x26x17x10");
    assert_eq!(
        played(fen, "10x17x26x19x10").position().to_string(),
        "W:W:BK10"
    );
}

#[test]
fn a_side_with_no_pieces_has_lost() {
    assert_eq!(
        played("W:W:BK10", "").outcome(),
        Some(Outcome::Won(Side::Black))
    );
}

#[test]
fn only_a_capture_or_a_mans_move_resets_the_draw_count() {
    let after =
        |moves| played("B:WK1:B12,K32", &format!("32-28 1-5 28-32 5-1 {moves}")).quiet_plies();
    assert_eq!((after("12-16"), after("32-27")), (0, 5));
    assert_eq!(played("B:WK19,K1:BK10", "10-15 19x10").quiet_plies(), 0);
}

#[test]
fn forty_quiet_moves_each_draw() {
    let mut game = played("B:WK1:B12,K32", &"32-28 1-5 28-32 5-1 ".repeat(20));
    assert_eq!(game.outcome(), Some(Outcome::Drawn));
    assert!(game.play(game.position().legal_moves()[0]).is_err());
    assert_eq!(game.up_to(79).outcome(), None);
}

#[test]
fn a_win_on_the_last_move_before_the_draw_stands() {
    // Black's king has only squares 1 and 5, until the last ply takes one of them away.
    let moves = "5-1 32-28 1-5 28-32 ".repeat(19) + "5-1 32-28 1-5 6-1";
    let game = played("B:WK6,9,10,14,K32:BK5", &moves);
    assert_eq!(game.quiet_plies(), Game::DRAW_PLIES);
    assert_eq!(game.outcome(), Some(Outcome::Won(Side::White)));
}

#[test]
fn a_move_from_another_position_is_refused() {
    let stale = Position::START.legal_moves()[0];
    let mut game = played(START, "11-15");
    assert!(game.play(stale).is_err());
    assert_eq!(game, played(START, "11-15"));
}

#[test]
fn each_refusal_gives_its_reason() {
    for (fen, route, reason) in [
        (START, &[15, 19][..], "there is no piece on 15"),
        (
            START,
            &[22, 18],
            "the piece on 22 belongs to the other side",
        ),
        (START, &[1], "the piece on 1 is blocked"),
        (START, &[11, 12], "12 is occupied"),
        (
            START,
            &[11, 18],
            "there is nothing to capture between 11 and 18",
        ),
        (START, &[11, 14], "11 to 14 is not a diagonal step or jump"),
        ("B:W32:B15", &[15, 11], "only a king moves backwards"),
        ("W:W15:B1", &[15, 19], "only a king moves backwards"),
        (
            "B:W14,32:B9,12",
            &[12, 16],
            "capturing is compulsory: jump from 9",
        ),
        (
            "B:W14,32:B9,12",
            &[9, 13],
            "capturing is compulsory: jump from 9",
        ),
        (
            "W:W18:B7,15",
            &[18, 11, 8],
            "the jump must go on from 11 to 2",
        ),
        ("B:W26,27:B22", &[22, 31, 24], "the move ends on 31"),
    ] {
        assert_eq!(
            position(fen)
                .objection(&squares(route))
                .unwrap()
                .to_string(),
            reason
        );
    }
}

#[test]
fn fen_is_read_as_people_write_it() {
    for fen in [
        "W:W18,K27:B1,2,3",
        "w:w18,k27:b1-3",
        " W : B3, 2, 1, : WK27, 18. ",
        "\"W:W18,K27:B01,02,03\"",
        "W:W18,K27:B1,2,3:H0:F1",
        "W:Wd4,Kf2:Bb8,d8,f8",
    ] {
        assert_eq!(position(fen).to_string(), "W:W18,K27:B1,2,3", "{fen}");
    }
}

#[test]
fn a_bad_fen_says_what_is_wrong() {
    for (fen, reason) in [
        ("", "the side to move"),
        ("W::.", "the side to move"),
        ("B:W1:W2", "the side to move"),
        ("B:W1:B2:B3", "the side to move"),
        ("\u{e9}:W1:B2", "the side to move"),
        ("B:W33:B1", "\"33\" is not a square"),
        ("B:W0:B1", "\"0\" is not a square"),
        ("B:W9-5:B1", "\"9-5\" is not a square"),
        ("B:W5,K5:B1", "square 5 is listed twice"),
        ("B:W5:B1-6", "square 5 is listed twice"),
    ] {
        let error = fen.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(reason), "{fen}: {error}");
    }
}
