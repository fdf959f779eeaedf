//! The open scenes, and the ways to make one: fresh, from a document or from its state.

use std::any::Any;
use std::rc::Rc;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::action::Place;
use crate::checkers::{self, CheckersScene, Preferences};
use crate::diff::SideBySide;
use crate::document::{Document, Origin};
use crate::firmware::{Computer, Firmware};
use crate::host::Host;
use crate::kind::Kind;
use crate::machine::{self, MachineScene, Program};
use crate::notice::Notice;
use crate::play::{self, Engines, PlayScene};
use crate::scene::Scene;

/// One scene is shown, and the others wait as they were left.
pub(crate) struct Scenes {
    host: Rc<dyn Host>,
    /// At most one for each place. The last is the one shown.
    open: Vec<Box<dyn Scene>>,
    /// Whether a fresh game carries on from the latest unfinished one.
    pub(crate) resumes: bool,
    /// The document that was last refused because it would have replaced something unsaved.
    refused: Option<String>,
}

impl Scenes {
    pub(crate) fn new(host: &Rc<dyn Host>, first: Box<dyn Scene>) -> Self {
        Self {
            host: Rc::clone(host),
            open: vec![first],
            resumes: false,
            refused: None,
        }
    }

    pub(crate) fn shown(&self) -> &dyn Scene {
        &*self.open[self.open.len() - 1]
    }

    pub(crate) fn shown_mut(&mut self) -> &mut dyn Scene {
        let last = self.open.len() - 1;
        &mut *self.open[last]
    }

    pub(crate) fn find<S: Scene>(&self) -> Option<&S> {
        (self.open.iter()).find_map(|scene| (&**scene as &dyn Any).downcast_ref())
    }

    fn index_of(&self, place: Place) -> Option<usize> {
        self.open.iter().position(|scene| scene.place() == place)
    }

    /// Shows a scene as it was left, or a fresh one.
    pub(crate) fn go_to(&mut self, place: Place) -> Result<()> {
        if place == self.shown().place() {
            return Ok(());
        }
        let game = self.find::<PlayScene>().map(PlayScene::record);
        let is_stale = |scene: &SideBySide| place == Place::SideBySide && scene.is_behind(game);
        let scene = match self.index_of(place) {
            Some(index) if !self.find().is_some_and(is_stale) => self.open.remove(index),
            _ => self.fresh(place)?,
        };
        self.show(scene);
        Ok(())
    }

    fn show(&mut self, scene: Box<dyn Scene>) {
        // A waiting scene gets no time, so it saves now. It keeps any failure in its own status.
        let _ = self.open.last_mut().map(|left| left.close());
        self.open.retain(|other| other.place() != scene.place());
        self.open.push(scene);
    }

    fn fresh(&self, place: Place) -> Result<Box<dyn Scene>> {
        let host = &self.host;
        Ok(match place {
            Place::Play => Box::new(PlayScene::fresh(host, self.resumes)?),
            Place::Checkers => Box::new(CheckersScene::fresh(host, self.resumes)),
            Place::Machine => Box::new(MachineScene::new(machine::Session::new(
                host,
                None,
                Default::default(),
                None,
            )?)),
            Place::SideBySide => {
                let game = self.find::<PlayScene>().map(PlayScene::record);
                Box::new(SideBySide::fresh(&**host, game)?)
            }
        })
    }

    /// Shows a document in its scene. If that would lose something, the first attempt is refused.
    pub(crate) fn open(&mut self, document: &Document, notices: &mut Vec<Notice>) -> Result<()> {
        let host = &self.host;
        let scene: Box<dyn Scene> = match document.kind {
            Kind::Rom => return self.install(document, notices),
            Kind::Record => Box::new(PlayScene::new(play::Session::open(
                host,
                Engines::Port,
                document,
            )?)),
            Kind::Pdn => {
                let opened =
                    checkers::Session::open(host, document, None, Preferences::default(), notices);
                Box::new(CheckersScene::new(opened?.with_result_shown()))
            }
            Kind::Listing | Kind::Tape => {
                let program = Program::read(document, None, None, notices)?;
                Box::new(MachineScene::new(machine::Session::new(
                    host,
                    Some(program),
                    Default::default(),
                    None,
                )?))
            }
        };
        let replaced = self.index_of(scene.place());
        // A link makes a new entry in the browser's history, so Back still leads to what was open.
        if let Some(Err(unsaved)) = replaced.map(|index| self.open[index].close())
            && document.origin != Origin::Link
        {
            let name = &document.name;
            ensure!(
                self.refused.replace(name.clone()).as_ref() == Some(name),
                "{name} was not opened, because {unsaved}. To open it anyway, give it again"
            );
        }
        self.refused = None;
        self.show(scene);
        Ok(())
    }

    /// Installs a ROM once a machine has started on it, and moves the open scenes on to it.
    fn install(&mut self, image: &Document, notices: &mut Vec<Notice>) -> Result<()> {
        let firmware = Firmware::new(self.host.assets(), image.name.as_ref(), &image.bytes)?;
        let computer = Computer {
            firmware,
            model: zx81::Model::Ts1000,
        };
        computer.boot()?;
        notices.extend(computer.firmware.warning());
        notices.push(Notice::note(format!(
            "the emulator now runs on the {}",
            computer.firmware
        )));
        if let Err(error) = self.host.install(computer.firmware) {
            notices.push(Notice::warning(format!(
                "the ROM is for this visit only: {error:#}"
            )));
        }
        self.close();
        self.restore(self.state())?;
        match self.shown().place() {
            Place::SideBySide => Ok(()),
            _ => self.go_to(Place::Machine),
        }
    }

    pub(crate) fn state(&self) -> Vec<(Place, Value)> {
        let scenes = self.open.iter();
        scenes.map(|scene| (scene.place(), scene.state())).collect()
    }

    /// Replaces every scene. If that fails, nothing has changed.
    pub(crate) fn restore(&mut self, state: Vec<(Place, Value)>) -> Result<()> {
        let host = &self.host;
        let restore = |(place, state)| -> Result<Box<dyn Scene>> {
            Ok(match place {
                Place::Play => Box::new(PlayScene::restore(host, state)?),
                Place::Checkers => Box::new(CheckersScene::restore(host, state)?),
                Place::Machine => Box::new(MachineScene::restore(host, state)?),
                Place::SideBySide => Box::new(SideBySide::restore(&**host, state)?),
            })
        };
        let restored: Vec<_> = state.into_iter().map(restore).collect::<Result<_>>()?;
        ensure!(!restored.is_empty(), "the state holds no scene");
        self.open = restored;
        Ok(())
    }

    /// Closes every scene, even if one fails.
    pub(crate) fn close(&mut self) -> Vec<Notice> {
        let closed = self.open.iter_mut().map(|scene| scene.close());
        closed
            .filter_map(|closed| closed.unwrap_or_else(Some))
            .collect()
    }
}
