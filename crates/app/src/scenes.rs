//! The four scenes. One is shown, and the others wait as they were left.

use std::rc::Rc;

use anyhow::Result;
use draughts_harness::Record;

use crate::checkers::{self, CheckersScene};
use crate::diff::SideBySide;
use crate::host::Host;
use crate::machine::{self, MachineScene};
use crate::play::{self, Engines, PlayScene};
use crate::ui::{Control, Key, Scene};

/// Which scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The 1980s game.
    Play,
    /// Proper checkers.
    Checkers,
    /// Any program on the ZX81.
    Machine,
    /// The port beside the emulator.
    SideBySide,
}

/// A scene to open.
pub enum Start {
    /// The 1980s game.
    Play(Box<play::Session>),
    /// Proper checkers.
    Checkers(Box<checkers::Session>),
    /// Any program on the ZX81.
    Machine(Box<machine::Session>),
    /// The port beside the emulator.
    SideBySide(Box<SideBySide>),
}

enum AnyScene {
    Play(Box<PlayScene>),
    Checkers(Box<CheckersScene>),
    Machine(Box<MachineScene>),
    SideBySide(Box<SideBySide>),
}

/// The scenes that have been opened.
pub struct Scenes {
    host: Rc<dyn Host>,
    shown: AnyScene,
    waiting: Vec<AnyScene>,
    resumes: bool,
}

impl Scenes {
    pub(crate) fn new(host: &Rc<dyn Host>, start: Start) -> Self {
        Self {
            host: Rc::clone(host),
            shown: start.into(),
            waiting: Vec::new(),
            resumes: false,
        }
    }

    /// Has each game that is opened later carry on from its latest unfinished one.
    pub fn resume_the_others(&mut self) {
        self.resumes = true;
    }

    /// Which scene is shown.
    pub fn place(&self) -> Place {
        self.shown.place()
    }

    /// Shows a new scene. Any other of its kind is closed, which fails if its game is not saved.
    pub fn open(&mut self, start: Start) -> Result<()> {
        let left = std::mem::replace(&mut self.shown, start.into());
        self.waiting.push(left);
        match self.position(self.place()) {
            Some(index) => self.waiting.remove(index).get_mut().close(),
            None => Ok(()),
        }
    }

    /// Shows a scene as it was left, or a fresh one.
    pub fn go_to(&mut self, place: Place) -> Result<()> {
        match self.position(place) {
            Some(index) => std::mem::swap(&mut self.shown, &mut self.waiting[index]),
            None if place == self.place() => {}
            None => self.open(self.fresh(place)?)?,
        }
        Ok(())
    }

    fn position(&self, place: Place) -> Option<usize> {
        self.waiting.iter().position(|it| it.place() == place)
    }

    fn fresh(&self, place: Place) -> Result<Start> {
        let host = &self.host;
        Ok(match place {
            Place::Play => {
                let mut session = play::Session::begin(host, Engines::Port, None, None, None)?;
                if self.resumes {
                    session.take_up_unfinished()?;
                }
                Start::Play(session.into())
            }
            Place::Checkers => Start::Checkers(checkers::Session::fresh(host, self.resumes).into()),
            Place::Machine => Start::Machine(machine::Session::empty(host)?.into()),
            Place::SideBySide => Start::SideBySide(SideBySide::fresh(&**host)?.into()),
        })
    }

    pub(crate) fn controls(&self) -> Vec<Control> {
        let control = |(place, key, label)| Control::switch(key, label, place == self.place());
        PLACES.map(control).into()
    }

    /// Where a key leads. The key for checkers also leads back.
    pub(crate) fn behind(&self, key: Key) -> Option<Place> {
        match PLACES.iter().find(|it| it.1 == key)?.0 {
            Place::Checkers if self.place() == Place::Checkers => Some(Place::Play),
            place => Some(place),
        }
    }

    pub(crate) fn shown(&self) -> &dyn Scene {
        match &self.shown {
            AnyScene::Play(scene) => &**scene,
            AnyScene::Checkers(scene) => &**scene,
            AnyScene::Machine(scene) => &**scene,
            AnyScene::SideBySide(scene) => &**scene,
        }
    }

    pub(crate) fn shown_mut(&mut self) -> &mut dyn Scene {
        self.shown.get_mut()
    }

    fn all(&self) -> impl Iterator<Item = &AnyScene> {
        self.waiting.iter().chain([&self.shown])
    }

    /// The 1980s game, if it has been opened.
    pub fn play(&self) -> Option<&play::Session> {
        self.all().find_map(|scene| match scene {
            AnyScene::Play(scene) => Some(scene.session()),
            _ => None,
        })
    }

    /// Checkers, if it has been opened.
    pub fn checkers(&self) -> Option<&checkers::Session> {
        self.all().find_map(|scene| match scene {
            AnyScene::Checkers(scene) => Some(scene.session()),
            _ => None,
        })
    }

    /// The machine, if it has been opened.
    pub fn machine(&self) -> Option<&machine::Session> {
        self.all().find_map(|scene| match scene {
            AnyScene::Machine(scene) => Some(scene.session()),
            _ => None,
        })
    }

    /// The game to judge of those played side by side, if that has been opened.
    pub fn compared_game(&self) -> Option<&Record> {
        self.all().find_map(|scene| match scene {
            AnyScene::SideBySide(scene) => Some(scene.game_to_judge()),
            _ => None,
        })
    }

    /// Closes every scene, whatever becomes of the others.
    pub(crate) fn close(&mut self) -> Result<()> {
        let all = self.waiting.iter_mut().chain([&mut self.shown]);
        let closed: Vec<_> = all.map(|scene| scene.get_mut().close()).collect();
        closed.into_iter().collect()
    }
}

const PLACES: [(Place, Key, &str); 4] = [
    (Place::Play, Key::Control('G'), "1980s game"),
    (Place::Checkers, Key::F(4), "Checkers"),
    (Place::Machine, Key::F(7), "ZX81"),
    (Place::SideBySide, Key::F(8), "Side by side"),
];

impl AnyScene {
    fn place(&self) -> Place {
        match self {
            Self::Play(_) => Place::Play,
            Self::Checkers(_) => Place::Checkers,
            Self::Machine(_) => Place::Machine,
            Self::SideBySide(_) => Place::SideBySide,
        }
    }

    fn get_mut(&mut self) -> &mut dyn Scene {
        match self {
            Self::Play(scene) => &mut **scene,
            Self::Checkers(scene) => &mut **scene,
            Self::Machine(scene) => &mut **scene,
            Self::SideBySide(scene) => &mut **scene,
        }
    }
}

impl From<Start> for AnyScene {
    fn from(start: Start) -> Self {
        match start {
            Start::Play(session) => Self::Play(PlayScene::new(*session).into()),
            Start::Checkers(session) => Self::Checkers(CheckersScene::new(*session).into()),
            Start::Machine(session) => Self::Machine(MachineScene::new(*session).into()),
            Start::SideBySide(scene) => Self::SideBySide(scene),
        }
    }
}
