//! The set: its two looks, its grey, and the cassette's stripes.

use draughts_app::ui::{Input, Key, Point};
use draughts_app::{Host, Look};
use draughts_harness::{Engine, PortEngine};

use crate::support::{Person, TestHost, cell};

fn brightness(person: &Person, at: Point) -> u32 {
    person.looks().at(at) >> 8 & 0xFF
}

#[test]
fn crisp_is_the_bare_picture_and_the_television_reads_the_same() {
    let mut person = Person::arrives(&TestHost::new());
    let mut port = PortEngine::new(Default::default(), 1234);
    port.next_event().unwrap();
    let picture = draughts_app::ui::picture_of(port.view(), person.host.assets().glyphs());
    let on_television = person.looks();
    person.app.set_look(Look::Crisp);
    let crisp = person.looks();
    for (x, y) in (0..960).flat_map(|x| (0..720).map(move |y| (x, y))) {
        let (at, is_black) = (
            Point::new(x as f32, y as f32),
            picture.is_black(x / 3, y / 3),
        );
        assert_eq!(crisp.at(at), if is_black { 0 } else { 0xFFFFFF });
        if (96..864).contains(&x) && (72..648).contains(&y) {
            let level = on_television.at(at) & 0xFF;
            assert!(
                if is_black { level < 100 } else { level > 130 },
                "{level} at {at:?}"
            );
        }
    }
}

#[test]
fn a_hurried_game_goes_grey_and_never_flashes_fast() {
    let mut person = Person::resumes("seed: 1\nY");
    person.uses("Engine");
    person.wait_for("Your move");
    person.resize((320, 240));
    person.uses("Zoom");
    person.types("f3\ne4\nf1\ne2\nf7\ne8\n");
    person.held.push(Input::Key(Key::Tab));
    let is_grey: Vec<bool> = (0..150)
        .map(|_| {
            person.tick();
            brightness(&person, Point::new(160.0, 200.0)) < 170
        })
        .collect();
    let spells: Vec<usize> = is_grey.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    assert!(spells.len() >= 3, "{spells:?}");
    assert!(
        spells[1..spells.len() - 1]
            .iter()
            .all(|&frames| frames >= 17),
        "{spells:?}"
    );
}

#[test]
fn the_game_loads_from_tape_with_stripes_and_can_be_hurried() {
    let mut person = Person::arrives(&TestHost::new());
    person.uses("Load from tape");
    person.wait(10.0);
    person.reads("Loading from tape");
    let (sight, column) = (person.looks(), cell(0, 16).x);
    let is_dark: Vec<_> = (100..600)
        .map(|y| sight.at(Point::new(column, y as f32)) & 0xFF < 80)
        .collect();
    assert!(is_dark.chunk_by(|a, b| a == b).count() > 6);
    person.uses("Full speed");
    person.wait(6.0);
    person.reads("Do you want the first move?");
}

#[test]
fn a_waiting_game_has_nothing_new_to_draw() {
    let mut person = Person::resumes("seed: 1\nN");
    for _ in ["port", "emulator"] {
        person.wait_for("Your move");
        person.wait(1.0);
        assert!(!(0..50).any(|_| person.tick()));
        person.uses("Engine");
    }
}

#[test]
fn drawing_the_glass_alone_leaves_the_canvas_as_drawing_it_all_would() {
    let mut person = Person::arrives(&TestHost::new());
    for (control, then) in [("Load from tape", 5.0), ("ZX81", 1.0)] {
        person.uses(control);
        person.types("P1\n");
        let mut canvas = person.looks().0;
        person.wait(then);
        let whole = person.looks().0;
        assert!(canvas.pixels() != whole.pixels(), "{control}");
        assert!(person.app.draw_glass(&mut canvas).is_some());
        assert!(canvas.pixels() == whole.pixels(), "{control}");
    }
    person.press(Key::F(9));
    assert_eq!(person.app.draw_glass(&mut person.looks().0), None);
}
