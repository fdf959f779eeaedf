//! Playing by mouse or finger. No answer is given until a move is complete, and it must be legal.

use draughts_harness::text_screen;
use draughts_port::{Answer, Prompt, Square};

use super::position::Position;
use crate::ui::television::Television;
use crate::ui::{Input, Point};

/// The answers that a click gives, which are often none, or why it was refused.
type Click = Result<Vec<Answer>, String>;

#[derive(Default)]
pub(super) struct Hand {
    chosen: Option<Square>,
    grip: Option<Grip>,
}

/// The button is down on a piece.
struct Grip {
    began: Point,
    now: Point,
    /// It was in hand already, so this click puts it down.
    puts_down: bool,
}

impl Hand {
    /// The piece in hand.
    pub(super) fn piece(&self, position: &Position) -> Option<Square> {
        position.committed_piece().or(self.chosen)
    }

    /// Where the piece has been dragged to, once that is further than a click may wander.
    pub(super) fn dragged_to(&self, set: &Television) -> Option<Point> {
        let (grip, slack) = (self.grip.as_ref()?, set.cell(0, 0).width / 2.0);
        (grip.began.distance(grip.now) > slack).then_some(grip.now)
    }

    /// Says whether there was a piece to put down.
    pub(super) fn put_down(&mut self) -> bool {
        self.grip = None;
        self.chosen.take().is_some()
    }

    /// Takes a press, a move or a release, over a set that shows this position.
    pub(super) fn point(&mut self, input: Input, set: &Television, position: &Position) -> Click {
        match (input, &mut self.grip) {
            (Input::Press(at), _) => return self.press(at, set.cell_at(at), position),
            (Input::Move(at), Some(grip)) => grip.now = at,
            (Input::Release(at), Some(grip)) => {
                grip.now = at;
                let (puts_down, began) = (grip.puts_down, grip.began);
                let at = self.dragged_to(set).unwrap_or(began);
                self.grip = None;
                match set.cell_at(at).and_then(square_in) {
                    Some(to) if Some(to) != self.piece(position) => {
                        return self.move_to(to, position);
                    }
                    Some(_) if puts_down => self.chosen = None,
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    fn press(&mut self, at: Point, cell: Option<(usize, usize)>, position: &Position) -> Click {
        let letter = cell.and_then(|cell| yes_or_no(position, cell));
        let letter = letter.filter(|_| position.preview().is_none());
        let (square, held) = (cell.and_then(square_in), self.piece(position));
        match (position.prompt(), letter, square) {
            (None, ..) => {}
            (Some(Prompt::JumpAgain), Some("Y"), _) if !position.has_a_legal_move() => {
                return Err("There is no further jump to make.".into());
            }
            (Some(Prompt::FirstMove | Prompt::JumpAgain), Some(letter), _) => {
                return Ok(letter.parse().into_iter().collect());
            }
            (Some(Prompt::FirstMove), ..) => {
                return Err("First say who begins: choose Yes or No.".into());
            }
            (_, _, None) => drop(self.put_down()),
            (_, _, Some(square)) if position.board().at(square).is_human() => {
                self.pick_up(square, position)?;
                self.grip = Some(Grip {
                    began: at,
                    now: at,
                    puts_down: held == Some(square),
                });
            }
            (_, _, Some(square)) => return self.move_to(square, position),
        }
        Ok(Vec::new())
    }

    fn pick_up(&mut self, square: Square, position: &Position) -> Result<(), String> {
        self.chosen = None;
        match (position.committed_piece(), position.typed_from()) {
            (piece, Some(typed)) if piece != Some(square) => Err(format!(
                "You have typed \"{typed}\" as the square to move from."
            )),
            (Some(piece), _) if piece != square => Err(format!(
                "Only the piece that has jumped, on {piece}, may go on."
            )),
            _ if position.slip(square).is_some() => Err(format!(
                "The piece on {square} cannot be moved: line 1180 takes C4 for C8, so the program \
                 would move whatever is on C8. The repaired edition mends it."
            )),
            _ if position.landings(square).is_empty() => Err(match position.is_mid_turn() {
                true => "There is no further jump to make.".into(),
                false => format!("Your piece on {square} has nowhere to go."),
            }),
            _ => {
                self.chosen = Some(square);
                Ok(())
            }
        }
    }

    fn move_to(&mut self, to: Square, position: &Position) -> Click {
        let from = self
            .piece(position)
            .ok_or("First choose one of your own pieces, X or W.")?;
        if !position.landings(from).contains(&to) {
            return Err(format!("The piece on {from} cannot go to {to}."));
        }
        self.put_down();
        Ok(position.answers_for_click(from, to))
    }
}

fn square_in((row, column): (usize, usize)) -> Option<Square> {
    Square::on_screen(row, column)
}

/// The Y or N in a cell of the screen, if it stands as a word of its own.
fn yes_or_no(position: &Position, (row, column): (usize, usize)) -> Option<&'static str> {
    let row = position.moment()?.screen.rows().get(row)?;
    let character = |column: usize| {
        row.get(column)
            .map_or(' ', |&code| text_screen::character(code))
    };
    let neighbours = [column.wrapping_sub(1), column + 1].map(character);
    let is_alone = !neighbours.iter().any(char::is_ascii_alphabetic);
    ["Y", "N"]
        .into_iter()
        .find(|letter| is_alone && letter.starts_with(character(column)))
}
