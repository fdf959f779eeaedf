//! Plain words for what the 1980s program wants, and for what it has just done wrong.

use draughts_port::{Ending, Prompt, Quirk, Wait};

pub(super) fn explain(quirk: Quirk) -> &'static str {
    match quirk {
        Quirk::Error3 => {
            "That is not a dark square, and on the first move the 1980s program stops at that, with report 3."
        }
        Quirk::C4To => {
            "Your piece landed on C8: the 1980s program has a typing slip that takes C4 for C8. With --edition repaired it does not."
        }
        Quirk::C4From => {
            "That moved what stood on C8: the 1980s program has a typing slip that takes C4 for C8. With --edition repaired it does not."
        }
        Quirk::Stale => {
            "That is not a dark square, so the 1980s program used the square from your move before."
        }
        Quirk::Alias => {
            "That is not a square's name, but the 1980s program took it for one: it only adds up the first two character codes."
        }
        Quirk::SelfMove => {
            "A move onto its own square deletes the piece. The 1980s program checks no moves."
        }
        Quirk::MovesEnemy => {
            "You moved one of the computer's pieces. The 1980s program checks no moves."
        }
        Quirk::GhostSquare => {
            "The 1980s program scored that as a jump, and cleared a cell off the board. The computer can now play on that invisible square."
        }
        Quirk::HalfMidpoint => {
            "The 1980s program scores any long move as a jump, and clears whatever stands about halfway."
        }
        Quirk::Unchecked => {
            "That move is against the rules, but the 1980s program checks no moves."
        }
        Quirk::OnlyY => "The 1980s program took that for no: only exactly Y means yes.",
        Quirk::GhostMove => {
            "The computer moved to or from an invisible square, which the 1980s program made during one of your long moves."
        }
        Quirk::BlockBackwards => {
            "The computer moved a man backwards. The 1980s program does that to shield a piece."
        }
        Quirk::WrongNeighbour => {
            "The computer thought that move safe: a typing slip makes the 1980s program look to the wrong side. With --edition repaired it does not."
        }
        Quirk::LateCrown => {
            "A man reached the far row. The 1980s program crowns it late, when the computer next looks for a capture."
        }
        Quirk::LetterScore => {
            "The 1980s program has one character for a score, so 10, 11 and 12 show as A, B and C."
        }
        _ => "The 1980s program did that; it is one of its bugs.",
    }
}

/// The quirk that says most about what the player has just seen.
pub(super) fn foremost(quirks: &[Quirk]) -> Option<Quirk> {
    Quirk::ALL
        .iter()
        .copied()
        .find(|quirk| quirks.contains(quirk))
}

/// What is asked, or how the game ended.
pub(super) fn describe(wait: Wait) -> &'static str {
    match wait {
        Wait::Pause => "",
        Wait::Input(Prompt::FirstMove) => "Do you want the first move? Y or N",
        Wait::Input(Prompt::From) => "You are X. Move from (such as F3)",
        Wait::Input(Prompt::To) => "Move to",
        Wait::Input(Prompt::JumpAgain) => "Can you jump again? Y or N",
        Wait::Stop(Ending::HumanWon) => "You win.",
        Wait::Stop(Ending::ComputerWon) => "The computer wins.",
        Wait::Stop(Ending::Conceded) => "The computer cannot move, so you win.",
        Wait::Stop(Ending::SubscriptWrong) => "The program has stopped.",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_quirk_has_words_of_its_own_that_fit_the_footer() {
        let words: HashSet<_> = Quirk::ALL.iter().map(|&quirk| explain(quirk)).collect();
        assert_eq!(words.len(), Quirk::ALL.len());
        for text in words {
            assert!(textwrap::wrap(text, 79).len() <= 2, "{text}");
            assert!(!text.contains("one of its bugs"));
        }
    }
}
