//! Plays either game in a terminal, or from a pipe.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use draughts_app::conversation::{Conversation, Output};

use crate::console;

pub(crate) fn is_piped() -> bool {
    !io::stdin().is_terminal()
}

/// Plays until the input ends, and then says where the game is saved.
pub(crate) fn play(game: &mut impl Conversation) -> Result<()> {
    let played = converse(game);
    match (played, game.close()) {
        (Err(first), Err(second)) => {
            console::tell(&first.into());
            Err(second.into())
        }
        (played, closed) => {
            closed?.iter().for_each(console::tell);
            played
        }
    }
}

fn converse(game: &mut impl Conversation) -> Result<()> {
    let mut said = vec![Output::Text(game.help().into())];
    let mut told = Vec::new();
    for number in 1u64.. {
        let prompt = game.catch_up(&mut said);
        print(&mut said)?;
        let notices = game.notices();
        notices
            .iter()
            .filter(|notice| !told.contains(*notice))
            .for_each(console::tell);
        told = notices;
        if !console::print(prompt?)? {
            break;
        }
        let place = || format!("standard input: line {number}");
        let line = console::read_line().with_context(place)?;
        if line.is_none() || is_piped() {
            console::say(line.as_deref().unwrap_or_default())?;
        }
        let Some(line) = line else { break };
        let obeyed = game.obey(&line, &mut said);
        print(&mut said)?;
        match obeyed {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => break,
            // Skipping the line would give every later one to the wrong question.
            Err(refusal) if is_piped() => return Err(refusal).with_context(place),
            Err(refusal) => console::tell(&refusal),
        }
    }
    Ok(())
}

fn print(said: &mut Vec<Output>) -> io::Result<()> {
    said.drain(..).try_for_each(|output| match output {
        Output::Text(text) => console::say(text),
        Output::Screen(rows) => console::say("").and_then(|()| console::show_screen(&rows)),
    })
}
