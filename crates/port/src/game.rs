//! The program's flow of control, from one INPUT to the next.

use std::mem;

use crate::computer::{self, Move};
use crate::human::{HumanMove, Name, Stride};
use crate::random::Random;
use crate::square::Place;
use crate::{
    Answer, Board, Cell, Decision, Edition, Ending, Moment, Prompt, Quirk, Quirks, Reason, Score,
    Screen, Wait, layout,
};

/// Lines 7230-7250.
const WINNING_SCORE: u8 = 12;
const FIRST_LETTER_SCORE: u8 = 10;

/// The program carries on (`Ok`), or it has stopped.
type Flow<T = ()> = Result<T, Ending>;

/// One run of the program.
#[derive(Clone, Debug)]
pub struct Game {
    edition: Edition,
    board: Board,
    score: Score,
    random: Random,
    screen: Screen,
    human: HumanMove,
    prompt: Option<Prompt>,
    quirks: Quirks,
    decision: Option<Decision>,
    moments: Vec<Moment>,
}

impl Game {
    /// Lines 10-30 and 9000-9310: runs up to the first question. `seed` is what RAND left in SEED.
    pub fn new(edition: Edition, seed: u16) -> Self {
        Self::from_position(edition, seed, None, Score::default())
    }

    /// As [`Self::new`], but with this score and, if one is given, the 32 squares of this board.
    /// A score above 12 counts as 12.
    pub fn from_position(edition: Edition, seed: u16, board: Option<&Board>, score: Score) -> Self {
        let mut game = Self {
            edition,
            board: board.map_or_else(Board::set_up, |board| {
                Board::from_fn(|square| board.at(square))
            }),
            score: Score {
                computer: score.computer.min(WINNING_SCORE),
                human: score.human.min(WINNING_SCORE),
            },
            random: Random { seed },
            screen: Screen::BLANK,
            human: HumanMove::new(),
            prompt: Some(Prompt::FirstMove),
            quirks: Quirks::default(),
            decision: None,
            moments: Vec::new(),
        };
        layout::offer_first_move(&mut game.screen);
        game.wait(Wait::Input(Prompt::FirstMove));
        game
    }

    /// What the program is asking, or `None` once it has stopped.
    pub fn prompt(&self) -> Option<Prompt> {
        self.prompt
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The score as it stands.
    pub fn score(&self) -> Score {
        self.score
    }

    /// What the latest answer led to: any pauses, and last the next question or the stop.
    pub fn moments(&self) -> impl DoubleEndedIterator<Item = &Moment> + ExactSizeIterator {
        self.moments.iter()
    }

    /// Answers the question, and runs on to the next. A program that has stopped takes no notice.
    pub fn answer(&mut self, answer: &Answer) {
        let Some(prompt) = self.prompt else { return };
        self.moments.clear();
        let next = match prompt {
            Prompt::FirstMove => self.begin(answer),
            Prompt::From => Ok(self.take_from(answer)),
            Prompt::To => self.take_to(answer),
            Prompt::JumpAgain => self.jump_again(answer),
        };
        self.prompt = next.ok();
        match next {
            Ok(prompt) => self.wait(Wait::Input(prompt)),
            Err(ending) => {
                layout::announce(&mut self.screen, ending);
                self.wait(Wait::Stop(ending));
            }
        }
    }

    /// Lines 9320-9390.
    fn begin(&mut self, wants_first_move: &Answer) -> Flow<Prompt> {
        self.screen = Screen::BLANK;
        self.quirks
            .note(Quirk::OnlyY, wants_first_move.is_misread_yes());
        if !wants_first_move.is_yes() {
            self.show_board(Stride::Step)?;
            let opening = computer::opening(&mut self.random);
            // Line 9370 puts down a man, whatever stood on the square that it "came from".
            self.board[opening.from] = Cell::ComputerMan;
            self.step(opening, Reason::Opening);
        }
        self.humans_turn()
    }

    /// Lines 50-70.
    fn humans_turn(&mut self) -> Flow<Prompt> {
        self.show_board(Stride::Step)?;
        Ok(self.ask_from())
    }

    /// Lines 1000-1020.
    fn ask_from(&mut self) -> Prompt {
        layout::ask_from(&mut self.screen, self.human.to.name);
        Prompt::From
    }

    /// Lines 1020-1040.
    fn take_from(&mut self, answer: &Answer) -> Prompt {
        self.human.from.name = Name::from_answer(answer);
        layout::ask_to(&mut self.screen, self.human.from.name);
        Prompt::To
    }

    /// Lines 1040-1470, and 7270-7280 after a jump.
    fn take_to(&mut self, answer: &Answer) -> Flow<Prompt> {
        self.human.to.name = Name::from_answer(answer);
        layout::stand_by(&mut self.screen, self.human.to.name);
        let stride = self
            .human
            .play(&mut self.board, self.edition, &mut self.quirks)?;
        self.show_board(stride)?;
        match stride {
            Stride::Step => self.computers_turn(),
            Stride::Jump => {
                layout::ask_jump_again(&mut self.screen);
                Ok(Prompt::JumpAgain)
            }
        }
    }

    /// Lines 7290-7320. `Y` leaves the subroutine by GOTO, and earns a whole new move of any piece.
    fn jump_again(&mut self, answer: &Answer) -> Flow<Prompt> {
        layout::clear_jump_again(&mut self.screen);
        self.quirks.note(Quirk::OnlyY, answer.is_misread_yes());
        if answer.is_yes() {
            Ok(self.ask_from())
        } else {
            self.computers_turn()
        }
    }

    /// Lines 2000-2490.
    fn computers_turn(&mut self) -> Flow<Prompt> {
        computer::crown_human_men(&mut self.board);
        if let Some(jump) = computer::capture(&mut self.board) {
            self.capture(jump)?;
        } else if let Some((step, reason)) = computer::shield(&self.board) {
            self.shield(step, reason)?;
        } else {
            self.random_move()?;
        }
        self.humans_turn()
    }

    /// Lines 2125-2190: jumps for as long as it can, and shows each jump.
    fn capture(&mut self, first: Move) -> Flow {
        let mut next = Some(first);
        let mut count = 0;
        while let Some(jump) = next {
            count += 1;
            let reason = Reason::Capture {
                taken: jump.ahead(1),
                jump: count,
            };
            self.shift(jump.from, jump.ahead(2), reason);
            self.board[jump.ahead(1)] = Cell::Empty;
            self.score.computer += 1;
            self.quirks.note(
                Quirk::LetterScore,
                self.score.computer == FIRST_LETTER_SCORE,
            );
            self.show_board(Stride::Step)?;
            next = computer::capture_from(&self.board, jump.ahead(2));
        }
        Ok(())
    }

    /// Lines 2320-2340.
    fn shield(&mut self, step: Move, reason: Reason) -> Flow {
        let is_man = self.board[step.from] == Cell::ComputerMan;
        self.quirks
            .note(Quirk::BlockBackwards, is_man && !step.direction.is_down());
        self.step(step, reason);
        self.show_board(Stride::Step)
    }

    /// Lines 2348-2470.
    fn random_move(&mut self) -> Flow {
        let Some((step, reason)) =
            computer::random_move(&self.board, self.edition, &mut self.random)
        else {
            self.show_board(Stride::Step)?;
            return Err(Ending::Conceded);
        };
        let misjudged = matches!(reason, Reason::Random { looked_safe, .. } if looked_safe)
            && computer::enemy_near(&self.board, step, Edition::Repaired).is_some();
        self.quirks.note(Quirk::WrongNeighbour, misjudged);
        self.step(step, reason);
        Ok(())
    }

    fn step(&mut self, step: Move, reason: Reason) {
        self.shift(step.from, step.ahead(1), reason);
    }

    /// Moves one of the computer's pieces.
    fn shift(&mut self, from: Place, to: Place, reason: Reason) {
        let piece = self.board[from];
        self.decision = Some(Decision {
            from,
            to,
            piece,
            reason,
        });
        let is_man = piece == Cell::ComputerMan;
        self.quirks
            .note(Quirk::GhostMove, !from.is_square() || !to.is_square());
        self.quirks
            .note(Quirk::LateCrown, is_man && computer::is_crowning_row(to));
        self.board.shift(from, to);
    }

    /// Lines 7000-7250. The player's jumps are scored here, after the pause.
    fn show_board(&mut self, stride: Stride) -> Flow {
        self.wait(Wait::Pause);
        layout::clear_messages(&mut self.screen);
        if stride == Stride::Jump {
            self.score.human += 1;
            self.quirks
                .note(Quirk::LetterScore, self.score.human == FIRST_LETTER_SCORE);
        }
        layout::score(&mut self.screen, self.score);
        layout::board(&mut self.screen, &self.board);
        // If both have won, line 7240 prints over what line 7230 printed.
        if self.score.human >= WINNING_SCORE {
            Err(Ending::HumanWon)
        } else if self.score.computer >= WINNING_SCORE {
            Err(Ending::ComputerWon)
        } else {
            Ok(())
        }
    }

    fn wait(&mut self, wait: Wait) {
        let screen = self.screen.clone();
        self.moments.push(Moment {
            wait,
            seed: self.random.seed,
            score: self.score,
            board: self.board.clone(),
            screen: match wait {
                Wait::Pause => screen,
                Wait::Input(_) => screen.with_input(&Answer::default(), 0),
                Wait::Stop(ending) => screen.with_report(ending.report(), wait.line()),
            },
            quirks: mem::take(&mut self.quirks),
            decision: self.decision.take(),
        });
    }
}
