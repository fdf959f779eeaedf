//! Plain words for what the 1980s program wants, what it has played and what it has done wrong.

use draughts_harness::explanation;
use draughts_port::{Cell, Decision, Ending, Prompt, Quirk, Reason, Square, Wait};

use super::position::Position;
use super::turn::Turn;
use crate::action::Action;
use crate::notice::Notice;
use crate::scene::{Control, Status};

const HOW_TO_JUMP_ON: &str = "To jump on by typing, answer Y and then type the jump as a move.";

/// What a bug did in a turn.
pub(super) fn note(quirk: Quirk, turn: &Turn) -> String {
    if quirk == Quirk::Unchecked && turn.was_a_pass() {
        return explanation::PASS.into();
    }
    let stranded = quirk == Quirk::C4To && Square::at(2, 7).is_some_and(|c8| turn.captured(c8));
    let cost = match (turn.destroyed_a_piece(), stranded) {
        (false, false) => return explanation::quirk(quirk).into(),
        (false, true) => "The computer then captured your piece there",
        (true, false) => "That cost you a piece",
        (true, true) => "That cost you a piece, and the computer captured another",
    };
    format!(
        "{} {cost}. Undo takes the move back.",
        explanation::quirk(quirk)
    )
}

/// Names the computer's move, if it has made one.
pub(super) fn reply(reply: &[Decision]) -> Option<String> {
    let mut route = reply.first()?.from.to_string();
    let mut captures = Vec::new();
    for decision in reply {
        route += &format!("-{}", decision.to);
        if let Reason::Capture { taken, .. } = decision.reason {
            captures.push(taken.to_string());
        }
    }
    Some(match &captures[..] {
        [] => format!("The computer played {route}."),
        [one] => format!("The computer played {route}, taking {one}."),
        several => format!(
            "The computer played {route}, taking {} pieces.",
            several.len()
        ),
    })
}

/// What is asked, or how the game ended.
pub(super) fn describe(wait: Wait) -> &'static str {
    match wait {
        Wait::Pause => "",
        Wait::Input(Prompt::FirstMove) => "Do you want the first move? Y or N",
        Wait::Input(Prompt::From) => "You are X. Move from (such as F3)",
        Wait::Input(Prompt::To) => "Move to",
        Wait::Input(Prompt::JumpAgain) => "Can you jump again? Y or N",
        Wait::Stop(Ending::HumanWon) => "You win.",
        Wait::Stop(Ending::ComputerWon) => "The computer wins.",
        Wait::Stop(Ending::Conceded) => "The computer cannot move, so you win.",
        Wait::Stop(Ending::SubscriptWrong) => {
            "The program has stopped with an error, and nobody has won."
        }
    }
}

/// How a game stands, for a list of games.
pub(super) fn result(position: &Position) -> &'static str {
    match position.moment().map(|moment| moment.wait) {
        Some(Wait::Stop(Ending::HumanWon | Ending::Conceded)) => "you won",
        Some(Wait::Stop(Ending::SubscriptWrong)) => "stopped with an error",
        _ if position.prompt().is_none() => "you lost",
        _ if position.is_lost() => "you lost, unless you type an illegal move",
        _ => "unfinished",
    }
}

/// Explains why an answer to "Can you jump again?" ended the turn.
pub(super) fn taken_for_no(position: &Position) -> Option<String> {
    let answer = position.taken_for_no()?;
    Some(format!(
        "The 1980s program took \"{answer}\" for no: only Y means yes. {HOW_TO_JUMP_ON}"
    ))
}

/// What the player can do now, given the piece in hand and what has been typed.
pub(super) fn invitation(position: &Position, piece: Option<Square>, typed: &str) -> Status {
    let answer = |is_yes| Control::button(Action::Answer(is_yes));
    let end_turn = || vec![Control::labelled(Action::Answer(false), "No, end my turn")];
    let landings = piece.map_or_else(Vec::new, |piece| position.landings(piece));
    let names: Vec<_> = landings.iter().map(Square::to_string).collect();
    let names = names.join(" or ");
    let mut choices = Vec::new();
    let prompt = match (position.prompt(), piece) {
        (None, _) => position
            .moment()
            .map_or("", |moment| describe(moment.wait))
            .into(),
        // A zoomed picture does not show the ZX81's own question, or what is being typed.
        (Some(prompt), _) if !typed.is_empty() => {
            format!("{}: {typed}, then Enter.", describe(Wait::Input(prompt)))
        }
        (Some(Prompt::FirstMove), _) => {
            choices = vec![answer(true), answer(false)];
            "Do you want the first move?".into()
        }
        (Some(Prompt::JumpAgain), _) if landings.is_empty() => {
            choices = end_turn();
            "Can you jump again? There is no further jump.".into()
        }
        (Some(Prompt::JumpAgain), _) => {
            choices = end_turn();
            format!("Can you jump again? Choose {names} to jump on, or type Y.")
        }
        (_, Some(piece)) if !landings.is_empty() => format!("Move from {piece} to {names}."),
        (Some(Prompt::To), _) => "Type the square to move to, or undo.".into(),
        _ if position.has_a_legal_move() => "Your move: choose an X, or type its square.".into(),
        _ if position.is_mid_turn() => "There is no further jump: undo, or type a move.".into(),
        _ => "You have no legal move, so the computer wins. The program does not notice.".into(),
    };
    let would_end_turn =
        position.prompt() == Some(Prompt::JumpAgain) && !["", "Y", "N"].contains(&typed);
    let warning = match would_end_turn {
        true => Some(format!("That answer would end your turn. {HOW_TO_JUMP_ON}")),
        false => landings
            .iter()
            .find_map(|&to| slip_ahead(position, piece?, to)),
    };
    Status {
        prompt,
        choices,
        notices: Vec::from_iter(warning.map(Notice::warning)),
    }
}

/// What line 1180 would make of a move, if it would change it.
fn slip_ahead(position: &Position, from: Square, to: Square) -> Option<String> {
    let (instead, after) = (position.slip(to)?, position.board_after(from, to)?);
    let before = position.board();
    let owner = |square| match before.at(square) {
        Cell::Empty => None,
        cell if cell.is_human() => Some("your own piece"),
        _ => Some("the computer's piece"),
    };
    let mut text =
        format!("Line 1180 takes {to} for {instead}: this piece would land on {instead}");
    if let Some(owner) = owner(instead) {
        text += &format!(", destroying {owner} there");
    }
    text += ".";
    let is_cleared = |&square: &Square| square != from && after.at(square) == Cell::Empty;
    for square in Square::all().filter(is_cleared) {
        text.extend(owner(square).map(|owner| format!(" It would wipe out {owner} on {square}.")));
    }
    let over = Square::at(
        (from.row() + to.row()) / 2,
        (from.column() + to.column()) / 2,
    );
    if let Some(over) = over.filter(|over| from.row().abs_diff(to.row()) == 2 && !is_cleared(over))
    {
        text += &format!(" The piece jumped, on {over}, would stay.");
    }
    Some(text)
}

/// Warns of line 1180 while a square that it changes is being typed.
pub(super) fn slip_typed((meant, taken): (Square, Square)) -> Notice {
    Notice::warning(format!(
        "Line 1180 takes {meant} for {taken}: the program will use {taken}, whatever stands there."
    ))
}
