//! `draughts run`: any listing or tape on the emulator.

mod headless;
mod keyboard;
mod scene;
mod session;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use draughts_harness::basic::Dialect;

use super::{Verdict, tokenise};
use crate::firmware::MachineArgs;
use crate::screenshot;
use crate::window::{Size, Window, WindowArgs};
use scene::Running;
use session::Session;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A BASIC listing, or a tape (.p, .81, .p81, .tzx, .wav)
    file: PathBuf,
    /// Open no window: run at full speed, and print the last screen
    #[arg(long)]
    headless: bool,
    /// Print the report and the last screen as JSON
    #[arg(long)]
    json: bool,
    /// Save the last picture
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// What to type at each INPUT, written as in a game record
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Stop after this many ZX81 seconds [default: 3600 with --headless]
    #[arg(long, value_name = "N", value_parser = seconds)]
    max_seconds: Option<f64>,
    /// How a listing writes graphics and inverse video [default: detected]
    #[arg(long, value_parser = tokenise::dialect_parser())]
    dialect: Option<Dialect>,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    window: WindowArgs,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite() && *it >= 0.0);
    seconds.ok_or("expected a number of seconds, 0 or more")
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let session = Rc::new(RefCell::new(Session::start(&args)?));
    if args.headless {
        headless::run(&mut session.borrow_mut(), args.png.is_some());
    } else {
        let name = args.file.file_name().unwrap_or_default().display();
        let scene = Running::new(format!("{name} - ZX81"), Rc::clone(&session));
        let window = Window::open(Size::TELEVISION, &args.window)
            .context("cannot run without --headless")?;
        window.show(Box::new(scene), None)?;
    }
    let session = session.borrow();
    if let Some(path) = &args.png {
        screenshot::save(path, &session.driver.machine().picture())?;
    }
    if args.json {
        headless::print_json(&session)?;
    } else if args.headless {
        headless::print_screen(&session)?;
    }
    Ok(Verdict::Fine)
}
