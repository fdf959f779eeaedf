//! The one window: it passes keys, clicks and time to the app, and shows what that draws.

mod device;
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
#[cfg_attr(any(not(unix), target_os = "macos"), path = "native.rs")]
mod display;
mod guard;
mod keyboard;

use std::mem;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use draughts_app::frame::Frame;
use draughts_app::notice::Severity;
use draughts_app::{App, Look, Notice};
use minifb::{ScaleMode, WindowOptions};
use signal_hook::consts::signal;
use zx81::Picture;

pub(crate) use display::Display;

use crate::console;
use keyboard::{Keyboard, Listener};

/// On Windows a click is seen only while its button is down, so we look far more often than that lasts.
const POLL: Duration = Duration::from_millis(4);
const TICK: Duration = Duration::from_millis(16);
/// Sending the display a whole window is costly, so a moving picture is sent at half the rate.
const MOVING_PICTURE: Duration = Duration::from_millis(30);
/// minifb does not say when the window has been uncovered.
const REPAINT: Duration = Duration::from_millis(500);

/// The window's width in ZX81 pixels: room for the set around a picture, or for two side by side.
const USUAL_WIDTH: u32 = 374;
/// The scales at which the window opens by itself. On a smaller screen it takes all the room.
const USUAL_SCALES: RangeInclusive<u32> = 3..=8;
/// Any narrower, and the controls would crowd out the picture.
const NARROWEST: u32 = 640;
/// What a desktop keeps of its screen for borders, a title bar and a panel.
const DESKTOP_MARGIN: (u32, u32) = (16, 80);

const ENDING_SIGNALS: &[i32] = &[
    signal::SIGINT,
    signal::SIGTERM,
    #[cfg(unix)]
    signal::SIGHUP,
];

/// The signal that closed the window, or zero if the user closed it.
#[must_use]
pub(crate) struct Ending(i32);

impl Ending {
    /// If there was a signal, ends the process as that signal would have.
    pub(crate) fn obey(self) -> Result<()> {
        if self.0 != 0 {
            signal_hook::low_level::emulate_default_handler(self.0)?;
        }
        Ok(())
    }
}

/// The flags of every command that opens the window.
#[derive(clap::Args, Clone)]
pub(crate) struct WindowArgs {
    /// Open the window at N screen pixels to a ZX81 pixel [default: the most that fits the screen]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: Option<u8>,
    /// A black-and-white television, or bare pixels [default: as last time, or tv]
    #[arg(long, value_name = "tv|crisp")]
    look: Option<Look>,
}

pub(crate) struct Window {
    native: minifb::Window,
    display: Display,
    keyboard: Keyboard,
    look: Option<Look>,
    /// Windows repaints from this whenever it likes, so it moves only just before it is sent again.
    pixels: Vec<u32>,
}

impl Window {
    /// The display for a game that can be played in the terminal too. With none, says so.
    pub(crate) fn display_for_game(prefers_terminal: bool) -> Option<Display> {
        (!prefers_terminal).then(|| or_terminal(Display::connect()))?
    }

    /// The window for such a game.
    pub(crate) fn for_game(display: Display, args: &WindowArgs) -> Option<Self> {
        or_terminal(Self::open(display, args, 1))
    }

    /// Opens a window for so many pictures side by side.
    pub(crate) fn open(mut display: Display, args: &WindowArgs, pictures: u32) -> Result<Self> {
        let (width, height) = match args.scale.map(u32::from) {
            Some(scale) => with_bars(
                (pictures * scale * Picture::WIDTH as u32).max(NARROWEST),
                scale,
            ),
            None => size_to_fit(display.size()),
        };
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut native = minifb::Window::new(
            "Draughts",
            width.max(1) as usize,
            height.max(1) as usize,
            options,
        )
        .map_err(|error| anyhow!("there is no display to open a window on ({error})"))?;
        native.set_target_fps(0);
        display.adopt(&native)?;
        let (sender, events) = mpsc::channel();
        native.set_input_callback(Box::new(Listener(sender)));
        Ok(Self {
            native,
            display,
            keyboard: Keyboard::new(events),
            look: args.look,
            pixels: Vec::new(),
        })
    }

    /// Shows the app until the user leaves. Fails if the display goes, or a game is not saved.
    pub(crate) fn show(mut self, app: &mut App) -> Result<Ending> {
        if let Some(look) = self.look {
            app.set_look(look);
        }
        // Ctrl-C behind the window, or logging out, must leave time to keep what was typed.
        let signal = Arc::new(AtomicUsize::new(0));
        for &number in ENDING_SIGNALS {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
        }
        let shown = guard::guarded(|| self.run(app, &signal));
        if shown.is_err() {
            // Closing a window on a display that has gone would end the process.
            mem::forget(self);
        }
        let mut notices = app.close();
        notices.extend(shown.err().map(Notice::from));
        let failure = notices
            .iter()
            .rposition(|notice| notice.severity == Severity::Error);
        let failure = failure.map(|index| notices.remove(index));
        notices.iter().for_each(console::tell);
        failure.map_or(Ok(Ending(signal.load(Relaxed) as i32)), |failure| {
            Err(failure.into())
        })
    }

    fn run(&mut self, app: &mut App, signal: &AtomicUsize) -> Result<()> {
        let mut frame = Frame::default();
        let mut title = String::new();
        let (mut ticked, mut painted) = (Instant::now(), Instant::now());
        let (mut was_touched, mut has_moved) = (true, false);
        while signal.load(Relaxed) == 0 {
            // Asked before minifb too, which does not survive a display that has gone.
            let mut inputs = self.display.mouse(&self.native)?;
            self.native.update();
            inputs.extend(self.keyboard.poll(&self.display, self.native.is_active()));
            inputs.extend(self.display.mouse(&self.native)?);
            for input in inputs {
                frame.input(app, input);
                was_touched = true;
                if app.is_quitting() {
                    return Ok(());
                }
            }
            if !self.native.is_open() || self.keyboard.asks_to_close() {
                return Ok(());
            }
            if ticked.elapsed() >= TICK {
                let elapsed = mem::replace(&mut ticked, Instant::now()).elapsed();
                has_moved |= app.tick(elapsed, &self.keyboard.held());
                let (width, height) = self.native.get_size();
                let size = (width as u32, height as u32);
                let is_stale = was_touched
                    || (has_moved && painted.elapsed() >= MOVING_PICTURE)
                    || size != frame.canvas().size();
                // A minimised window may have no pixels at all.
                if (is_stale || painted.elapsed() >= REPAINT) && width * height > 0 {
                    painted = ticked;
                    if is_stale {
                        (was_touched, has_moved) = (false, false);
                        frame.draw(app, size);
                        self.take_pixels(&frame);
                    }
                    self.paint(frame.canvas().size())?;
                    if is_stale && title != app.title() {
                        title = app.title();
                        self.native.set_title(&title.replace(char::is_control, " "));
                    }
                }
            }
            thread::sleep(POLL);
        }
        Ok(())
    }

    fn take_pixels(&mut self, frame: &Frame) {
        let pixels = frame.canvas().pixels().iter();
        self.pixels.clear();
        self.pixels
            .extend(pixels.map(|&rgba| u32::from_be_bytes(rgba) >> 8));
    }

    fn paint(&mut self, (width, height): (u32, u32)) -> Result<()> {
        (self
            .native
            .update_with_buffer(&self.pixels, width as usize, height as usize))
        .map_err(|error| anyhow!("cannot draw in the window: {error}"))
    }
}

/// The size of a window of this width, for a picture at this scale.
fn with_bars(width: u32, scale: u32) -> (u32, u32) {
    (
        width,
        scale * Picture::HEIGHT as u32 + Frame::bars_height(width),
    )
}

/// The largest of the usual sizes that a screen holds, or else the smallest, cut down to it.
fn size_to_fit((across, down): (u32, u32)) -> (u32, u32) {
    let room = (
        across.saturating_sub(DESKTOP_MARGIN.0),
        down.saturating_sub(DESKTOP_MARGIN.1),
    );
    let mut sizes = USUAL_SCALES.map(|scale| with_bars(scale * USUAL_WIDTH, scale));
    sizes
        .rfind(|&(width, height)| width <= room.0 && height <= room.1)
        .unwrap_or_else(|| {
            let scale = *USUAL_SCALES.start();
            let (width, height) = with_bars(room.0.min(scale * USUAL_WIDTH), scale);
            (width, height.min(room.1))
        })
}

fn or_terminal<T>(opened: Result<T>) -> Option<T> {
    let complain = |error: &_| console::note(format_args!("{error}; playing in the terminal"));
    opened.inspect_err(complain).ok()
}
