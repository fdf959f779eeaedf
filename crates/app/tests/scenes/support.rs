//! A host in memory, and someone who sits at the app.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use draughts_app::assets::Assets;
use draughts_app::firmware::{Computer, Firmware};
use draughts_app::notice::Severity;
use draughts_app::play::{Engines, PlayScene, Session};
use draughts_app::scene::{Control, Scene};
use draughts_app::search::{Question, Reply, Search, Searcher};
use draughts_app::store::{Limit, Replacement, Store, Time};
use draughts_app::ui::{Canvas, Input, Key, Point, Rect};
use draughts_app::{App, Document, Host, Remedy};
use zx81::Model;

pub(crate) const FRAME: Duration = Duration::from_millis(20);
/// The picture's area, in which a ZX81 pixel is three by three.
pub(crate) const SIZE: (u32, u32) = (960, 720);

static ASSETS: Assets = Assets {
    firmware: include_bytes!("../../../../roms/builtin.rom"),
    original: include_str!("../../../../listings/draughts.bas"),
    repaired: include_str!("../../../../listings/draughts-repaired.bas"),
    tape: include_bytes!("../../../../listings/draughts.p"),
};

#[derive(Default)]
pub(crate) struct TestHost {
    /// From the one written first.
    files: RefCell<Vec<(PathBuf, Vec<u8>)>>,
    pub(crate) is_full: Cell<bool>,
    pub(crate) search_fails: Rc<Cell<bool>>,
    /// Whether even the hard level answers at once.
    pub(crate) is_hurried: Cell<bool>,
    firmware: RefCell<Option<Firmware>>,
    /// A millisecond passes whenever anyone looks, so that a burst of work is always as long.
    clock: Cell<Duration>,
    seeds: Cell<u64>,
}

impl TestHost {
    pub(crate) fn new() -> Rc<Self> {
        Rc::default()
    }

    pub(crate) fn shared(self: &Rc<Self>) -> Rc<dyn Host> {
        self.clone()
    }

    pub(crate) fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let mut files = self.files.borrow_mut();
        files.retain(|it| it.0 != path.as_ref());
        files.push((path.as_ref().into(), content.as_ref().into()));
    }

    pub(crate) fn bytes(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        let files = self.files.borrow();
        files
            .iter()
            .find(|it| it.0 == path.as_ref())
            .map(|it| it.1.clone())
    }

    /// Every file, from the one written first.
    pub(crate) fn files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.files.borrow().clone()
    }

    /// Another host with the same files.
    pub(crate) fn copy(&self) -> Rc<Self> {
        Rc::new(Self {
            files: self.files.clone(),
            is_full: self.is_full.clone(),
            is_hurried: self.is_hurried.clone(),
            firmware: self.firmware.clone(),
            ..Self::default()
        })
    }

    pub(crate) fn document(&self, path: &str) -> Document {
        Document::read(self, path.as_ref()).unwrap()
    }

    #[track_caller]
    pub(crate) fn text(&self, path: &str) -> String {
        String::from_utf8(self.bytes(path).expect(path)).unwrap()
    }
}

impl Host for TestHost {
    fn assets(&self) -> &'static Assets {
        &ASSETS
    }

    fn computer(&self) -> Result<Computer> {
        let installed = self.firmware.borrow().clone();
        Ok(Computer {
            firmware: installed.map_or_else(|| Firmware::built_in(&ASSETS), Ok)?,
            model: Model::Ts1000,
        })
    }

    fn install(&self, firmware: Firmware) -> Result<()> {
        self.firmware.replace(Some(firmware));
        Ok(())
    }

    fn seed(&self) -> u64 {
        1234 + self.seeds.replace(self.seeds.get() + 1)
    }

    fn now(&self) -> Duration {
        self.clock
            .replace(self.clock.get() + Duration::from_millis(1))
    }

    fn store(&self) -> &dyn Store {
        self
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(InlineSearcher {
            fails: self.search_fails.clone(),
            is_hurried: self.is_hurried.get(),
            ..Default::default()
        })
    }

    fn advice(&self, remedy: &Remedy) -> Option<String> {
        Some(format!("{remedy:?}"))
    }
}

impl Store for TestHost {
    fn data_path(&self, name: &str) -> Result<PathBuf> {
        Ok(Path::new("data").join(name))
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let files = self.files.borrow();
        let paths = files.iter().rev().map(|it| it.0.clone());
        Ok(paths.filter(|it| it.parent() == Some(folder)).collect())
    }

    fn read(&self, path: &Path, limit: Limit) -> Result<Vec<u8>> {
        let bytes = self
            .bytes(path)
            .with_context(|| format!("cannot read {}", path.display()))?;
        limit.check(path, bytes.len() as u64).map(|()| bytes)
    }

    fn replace(&self, path: &Path, expected: &[u8], content: &[u8]) -> Result<Replacement> {
        ensure!(
            !self.is_full.get(),
            "cannot write {}: the disk is full",
            path.display()
        );
        if self.bytes(path).is_some_and(|held| held != expected) {
            return Ok(Replacement::Changed);
        }
        self.write(path, content);
        Ok(Replacement::Done)
    }

    fn remove(&self, path: &Path) -> Result<()> {
        self.files.borrow_mut().retain(|it| it.0 != path);
        Ok(())
    }

    fn time_written(&self, path: &Path) -> Option<Time> {
        self.bytes(path).map(|_| ((1983, 7, 4), 9, 5))
    }
}

/// Thinks when it is first asked for the reply.
#[derive(Default)]
struct InlineSearcher {
    search: Search,
    question: Option<Question>,
    fails: Rc<Cell<bool>>,
    is_hurried: bool,
}

impl Searcher for InlineSearcher {
    fn ask(&mut self, question: Question) {
        self.question = Some(question);
    }

    fn poll(&mut self) -> Option<Reply> {
        let question = self.question.take()?;
        Some(match self.fails.get() {
            true => Reply::default(),
            false => self
                .search
                .answer(&question, &AtomicBool::new(self.is_hurried)),
        })
    }

    fn cancel(&mut self) {
        self.question = None;
    }
}

/// Someone at the app.
pub(crate) struct Person {
    pub(crate) app: App,
    pub(crate) host: Rc<TestHost>,
    /// The keys that are physically down.
    pub(crate) held: Vec<Input>,
    size: (u32, u32),
}

impl Person {
    pub(crate) fn new(host: &Rc<TestHost>, scene: impl Scene) -> Self {
        let mut person = Self {
            app: App::new(&host.shared(), scene),
            host: host.clone(),
            held: Vec::new(),
            size: SIZE,
        };
        person.resize(SIZE);
        person
    }

    /// At a new 1980s game on the port, as `draughts` begins.
    pub(crate) fn arrives(host: &Rc<TestHost>) -> Self {
        let session = Session::begin(&host.shared(), Engines::Port, None, None).unwrap();
        let mut person = Self::new(host, PlayScene::new(session));
        person.wait_for("first move?");
        person
    }

    /// At the end of a record on the port, which goes on being saved as `my.game`.
    pub(crate) fn resumes(record: &str) -> Self {
        let host = TestHost::new();
        host.write("my.game", record);
        let session = Session::open(&host.shared(), &host.document("my.game")).unwrap();
        let mut person = Self::new(&host, PlayScene::new(session));
        person.wait_until("the record's end", |it| !it.says().contains("Setting up"));
        person
    }

    pub(crate) fn resize(&mut self, size: (u32, u32)) {
        self.size = size;
        self.app
            .resize(Rect::new(0.0, 0.0, size.0 as f32, size.1 as f32), 1.0);
    }

    pub(crate) fn press(&mut self, key: Key) {
        self.app.input(Input::Key(key));
    }

    /// `\n` is Enter.
    pub(crate) fn types(&mut self, text: &str) {
        for character in text.chars() {
            match character {
                '\n' => self.press(Key::Enter),
                _ => self.app.input(Input::Character(character)),
            }
        }
    }

    pub(crate) fn click(&mut self, at: Point) {
        self.app.input(Input::Press(at));
        self.app.input(Input::Release(at));
    }

    pub(crate) fn drag(&mut self, from: Point, to: Point) {
        for input in [Input::Press(from), Input::Move(to), Input::Release(to)] {
            self.app.input(input);
        }
    }

    /// Every control on offer.
    pub(crate) fn controls(&self) -> Vec<Control> {
        let app = &self.app;
        [
            app.status().choices,
            app.controls(),
            app.view_controls(),
            app.places(),
        ]
        .concat()
    }

    /// Uses the control on offer whose label begins so.
    #[track_caller]
    pub(crate) fn uses(&mut self, label: &str) {
        let all = self.controls();
        let control = all.iter().find(|it| it.label.starts_with(label));
        self.app.act(
            control
                .unwrap_or_else(|| panic!("no {label:?} among {all:?}"))
                .action,
        );
    }

    /// Drops a file on the app, and gives what it says of that.
    pub(crate) fn drops(&mut self, name: &str, content: impl AsRef<[u8]>) -> String {
        let notices = self
            .app
            .open(Document::given(name, content.as_ref().into()));
        notices.iter().map(|it| self.app.sentence(it)).collect()
    }

    pub(crate) fn pastes(&mut self, text: &str) {
        assert_eq!(self.app.open(Document::pasted(text)), []);
    }

    /// In a new tab of a browser.
    pub(crate) fn visits(host: &Rc<TestHost>) -> Self {
        let mut person = Self {
            app: App::resuming(&host.shared()).unwrap(),
            host: host.clone(),
            held: Vec::new(),
            size: SIZE,
        };
        person.resize(SIZE);
        person
    }

    /// The same person, after a browser's reload.
    pub(crate) fn reloads(&self) -> Self {
        let mut person = Self::visits(&self.host);
        assert_eq!(person.app.restore(&self.app.state()), Some(Vec::new()));
        person.resize(self.size);
        person
    }

    /// Leaves, and gives the errors if there are any, or else the notes.
    pub(crate) fn leaves(&mut self) -> Result<String, String> {
        let notices = self.app.close();
        let (errors, notes): (Vec<_>, Vec<_>) = notices
            .iter()
            .partition(|it| it.severity == Severity::Error);
        let text = |notices: Vec<_>| {
            notices
                .into_iter()
                .map(|notice| self.sentence(notice))
                .collect()
        };
        if errors.is_empty() {
            Ok(text(notes))
        } else {
            Err(text(errors))
        }
    }

    /// Lets a frame pass, and says whether there is anything new to show.
    pub(crate) fn tick(&mut self) -> bool {
        self.app.tick(FRAME, &self.held)
    }

    /// Lets as much time pass as one tick can.
    pub(crate) fn tick_slowly(&mut self) -> bool {
        self.app.tick(Duration::MAX, &self.held)
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()) as usize {
            self.tick();
        }
    }

    /// Gives up after five minutes on the app's clock.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        for _ in 0..15_000 {
            self.tick();
            if holds(self) {
                return;
            }
        }
        panic!(
            "gave up waiting for {what}: {}\n{}",
            self.says(),
            self.app.screen_text()
        );
    }

    /// Waits for the status line to say something.
    #[track_caller]
    pub(crate) fn wait_for(&mut self, words: &str) {
        self.wait_until(words, |it| it.says().contains(words));
    }

    /// The prompt, and then the notices.
    pub(crate) fn says(&self) -> String {
        let status = self.app.status();
        let notices = status.notices.iter().map(|notice| self.sentence(notice));
        format!("{} {}", status.prompt, Vec::from_iter(notices).join(" "))
    }

    /// A notice, with its paths spelled alike on every system.
    fn sentence(&self, notice: &draughts_app::Notice) -> String {
        (self.app.sentence(notice)).replace(std::path::MAIN_SEPARATOR, "/")
    }

    #[track_caller]
    pub(crate) fn reads(&self, words: &str) {
        assert!(
            self.says().contains(words),
            "no {words:?} in {:?}",
            self.says()
        );
    }

    pub(crate) fn looks(&self) -> Sight {
        let mut canvas = Canvas::new(self.size.0, self.size.1);
        self.app.draw(&mut canvas);
        Sight(canvas)
    }
}

/// What the app has drawn.
pub(crate) struct Sight(pub(crate) Canvas);

impl Sight {
    /// As 0xRRGGBB.
    pub(crate) fn at(&self, point: Point) -> u32 {
        let index = point.y as usize * self.0.size().0 as usize + point.x as usize;
        u32::from_be_bytes(self.0.pixels()[index]) >> 8
    }

    /// Every pixel of a colour.
    pub(crate) fn all(&self, colour: u32) -> Vec<Point> {
        let (width, height) = self.0.size();
        let points =
            (0..width * height).map(|it| Point::new((it % width) as f32, (it / width) as f32));
        points.filter(|&it| self.at(it) == colour).collect()
    }
}

/// The middle of a cell of the screen, when the picture fills an area of [`SIZE`].
pub(crate) fn cell(row: usize, column: usize) -> Point {
    Point::new(
        (3 * (32 + 8 * column + 4)) as f32,
        (3 * (24 + 8 * row + 4)) as f32,
    )
}

/// The middle of a square of the 1980s board, such as `F3`.
pub(crate) fn square(name: &str) -> Point {
    let [row, column] = name.as_bytes() else {
        panic!("{name}")
    };
    cell(usize::from(5 + row - b'A'), usize::from(10 + column - b'1'))
}
