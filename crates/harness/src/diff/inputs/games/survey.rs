//! Plays on the port, and notes the [`Situation`]s that arise.

use draughts_port::{Answer, Cell, Edition, Game, Moment, Prompt, Square, Wait};

use super::moves;
use super::situation::{ABOVE_KEYS, BELOW_KEYS, ReplyKind, Situation};
use crate::Record;
use crate::diff::inputs::check::{Check, Goal, Miss};
use crate::diff::inputs::grid::{self, Grid, SCAN};
use crate::diff::inputs::turn::{Lots, Turn};

/// A game on the port that notes what each answer leads to.
#[derive(Clone)]
pub(crate) struct Surveyed {
    game: Game,
    edition: Edition,
    /// The square that the latest answer to "from" named.
    from: Option<Square>,
    /// Whether the latest answer to "to" began with `K`.
    after_k: bool,
}

impl Surveyed {
    /// A new game with a record's headers.
    pub(crate) fn new(record: &Record) -> Self {
        Self {
            game: record.new_game(),
            edition: record.edition,
            from: None,
            after_k: false,
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Gives an answer, and adds what it led to to `notes`, some of it more than once.
    pub(crate) fn answer(&mut self, answer: &Answer, notes: &mut Vec<Situation>) {
        let Some(prompt) = self.game.prompt() else {
            return;
        };
        let before = Grid::of(self.game.board());
        let seed = self.game.moments().last().map_or(0, |moment| moment.seed);
        self.game.answer(answer);

        let text = answer.as_str();
        let length = text.chars().count();
        notes.push(Situation::Length(prompt, length.min(3)));
        notes.push(Situation::Rows((length + r#""L""#.len()).div_ceil(32)));
        match prompt {
            Prompt::FirstMove => self.note_start(text, seed, &before, notes),
            Prompt::From => self.from = note_key(text, notes),
            Prompt::To => {
                self.after_k = text.starts_with('K');
                notes.push(Situation::Initial(match text.chars().next() {
                    Some('K') => 'K',
                    Some('L'..='Z') => 'Z',
                    _ => 'A',
                }));
                if let (Some(from), Some(to)) = (self.from, note_key(text, notes)) {
                    self.note_move(from, to, &before, notes);
                }
            }
            Prompt::JumpAgain => {
                notes.push(Situation::Reply(prompt, reply_kind(text)));
                let after_k = self.after_k;
                notes.extend((text == "Y").then_some(Situation::Resumed { after_k }));
            }
        }

        // The first pause after a move shows it. Any other is part of the computer's turn.
        let pauses = || self.game.moments().filter(|it| it.wait == Wait::Pause);
        let start = match prompt {
            Prompt::To if pauses().count() > 1 => pauses().next().map(|it| Grid::of(&it.board)),
            Prompt::JumpAgain if pauses().count() > 0 => Some(before),
            _ => None,
        };
        if let Some(grid) = start {
            note_turn(&Turn::of(grid, self.edition, Lots::new(seed)), notes);
        }
        self.game.moments().for_each(|it| note_moment(it, notes));
    }

    fn note_start(&self, reply: &str, seed: u16, before: &Grid, notes: &mut Vec<Situation>) {
        notes.push(Situation::Reply(Prompt::FirstMove, reply_kind(reply)));
        if matches!(seed, 0 | u16::MAX) {
            notes.push(Situation::ExtremeSeed(seed));
        }
        let after = Grid::of(self.game.board());
        let mut changed = SCAN.filter(|&place| before.at(place) != after.at(place));
        if let (Some(to), Some(from)) = (changed.next(), changed.next()) {
            notes.push(Situation::Opening(to, from));
        }
    }

    fn note_move(&self, from: Square, to: Square, before: &Grid, notes: &mut Vec<Situation>) {
        let [start, end] = [from, to].map(grid::place);
        // Moving nothing, or like onto like, could hide a square that was decoded wrongly.
        if ![Cell::Empty, before.at(end)].contains(&before.at(start)) {
            for (square, prompt) in [(from, Prompt::From), (to, Prompt::To)] {
                notes.push(Situation::Named(square));
                notes.push(Situation::NamedAs(square, prompt, self.edition));
            }
        }
        // Line 1180 may have sent the move elsewhere.
        if self.edition != Edition::Original || ![start, end].contains(&58) {
            let passes_over = before.at(grid::midpoint(from, to)) != Cell::Empty;
            notes.push(Situation::Span((end - start).clamp(-15, 15), passes_over));
        }
    }
}

fn note_key(answer: &str, notes: &mut Vec<Situation>) -> Option<Square> {
    let key = moves::key(answer);
    let square = moves::square(key);
    if square.is_none() {
        notes.push(Situation::UnknownKey(key.clamp(BELOW_KEYS, ABOVE_KEYS)));
    }
    square
}

fn reply_kind(reply: &str) -> ReplyKind {
    match reply {
        "" => ReplyKind::Empty,
        "N" => ReplyKind::No,
        "Y" => ReplyKind::Yes,
        _ if reply.starts_with('Y') => ReplyKind::BeginsWithY,
        _ if reply.starts_with('Z') => ReplyKind::After,
        _ => ReplyKind::Before,
    }
}

fn note_moment(moment: &Moment, notes: &mut Vec<Situation>) {
    notes.push(Situation::ComputerScore(moment.score.computer));
    notes.push(Situation::HumanScore(moment.score.human));
    if moment.quirks != Default::default() {
        notes.extend(moment.quirks.iter().map(Situation::Quirk));
    }
    if let Wait::Stop(ending) = moment.wait {
        notes.push(Situation::Ending(ending));
    }
}

/// Lines 2000-2490.
fn note_turn(turn: &Turn, notes: &mut Vec<Situation>) {
    for place in SCAN {
        let cell = turn.start.at(place);
        if cell.is_human() || (cell == Cell::Empty && grid::is_ghost(place)) {
            notes.push(Situation::Stands(place, cell));
        }
    }
    for visit in turn.visits() {
        let (goal, place, board) = (visit.goal, visit.place, visit.board);
        if goal == Goal::Jump && board.at(place).is_computer() {
            notes.push(Situation::Stands(place, turn.start.at(place)));
        }
        let mut taken = None;
        for check in Check::at(goal, place) {
            let miss = check.only_miss(board);
            match (goal, miss, taken) {
                (Goal::Jump | Goal::NextJump, Some(None), Some(taken)) => {
                    notes.push(Situation::Fork(taken, check.direction));
                }
                (_, None, _) | (_, _, Some(_)) => {}
                (Goal::Jump | Goal::NextJump, Some(miss), _) => {
                    note_jump(check, board, miss, notes)
                }
                (Goal::Shield, Some(miss), _) => note_shield(check, board, miss, notes),
                (_, Some(miss), _) => notes.extend(step(check, board, miss, turn.edition)),
            }
            taken = taken.or(visit.found.filter(|&found| found == check.direction));
        }
        let draws_left = || SCAN.len() - 1 - turn.lots.rank(goal, place);
        if let Some(direction) = taken {
            let from = place - 2 * direction * i8::from(goal == Goal::Shield);
            notes.push(Situation::Played(goal, board.at(from), direction));
            notes.push(Situation::PlayedFrom(goal, from));
            if goal >= Goal::SafeStep && matches!(draws_left(), 0 | 48) {
                notes.push(Situation::Lot(goal, draws_left()));
            }
        } else if goal == Goal::AnyStep && draws_left() == 0 {
            notes.push(Situation::LastLot(board.at(place)));
        }
    }
}

fn note_jump(check: Check, board: &Grid, miss: Miss, notes: &mut Vec<Situation>) {
    let cells = [0, 1, 2].map(|steps| board.at(check.ahead(steps)));
    notes.push(Situation::Leap(cells, None, check.goal));
    if matches!(miss, None | Some(0)) {
        notes.push(Situation::Leap(cells, Some(check.direction), check.goal));
    }
}

fn note_shield(check: Check, board: &Grid, miss: Miss, notes: &mut Vec<Situation>) {
    let mut cells = [1, 0, -1, -2].map(|steps| board.at(check.ahead(steps)));
    if miss.is_none() {
        return notes.push(Situation::Threat(cells, check.direction));
    }
    let skips_2280 = check.direction < 0 && cells[0] == Cell::HumanMan;
    if !cells[3].is_computer() && !skips_2280 {
        let is_king = |&steps: &i8| board.at(check.ahead(steps)) == Cell::ComputerKing;
        let strays = [-3, 2].into_iter().filter(is_king);
        notes.extend(strays.map(Situation::StrayKing));
    }
    // Lines 2270-2290 shield men and kings alike, and only line 2270 tells forwards from backwards.
    if cells[1].is_computer() {
        cells[1] = Cell::ComputerMan;
    }
    notes.push(Situation::Threat(cells, check.direction.signum()));
}

fn step(check: Check, board: &Grid, miss: Miss, edition: Edition) -> Option<Situation> {
    let (goal, direction) = (check.goal, check.direction);
    let [piece, landing] = [0, 1].map(|steps| board.at(check.ahead(steps)));
    // Both neighbours in the row count, since the editions differ in which one line 2406 looks at.
    let mut enemies = [2 * direction, 13 * direction.signum(), -1, 1]
        .into_iter()
        .map(|offset| (offset, board.at(check.place + offset)))
        .filter(|&(_, cell)| goal == Goal::SafeStep && cell.is_human());
    match (miss, enemies.next(), enemies.next()) {
        (_, None, _) => Some(Situation::Step(goal, piece, direction < 0, landing)),
        (None, Some((at, cell)), None) => Some(Situation::Lurker(edition, direction, at, cell)),
        _ => None,
    }
}
