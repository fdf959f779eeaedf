//! The open scenes, and the ways to make one: fresh, from a document or from its state.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::action::{Action, Place};
use crate::checkers::{self, CheckersScene};
use crate::diff::SideBySide;
use crate::document::{Document, Origin};
use crate::firmware::{Computer, Firmware};
use crate::host::Host;
use crate::kind::Kind;
use crate::machine::{MachineScene, Program};
use crate::notice::Notice;
use crate::play::{self, PlayScene};
use crate::scene::{Control, Scene, Status};

/// One scene is shown, and the others wait as they were left.
pub(crate) struct Scenes {
    host: Rc<dyn Host>,
    /// At most one for each place. The last is the one shown.
    open: Vec<Box<dyn Scene>>,
    /// The states of the user's own games, where others have been opened in their place.
    own: BTreeMap<Place, Value>,
    /// Whether a fresh game carries on from the latest unfinished one.
    pub(crate) resumes: bool,
    /// What was last refused because it would have replaced something unsaved.
    refused: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct State {
    open: Vec<(Place, Value)>,
    own: BTreeMap<Place, Value>,
}

impl Scenes {
    pub(crate) fn new(host: &Rc<dyn Host>, first: Box<dyn Scene>) -> Self {
        Self {
            host: Rc::clone(host),
            open: vec![first],
            own: BTreeMap::new(),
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

    fn find_mut<S: Scene>(&mut self) -> Option<&mut S> {
        (self.open.iter_mut()).find_map(|scene| (&mut **scene as &mut dyn Any).downcast_mut())
    }

    fn index_of(&self, place: Place) -> Option<usize> {
        self.open.iter().position(|scene| scene.place() == place)
    }

    /// The 1980s scene and side by side, while that is showing its game.
    fn shared_game(&self) -> Option<(&PlayScene, &SideBySide)> {
        let side_by_side = (self.shown() as &dyn Any).downcast_ref::<SideBySide>();
        self.find()
            .zip(side_by_side.filter(|scene| scene.follows_play()))
    }

    /// The scene that saves what is on show.
    pub(crate) fn saving(&self) -> &dyn Scene {
        self.shared_game().map_or(self.shown(), |(play, _)| play)
    }

    /// Gives the 1980s scene any moves that have just been made side by side.
    pub(crate) fn share_moves(&mut self) -> Result<(), Notice> {
        let new = self.shared_game().and_then(|(play, side_by_side)| {
            let new = side_by_side
                .record()
                .answers
                .get(play.record().answers.len()..)?;
            (!new.is_empty()).then(|| new.to_vec())
        });
        (new.zip(self.find_mut::<PlayScene>())).map_or(Ok(()), |(new, play)| play.take_answers(new))
    }

    pub(crate) fn status(&self) -> Status {
        let mut status = self.shown().status();
        if let Some((play, _)) = self.shared_game() {
            status.notices.extend(play.notices());
        }
        if self.saving().is_apart() {
            (status.choices).push(Control::labelled(Action::Resume, "Back to my own game"));
        }
        status
    }

    /// Shows a scene as it was left, or a fresh one.
    pub(crate) fn go_to(&mut self, place: Place) -> Result<()> {
        if place == self.shown().place() {
            return Ok(());
        }
        let is_stale = |(play, side_by_side): (&PlayScene, &SideBySide)| {
            place == Place::SideBySide
                && side_by_side.follows_play()
                && side_by_side.record() != play.record()
        };
        let scene = match self.index_of(place) {
            Some(index) if !self.find().zip(self.find()).is_some_and(is_stale) => {
                self.open.remove(index)
            }
            _ => self.fresh(place)?,
        };
        self.show(scene);
        Ok(())
    }

    fn show(&mut self, scene: Box<dyn Scene>) {
        self.open.retain(|other| other.place() != scene.place());
        // A waiting scene gets no time, so it saves now. It keeps any failure in its own status.
        let _ = self.open.last_mut().map(|left| left.close());
        self.open.push(scene);
    }

    fn fresh(&mut self, place: Place) -> Result<Box<dyn Scene>> {
        let host = &Rc::clone(&self.host);
        Ok(match place {
            Place::Play => Box::new(PlayScene::fresh(host, self.resumes)?),
            Place::Checkers => Box::new(CheckersScene::new(match self.resumes {
                true => checkers::Session::where_left(host),
                false => checkers::Session::fresh(host),
            })),
            Place::Machine => Box::new(MachineScene::fresh(host, None)?),
            Place::SideBySide => Box::new(self.side_by_side()?),
        })
    }

    /// The 1980s game side by side. That game is begun, out of sight, if there is none.
    fn side_by_side(&mut self) -> Result<SideBySide> {
        if let Some(play) = self.find::<PlayScene>() {
            return SideBySide::following(&*self.host, play.engines(), play.record());
        }
        let play = self.fresh(Place::Play)?;
        self.open.insert(0, play);
        self.side_by_side()
    }

    /// Shows a document in its scene.
    pub(crate) fn open(&mut self, document: &Document, notices: &mut Vec<Notice>) -> Result<()> {
        let host = &Rc::clone(&self.host);
        let (place, program) = match document.kind {
            Kind::Rom => return self.install(document, notices),
            Kind::Record => (Place::Play, None),
            Kind::Pdn => (Place::Checkers, None),
            Kind::Listing | Kind::Tape => (
                Place::Machine,
                Some(Program::read(document, None, None, notices)?),
            ),
        };
        if let Some(lines) = program.as_ref().filter(|_| document.is_pasted())
            && let Some(machine) = (self.shown_mut() as &mut dyn Any).downcast_mut::<MachineScene>()
            && machine.enter_pasted(lines)?
        {
            return Ok(());
        }
        let refusal = format!("{} was not opened", document.name);
        let room = self.make_room(place, &refusal, "open it anyway, give it again");
        // A link makes a new entry in the browser's history, so Back still leads to what was open.
        if document.origin != Origin::Link {
            room?;
        }
        let scene: Box<dyn Scene> = match place {
            Place::Play => Box::new(PlayScene::new(play::Session::open(host, document)?)),
            Place::Checkers => Box::new(CheckersScene::open(host, document, notices)?),
            _ => Box::new(MachineScene::fresh(host, program)?),
        };
        let left = self.index_of(place).map(|index| &self.open[index]);
        if let Some(own) = left.filter(|left| scene.is_apart() && !left.is_apart()) {
            self.own.insert(place, own.state());
        }
        self.show(scene);
        Ok(())
    }

    /// Lets a scene save before it is replaced. If it cannot, the first attempt is refused.
    fn make_room(&mut self, place: Place, refusal: &str, remedy: &str) -> Result<()> {
        let is_repeated = self.refused.take().is_some_and(|last| last == refusal);
        if let Some(Err(unsaved)) = self.index_of(place).map(|index| self.open[index].close()) {
            self.refused = (!is_repeated).then(|| refusal.into());
            ensure!(is_repeated, "{refusal}, because {unsaved}. To {remedy}");
        }
        Ok(())
    }

    /// Turns from a game that was opened to the one that it replaced, or else to the latest unfinished one.
    pub(crate) fn go_back_to_own(&mut self) -> Result<()> {
        let place = self.saving().place();
        self.make_room(
            place,
            "this game was not left",
            "leave it anyway, choose that again",
        )?;
        let left = self.own.remove(&place);
        let scene = match left.and_then(|state| self.restored(place, state).ok()) {
            Some(scene) => scene,
            None if place == Place::Play => Box::new(PlayScene::fresh(&self.host, true)?),
            None => Box::new(CheckersScene::new(checkers::Session::own(&self.host))),
        };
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
        notices.extend(self.restore(self.state()));
        match self.shown().place() {
            Place::SideBySide => Ok(()),
            _ => self.go_to(Place::Machine),
        }
    }

    pub(crate) fn state(&self) -> State {
        // Out of sight, side by side has nothing that the 1980s scene lacks.
        let is_needed = |place| place != Place::SideBySide || place == self.shown().place();
        let scenes = self.open.iter().filter(|scene| is_needed(scene.place()));
        State {
            open: scenes.map(|scene| (scene.place(), scene.state())).collect(),
            own: self.own.clone(),
        }
    }

    /// Replaces every scene. One whose file is gone or spoilt is made afresh, with a warning.
    pub(crate) fn restore(&mut self, state: State) -> Vec<Notice> {
        let (before, mut notices) = (std::mem::take(&mut self.open), Vec::new());
        for (place, state) in state.open {
            let scene = self.restored(place, state).or_else(|error| {
                notices.push(Notice::warning(format!(
                    "what was open cannot be brought back: {error:#}"
                )));
                self.fresh(place)
            });
            self.open.extend(scene);
        }
        if self.open.is_empty() {
            self.open = self.fresh(Place::Play).map_or(before, |scene| vec![scene]);
        }
        self.own = state.own;
        notices
    }

    fn restored(&mut self, place: Place, state: Value) -> Result<Box<dyn Scene>> {
        let host = &self.host;
        Ok(match place {
            Place::Play => Box::new(PlayScene::restore(host, state)?),
            Place::Checkers => {
                Box::new(CheckersScene::new(checkers::Session::restore(host, state)?))
            }
            Place::Machine => Box::new(MachineScene::restore(host, state)?),
            Place::SideBySide => Box::new(self.side_by_side()?.restored(state)?),
        })
    }

    /// Closes every scene, even if one fails.
    pub(crate) fn close(&mut self) -> Vec<Notice> {
        let closed = self.open.iter_mut().map(|scene| scene.close());
        closed
            .filter_map(|closed| closed.unwrap_or_else(Some))
            .collect()
    }
}
