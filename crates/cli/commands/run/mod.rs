//! `draughts run`: any listing or tape on the emulator.

mod headless;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use draughts_app::machine::{Beginning, MachineScene, Program, Script, Session};
use draughts_app::{App, Document, Kind};
use draughts_harness::basic::Dialect;

use super::Verdict;
use crate::host::Desktop;
use crate::load::{MachineArgs, dialect_parser};
use crate::output::Output;
use crate::window::{Display, Window, WindowArgs};
use crate::{console, screenshot};

/// So that a script never hangs on a program that does not end.
const HEADLESS_SECONDS: f64 = 3600.0;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A BASIC listing, or a tape (.p, .81, .p81, .tzx, .t81, .wav) [default: an empty machine]
    file: Option<PathBuf>,
    /// Which program of a tape that holds several [default: 1]
    #[arg(long, value_name = "N", requires = "file")]
    program: Option<NonZeroUsize>,
    /// Begin as GOTO LINE would, or by RUN, or with `none` load the program and stop
    #[arg(long, value_name = "LINE|run|none", value_parser = beginning, requires = "file")]
    start: Option<Beginning>,
    /// Where SAVE writes NAME.p, and LOAD looks for it [default: tapes in the data folder]
    #[arg(long, value_name = "DIR")]
    save_to: Option<PathBuf>,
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
    #[arg(long, value_parser = dialect_parser())]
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

fn beginning(text: &str) -> Result<Beginning, &'static str> {
    match text.parse() {
        // Machine code can make lines above the editor's 9999.
        Ok(line @ ..0x4000) => Ok(Beginning::Line(line)),
        _ if text.eq_ignore_ascii_case("run") => Ok(Beginning::Run),
        _ if text.eq_ignore_ascii_case("none") => Ok(Beginning::Stopped),
        _ => Err("expected a line number, run or none"),
    }
}

pub(super) fn run(args: Args) -> Result<Verdict> {
    let display = (!args.headless).then(Display::connect);
    let host = Desktop::new(&args.machine);
    let read = |path: &Path| -> Result<Program> {
        let file = Document::read_program(&host.files, path)?;
        let mut program =
            console::telling(|notices| Program::read(&file, args.dialect, args.program, notices))?;
        program.beginning = args.start;
        Ok(program)
    };
    let script = (args.answers.as_deref())
        .map(|path| Script::read(&Document::read_as(Kind::Record, &host.files, path)?));
    let mut script = script.transpose()?.unwrap_or_default();
    script.seconds = args
        .max_seconds
        .or(args.headless.then_some(HEADLESS_SECONDS));
    let mut session = Session::new(
        &host.shared(),
        args.file.as_deref().map(read).transpose()?,
        script,
        args.save_to.clone(),
    )?;
    if let Some(folder) = &args.save_to {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    if let Some(path) = &args.png {
        Output::Picture.check(&host.files, path)?;
    }

    let Some(display) = display else {
        headless::run(&mut session, args.png.is_some());
        let reported = report(&args, &host, &session);
        let told = session.log().len();
        let closed = session.close();
        session.log()[told..].iter().for_each(console::tell);
        return closed.map_or_else(|loss| Err(loss.into()), |_| reported);
    };
    let window = display.and_then(|display| Window::open(display, &args.window, 1));
    let mut app = App::new(&host.shared(), MachineScene::new(session));
    let ending = window
        .context("cannot run without --headless")?
        .show(&mut app);
    let session = app.scene().map(MachineScene::session);
    session
        .into_iter()
        .flat_map(Session::log)
        .for_each(console::tell);
    ending?.obey()?;
    session.map_or(Ok(Verdict::Fine), |session| report(&args, &host, session))
}

fn report(args: &Args, host: &Desktop, session: &Session) -> Result<Verdict> {
    if let Some(path) = &args.png {
        screenshot::save(&host.files, path, &session.driver().machine().picture())?;
    }
    if args.json {
        headless::print_json(session)?;
    } else if args.headless {
        console::show_screen(&session.driver().screen().0)?;
    }
    Ok(Verdict::Fine)
}
