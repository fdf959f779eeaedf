//! The values of the `board:` and `score:` headers.

use draughts_port::{Board, Cell, Score, Square};

const LETTERS: [(char, Cell); 5] = [
    ('.', Cell::Empty),
    ('O', Cell::ComputerMan),
    ('K', Cell::ComputerKing),
    ('X', Cell::HumanMan),
    ('W', Cell::HumanKing),
];
const ROWS: usize = 8;
const SQUARES_IN_A_ROW: usize = 4;
/// The game ends when either side reaches this.
const HIGHEST_SCORE: u8 = 12;

pub(super) fn write_board(board: &Board) -> String {
    let letter = |square| {
        let found = LETTERS.iter().find(|(_, cell)| *cell == board.at(square));
        found.map_or('.', |&(letter, _)| letter)
    };
    let letters: Vec<char> = Square::all().map(letter).collect();
    let rows = letters.chunks(SQUARES_IN_A_ROW).map(String::from_iter);
    rows.collect::<Vec<_>>().join("/")
}

pub(super) fn read_board(text: &str) -> Result<Board, String> {
    let mut texts = text.split('/');
    let mut rows = Vec::new();
    for name in ('A'..).take(ROWS) {
        let row = read_row(texts.next().unwrap_or_default().trim());
        rows.push(row.map_err(|cause| format!("row {name} of the board {cause}"))?);
    }
    if texts.next().is_some() {
        return Err("the board goes on after row H, which is its last".into());
    }
    Ok(Board::from_fn(|square| {
        rows[square.row()][square.column() / 2]
    }))
}

fn read_row(text: &str) -> Result<[Cell; SQUARES_IN_A_ROW], String> {
    let cell = |found: char| {
        let known = LETTERS
            .iter()
            .find(|(letter, _)| letter.eq_ignore_ascii_case(&found));
        known
            .map(|&(_, cell)| cell)
            .ok_or_else(|| format!("has {found:?}; a square is O, K, X, W, or . if it is empty"))
    };
    let cells: Vec<Cell> = text.chars().map(cell).collect::<Result<_, _>>()?;
    cells
        .try_into()
        .map_err(|cells: Vec<Cell>| match cells.len() {
            0 => "is missing; give rows A to H, with / between them".into(),
            count => format!("must have 4 squares, the dark ones, but has {count}"),
        })
}

pub(super) fn read_score(text: &str) -> Result<Score, String> {
    let number = |text: &str| {
        let number = text.trim().parse().ok();
        number.filter(|&number| number <= HIGHEST_SCORE)
    };
    let score = text.split_once('-').and_then(|(computer, human)| {
        Some(Score {
            computer: number(computer)?,
            human: number(human)?,
        })
    });
    score.ok_or_else(|| {
        format!(
            "the score must be the computer's and then the player's, such as 3-4, \
             each from 0 to {HIGHEST_SCORE}, not {:?}",
            super::shortened(text)
        )
    })
}
