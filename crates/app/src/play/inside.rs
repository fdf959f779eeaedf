//! What the Inside panel tells of the 1980s game.

use draughts_harness::driver::{Driver, Variable};
use draughts_harness::explanation;
use draughts_port::{Decoding, Ending, Wait};

use super::session::Session;
use crate::inside::{self, Contents, Fact};

/// The variables with which the computer looks for a move: the piece, the direction and the step.
const WATCHED: [&str; 3] = ["Z", "D", "Q"];
const CONCEDING_LINE: u16 = 2440;

pub(super) fn contents<'a>(session: &'a Session, driver: Option<&'a Driver>) -> Contents<'a> {
    if let Some(progress) = driver.and_then(Contents::while_loading) {
        return progress;
    }
    let (run, record) = (session.run(), session.record());
    let mut contents = match driver {
        Some(driver) => Contents::of(driver, session.is_settled()),
        None => Contents {
            program: session.program(),
            ..Contents::default()
        },
    };
    let at_last_event = || {
        let cells = run.event.as_ref()?.a.as_ref()?;
        Some(cells.iter().map(|cell| cell.0).collect())
    };
    contents.cells = driver
        .map_or_else(at_last_event, |it| it.array('A'))
        .filter(|it| it.len() == 100);

    if let Some(driver) = driver {
        let mut variables = driver.variables();
        if run.follows_the_port() {
            let is_array = |it: &Variable| inside::is_array(&it.value);
            variables.retain(|it| WATCHED.contains(&it.name.as_str()) && !is_array(it));
            variables.sort_by_key(|it| WATCHED.iter().position(|&name| name == it.name));
            contents.scanned = driver
                .number('Z')
                .filter(|_| !session.is_settled())
                .map(|z| z as usize);
        }
        contents.facts.push(inside::variables(&variables));
    }
    let squares = session.journal().last_squares(run.answered);
    if run.follows_the_port() && !squares.is_empty() {
        let decoded: Vec<_> = squares.iter().map(|it| it.decode(record.edition)).collect();
        contents
            .involved
            .extend(decoded.iter().filter_map(|square| square.line));
        contents.facts.push(Fact {
            heading: "Your move, decoded".into(),
            text: decoded.iter().map(decoding).collect::<Vec<_>>().join("\n"),
        });
    }
    let reply = &run.turn.reply;
    contents.moved = reply
        .iter()
        .flat_map(|it| [it.from, it.to])
        .map(|it| it.subscript())
        .collect();
    if let Some(first) = reply.first() {
        let lines = reply.iter().flat_map(|decision| decision.lines());
        contents.involved.splice(..0, lines.copied());
        contents.deciding = Some(explanation::deciding_line(first));
        let sentences: Vec<String> = reply.iter().map(explanation::decision).collect();
        contents.reason = Some(Fact {
            heading: format!("The computer's move: {}", first.phase()),
            text: sentences.join(" "),
        });
    }
    if run
        .moment()
        .is_some_and(|moment| moment.wait == Wait::Stop(Ending::Conceded))
    {
        contents.deciding = Some(CONCEDING_LINE);
        contents.reason = Some(Fact {
            heading: "The computer has no move".into(),
            text: explanation::CONCESSION.into(),
        });
    }
    contents
}

fn decoding(decoded: &Decoding) -> String {
    let cell = match decoded.place.zip(decoded.line) {
        Some((place, line)) => format!("cell {} (line {line})", place.subscript()),
        None => "which no line knows, so the old cell stays".into(),
    };
    format!("{}, key {}, {cell}", decoded.name, decoded.key)
}
