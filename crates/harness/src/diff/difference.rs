//! How two events differ.

use std::fmt;

use draughts_port::{Cell, Place, Square};

use super::ignored::Ignored;
use crate::basic::character_text;
use crate::{ComputerMove, Event, Fault, Number, rules};

/// An event on which the two sides do not agree.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Which event of the game it is, from 1: its line in the trace, unless pauses are ignored.
    pub(super) event: usize,
    /// What the port gave, or whatever took its place.
    pub(super) port: Event,
    /// Why that side gave no event, if it gave none. `port` is then its last state.
    pub(super) port_fault: Option<Fault>,
    pub(super) emulator: Result<Event, Fault>,
    /// The move that each side made since the event before, if those are compared.
    pub(super) moves: [Option<ComputerMove>; 2],
    pub(super) ignored: Ignored,
}

/// How far a listing departs from the reference, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    #[default]
    None,
    /// Nothing but the screen differs.
    Screen,
    Play,
    /// It hangs, or stops with an error that the reference does not give there.
    Crash,
}

/// One value that is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Kind,
    Line,
    Report,
    Seed,
    /// A variable with a name of one letter.
    Number(char),
    BoardSize,
    /// A subscript of A().
    Board(usize),
    /// The computer's phase and move.
    Move,
    /// A row and a column.
    Screen(usize, usize),
}

impl Item {
    /// What a trace calls the field that it is in.
    fn field(self) -> &'static str {
        match self {
            Self::Kind => "event",
            Self::Line => "line",
            Self::Report => "report",
            Self::Seed => "seed",
            Self::Number('S') => "s",
            Self::Number(_) => "t",
            Self::BoardSize | Self::Board(_) => "a",
            Self::Move => "why",
            Self::Screen(..) => "screen",
        }
    }

    fn square(self) -> Option<Square> {
        let Self::Board(subscript) = self else {
            return None;
        };
        Place::new(subscript)?.square()
    }
}

/// As a person would name it: `T`, or `A(58) at C4`.
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match (*self, self.square()) {
            (Self::Board(subscript), Some(square)) => format!("A({subscript}) at {square}"),
            (Self::Board(subscript), None) => format!("A({subscript})"),
            (Self::Screen(row, column), _) => format!("screen AT {row},{column}"),
            (Self::BoardSize, _) => "A()".into(),
            (Self::Move, _) => "move".into(),
            (Self::Seed | Self::Number(_), _) => self.field().to_uppercase(),
            _ => self.field().into(),
        })
    }
}

impl Difference {
    pub(super) fn effect(&self) -> Effect {
        let is_new_error = |code| !"09".contains(code) && Some(code) != self.port.report;
        match &self.emulator {
            Err(_) => Effect::Crash,
            Ok(event) if event.report.is_some_and(is_new_error) => Effect::Crash,
            _ if !self.values().is_empty() => Effect::Play,
            _ if !self.cells().is_empty() => Effect::Screen,
            _ => Effect::None,
        }
    }

    /// What each side gave, the reference first.
    pub(super) fn sides(&self) -> [Result<&Event, &Fault>; 2] {
        let port = self.port_fault.as_ref().map_or(Ok(&self.port), Err);
        [port, self.emulator.as_ref()]
    }

    /// The BASIC line that the emulator was at or, if that is not known, the port.
    pub(super) fn line(&self) -> u16 {
        match &self.emulator {
            Ok(Event { line, .. }) | Err(Fault::Runaway { line, .. }) => *line,
            Err(_) => self.port.line,
        }
    }

    /// What each side has for an item.
    pub(super) fn texts(&self, item: Item) -> [String; 2] {
        let text = |side: usize| {
            let event = self.sides()[side].ok()?;
            Some(match item {
                Item::Kind => event.kind.to_string(),
                Item::Line => event.line.to_string(),
                Item::Report => event.report?.to_string(),
                Item::Seed => event.seed.to_string(),
                Item::Number('S') => event.s?.to_string(),
                Item::Number(_) => event.t?.to_string(),
                Item::BoardSize => format!("{} cells", event.a.as_ref()?.len()),
                Item::Board(subscript) => event.a.as_ref()?[subscript - 1].to_string(),
                Item::Move => self.moves[side]?.to_string(),
                Item::Screen(row, column) => {
                    format!("\"{}\"", character_text(event.screen.0[row][column]))
                }
            })
        };
        [0, 1].map(|side| text(side).unwrap_or_else(|| "none".into()))
    }

    /// The items that differ, apart from the screen's.
    pub(super) fn values(&self) -> Vec<Item> {
        use Item::*;
        let [Ok(port), Ok(emulator)] = self.sides() else {
            return vec![Kind];
        };
        let mut items = vec![
            Kind,
            Line,
            Report,
            Seed,
            Number('S'),
            Number('T'),
            BoardSize,
        ];
        let pairs = port.a.iter().flatten().zip(emulator.a.iter().flatten());
        let unequal = (1..).zip(pairs).filter(|(_, (left, right))| left != right);
        items.extend(unequal.map(|(subscript, _)| Board(subscript)).chain([Move]));
        items.retain(|&item| {
            let [left, right] = self.texts(item);
            left != right && !self.ignored.names().contains(&item.field())
        });
        items
    }

    /// Those, and then the screen's.
    pub(super) fn items(&self) -> Vec<Item> {
        let cells = self
            .cells()
            .into_iter()
            .map(|(row, column)| Item::Screen(row, column));
        self.values().into_iter().chain(cells).collect()
    }

    /// The names of the trace's fields that differ.
    pub(super) fn fields(&self) -> Vec<&'static str> {
        let mut fields = Vec::from_iter(self.items().into_iter().map(Item::field));
        fields.dedup();
        fields
    }

    /// The row and column of each cell of the screen that differs.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        let ([Ok(port), Ok(emulator)], false) = (self.sides(), self.ignored.screen) else {
            return Vec::new();
        };
        let hides_line = self.ignored.line && port.report.and(emulator.report).is_some();
        all_cells()
            .filter(|&(row, column)| port.screen.0[row][column] != emulator.screen.0[row][column])
            .filter(|cell| !(hides_line && matches!(cell, (23, 2..=5))))
            .collect()
    }

    /// The row and column of each square that differs in A() but looks the same on both screens.
    /// The program pauses before it draws the board, so most differences show there first.
    pub fn undrawn_cells(&self) -> Vec<(usize, usize)> {
        let squares = Vec::from_iter(self.values().into_iter().filter_map(Item::square));
        let differs = |square| squares.contains(&square);
        let drawn = self.cells();
        all_cells()
            .filter(|&(row, column)| Square::on_screen(row, column).is_some_and(differs))
            .filter(|cell| !drawn.contains(cell))
            .collect()
    }

    /// Such as `Event 5, at line 7007, differs in: a`.
    pub(super) fn heading(&self) -> String {
        let (event, fields) = (self.event, self.fields().join(", "));
        match self.line() {
            // An event too many, from a port that names no lines.
            0 => format!("Event {event} differs in: {fields}"),
            line => format!("Event {event}, at line {line}, differs in: {fields}"),
        }
    }

    /// What one side did, in a sentence. `name` is what to call it.
    pub(super) fn sentence(&self, side: usize, name: &str) -> String {
        match self.sides()[side].map(|event| (event.kind, event.report, event.line)) {
            Ok((_, Some(code), line)) => format!("The {name} stopped with {code}/{line}."),
            Ok((kind, _, 0)) => format!("The {name} gave {kind}."),
            Ok((kind, _, line)) => format!("The {name} gave {kind} at line {line}."),
            Err(fault) => format!("The {name} gave no event: {fault}."),
        }
    }

    /// The heading and the most telling of what differs, in a few sentences.
    pub fn summary(&self, names: [&str; 2]) -> String {
        let (mut items, [left, right]) = (self.items(), names);
        items.sort_by_key(|item| !matches!(item, Item::Board(_)));
        let value = |&item: &Item| {
            let [first, second] = self.texts(item).map(|text| with_piece(item, text));
            format!("{item}: the {left} has {first}, and the {right} {second}.")
        };
        let details = match items.contains(&Item::Kind) || items.contains(&Item::Report) {
            true => vec![self.sentence(0, left), self.sentence(1, right)],
            false => items.iter().take(2).map(value).collect(),
        };
        format!("{}. {}", self.heading(), details.join(" "))
    }
}

/// A value and, if it is a piece's code in A(), which piece that is.
fn with_piece(item: Item, text: String) -> String {
    let piece = match rules::cell_of(text.parse().ok().map(Number)) {
        _ if !matches!(item, Item::Board(_)) => return text,
        Cell::Sentinel => return text,
        Cell::Empty => "empty",
        Cell::HumanMan => "your man",
        Cell::HumanKing => "your king",
        Cell::ComputerMan => "the computer's man",
        Cell::ComputerKing => "the computer's king",
    };
    format!("{text} ({piece})")
}

fn all_cells() -> impl Iterator<Item = (usize, usize)> {
    (0..24).flat_map(|row| (0..32).map(move |column| (row, column)))
}

#[cfg(test)]
mod tests {
    use draughts_port::Edition;

    use super::*;
    use crate::{Engine, EventKind, PortEngine};

    #[test]
    fn a_change_to_any_field_is_a_difference_in_that_field() {
        let port = PortEngine::new(Edition::Original, 1).next_event().unwrap();
        let check = |field, change: fn(&mut Event)| {
            let mut changed = port.clone();
            change(&mut changed);
            let difference = Difference {
                event: 1,
                port: port.clone(),
                port_fault: None,
                emulator: Ok(changed),
                moves: [None; 2],
                ignored: Ignored::default(),
            };
            assert_eq!(difference.fields(), [field]);
        };
        check("event", |it| it.kind = EventKind::Pause);
        check("line", |it| it.line += 1);
        check("report", |it| it.report = Some('9'));
        check("seed", |it| it.seed += 1);
        check("s", |it| it.s = None);
        check("t", |it| it.t = Some(Number(1e-9)));
        check("a", |it| it.a = None);
        check("a", |it| it.a.as_mut().unwrap().push(Number(0.0)));
        check("a", |it| it.a.as_mut().unwrap()[99] = Number(9.5));
        check("screen", |it| it.screen.0[23][31] = 1);
    }
}
