//! What every scene is made of: input, a canvas, the television, the keyboard and the status line.

mod canvas;
pub(crate) mod desk;
mod frame;
mod geometry;
mod help;
mod input;
pub(crate) mod keyboard;
pub(crate) mod lettering;
mod scene;
pub(crate) mod television;
pub(crate) mod tube;

pub use canvas::{Canvas, Colour};
pub use frame::Frame;
pub use geometry::{Point, Rect};
pub use help::HelpLine;
pub use input::{Input, Key};
pub use scene::{Control, Status};
pub(crate) use scene::{Scene, Tick, Viewport};
pub use tube::picture_of;
