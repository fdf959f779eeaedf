//! Undo and Redo. In an unfinished game they change its record; a finished one they only look through.

use anyhow::Result;
use draughts_harness::EventKind;
use draughts_port::Prompt;

use super::Session;
use crate::play::entry::Entry;
use crate::play::journal::Journal;

/// What Redo can bring back.
pub(super) struct Undone {
    /// The game before the first Undo, with its comments in their places.
    whole: Journal,
    /// How many answers there were before each Undo.
    steps: Vec<usize>,
}

impl Session {
    /// Takes back the player's last move, or the part of one that has been given or typed.
    pub(in crate::play) fn undo(&mut self) -> Result<()> {
        if self.rub_out() {
            return Ok(());
        }
        let given = self.record().answers.len();
        let used = match self.engines.listing() {
            None => self.journal.answers_used(),
            Some(_) if self.run.is_at(EventKind::Stop) => self.run.answered,
            Some(_) => given,
        };
        let keep = match self.engines.listing().is_none()
            || self.run.follows_the_port() && used == given
        {
            true => self.journal.before_last_move(),
            false => used.checked_sub(1),
        };
        let Some(keep) = keep else { return Ok(()) };
        if self.may_be_finished() {
            self.saver.make_final();
        }
        let undone = self.undone.get_or_insert_with(|| Undone {
            whole: self.journal.clone(),
            steps: Vec::new(),
        });
        undone.steps.push(given);
        self.keep_answers(keep)
    }

    /// As [`Self::undo`]. A click that jumps on also answers Y, so this takes that back too.
    pub(in crate::play) fn undo_as_clicked(&mut self) -> Result<()> {
        let given = self.record().answers.len();
        self.undo()?;
        let (left, position) = (self.record().answers.len(), self.position());
        let is_after_yes = position.is_mid_turn() && position.prompt() == Some(Prompt::From);
        match left < given && is_after_yes && self.run.follows_the_port() {
            true => self.keep_answers(left - 1),
            false => Ok(()),
        }
    }

    /// Whether the game may have a result. A changed listing's is not known until the engine halts.
    fn may_be_finished(&self) -> bool {
        match self.engines.listing() {
            None => self.journal.is_finished(),
            Some(_) if self.run.follows_the_port() && self.journal.is_finished() => true,
            Some(_) => !self.run.is_at(EventKind::Input),
        }
    }

    fn keep_answers(&mut self, keep: usize) -> Result<()> {
        self.journal.truncate(keep)?;
        if self.saver.is_kept_up() {
            self.saver.save(self.host.store(), self.journal.bytes());
        }
        self.snapshots.retain(|snapshot| snapshot.answered <= keep);
        match self.snapshots.last().cloned() {
            Some(snapshot) => self.go_back_to(snapshot),
            None => self.start(self.engines.clone(), None)?,
        }
        Ok(())
    }

    pub(in crate::play) fn can_redo(&self) -> bool {
        self.undone.is_some()
    }

    /// Brings back what the last Undo took, if no move has been made since.
    pub(in crate::play) fn redo(&mut self) -> Result<()> {
        let Some(mut undone) = self.undone.take() else {
            return Ok(());
        };
        let mut journal = undone.whole.clone();
        if let Some(keep) = undone.steps.pop().filter(|_| !undone.steps.is_empty()) {
            journal.truncate(keep)?;
            self.undone = Some(undone);
        }
        self.journal = journal;
        if self.saver.is_kept_up() {
            self.saver.save(self.host.store(), self.journal.bytes());
        }
        self.rub_out();
        self.entry = Entry::after(&self.record().answers[self.run.answered..]);
        self.feed();
        Ok(())
    }

    /// If less is on show than the file holds: the number of answers before each Undo, and now.
    pub(super) fn steps_looked_back(&self) -> Vec<usize> {
        match &self.undone {
            Some(undone) if !self.saver.is_kept_up() => {
                [&undone.steps[..], &[self.record().answers.len()]].concat()
            }
            _ => Vec::new(),
        }
    }

    /// Takes those steps again, in a game that has just been read.
    pub(super) fn look_back_again(&mut self, mut steps: Vec<usize>) -> Result<()> {
        // The file may have been changed since.
        let is_as_long = steps.first() == Some(&self.record().answers.len());
        let Some(keep) = steps.pop().filter(|_| is_as_long) else {
            return Ok(());
        };
        let whole = self.journal.clone();
        self.undone = Some(Undone { whole, steps });
        self.keep_answers(keep)
    }
}
