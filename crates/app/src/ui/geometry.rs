//! Points and rectangles, in the canvas's pixels.

/// A point, from the top left. It may lie outside the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    /// The point so far across and down.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(crate) const fn offset(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    pub(crate) fn distance(self, other: Self) -> f32 {
        (other.x - self.x).hypot(other.y - self.y)
    }
}

/// A rectangle, by its top left corner and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    /// A size below zero is taken as zero.
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width: width.max(0.0),
            height: height.max(0.0),
        }
    }

    pub(crate) fn around(centre: Point, width: f32, height: f32) -> Self {
        Self::new(
            centre.x - width / 2.0,
            centre.y - height / 2.0,
            width,
            height,
        )
    }

    pub(crate) fn right(self) -> f32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub(crate) fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The middle.
    pub fn centre(self) -> Point {
        self.corner().offset(self.width / 2.0, self.height / 2.0)
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// Smaller by a margin on every side, or larger if that is below zero.
    pub(crate) fn inset(self, margin: f32) -> Self {
        let less = 2.0 * margin;
        Self::around(self.centre(), self.width - less, self.height - less)
    }

    /// With its edges on whole pixels.
    pub(crate) fn snapped(self) -> Self {
        let (x, y) = (self.x.round(), self.y.round());
        Self::new(x, y, self.right().round() - x, self.bottom().round() - y)
    }

    /// The part that lies in another too.
    pub(crate) fn within(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        Self::new(x, y, right - x, self.bottom().min(other.bottom()) - y)
    }

    /// A left part of this width, and the rest.
    pub(crate) fn split_left(self, width: f32) -> (Self, Self) {
        let width = width.round().min(self.width).max(0.0);
        let rest = Self::new(self.x + width, self.y, self.width - width, self.height);
        (Self { width, ..self }, rest)
    }

    /// A top part of this height, and the rest.
    pub(crate) fn split_top(self, height: f32) -> (Self, Self) {
        let height = height.round().min(self.height).max(0.0);
        let rest = Self::new(self.x, self.y + height, self.width, self.height - height);
        (Self { height, ..self }, rest)
    }
}
