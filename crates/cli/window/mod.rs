//! The one window, in which every game and viewer is a [`Scene`].
//!
//! The window scales a scene's canvas by a whole number, puts a quiet footer below it, and handles
//! the keys that all scenes share: F1 for help, F4 for the other game and Esc to leave.

mod canvas;
mod footer;
mod frame;
mod help;
mod input;
mod lettering;

use std::mem;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use minifb::{ScaleMode, WindowOptions};

pub(crate) use canvas::{Canvas, Colour, Point, Size};
pub(crate) use footer::{Footer, Notice};
pub(crate) use help::HelpLine;
pub(crate) use input::{Input, Key};

use crate::console;
use frame::Frame;
use input::Devices;

/// minifb has no click events, so the button is polled much faster than anyone clicks.
const POLL: Duration = Duration::from_millis(4);
const TICK: Duration = Duration::from_millis(16);
/// minifb does not say when the window has been uncovered.
const REPAINT: Duration = Duration::from_millis(500);
/// After a stall, such as a suspended laptop, a scene carries on instead of racing to catch up.
const LONGEST_TICK: Duration = Duration::from_millis(100);

/// Something shown in the window.
pub(crate) trait Scene {
    fn title(&self) -> String;

    /// The size of the canvas, in ZX81 pixels.
    fn size(&self) -> Size {
        Size::TELEVISION
    }

    /// Takes a key or a mouse event. The scene is drawn again afterwards.
    fn input(&mut self, input: Input) -> Result<()>;

    /// Takes the keys that are physically down, before each tick.
    fn hold(&mut self, _down: &[Input]) {}

    /// Lets time pass, about sixty times a second, and says whether there is anything new to draw.
    /// It must return within a frame or two.
    fn tick(&mut self, tick: Tick) -> Result<bool>;

    /// Draws on a white canvas.
    fn draw(&self, canvas: &mut Canvas);

    fn footer(&self) -> Footer;

    /// The help page: up to [`help::ROWS`] lines.
    fn help(&self) -> Vec<HelpLine>;

    /// Called once, when the window closes.
    fn close(&mut self) {}
}

/// The passing of time, as a [`Scene`] sees it.
#[derive(Clone, Copy)]
pub(crate) struct Tick {
    pub(crate) elapsed: Duration,
    /// Tab is held: the emulator should run as fast as it can.
    pub(crate) full_speed: bool,
}

/// Makes the scene that F4 leads to, the first time that it is wanted.
pub(crate) type MakeScene = Box<dyn Fn() -> Result<Box<dyn Scene>>>;

/// The flags of every command that opens the window.
#[derive(clap::Args, Clone, Default)]
pub(crate) struct WindowArgs {
    /// Open the window at N screen pixels to a ZX81 pixel [default: 3, or 2 for a wide scene]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: Option<u8>,
}

pub(crate) struct Window {
    native: minifb::Window,
    devices: Devices,
}

impl Window {
    /// The window for a game that can be played in the terminal too. With no display, says so.
    pub(crate) fn for_game(args: &WindowArgs, prefers_terminal: bool) -> Option<Self> {
        if prefers_terminal {
            return None;
        }
        Self::open(Size::TELEVISION, args)
            .inspect_err(|error| console::note(format_args!("{error}; playing in the terminal")))
            .ok()
    }

    /// Fails if there is no display.
    pub(crate) fn open(canvas: Size, args: &WindowArgs) -> Result<Self> {
        let fitting = if canvas.width > Size::TELEVISION.width {
            2
        } else {
            3
        };
        let size = Frame::size_for(canvas, args.scale.map_or(fitting, i32::from));
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut native = minifb::Window::new(
            "Draughts",
            size.width as usize,
            size.height as usize,
            options,
        )
        .map_err(|error| anyhow!("there is no display to open a window on ({error})"))?;
        native.set_target_fps(0);
        let devices = Devices::attach(&mut native);
        Ok(Self { native, devices })
    }

    /// Shows a scene until the user leaves.
    pub(crate) fn show(
        mut self,
        scene: Box<dyn Scene>,
        make_other: Option<MakeScene>,
    ) -> Result<()> {
        let mut stage = Stage {
            scene,
            other: None,
            make_other,
            helping: false,
        };
        let result = self.run(&mut stage);
        stage.scene.close();
        stage.other.iter_mut().for_each(|other| other.close());
        result
    }

    fn run(&mut self, stage: &mut Stage) -> Result<()> {
        let mut frame = Frame::default();
        let mut title = String::new();
        let (mut ticked, mut painted) = (Instant::now(), Instant::now());
        let mut stale = true;
        loop {
            self.native.update();
            for input in self.devices.poll(&self.native, &frame) {
                if input == Input::Key(Key::Escape) && !stage.helping {
                    return Ok(());
                }
                stage.input(input)?;
                stale = true;
            }
            if !self.native.is_open() {
                return Ok(());
            }
            let full_speed = self.native.is_key_down(minifb::Key::Tab);
            if ticked.elapsed() >= TICK {
                let elapsed = mem::replace(&mut ticked, Instant::now())
                    .elapsed()
                    .min(LONGEST_TICK);
                stage.scene.hold(&input::keys_down(&self.native));
                stale |= stage.scene.tick(Tick {
                    elapsed,
                    full_speed,
                })?;
                stale |= frame.resize(self.native.get_size());
                let changed = mem::take(&mut stale) && frame.compose(&*stage.scene, stage.helping);
                if changed && title != stage.scene.title() {
                    title = stage.scene.title();
                    self.native.set_title(&title);
                }
                if changed || painted.elapsed() >= REPAINT {
                    frame.paint(&mut self.native)?;
                    painted = Instant::now();
                }
            }
            if !full_speed || ticked.elapsed() < TICK {
                thread::sleep(POLL);
            }
        }
    }
}

/// The scene in view, and the one that waits behind it.
struct Stage {
    scene: Box<dyn Scene>,
    other: Option<Box<dyn Scene>>,
    make_other: Option<MakeScene>,
    helping: bool,
}

impl Stage {
    fn input(&mut self, input: Input) -> Result<()> {
        match input {
            Input::Key(Key::F(1)) => self.helping = !self.helping,
            Input::Key(Key::F(4)) if self.make_other.is_some() => self.swap()?,
            Input::Key(Key::Escape) | Input::Press(_) if self.helping => self.helping = false,
            Input::Move(_) | Input::Release(_) => self.scene.input(input)?,
            // Typing puts the help away, and still counts.
            _ => {
                self.helping = false;
                self.scene.input(input)?;
            }
        }
        Ok(())
    }

    fn swap(&mut self) -> Result<()> {
        if let (None, Some(make)) = (&self.other, &self.make_other) {
            self.other = Some(make()?);
        }
        if let Some(other) = &mut self.other {
            mem::swap(&mut self.scene, other);
        }
        self.helping = false;
        Ok(())
    }
}
