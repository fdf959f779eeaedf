//! Where Tab and the arrows lead, among the squares that may be chosen.

use draughts_checkers::{Side, Square};

use super::board::place_of;
use crate::ui::Key;

/// The nearest choice in an arrow's direction. For Tab, or with none that way, the next in reading order.
pub(super) fn moved(
    cursor: Option<Square>,
    key: Key,
    mut choices: Vec<Square>,
    bottom: Side,
) -> Option<Square> {
    choices.sort_by_key(|&square| place_of(square, bottom));
    if matches!(key, Key::BackTab | Key::Left | Key::Up) {
        choices.reverse();
    }
    let with_distance = |choice: &Square| {
        let (from, to) = (place_of(cursor?, bottom), place_of(*choice, bottom));
        let (down, right) = (to.0 as i8 - from.0 as i8, to.1 as i8 - from.1 as i8);
        let (ahead, aside) = match key {
            Key::Left => (-right, down),
            Key::Right => (right, down),
            Key::Up => (-down, right),
            Key::Down => (down, right),
            _ => return None,
        };
        (ahead > 0).then_some((*choice, ahead + 2 * aside.abs()))
    };
    let ahead = choices.iter().filter_map(with_distance);
    let nearest = ahead
        .min_by_key(|&(_, distance)| distance)
        .map(|(square, _)| square);
    let following = choices
        .iter()
        .skip_while(|&&square| Some(square) != cursor)
        .nth(1);
    nearest.or(following.or(choices.first()).copied())
}
