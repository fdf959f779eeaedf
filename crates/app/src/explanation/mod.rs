//! Why the 1980s program made a move, in plain sentences.

mod why;

use draughts_port::{Cell, Decision, PassedOver, Place, Reason};

pub use why::{Why, paragraph};

/// Why it gives up.
pub const CONCESSION: &str =
    "It drew all 49 cells by lot, twice, and found no piece that could step. So it concedes.";

/// The move, and the reason for it.
pub fn decision(decision: &Decision) -> String {
    let (from, to) = (name(decision.from), name(decision.to));
    let piece = match decision.piece {
        Cell::ComputerKing => "king",
        _ => "man",
    };
    match &decision.reason {
        Reason::Capture { taken, jump, .. } => {
            let taken = name(*taken);
            match jump {
                1 => format!(
                    "Its {piece} on {from} jumps to {to} and takes {taken}. \
                     That is the first capture that it came to, scanning from H7 towards A2."
                ),
                _ => format!("The same {piece} jumps on from {from} to {to}, and takes {taken}."),
            }
        }
        Reason::Shield {
            shielded, threat, ..
        } => format!(
            "It has no capture. Your piece on {} stands next to its piece on {}, \
             so its {piece} steps from {from} to {to} to shield that from behind.",
            name(*threat),
            name(*shielded),
        ),
        Reason::Random {
            draws,
            looked_safe,
            passed_over,
            ..
        } => {
            let mut sentences = vec![
                "It has nothing to capture or to shield, so it draws cells by lot.".to_owned(),
            ];
            for refusal in passed_over.iter().filter_map(refusal) {
                // The second pass meets the blocked pieces again.
                if !sentences.contains(&refusal) {
                    sentences.push(refusal);
                }
            }
            sentences.push(if *looked_safe {
                format!("Draw {draws} is its {piece} on {from}, whose step to {to} looks safe.")
            } else {
                format!(
                    "No step looks safe, so it draws again for any. \
                     Draw {draws} is its {piece} on {from}, which steps to {to}."
                )
            });
            sentences.join(" ")
        }
        _ => format!(
            "It has the first move, and picks one of six at random: its {piece} steps from {from} to {to}."
        ),
    }
}

fn refusal(passed_over: &PassedOver) -> Option<String> {
    Some(match *passed_over {
        PassedOver::Blocked { piece, .. } => format!("{} is blocked.", name(piece)),
        PassedOver::Unsafe {
            piece, to, enemy, ..
        } => {
            let [piece, to, enemy] = [piece, to, enemy].map(name);
            format!("{piece} to {to} looks unsafe, because of your piece on {enemy}.")
        }
        _ => return None,
    })
}

fn name(place: Place) -> String {
    match place.square() {
        Some(square) => square.to_string(),
        None => format!("invisible {place}"),
    }
}
