//! Where a ZX81's picture goes in an area of the canvas, and the set around it.

mod cabinet;
mod phosphor;

use std::ops::Range;

use zx81::Picture;

use super::{Canvas, Colour, Look, Point, Rect};

/// Measures are in ZX81 pixels, unless they are on the canvas.
const PICTURE: (f32, f32) = (Picture::WIDTH as f32, Picture::HEIGHT as f32);
/// A real set hides some of the border.
const GLASS: (f32, f32) = (284.0, 212.0);
/// The text and the least border that looks right.
const TIGHT: (f32, f32) = (272.0, 208.0);

/// Some cells of the screen.
pub(crate) struct Cells {
    pub(crate) rows: Range<usize>,
    pub(crate) columns: Range<usize>,
}

/// What a zoomed set shows: a part as large as it goes, under a line as large as that goes.
pub(crate) struct Zoom {
    pub(crate) heading: Cells,
    pub(crate) body: Cells,
}

/// Part of the picture, enlarged.
struct Projection {
    /// The pixels that are shown. The rest is taken as blank.
    part: Rect,
    /// Where on the canvas the picture's top left corner would be.
    origin: Point,
    scale: f32,
}

pub(crate) struct Television {
    look: Look,
    area: Rect,
    /// The lit part of the canvas.
    glass: Rect,
    /// Pixels of the canvas to a ZX81 pixel of the cabinet.
    unit: f32,
    has_dials: bool,
    body: Projection,
    heading: Option<Projection>,
}

impl Television {
    /// The largest set that fits an area.
    pub(crate) fn new(area: Rect, look: Look, zoom: Option<&Zoom>) -> Self {
        let fit = |(width, height): (f32, f32)| (area.width / width).min(area.height / height);
        let unit = match look {
            Look::Tv => nearly_whole(fit(cabinet::SIZE)),
            Look::Crisp => whole(fit(PICTURE)).max(whole(fit(TIGHT)).min(3.0)),
        };
        let unit = unit.max(0.01);
        let has_dials = look == Look::Tv && area.width >= unit * (cabinet::SIZE.0 + cabinet::DIALS);
        let shift = if has_dials {
            -cabinet::DIALS / 2.0
        } else {
            0.0
        };
        let centre = area.centre().offset(shift * unit, 0.0);
        let (width, mut height) = if look == Look::Tv { GLASS } else { PICTURE };
        if zoom.is_some() {
            // On an upright phone there is height to spare, and a board can use it.
            let spare = (area.height / unit - cabinet::SIZE.1).max(0.0);
            height = (height + spare).min(width);
        }
        let glass = Rect::around(centre, width * unit, height * unit);
        let glass = glass.within(area).snapped();
        let everything = Rect::new(0.0, 0.0, PICTURE.0, PICTURE.1);
        let mut set = Self {
            look,
            area,
            glass,
            unit,
            has_dials,
            body: Projection::centred(everything, centre, unit),
            heading: None,
        };
        if let Some(zoom) = zoom {
            set.zoom_in(zoom.heading.pixels(), zoom.body.pixels());
        }
        set
    }

    fn zoom_in(&mut self, heading: Rect, body: Rect) {
        const MARGIN: f32 = 3.0;
        let round = if self.look == Look::Tv {
            nearly_whole
        } else {
            whole
        };
        let across = |part: Rect| self.glass.width / (part.width + 2.0 * MARGIN);
        let down = self.glass.height / (body.height + heading.height + 3.0 * MARGIN);
        let scale = round(across(body).min(down)).max(0.01);
        let heading_scale = round(across(heading.inset(-MARGIN))).min(scale).max(0.01);
        let above = heading.height * heading_scale + MARGIN * scale;
        let centre = self.glass.centre().offset(0.0, above / 2.0);
        let rise = body.height * scale / 2.0 + above - heading.height * heading_scale / 2.0;
        self.body = Projection::centred(body, centre, scale);
        self.heading = Some(Projection::centred(
            heading,
            centre.offset(0.0, -rise),
            heading_scale,
        ));
    }

    /// Where a cell of the screen is on the canvas.
    pub(crate) fn cell(&self, row: usize, column: usize) -> Rect {
        let cells = Cells {
            rows: row..row + 1,
            columns: column..column + 1,
        };
        self.body.project(cells.pixels())
    }

    /// The row and column of the screen that is shown at a point.
    pub(crate) fn cell_at(&self, point: Point) -> Option<(usize, usize)> {
        let first = self.cell(0, 0);
        let (down, across) = (
            (point.y - first.y) / first.height,
            (point.x - first.x) / first.width,
        );
        let is_shown = self.body.project(self.body.part).contains(point);
        (is_shown && (0.0..24.0).contains(&down) && (0.0..32.0).contains(&across))
            .then_some((down as usize, across as usize))
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, picture: &Picture) {
        if self.look == Look::Tv {
            cabinet::draw_case(canvas, self);
        }
        self.draw_glass(canvas, picture);
    }

    /// Draws the picture in a set that is already there, and says where.
    pub(crate) fn draw_glass(&self, canvas: &mut Canvas, picture: &Picture) -> Rect {
        phosphor::light(canvas, self, picture, &self.body, self.glass);
        if let Some(heading) = &self.heading {
            phosphor::light(
                canvas,
                self,
                picture,
                heading,
                heading.project(heading.part),
            );
        }
        if self.look == Look::Tv {
            cabinet::draw_corners(canvas, self);
        }
        self.glass
    }

    /// Marks a cell with a frame that lies just outside it.
    pub(crate) fn frame(&self, canvas: &mut Canvas, cell: Rect, colour: Colour) {
        let width = (cell.width / 8.0)
            .clamp(1.0, 2.0 * self.unit.max(0.5))
            .round();
        canvas.outline(cell.snapped().inset(-width), 2.0 * width, width, colour);
    }
}

impl Cells {
    fn pixels(&self) -> Rect {
        Rect::new(
            (Picture::TEXT_LEFT + 8 * self.columns.start) as f32,
            (Picture::TEXT_TOP + 8 * self.rows.start) as f32,
            (8 * self.columns.len()) as f32,
            (8 * self.rows.len()) as f32,
        )
    }
}

impl Projection {
    fn centred(part: Rect, at: Point, scale: f32) -> Self {
        let origin = at.offset(-part.centre().x * scale, -part.centre().y * scale);
        Self {
            part,
            origin: Point::new(origin.x.round(), origin.y.round()),
            scale,
        }
    }

    fn project(&self, pixels: Rect) -> Rect {
        let corner = self
            .origin
            .offset(pixels.x * self.scale, pixels.y * self.scale);
        Rect::new(
            corner.x,
            corner.y,
            pixels.width * self.scale,
            pixels.height * self.scale,
        )
    }
}

/// Bare pixels must all be one size, unless the area is too small for any.
fn whole(scale: f32) -> f32 {
    if scale < 1.0 { scale } else { scale.floor() }
}

/// A whole scale is the sharpest, and is worth a little of the size.
fn nearly_whole(scale: f32) -> f32 {
    if whole(scale) > 0.95 * scale {
        whole(scale)
    } else {
        scale
    }
}
