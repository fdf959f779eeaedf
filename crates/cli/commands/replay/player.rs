//! Plays a record on either engine, with whatever the port can say of each event.

use anyhow::Result;
use draughts_app::play::Engines;
use draughts_app::{Host, load};
use draughts_harness::explanation::Why;
use draughts_harness::{
    ComputerMove, EmulatorEngine, Engine, Event, Explainer, Fault, Keystroke, PortEngine, Record,
};
use draughts_port::{Answer, Ending, Wait};

use super::account::Remarks;

pub(super) struct Player {
    engine: Chosen,
    explainer: Explainer,
}

enum Chosen {
    Port(Box<PortEngine>),
    Emulator(Box<EmulatorEngine>),
}

impl Player {
    pub(super) fn start(host: &dyn Host, engines: &Engines, record: &Record) -> Result<Self> {
        let mut explainer = Explainer::new(record);
        let engine: Chosen = match engines.load(host.assets(), record.edition)? {
            None => Chosen::Port(PortEngine::for_record(record).into()),
            Some(listing) => {
                // A changed listing may make the port's move for reasons of its own.
                if listing.program() != load::edition(host.assets(), record.edition)? {
                    explainer = Explainer::default();
                }
                Chosen::Emulator(listing.start_record(record).into())
            }
        };
        Ok(Self { engine, explainer })
    }

    pub(super) fn next_event(&mut self) -> Result<(Event, Remarks), Fault> {
        let (event, made) = match &mut self.engine {
            Chosen::Emulator(emulator) => emulator.next_event_and_move(),
            Chosen::Port(port) => {
                let event = port.next_event();
                let decision = port.moment().and_then(|moment| moment.decision.as_ref());
                (event, decision.map(ComputerMove::from))
            }
        };
        let event = event?;
        let moment = self.explainer.follow(&event);
        let decision = moment.and_then(|moment| moment.decision.clone());
        let remarks = Remarks {
            why: made.map(|made| Why { made, decision }),
            quirks: moment
                .iter()
                .flat_map(|moment| moment.quirks.iter())
                .collect(),
            has_conceded: moment.is_some_and(|moment| moment.wait == Wait::Stop(Ending::Conceded)),
        };
        Ok((event, remarks))
    }

    pub(super) fn answer(&mut self, answer: &Answer) {
        self.engine().answer(answer);
        Keystroke::spell(answer).for_each(|key| self.explainer.press(key));
    }

    pub(super) fn engine(&mut self) -> &mut dyn Engine {
        match &mut self.engine {
            Chosen::Port(port) => &mut **port,
            Chosen::Emulator(emulator) => &mut **emulator,
        }
    }
}
