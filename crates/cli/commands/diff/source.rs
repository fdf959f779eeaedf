//! Where the games come from, and playing them with a progress bar.

use std::path::PathBuf;

use draughts_app::diff::EDITIONS;
use draughts_app::diff::verdict::generated_place;
use draughts_app::text::quoted;
use draughts_harness::Record;
use draughts_harness::diff::{Outcome, Referee, Sweep};
use draughts_port::Edition;
use indicatif::{ProgressBar, ProgressStyle};

use super::campaign::Campaign;
use super::setup::Setup;

pub(super) enum Source {
    Campaign(Campaign),
    Files(Vec<(PathBuf, Record)>),
    /// What was played in the window.
    Window(Record),
}

impl Source {
    /// How many games there are to play, unless changed lines then call for more.
    pub(super) fn length(&self) -> usize {
        match self {
            Self::Campaign(campaign) => campaign.length,
            Self::Files(files) => files.len(),
            Self::Window(_) => 1,
        }
    }

    /// The editions that there are games of. There is at least one.
    pub(super) fn editions(&self) -> Vec<Edition> {
        let has = |edition: &Edition| match self {
            Self::Campaign(campaign) => campaign.edition.is_none_or(|only| only == *edition),
            Self::Files(files) => files.iter().any(|(_, record)| record.edition == *edition),
            Self::Window(record) => record.edition == *edition,
        };
        EDITIONS.into_iter().filter(has).collect()
    }

    /// Names a game or a position of the run, such as `in game 3 (original edition)`.
    pub(super) fn place(&self, index: usize, position: Option<usize>, edition: Edition) -> String {
        match self {
            Self::Campaign(_) => generated_place(index, position, edition),
            Self::Files(files) => format!("in {}", files[index].0.display()),
            Self::Window(_) => "in the game that was played".into(),
        }
    }

    /// The words that make `draughts diff` play all these games again.
    pub(super) fn words(&self, setup: &Setup) -> String {
        let mut words: Vec<String> = match self {
            Self::Campaign(campaign) => campaign.flags(),
            Self::Files(files) => files.iter().map(|(path, _)| quoted(path)).collect(),
            Self::Window(_) => Vec::new(),
        };
        if let [edition] = self.editions()[..] {
            words.push(format!("--edition {edition}"));
        }
        words.extend(setup.is_strict.then(|| "--strict".into()));
        words.join(" ")
    }

    pub(super) fn play(&self, setup: &Setup) -> Outcome {
        let mut referee: Referee = setup.referee().content_with(self.length());
        let mut sweep: Option<&Sweep> = None;
        let games: Box<dyn Iterator<Item = Record> + Send> = match self {
            Self::Campaign(campaign) => {
                sweep = campaign.sweep.as_ref();
                Box::new(campaign.records())
            }
            Self::Files(files) => Box::new(files.iter().map(|(_, record)| record.clone())),
            Self::Window(record) => Box::new([record.clone()].into_iter()),
        };
        referee = sweep.map_or(referee, |sweep| referee.with_sweep(sweep));

        let template = "{bar:24} {pos}/{len} {prefix}, {msg} events, {eta} to go";
        let bar = ProgressBar::new(self.length() as u64).with_prefix("games");
        bar.set_style(ProgressStyle::with_template(template).expect("the template is well formed"));
        bar.set_message("0");
        let mut swept: usize = 0;
        let outcome: Outcome = referee.run(games, |so_far| {
            if so_far.stopped {
                return;
            }
            let (noun, done, all) = match sweep.filter(|_| so_far.positions > swept) {
                Some(sweep) => ("positions", so_far.positions, sweep.positions().len()),
                None => ("games", so_far.games, self.length().max(so_far.games)),
            };
            swept = so_far.positions;
            if bar.prefix() != noun {
                bar.reset();
                bar.set_prefix(noun);
            }
            bar.set_message(so_far.events.to_string());
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        });
        bar.finish_and_clear();
        outcome
    }
}
