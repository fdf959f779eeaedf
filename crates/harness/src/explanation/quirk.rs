//! What each kept bug does, in a sentence or two.

use draughts_port::Quirk;

/// For an empty square moved onto itself, which is how a record lets the computer move first.
pub const PASS: &str = "That move left the board as it was, so it was the computer's turn.";

/// What the player has just seen, and why.
pub fn quirk(quirk: Quirk) -> &'static str {
    match quirk {
        Quirk::Error3 => {
            "That is not a dark square, and on the first move the 1980s program stops at that, with report 3."
        }
        Quirk::C4To => {
            "Your move went to C8: a typing slip in line 1180 takes C4 for C8. The repaired edition mends it."
        }
        Quirk::C4From => {
            "Your move was made from C8: a typing slip in line 1180 takes C4 for C8. The repaired edition mends it."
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
            "The computer thought that move safe: a typing slip makes the 1980s program look to the wrong side. The repaired edition mends it."
        }
        Quirk::LateCrown => {
            "A man on the far row is not yet a king. The 1980s program crowns late, when the computer next looks for a capture."
        }
        Quirk::LetterScore => {
            "The 1980s program has one character for a score, so 10, 11 and 12 show as A, B and C."
        }
        _ => "The 1980s program did that; it is one of its bugs.",
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_quirk_has_words_of_its_own() {
        let words: HashSet<_> = Quirk::ALL.iter().map(|&name| quirk(name)).collect();
        assert_eq!(words.len(), Quirk::ALL.len());
        assert!(words.iter().all(|text| !text.contains("one of its bugs")));
    }
}
