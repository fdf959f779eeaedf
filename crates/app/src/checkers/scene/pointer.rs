//! The mouse or a finger, on the board and on the move list.

use super::CheckersScene;
use crate::checkers::layout::Layout;
use crate::checkers::move_list::MoveList;
use crate::notice::Notice;
use crate::ui::Point;

/// What the pointer has hold of, while it is down.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    held: Held,
    pressed_at: Point,
    /// Where it is now, once it has gone further than a finger wobbles in a tap.
    moved_to: Option<Point>,
}

#[derive(Clone, Copy)]
enum Held {
    /// The chosen piece. A tap puts it down, if it was chosen already.
    Piece { again: bool },
    /// The list, with the row that was at its top.
    List { top: usize },
}

impl Grip {
    /// Where a piece is being dragged.
    pub(super) fn dragged_to(self) -> Option<Point> {
        self.moved_to
            .filter(|_| matches!(self.held, Held::Piece { .. }))
    }
}

impl CheckersScene {
    fn list<'a>(&'a self, layout: &'a Layout) -> MoveList<'a> {
        MoveList::new(&self.session, layout, self.scrolled_to)
    }

    pub(super) fn press(&mut self, point: Point, layout: &Layout) -> Result<(), Notice> {
        (self.cursor, self.grip) = (None, None);
        self.typed.clear();
        let held = if layout.list.contains(point) {
            Some(Held::List {
                top: self.list(layout).top,
            })
        } else if let Some(square) = self.board(layout).square_at(point) {
            let again = self.session.route() == [square];
            self.pick(&[square])?;
            (!self.session.route().is_empty()).then_some(Held::Piece { again })
        } else {
            self.session.put_down();
            None
        };
        self.grip = held.map(|held| Grip {
            held,
            pressed_at: point,
            moved_to: None,
        });
        Ok(())
    }

    pub(super) fn drag(&mut self, point: Point, layout: &Layout) {
        let Some(grip) = &mut self.grip else { return };
        if grip.moved_to.is_some() || grip.pressed_at.distance(point) > layout.row / 2.0 {
            grip.moved_to = Some(point);
            if let Held::List { top } = grip.held {
                let rows = ((grip.pressed_at.y - point.y) / layout.row).round();
                self.scrolled_to = Some(top.saturating_add_signed(rows as isize));
            }
        }
    }

    pub(super) fn release(&mut self, point: Point, layout: &Layout) -> Result<(), Notice> {
        self.drag(point, layout);
        let Some(grip) = self.grip.take() else {
            return Ok(());
        };
        match (grip.held, grip.moved_to) {
            (Held::List { top }, None) => {
                if let Some(ply) = self.list(layout).ply_at(grip.pressed_at) {
                    self.sliding(|session| session.go_to(ply));
                    self.drop_input();
                    // The list must not move from under the pointer.
                    self.scrolled_to = Some(top);
                }
            }
            (Held::Piece { again: true }, None) => self.session.put_down(),
            (Held::Piece { .. }, Some(point)) => {
                let (held, under) = (
                    self.session.route().last(),
                    self.board(layout).square_at(point),
                );
                if let Some(square) = under.filter(|square| Some(square) != held) {
                    self.pick(&[square])?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn scroll(&mut self, lines: i32, layout: &Layout) {
        self.scrolled_to = Some(self.list(layout).top.saturating_add_signed(lines as isize));
    }
}
