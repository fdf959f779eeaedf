//! The record of the game in progress, as the text that is saved.

use std::path::Path;

use anyhow::{Context, Result};
use draughts_harness::Record;
use draughts_harness::words::counted;
use draughts_port::{Answer, Prompt, Score};
use encoding_rs::{Encoding, UTF_8};

use super::position::Position;
use super::words;
use crate::document::{Description, Document};
use crate::host::Host;
use crate::kind::Kind;
use crate::notice::{Notice, Remedy};
use crate::text;

/// Reads a game record.
pub fn read_record(host: &dyn Host, path: &Path) -> Result<Record> {
    Ok(Journal::read(host, path)?.record)
}

/// Refuses a record that would be another game on the port or on its edition's listing.
pub fn require_edition(name: &str, record: &Record) -> Result<(), Notice> {
    let Some(listing) = &record.listing else {
        return Ok(());
    };
    let refusal = format!(
        "{name} was played on a changed listing, {}, and needs it",
        listing.name
    );
    Err(Notice::error(refusal).with(Remedy::NameListing))
}

/// A stored game's length, opponent, score and result.
pub(crate) fn describe(document: &Document) -> Option<Description> {
    let journal = Journal::parse(document).ok()?;
    let (record, position) = (&journal.record, &journal.position);
    let text = match &record.listing {
        // Only that listing could say more.
        Some(listing) => {
            let answers = counted(record.answers.len(), "answer");
            format!("{answers}, against the changed listing {}", listing.name)
        }
        None => {
            let (moves, Score { computer, human }) =
                (counted(journal.moves(), "move"), position.score());
            let (edition, result) = (record.edition, words::result(position));
            format!(
                "{moves}, against the {edition} edition, computer {computer} human {human}, {result}"
            )
        }
    };
    let is_blank = journal.moves() == 0 && record.board.is_none() && !journal.is_finished();
    Some(Description { text, is_blank })
}

#[derive(Clone)]
pub(super) struct Journal {
    record: Record,
    /// The port after every answer so far. The engine on show may be far behind it.
    position: Position,
    /// The question that each answer met, until the port's game was over.
    prompts: Vec<Prompt>,
    /// Answers are added to the text as it came, so that a user's comments stay.
    text: String,
    encoding: &'static Encoding,
}

impl Journal {
    pub(super) fn begin(record: Record) -> Self {
        Self::new(record.to_string(), UTF_8, record)
    }

    pub(super) fn read(host: &dyn Host, path: &Path) -> Result<Self> {
        Self::parse(&Document::read_as(Kind::Record, host.store(), path)?)
    }

    pub(super) fn parse(document: &Document) -> Result<Self> {
        let (text, encoding) = text::decode(&document.bytes);
        let record = text.parse().with_context(|| document.name.clone())?;
        Ok(Self::new(text, encoding, record))
    }

    fn new(text: String, encoding: &'static Encoding, record: Record) -> Self {
        let mut position = Position::start(&record);
        let answer = |answer| position.prompt().inspect(|_| position.answer(answer));
        Self {
            prompts: record.answers.iter().map_while(answer).collect(),
            position,
            record,
            text,
            encoding,
        }
    }

    pub(super) fn record(&self) -> &Record {
        &self.record
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The file's content, in the encoding that it came in if that can hold it.
    pub(super) fn bytes(&self) -> Vec<u8> {
        text::encode(&self.text, self.encoding)
    }

    /// Whether the port's game has a result.
    pub(super) fn is_finished(&self) -> bool {
        self.position.prompt().is_none() || self.position.is_lost()
    }

    /// How many moves the player has made. Each jump of a chain counts.
    pub(super) fn moves(&self) -> usize {
        self.prompts
            .iter()
            .filter(|&&prompt| prompt == Prompt::To)
            .count()
    }

    /// How many answers the port asked for before its game ended.
    pub(super) fn answers_used(&self) -> usize {
        self.prompts.len()
    }

    /// The latest squares among the first so many answers: a whole move, or the first half of one.
    pub(super) fn last_squares(&self, answered: usize) -> &[Answer] {
        let asked = &self.prompts[..answered.min(self.prompts.len())];
        let from = asked.iter().rposition(|&prompt| prompt == Prompt::From);
        from.map_or(&[], |from| {
            &self.record.answers[from..asked.len().min(from + 2)]
        })
    }

    /// How many answers came before the player's last move, or the half of one that has been given.
    pub(super) fn before_last_move(&self) -> Option<usize> {
        let starts_a_move = |prompt: &Prompt| matches!(prompt, Prompt::FirstMove | Prompt::From);
        self.prompts.iter().rposition(starts_a_move)
    }

    /// The line ending that the text uses.
    fn ending(&self) -> &'static str {
        let mut endings = ["\r\n", "\r"].into_iter();
        endings
            .find(|&ending| self.text.contains(ending))
            .unwrap_or("\n")
    }

    pub(super) fn append(&mut self, answer: Answer) {
        let (entry, ending) = (
            Record::entry(self.position.prompt(), &answer),
            self.ending(),
        );
        let last_line = self.text.trim_end().rsplit(['\n', '\r']).next();
        let ends_in_comment = last_line.is_some_and(|line| line.contains('#'));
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
        self.prompts.extend(self.position.prompt());
        self.position.answer(&answer);
        self.record.answers.push(answer);
    }

    /// Drops all but the first so many answers.
    pub(super) fn truncate(&mut self, keep: usize) -> Result<()> {
        // Cut whole lines. Then put back their comments, and any answers that should have stayed.
        let lines: Vec<&str> = self.text.split_inclusive(['\n', '\r']).collect();
        let answers_in = |count: usize| {
            Record::parse_answers(&lines[..count].concat()).map_or(0, |found| found.len())
        };
        let counts: Vec<usize> = (1..=lines.len()).collect();
        let (kept, cut) =
            lines.split_at(counts.partition_point(|&count| answers_in(count) <= keep));
        let comments = cut
            .iter()
            .filter_map(|line| Some(line[line.find('#')?..].trim_end()));
        let comments = comments.flat_map(|comment| [comment, self.ending()]);
        let text: String = kept.iter().copied().chain(comments).collect();

        let shorter = Self::new(text.clone(), self.encoding, text.parse()?);
        let missing = self.record.answers[shorter.record.answers.len()..keep].to_vec();
        *self = shorter;
        missing.into_iter().for_each(|answer| self.append(answer));
        Ok(())
    }
}
