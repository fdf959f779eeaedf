//! What every scene is made of: input, a canvas, the television and the keyboard.

mod canvas;
pub(crate) mod desk;
mod geometry;
pub(crate) mod help;
mod input;
pub(crate) mod keyboard;
pub(crate) mod lettering;
pub(crate) mod television;
pub(crate) mod tube;
mod viewport;

pub use canvas::Canvas;
pub(crate) use canvas::Colour;
pub use geometry::{Point, Rect};
pub use help::HelpLine;
pub use input::{Input, Key};
pub use tube::picture_of;
pub use viewport::{Look, Viewport};
