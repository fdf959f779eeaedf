//! The record of the game in progress, kept on disk answer by answer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use draughts_harness::Record;
use draughts_port::{Answer, Game, Prompt};

use crate::{files, records};

const FOLDER: &str = "games";
const EXTENSION: &str = "game";

pub(super) struct Journal {
    record: Record,
    /// The port after every answer so far. The engine on show may be well behind it.
    game: Game,
    /// What the file holds. It is extended, not made anew, so that a user's comments stay.
    text: String,
    /// `None` until there is an answer to keep, so that a glance at the window leaves no file.
    path: Option<PathBuf>,
    /// The name that the user chose; later games take numbered names beside it.
    chosen: Option<PathBuf>,
}

impl Journal {
    /// A new game, kept at `chosen` or else in the data folder.
    pub(super) fn begin(record: Record, chosen: Option<&Path>) -> Result<Self> {
        let mut journal = Self::unsaved(record.to_string(), record);
        if let Some(path) = chosen {
            journal.keep_at(path)?;
        }
        Ok(journal)
    }

    /// An old game, carried on in its own file or in a copy at `chosen`.
    pub(super) fn resume(path: &Path, chosen: Option<&Path>) -> Result<Self> {
        let text = files::read_text(path, records::LIMIT)?;
        let record = records::parse(path, &text)?;
        let mut journal = Self::unsaved(text, record);
        match chosen.filter(|chosen| fs::canonicalize(chosen).ok() != fs::canonicalize(path).ok()) {
            Some(copy) => journal.keep_at(copy)?,
            None => journal.path = Some(path.into()),
        }
        Ok(journal)
    }

    /// Another game of the same edition, in another file.
    pub(super) fn next_game(&self) -> Self {
        let record = Record::new(self.record.edition, fastrand::u16(..));
        Self {
            chosen: self.chosen.clone(),
            ..Self::unsaved(record.to_string(), record)
        }
    }

    fn unsaved(text: String, record: Record) -> Self {
        let (game, _) = play_through(&record);
        Self {
            record,
            game,
            text,
            path: None,
            chosen: None,
        }
    }

    /// Writes at once, so that a bad path is found before the game and not after its first move.
    fn keep_at(&mut self, path: &Path) -> Result<()> {
        if fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
            bail!(
                "{0} already exists; carry on with `--resume {0}`, or choose another name",
                path.display()
            );
        }
        self.path = Some(path.into());
        self.chosen = Some(path.into());
        self.save()
    }

    pub(super) fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The question that the next answer will answer, unless the game is over.
    pub(super) fn prompt(&self) -> Option<Prompt> {
        self.game.prompt()
    }

    pub(super) fn append(&mut self, answer: Answer) -> Result<()> {
        self.extend(answer);
        self.save()
    }

    fn extend(&mut self, answer: Answer) {
        let entry = Record::entry(self.game.prompt(), &answer);
        let ending = if self.text.contains('\r') {
            "\r\n"
        } else {
            "\n"
        };
        let ends_in_comment = self
            .text
            .trim_end()
            .lines()
            .last()
            .is_some_and(|line| line.contains('#'));
        self.text.truncate(self.text.trim_end().len());
        if self.record.answers.is_empty() {
            self.text += ending;
        }
        if ends_in_comment || entry.starts_with('\n') {
            self.text += ending;
            self.text += entry.trim_start();
        } else {
            self.text += &entry;
        }
        self.text += ending;
        self.game.answer(&answer);
        self.record.answers.push(answer);
    }

    /// Takes back the player's last move, or the half of one that has been given.
    pub(super) fn undo(&mut self) -> Result<()> {
        let (_, prompts) = play_through(&self.record);
        let starts_a_move = |prompt: &Prompt| matches!(prompt, Prompt::FirstMove | Prompt::From);
        let Some(keep) = prompts.iter().rposition(starts_a_move) else {
            return Ok(());
        };

        // Cut whole lines, then put back their comments, and the answers that were cut too many.
        let lines: Vec<&str> = self.text.split_inclusive(['\n', '\r']).collect();
        let answers_in = |count: usize| {
            Record::parse_answers(&lines[..count].concat()).map_or(0, |found| found.len())
        };
        let counts: Vec<usize> = (1..=lines.len()).collect();
        let (kept, cut) =
            lines.split_at(counts.partition_point(|&count| answers_in(count) <= keep));
        let comments = cut.iter().filter_map(|line| Some(&line[line.find('#')?..]));
        let text: String = kept.iter().copied().chain(comments).collect();

        let shorter = Self::unsaved(text.clone(), text.parse()?);
        let missing = self.record.answers[shorter.record.answers.len()..keep].to_vec();
        (self.record, self.game, self.text) = (shorter.record, shorter.game, shorter.text);
        missing.into_iter().for_each(|answer| self.extend(answer));
        self.save()
    }

    fn save(&mut self) -> Result<()> {
        if self.text.len() as u64 > records::LIMIT.mebibytes << 20 {
            bail!(
                "the game has outgrown the limit of {} MiB for a record",
                records::LIMIT.mebibytes
            );
        }
        if let Some(path) = &self.path {
            return files::write(path, self.text.as_bytes());
        }
        let wanted = match &self.chosen {
            Some(chosen) => chosen.clone(),
            None => files::create_data_folder(FOLDER)?
                .join("draughts")
                .with_extension(EXTENSION),
        };
        self.path = Some(files::write_new(&wanted, self.text.as_bytes())?);
        Ok(())
    }
}

/// The port after a record's answers, and the question that each one answered.
fn play_through(record: &Record) -> (Game, Vec<Prompt>) {
    let mut game = Game::new(record.edition, record.seed);
    let answer = |answer| game.prompt().inspect(|_| game.answer(answer));
    let prompts = record.answers.iter().map_while(answer).collect();
    (game, prompts)
}

/// The record in the data folder that was written last.
pub(super) fn latest() -> Result<PathBuf> {
    let folder = files::data_folder()?.join(FOLDER);
    fs::read_dir(&folder)
        .into_iter()
        .flatten()
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == EXTENSION)
        })
        // Where file times are coarse, the later of two games has the higher number.
        .filter_map(|path| {
            Some((
                path.metadata().ok()?.modified().ok()?,
                path.as_os_str().len(),
                path,
            ))
        })
        .max()
        .map(|(_, _, path)| path)
        .with_context(|| format!("there is no game to resume in {}", folder.display()))
}
