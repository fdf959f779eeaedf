//! What the user asks for, whether by a control, a key or a word in a terminal.

use std::fmt;
use std::str::FromStr;

use draughts_checkers::{Level, Side};
use serde::{Deserialize, Serialize};

use crate::notice::Notice;

/// One of the four scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Place {
    /// The 1980s game.
    Play,
    /// Checkers by the standard rules.
    Checkers,
    /// Any program on the ZX81.
    Machine,
    /// The port beside the emulator.
    SideBySide,
}

/// The checkers pieces that people move. It parses from and displays as `black`, `red` or `both`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// One side, against the computer.
    One(Side),
    /// Two players.
    Both,
}

/// A request. A scene ignores those that mean nothing in it. The key maps say what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Action {
    Go(Place),
    Help,
    Cancel,
    Quit,
    Look,
    Zoom,
    Keyboard,
    Inside,
    Pause,
    Step,
    FullSpeed,
    Undo,
    Redo,
    NewGame,
    StartAgain,
    /// Goes back to the user's own unfinished game, or to the lines that they typed.
    Resume,

    /// Answers Y or N in the 1980s game.
    Answer(bool),
    NextEdition,
    NextEngine,
    LoadFromTape,

    Shift,
    Break,
    LoadDraughts,
    /// Runs pasted lines by themselves, after they have been entered into a program.
    RunPasted,

    Hint,
    OfferDraw,
    /// For one side or, if none is named, for the player whose turn it is.
    Resign(Option<Side>),
    TwoPlayers,
    SwapSides,
    Sit(Seat),
    NextLevel,
    SetLevel(Level),
    /// Repeats a search that failed.
    TryAgain,
    TurnBoard,
    Back,
    Forward,
    First,
    Last,
    PlayFromHere,
    PreviousRecord,
    NextRecord,
    /// Goes so many records on, or back.
    SkipRecords(isize),
    Record(usize),
}

impl Action {
    /// Its name on a control and in the help, which is the same in every scene.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Go(Place::Play) => "1980s game",
            Self::Go(Place::Checkers) => "Checkers",
            Self::Go(Place::Machine) => "ZX81",
            Self::Go(Place::SideBySide) => "Side by side",
            Self::Help => "Help",
            Self::Cancel => "Cancel",
            Self::Quit => "Quit",
            Self::Look => "Look",
            Self::Zoom => "Zoom",
            Self::Keyboard => "Keyboard",
            Self::Inside => "Inside",
            Self::Pause => "Pause",
            Self::Step => "Step",
            Self::FullSpeed => "Full speed",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::NewGame => "New game",
            Self::StartAgain => "Start again",
            Self::Resume => "Carry on",
            Self::Answer(true) => "Yes",
            Self::Answer(false) => "No",
            Self::NextEdition => "Edition",
            Self::NextEngine => "Engine",
            Self::LoadFromTape => "Load from tape",
            Self::Shift => "SHIFT",
            Self::Break => "BREAK",
            Self::LoadDraughts => "Load Draughts",
            Self::RunPasted => "Run the pasted lines alone",
            Self::Hint => "Hint",
            Self::OfferDraw => "Draw",
            Self::Resign(None) => "Resign",
            Self::Resign(Some(Side::Black)) => "Black resigns",
            Self::Resign(Some(Side::White)) => "Red resigns",
            Self::TwoPlayers => "Two players",
            Self::SwapSides | Self::Sit(_) => "Swap sides",
            Self::NextLevel | Self::SetLevel(_) => "Level",
            Self::TryAgain => "Try again",
            Self::TurnBoard => "Turn board",
            Self::Back => "Back",
            Self::Forward => "Forward",
            Self::First => "First",
            Self::Last => "Last",
            Self::PlayFromHere => "Play from here",
            Self::PreviousRecord => "Previous record",
            Self::NextRecord | Self::SkipRecords(_) => "Next record",
            Self::Record(_) => "Back to the record",
        }
    }

    /// The action that a line in a terminal asks for, if it is a command.
    pub(crate) fn typed(line: &str) -> Result<Option<Self>, Notice> {
        let line = line.to_lowercase();
        Ok(Some(
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["quit"] => Self::Quit,
                ["help"] => Self::Help,
                ["undo"] => Self::Undo,
                ["redo"] => Self::Redo,
                ["new"] => Self::NewGame,
                ["hint"] => Self::Hint,
                ["draw"] => Self::OfferDraw,
                ["resign"] => Self::Resign(None),
                ["resign", side] => match side.parse() {
                    Ok(Seat::One(side)) => Self::Resign(Some(side)),
                    _ => return Err("say who resigns: black or red".into()),
                },
                ["level", level] => Self::SetLevel(level.parse().map_err(Notice::error)?),
                ["side", seat] => Self::Sit(seat.parse()?),
                ["turn"] => Self::TurnBoard,
                ["next"] => Self::Forward,
                ["back"] => Self::Back,
                ["first"] => Self::First,
                ["last"] => Self::Last,
                ["play"] => Self::PlayFromHere,
                ["record", "next"] => Self::NextRecord,
                ["record", "back"] => Self::PreviousRecord,
                ["record", number] => {
                    Self::Record(number.parse().or(Err("give the record's number"))?)
                }
                _ => return Ok(None),
            },
        ))
    }
}

impl Seat {
    pub(crate) fn has(self, side: Side) -> bool {
        self != Self::One(side.opponent())
    }
}

impl FromStr for Seat {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "black" => Ok(Self::One(Side::Black)),
            "red" | "white" => Ok(Self::One(Side::White)),
            "both" => Ok(Self::Both),
            _ => Err("the sides are black and red, or both"),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::One(Side::Black) => "black",
            Self::One(Side::White) => "red",
            Self::Both => "both",
        })
    }
}
