//! The 1980s game in the window.

use std::time::{Duration, Instant};

use anyhow::Result;
use draughts_harness::{Keystroke, View};
use draughts_port::{Prompt, Square, Wait};
use zx81::Picture;

use super::commentary;
use super::session::Session;
use crate::screenshot;
use crate::window::{Canvas, Footer, HelpLine, Input, Key, Notice, Point, Scene, Tick};

/// At full speed, how long to run between two looks at the keyboard, and in what steps.
const BURST: Duration = Duration::from_millis(16);
const STRIDE: Duration = Duration::from_millis(100);

const HELP: &str = "\
# Draughts, as the 1980s program plays it
You are X and move up the board; your kings are W. The computer is O and K.
Give the square to move from, then the square to move to: F3, then E4.
Make a double jump as two moves, with Y to CAN YOU JUMP AGAIN? between them.
Twelve captures win.

The program checks no moves, and its bugs are kept. When one strikes, the
line below the picture says so.

# Keys
Typing, Enter | Answer the question; typing ahead is fine
Click | Answer with a square, or with the Y or N on the screen
Backspace | Mend the answer; the cursor keys work too
Ctrl-Z | Undo your last move, also after the end
Ctrl-N | New game
F4 | Play proper checkers instead; F4 again comes back
Tab, held | Run the emulator at full speed
Esc | Close this page, or else quit

Every answer is saved as you give it. `draughts --resume` carries on.";

pub(super) struct PlayScene {
    session: Session,
    view: View,
    /// Why the last key or click did nothing, or was not saved.
    complaint: Option<String>,
    /// A click gives its answer at once, so an Enter after it must not give an empty one.
    just_clicked: bool,
}

impl PlayScene {
    pub(super) fn new(session: Session) -> Self {
        Self {
            view: session.view(),
            session,
            complaint: None,
            just_clicked: false,
        }
    }

    fn press(&mut self, key: Keystroke) -> Result<()> {
        if let Err(refusal) = self.session.press(key)? {
            self.complaint = Some(format!("Not typed: {refusal}."));
        }
        Ok(())
    }

    fn key(&mut self, key: Key) -> Result<()> {
        match key {
            Key::Enter if self.just_clicked => Ok(()),
            Key::Enter => self.press(Keystroke::Enter),
            Key::Backspace => self.press(Keystroke::Rubout),
            Key::Delete if self.session.draft().allows(Keystroke::Right) => {
                self.press(Keystroke::Right)?;
                self.press(Keystroke::Rubout)
            }
            Key::Left => self.press(Keystroke::Left),
            Key::Right => self.press(Keystroke::Right),
            Key::Home => self.session.hold(Keystroke::Left),
            Key::End => self.session.hold(Keystroke::Right),
            Key::UNDO => self.session.undo(),
            Key::NEW_GAME => self.session.new_game(),
            _ => Ok(()),
        }
    }

    fn click(&mut self, at: Point) -> Result<()> {
        let Some(((row, column), prompt)) = cell_at(at).zip(self.session.journal().prompt()) else {
            return Ok(());
        };
        let answer = match prompt {
            Prompt::From | Prompt::To => Square::on_screen(row, column)
                .map(|square| square.to_string())
                .ok_or("Click a dark square of the board."),
            Prompt::FirstMove | Prompt::JumpAgain => (self.session.halted())
                .and_then(|event| yes_or_no(&event.screen.0[row], column))
                .ok_or(
                    "First answer the question: type Y or N and Enter, or click the Y or the N.",
                ),
        };
        match answer {
            Ok(answer) => {
                self.just_clicked = true;
                self.session.answer(&answer.parse()?)?;
            }
            Err(advice) => self.complaint = Some(advice.into()),
        }
        Ok(())
    }

    fn hint(&self) -> String {
        match self.session.wait() {
            Some(wait @ Wait::Input(_)) => format!(
                "{}: type it and press Enter, or click it.",
                commentary::describe(wait)
            ),
            Some(wait) => format!(
                "{} Ctrl-N starts a new game, and Ctrl-Z takes back your last move.",
                commentary::describe(wait)
            ),
            None if self.session.engines().is_emulator() => {
                "The ZX81 is at work; in FAST mode it shows no picture. Hold Tab to hurry it."
                    .into()
            }
            None => String::new(),
        }
    }
}

impl Scene for PlayScene {
    fn title(&self) -> String {
        format!(
            "Draughts ({} edition, {})",
            self.session.journal().record().edition,
            self.session.engines()
        )
    }

    fn input(&mut self, input: Input) -> Result<()> {
        if matches!(input, Input::Move(_) | Input::Release(_)) {
            return Ok(());
        }
        self.complaint = None;
        let done = match input {
            Input::Character(typed) => self.press(Keystroke::Character(typed.to_ascii_uppercase())),
            Input::Key(key) => self.key(key),
            Input::Press(at) => self.click(at),
            Input::Move(_) | Input::Release(_) => Ok(()),
        };
        self.just_clicked &= matches!(input, Input::Press(_));
        // A full disk need not end the game: the next answer tries the whole record again.
        if let Err(error) = done {
            self.complaint = Some(format!("Trouble: {error:#}"));
        }
        Ok(())
    }

    fn tick(&mut self, tick: Tick) -> Result<bool> {
        let mut changed = false;
        // The port's beats are for watching, so it drops them for a player who has typed on.
        let hurry =
            tick.full_speed || (self.session.is_behind() && !self.session.engines().is_emulator());
        let start = Instant::now();
        while hurry && self.session.halted().is_none() && start.elapsed() < BURST {
            changed |= self.session.run_for(STRIDE)?.is_some();
        }
        let mut time = tick.elapsed;
        while self.session.run_for(time)?.is_some() {
            (changed, time) = (true, Duration::ZERO);
        }
        let view = self.session.view();
        changed |= view != self.view;
        self.view = view;
        Ok(changed)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.picture(Point::default(), &screenshot::picture(self.view.clone()));
    }

    fn footer(&self) -> Footer {
        let quirk = commentary::foremost(self.session.quirks()).map(commentary::explain);
        Footer {
            notice: match self.complaint.as_deref().or(quirk) {
                Some(alert) => Notice::Alert(alert.into()),
                None => Notice::Hint(self.hint()),
            },
            keys: vec![(Key::UNDO, "undo"), (Key::NEW_GAME, "new game")],
        }
    }

    fn help(&self) -> Vec<HelpLine> {
        HelpLine::page(HELP)
    }

    fn close(&mut self) {
        self.session.say_where_saved();
    }
}

/// The row and column of the screen under a point of the picture.
fn cell_at(point: Point) -> Option<(usize, usize)> {
    let row = usize::try_from(point.y)
        .ok()?
        .checked_sub(Picture::TEXT_TOP)?
        / 8;
    let column = usize::try_from(point.x)
        .ok()?
        .checked_sub(Picture::TEXT_LEFT)?
        / 8;
    (row < 24 && column < 32).then_some((row, column))
}

/// The Y or N at a column, if it stands as a word of its own.
fn yes_or_no(row: &[u8; 32], column: usize) -> Option<String> {
    let letter = |column: usize| {
        row.get(column)
            .map(|&code| crate::text_screen::character(code))
            .filter(char::is_ascii_alphabetic)
    };
    let alone = letter(column.wrapping_sub(1))
        .or(letter(column + 1))
        .is_none();
    letter(column)
        .filter(|letter| alone && "YN".contains(*letter))
        .map(String::from)
}
