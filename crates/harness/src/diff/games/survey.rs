//! Plays on the port, and notes the [`Situation`]s that arise.
//!
//! It retraces the computer's scans to see which cells had a say. That only chooses games: were it
//! wrong, campaigns would be duller, but no verdict would change.

use draughts_port::{Answer, Cell, Edition, Game, Moment, Prompt, Square, Wait};

use super::moves;
use super::situation::{ABOVE_KEYS, BELOW_KEYS, Chain, MoveKind, Pass, ReplyKind, Situation};
use crate::diff::grid::{self, DIRECTIONS, Direction, Grid, Place, SCAN};

/// A game on the port, with someone taking notes.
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
    pub(crate) fn new(edition: Edition, seed: u16) -> Self {
        Self {
            game: Game::new(edition, seed),
            edition,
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
        let seed = self.seed();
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
            let mut turn = Turn {
                grid,
                edition: self.edition,
                notes,
            };
            turn.retrace(seed, self.seed(), &Grid::of(self.game.board()));
        }
        self.game.moments().for_each(|it| note_moment(it, notes));
    }

    fn seed(&self) -> u16 {
        self.game.moments().last().map_or(0, |moment| moment.seed)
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

/// One turn of the computer's, lines 2000-2490.
struct Turn<'a> {
    grid: Grid,
    edition: Edition,
    notes: &'a mut Vec<Situation>,
}

impl Turn<'_> {
    fn retrace(&mut self, first_seed: u16, last_seed: u16, after: &Grid) {
        for place in SCAN {
            let cell = self.grid.at(place);
            if cell.is_human() || (cell == Cell::Empty && grid::is_ghost(place)) {
                self.notes.push(Situation::Stands(place, cell));
            }
            if cell == Cell::HumanMan && place >= 69 {
                self.grid.put(place, Cell::HumanKing);
            }
        }
        if !self.capture() && !self.shield() {
            self.draw_lots(first_seed, last_seed, after);
        }
    }

    fn did(&mut self, kind: MoveKind, from: Place, direction: Direction) {
        let piece = self.grid.at(from);
        self.notes.push(Situation::Played(kind, piece, direction));
        self.notes.push(Situation::PlayedFrom(kind, from));
    }

    fn capture(&mut self) -> bool {
        for mut place in SCAN {
            let cell = self.grid.at(place);
            if cell.is_computer() {
                self.notes.push(Situation::Stands(place, cell));
            }
            if cell == Cell::ComputerMan && place < 28 {
                self.grid.put(place, Cell::ComputerKing);
            }
            let mut chain = Chain::First;
            while let Some(direction) = self.leap(place, chain) {
                self.did(MoveKind::Capture(chain), place, direction);
                self.grid.put(place + 2 * direction, self.grid.at(place));
                self.grid.put(place + direction, Cell::Empty);
                self.grid.put(place, Cell::Empty);
                place += 2 * direction;
                chain = Chain::Further;
            }
            if chain == Chain::Further {
                return true;
            }
        }
        false
    }

    fn leap(&mut self, place: Place, chain: Chain) -> Option<Direction> {
        let mut taken = None;
        for direction in DIRECTIONS {
            let cells = [0, 1, 2].map(|steps| self.grid.at(place + steps * direction));
            let terms = [
                grid::directions_of(cells[0]).contains(&direction),
                cells[1].is_human(),
                cells[2] == Cell::Empty,
            ];
            match (misses(&terms), taken) {
                (0, Some(first)) => self.notes.push(Situation::Fork(first, direction)),
                (0 | 1, None) => {
                    self.notes.push(Situation::Leap(cells, None, chain));
                    if terms[1] && terms[2] {
                        self.notes
                            .push(Situation::Leap(cells, Some(direction), chain));
                        taken = terms[0].then_some(direction);
                    }
                }
                _ => {}
            }
        }
        taken
    }

    fn shield(&mut self) -> bool {
        for place in SCAN {
            for direction in DIRECTIONS {
                let cells = [1, 0, -1, -2].map(|steps| self.grid.at(place + steps * direction));
                let terms = [
                    cells[0].is_human(),
                    cells[1].is_computer(),
                    cells[2] == Cell::Empty,
                    cells[3].is_computer(),
                ];
                match misses(&terms) {
                    0 => {
                        self.notes.push(Situation::Threat(cells, direction));
                        self.did(MoveKind::Shield, place - 2 * direction, direction);
                        return true;
                    }
                    1 => {
                        self.note_stray_kings(place, direction, terms);
                        // Of a miss it is enough to know whether it points forwards, for line 2270.
                        let cells = only_telling_kinds(cells, terms);
                        self.notes
                            .push(Situation::Threat(cells, direction.signum()));
                    }
                    _ => {}
                }
            }
        }
        false
    }

    fn note_stray_kings(&mut self, place: Place, direction: Direction, terms: [bool; 4]) {
        let skips_2280 = direction < 0 && self.grid.at(place + direction) == Cell::HumanMan;
        for steps in [-3, 2] {
            if !terms[3]
                && !skips_2280
                && self.grid.at(place + steps * direction) == Cell::ComputerKing
            {
                self.notes.push(Situation::StrayKing(steps));
            }
        }
    }

    /// The seed that the port ended on says which draw was the last.
    fn draw_lots(&mut self, mut seed: u16, last_seed: u16, after: &Grid) {
        for pass in [Pass::Safe, Pass::Any] {
            for (undrawn, (place, seed_after)) in (0..SCAN.len()).rev().zip(grid::draws(seed)) {
                seed = seed_after;
                for direction in DIRECTIONS {
                    self.consider_step(pass, place, direction);
                    let landing = place + direction;
                    if seed == last_seed && after.at(landing) != self.grid.at(landing) {
                        self.did(MoveKind::Step(pass), place, direction);
                        if matches!(undrawn, 0 | 48) {
                            self.notes.push(Situation::Lot(pass, undrawn));
                        }
                        return;
                    }
                }
                if pass == Pass::Any && undrawn == 0 {
                    self.notes.push(Situation::LastLot(self.grid.at(place)));
                }
            }
        }
    }

    fn consider_step(&mut self, pass: Pass, place: Place, direction: Direction) {
        let [piece, landing] = [place, place + direction].map(|place| self.grid.at(place));
        // Both sides are looked at, since which of them line 2406 looks at is the editions' quarrel.
        let mut lurkers = [2 * direction, 13 * direction.signum(), -1, 1]
            .map(|offset| (offset, self.grid.at(place + offset)))
            .into_iter()
            .filter(|&(_, cell)| pass == Pass::Safe && cell.is_human());
        let terms = [
            grid::directions_of(piece).contains(&direction),
            landing == Cell::Empty,
        ];
        match (misses(&terms), lurkers.next(), lurkers.next()) {
            (0 | 1, None, _) => {
                let step = Situation::Step(pass, piece, direction < 0, landing);
                self.notes.push(step);
            }
            (0, Some((offset, cell)), None) => {
                let lurker = Situation::Lurker(self.edition, direction, offset, cell);
                self.notes.push(lurker);
            }
            _ => {}
        }
    }
}

fn misses(terms: &[bool]) -> usize {
    terms.iter().filter(|&&holds| !holds).count()
}

/// Whether the piece to be shielded is a man or a king is all one to lines 2270-2290.
fn only_telling_kinds(mut cells: [Cell; 4], terms: [bool; 4]) -> [Cell; 4] {
    if terms[1] {
        cells[1] = Cell::ComputerMan;
    }
    cells
}
