//! Where Tab and the arrows lead, among the squares that may be chosen.

use draughts_checkers::Square;

use super::board::Board;
use crate::ui::Key;

/// The nearest choice in an arrow's direction. For Tab, or with none that way, the next in reading order.
pub(super) fn moved(
    cursor: Option<Square>,
    key: Key,
    mut choices: Vec<Square>,
    board: Board,
) -> Option<Square> {
    choices.sort_by_key(|&it| (board.centre(it).y, board.centre(it).x));
    if matches!(key, Key::BackTab | Key::Left | Key::Up) {
        choices.reverse();
    }
    let with_distance = |choice: &Square| {
        let (from, to) = (board.centre(cursor?), board.centre(*choice));
        let (ahead, aside) = match key {
            Key::Left => (from.x - to.x, to.y - from.y),
            Key::Right => (to.x - from.x, to.y - from.y),
            Key::Up => (from.y - to.y, to.x - from.x),
            Key::Down => (to.y - from.y, to.x - from.x),
            _ => return None,
        };
        (ahead > 0).then_some((*choice, ahead + 2 * aside.abs()))
    };
    let ahead = choices.iter().filter_map(with_distance);
    let nearest = ahead.min_by_key(|it| it.1).map(|it| it.0);
    let following = choices.iter().skip_while(|&&it| Some(it) != cursor).nth(1);
    nearest.or(following.or(choices.first()).copied())
}
