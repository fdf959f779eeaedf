//! Why the computer made a move, in plain sentences.

use draughts_port::{Cell, Decision, PassedOver, Place, Reason};

/// Why it gives up.
pub const CONCESSION: &str =
    "It concedes at line 2440: it has tried all 49 cells twice, and no piece can step.";

/// The line that decided a move. The last of its lines only puts the piece down.
pub fn deciding_line(decision: &Decision) -> u16 {
    match decision.reason {
        Reason::Random { .. } => decision.lines()[1],
        _ => decision.lines()[0],
    }
}

/// The move and the line that decided it, and then what was tried first.
pub fn decision(decision: &Decision) -> String {
    let (from, to) = (name(decision.from), name(decision.to));
    let line = deciding_line(decision);
    let piece = match decision.piece {
        Cell::ComputerKing => "king",
        _ => "man",
    };
    match &decision.reason {
        Reason::Capture { taken, jump: 1, .. } => format!(
            "Its {piece} jumps from {from} to {to} and takes {}: that is the first capture that \
             line {line} finds, scanning from H7 towards A2.",
            name(*taken)
        ),
        Reason::Capture { taken, .. } => format!(
            "The same {piece} jumps on from {from} to {to} and takes {}, found by line {line}.",
            name(*taken)
        ),
        Reason::Shield {
            shielded, threat, ..
        } => format!(
            "Its {piece} steps from {from} to {to}: line {line} sees your piece on {} next to its \
             own on {}, and fills the square behind. It has no capture.",
            name(*threat),
            name(*shielded),
        ),
        Reason::Random {
            draws,
            looked_safe,
            passed_over,
            ..
        } => {
            let verdict = match looked_safe {
                true => format!("line {line} finds that safe"),
                false => format!("no step looks safe, so line {line} takes any"),
            };
            let pick = format!(
                "Its {piece} steps from {from} to {to}: {verdict}. With nothing to capture or \
                 shield, it tries cells at random, and this was try {draws}."
            );
            let sentences = [pick].into_iter().chain(refusals(passed_over));
            sentences.collect::<Vec<_>>().join(" ")
        }
        _ => format!(
            "Its {piece} steps from {from} to {to}: line {line} and the next pick one of six \
             first moves at random."
        ),
    }
}

/// A sentence for the steps that looked unsafe, and one for the blocked pieces.
fn refusals(passed_over: &[PassedOver]) -> impl Iterator<Item = String> {
    let (mut steps, mut blocked) = (Vec::new(), Vec::new());
    for refusal in passed_over {
        match *refusal {
            PassedOver::Unsafe {
                piece, to, enemy, ..
            } => {
                let [piece, to, enemy] = [piece, to, enemy].map(name);
                steps.push(format!("{piece} to {to} (because of {enemy})"));
            }
            // The second pass meets the blocked pieces again.
            PassedOver::Blocked { piece, .. } if !blocked.contains(&name(piece)) => {
                blocked.push(name(piece));
            }
            _ => {}
        }
    }
    [
        sentence(&steps, ["looks unsafe", "look unsafe"]),
        sentence(&blocked, ["is blocked", "are blocked"]),
    ]
    .into_iter()
    .flatten()
}

fn sentence(subjects: &[String], [singular, plural]: [&str; 2]) -> Option<String> {
    Some(match subjects.split_last()? {
        (only, []) => format!("{only} {singular}."),
        (last, others) => format!("{} and {last} {plural}.", others.join(", ")),
    })
}

fn name(place: Place) -> String {
    match place.square() {
        Some(square) => square.to_string(),
        None => format!("invisible {place}"),
    }
}
