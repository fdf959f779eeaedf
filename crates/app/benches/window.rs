//! What a frame of the window costs to draw, beside tiny-skia enlarging the same picture, and what
//! an undo costs on the emulator, beside playing the game through again.

#[path = "../tests/scenes/support.rs"]
#[allow(dead_code)]
mod support;

use std::hint::black_box;

use cpu_time::ThreadTime;
use draughts_app::Look;
use draughts_app::frame::Frame;
use draughts_app::ui::Key;
use support::Person;
use tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

const FRAMES: u32 = 200;
const WIDTH: u32 = 1120;

fn main() {
    let size = (WIDTH, 720 + Frame::bars_height(WIDTH));
    let (small, mut large) = (
        Pixmap::new(320, 240).unwrap(),
        Pixmap::new(960, 720).unwrap(),
    );
    let paint = PixmapPaint {
        quality: FilterQuality::Bilinear,
        ..PixmapPaint::default()
    };
    measure("peer: tiny-skia, the picture alone", FRAMES, || {
        let enlarged = Transform::from_scale(3.0, 3.0);
        black_box(&mut large).draw_pixmap(0, 0, small.as_ref(), &paint, enlarged, None);
    });

    let mut person = Person::resumes(include_str!("../tests/long.game"));
    let mut frame = Frame::default();
    let mut draw = |name, person: &mut Person| {
        measure(name, FRAMES, || {
            black_box(&mut frame).draw(&mut person.app, size)
        });
    };
    person.app.set_look(Look::Crisp);
    draw("a frame, crisp", &mut person);
    person.app.set_look(Look::Tv);
    draw("a frame, tv", &mut person);
    person.press(Key::Control('K'));
    draw("a frame, tv and keyboard", &mut person);
    person.press(Key::F(9));
    draw("a frame, tv, keyboard and Inside", &mut person);

    measure("peer: 52 moves played on the emulator", 1, || {
        person.uses("Engine");
        person.wait_until("the record's end", |it| !it.says().contains("Setting up"));
    });
    measure("an undo there", 20, || {
        person.press(Key::Control('Z'));
        person.tick();
    });
}

fn measure(name: &str, times: u32, mut work: impl FnMut()) {
    let start = ThreadTime::now();
    (0..times).for_each(|_| work());
    let each = start.elapsed() / times;
    println!("{name:40}{:9.2} ms", each.as_secs_f64() * 1000.0);
}
