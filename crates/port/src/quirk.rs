//! The names of the bugs that the port keeps.

/// A bug of the 1980s program, reported when it strikes. Reporting it changes nothing in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quirk {
    /// Line 1430: a square was not recognised and there is no earlier one, so the program stops.
    Error3,
    /// Line 1180: a move to C4 lands on C8. Not in the repaired edition.
    C4To,
    /// Line 1180: a move from C4 takes what is on C8. Not in the repaired edition.
    C4From,
    /// Lines 1080-1410: a square that is not recognised stays what it was in the move before.
    Stale,
    /// Lines 1060-1070: an answer that is not a square's name is taken for one, as `AB` for B1.
    Alias,
    /// Lines 1430-1440: a move onto its own square deletes the piece.
    SelfMove,
    /// Lines 1430-1440: the player has moved one of the computer's pieces.
    MovesEnemy,
    /// Line 1460: the midpoint of a "jump" was a sentinel, and is now an invisible square.
    GhostSquare,
    /// Lines 1450-1460: the midpoint of a "jump" fell between two cells, and was rounded up.
    HalfMidpoint,
    /// Lines 1430-1460: any other move against the rules is carried out too.
    Unchecked,
    /// Lines 7310 and 9330: `YES` means no.
    OnlyY,
    /// A computer piece has moved to or from an invisible square.
    GhostMove,
    /// Line 2290: a computer man has moved backwards to shield another piece.
    BlockBackwards,
    /// Line 2406: the computer took a move for safe because it looked to the wrong side. Not in
    /// the repaired edition.
    WrongNeighbour,
    /// Lines 2005 and 2030: a man has reached the far row, and stays a man until a later scan.
    LateCrown,
    /// Line 7090: a score has reached 10, which prints as a letter.
    LetterScore,
}

impl Quirk {
    /// Every quirk; where several strike at once, the one that explains the most comes first.
    pub const ALL: &[Self] = &[
        Self::Error3,
        Self::C4To,
        Self::C4From,
        Self::Stale,
        Self::Alias,
        Self::SelfMove,
        Self::MovesEnemy,
        Self::GhostSquare,
        Self::HalfMidpoint,
        Self::Unchecked,
        Self::OnlyY,
        Self::GhostMove,
        Self::BlockBackwards,
        Self::WrongNeighbour,
        Self::LateCrown,
        Self::LetterScore,
    ];
}

/// A set of [`Quirk`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks(u32);

impl Quirks {
    /// Whether `quirk` is in the set.
    pub fn contains(self, quirk: Quirk) -> bool {
        self.0 & (1 << quirk as u32) != 0
    }

    /// The members, in the order of [`Quirk::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Quirk> {
        Quirk::ALL
            .iter()
            .copied()
            .filter(move |&quirk| self.contains(quirk))
    }

    pub(crate) fn note(&mut self, quirk: Quirk, struck: bool) {
        self.0 |= u32::from(struck) << quirk as u32;
    }
}
