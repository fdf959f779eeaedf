//! Makes the changes that act on one square, one direction or one kind of piece.
//!
//! Each is made wherever the 32 squares give it something to act on.

use draughts_port::Square;

use super::mutator::{Mutant, lines};

/// Rows down and columns across, for D from 1 to 4.
const DIRECTIONS: [(isize, isize); 4] = [(1, -1), (1, 1), (-1, 1), (-1, -1)];

/// Whether a change has anything to act on, for a piece on a square going in a direction.
type Room = fn(&Way) -> bool;
/// The same, for a piece that stands on a square.
type RoomAtRest = fn(Square) -> bool;

/// A line, a piece of its text, what that becomes, and where the change can act.
/// `?` stands for the condition under which it does.
const CHANGES: &[(u16, &str, &str, Room)] = &[
    // Captures: none, none of a king, the victim stays, the jumper is demoted, no further jump.
    (8020, "IF ", "IF NOT (?) AND ", |way| way.has(2)),
    (8020, "=W)", "=W AND NOT (?))", |way| way.has(2)),
    (
        8020,
        "A(Z+2*X(D))=B",
        "(A(Z+2*X(D))=B OR A(Z+2*X(D))=W AND ?)",
        |way| way.has(2),
    ),
    (2135, "=B", "=B+60*(A(Z+Q)=W AND ?)", |way| way.has(2)),
    (2125, "=A(Z)", "=A(Z)+(?)", |way| way.has(2)),
    (2190, "Q<>0", "Q<>0 AND NOT (?)", |way| {
        way.has(2) && way.has_other_jump()
    }),
    // Shields: none, none by a man, one onto a king, and the shielder changes.
    (
        2270,
        "IF A(Z+X(D))=H AND D<3 THEN GOTO 2290",
        "IF ? THEN GOTO 2300",
        |way| way.has(1) && way.has(-2),
    ),
    (2290, "=C)", "=C AND NOT (?))", |way| {
        way.has(1) && way.has(-2)
    }),
    (
        2290,
        "A(Z-X(D))=B",
        "(A(Z-X(D))=B OR A(Z-X(D))=W AND ?)",
        |way| way.has(1) && way.has(-2),
    ),
    (2320, "=A(Q)", "=A(Q)+(A(Q)=K AND ?)", |way| {
        way.has(1) && way.has(-2)
    }),
    // Steps: never a safe one, a reckless one, each term of the safety test, never an unsafe one.
    (2406, "IF ", "IF NOT (?) AND ", |way| way.has(1)),
    (2404, "IT=1", "IT=1 OR ?", |way| way.has(2)),
    (2406, "A(Z+2*X(D))<>W", "(A(Z+2*X(D))<>W OR ?)", |way| {
        way.has(2)
    }),
    (
        2406,
        "A(Z+13*SGN X(D))<>H",
        "(A(Z+13*SGN X(D))<>H OR ?)",
        |way| way.has(2),
    ),
    (
        2406,
        "A(Z-1+2*(ABS (D-25)>1))<>W",
        "(A(Z+1)<>W OR ?)",
        |way| way.has(1) && way.square.column() > 1,
    ),
    (2410, "=B", "=B AND NOT (?)", |way| way.has(2)),
    (2460, "=A(Z)", "=A(Z)+(?)", |way| way.has(1)),
];

/// The same for what has no direction. `?` stands for the square's subscript.
const CHANGES_AT_REST: &[(u16, &str, &str, RoomAtRest)] = &[
    (2005, "=H", "=H AND Z<>?", |square| square.row() == 0),
    (2030, "Z<28", "Z<28 AND Z<>?", |square| square.row() == 7),
    (2030, "Z<28", "(Z<28 OR Z=?)", |square| square.row() < 7),
    (
        1430,
        "=A(B(1))",
        "=A(B(1))+(B(1)=? AND A(B(1))=W)",
        is_read_rightly,
    ),
    (
        1460,
        ">7",
        ">7 AND (B(1)<>? OR A((B(1)+B(2))/2)<>K)",
        is_read_rightly,
    ),
];

/// Line 1180 keeps the player from naming C4.
fn is_read_rightly(square: Square) -> bool {
    square.to_string() != "C4"
}

/// A square, and one of its four directions.
struct Way {
    square: Square,
    /// D.
    direction: usize,
}

impl Way {
    /// Whether there is a square so many steps along.
    fn has(&self, steps: isize) -> bool {
        let (down, across) = DIRECTIONS[self.direction - 1];
        let row = self.square.row().checked_add_signed(steps * down);
        let column = self.square.column().checked_add_signed(steps * across);
        row.zip(column)
            .and_then(|(row, column)| Square::at(row, column))
            .is_some()
    }

    fn has_other_jump(&self) -> bool {
        let mut others = (1..=4).filter(|&direction| direction != self.direction);
        others.any(|direction| Self { direction, ..*self }.has(2))
    }
}

pub(super) fn local_mutants(listing: &str) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    let mut add = |line: u16, old: &str, new: String, square: Option<Square>| {
        let statement = lines(listing).find(|it| it.0 == line).unwrap().1;
        assert!(statement.contains(old), "{line} {old}");
        let statement = statement.replacen(old, &new, 1);
        mutants.push(Mutant {
            line,
            name: format!("{line} {statement}"),
            statement: Some(statement),
            square,
        });
    };
    for &(line, old, new, room) in CHANGES {
        let mut add_if = |condition: String, square| {
            add(line, old, new.replace('?', &condition), square);
        };
        for condition in ["D=1", "D=2", "D=3", "D=4", "A(Z)=C", "A(Z)=K"] {
            add_if(condition.into(), None);
        }
        // Each square gets one direction and one kind of piece, and they take turns.
        for (turn, square) in Square::all().enumerate() {
            let ways = (1..=4).map(|direction| Way { square, direction });
            let ways: Vec<Way> = ways.filter(room).collect();
            let Some(Way { direction, .. }) =
                ways.get((turn + usize::from(line / 10)) % ways.len().max(1))
            else {
                continue;
            };
            let may_be_a_man = *direction < 3 && line != 2190;
            let piece = if may_be_a_man && turn % 3 > 0 {
                "C"
            } else {
                "K"
            };
            let place = square.place().subscript();
            add_if(
                format!("Z={place} AND D={direction} AND A(Z)={piece}"),
                Some(square),
            );
        }
    }
    for &(line, old, new, has_room) in CHANGES_AT_REST {
        for square in Square::all().filter(|&square| has_room(square)) {
            let place = square.place().subscript().to_string();
            add(line, old, new.replace('?', &place), Some(square));
        }
    }
    mutants
}
