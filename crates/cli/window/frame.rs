//! Lays out the window's pixels, and maps the mouse back onto what they show.

use anyhow::{Result, anyhow};

use super::footer::{self, Button};
use super::{Canvas, Colour, Footer, HelpLine, Key, Point, Scene, Size, help};

/// All that decides the window's pixels, to tell cheaply whether they need drawing again.
#[derive(PartialEq)]
struct Content {
    window: Size,
    picture: Canvas,
    footer: Footer,
    help: Option<Vec<HelpLine>>,
}

#[derive(Default)]
pub(super) struct Frame {
    size: Size,
    content: Option<Content>,
    pixels: Canvas,
    /// Where the picture's top left corner is, and how much it is enlarged.
    origin: Point,
    scale: i32,
    buttons: Vec<Button>,
}

impl Frame {
    /// The window that just holds a picture and the footer.
    pub(super) fn size_for(picture: Size, scale: i32) -> Size {
        Size::new(
            picture.width * scale,
            (picture.height + footer::HEIGHT) * scale,
        )
    }

    /// Says whether the size is a new one.
    pub(super) fn resize(&mut self, (width, height): (usize, usize)) -> bool {
        let size = Size::new(width as i32, height as i32);
        std::mem::replace(&mut self.size, size) != size
    }

    /// Draws the scene, and says whether it looks any different.
    pub(super) fn compose(&mut self, scene: &dyn Scene, helping: bool) -> bool {
        let mut picture = Canvas::new(scene.size(), Colour::WHITE);
        scene.draw(&mut picture);
        let content = Content {
            window: self.size,
            picture,
            footer: scene.footer(),
            help: helping.then(|| scene.help()),
        };
        if self.content.as_ref() == Some(&content) {
            return false;
        }

        let unscaled = Self::size_for(scene.size(), 1);
        let scale = (self.size.width / unscaled.width)
            .min(self.size.height / unscaled.height)
            .max(1);
        let used = Self::size_for(scene.size(), scale);
        let origin = Point::new(
            (self.size.width - used.width) / 2,
            (self.size.height - used.height) / 2,
        );
        let shown = Size::new(used.width, scene.size().height * scale);

        self.pixels = Canvas::new(self.size, Colour::CABINET);
        match &content.help {
            Some(page) => help::draw(page, &mut self.pixels, origin, shown, scale),
            None => self.pixels.enlarge(origin, &content.picture, scale),
        }
        self.buttons = content.footer.draw(
            &mut self.pixels,
            origin.offset(0, shown.height),
            shown.width,
            scale,
        );
        (self.origin, self.scale, self.content) = (origin, scale, Some(content));
        true
    }

    pub(super) fn paint(&self, window: &mut minifb::Window) -> Result<()> {
        let Size { width, height } = self.pixels.size();
        // A minimised window may have no pixels at all.
        if width == 0 || height == 0 {
            return Ok(());
        }
        window
            .update_with_buffer(self.pixels.pixels(), width as usize, height as usize)
            .map_err(|error| anyhow!("cannot draw in the window: {error}"))
    }

    /// The point of the scene's canvas that lies under a point of the window.
    pub(super) fn to_scene(&self, point: Point) -> Point {
        let scale = self.scale.max(1);
        Point::new(
            (point.x - self.origin.x).div_euclid(scale),
            (point.y - self.origin.y).div_euclid(scale),
        )
    }

    /// The key whose label lies under a point of the window.
    pub(super) fn key_at(&self, point: Point) -> Option<Key> {
        let hit =
            |button: &&Button| button.across.contains(&point.x) && button.down.contains(&point.y);
        self.buttons.iter().find(hit).map(|button| button.key)
    }
}
