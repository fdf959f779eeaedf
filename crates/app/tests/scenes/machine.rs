//! Any program on the machine.

use std::rc::Rc;

use draughts_app::machine::{MachineScene, Program, Script, Session};
use draughts_app::ui::{Input, Key};
use draughts_app::{Document, Remedy};
use draughts_harness::basic::tokenise;
use zx81::tape::Image;

use crate::support::{Person, TestHost};

const SHIFT: Key = Key::F(2);
const BREAK: Key = Key::F(3);
const UNSAVED: &str = "data/tapes/UNSAVED.p";

fn empty(host: &Rc<TestHost>) -> Person {
    let session = Session::new(&host.shared(), None, Script::default(), None).unwrap();
    Person::new(host, MachineScene::new(session))
}

fn running(listing: &str) -> Person {
    let host = TestHost::new();
    host.write("it.bas", listing);
    let program = Program::read(&host.document("it.bas"), None, None, &mut Vec::new()).unwrap();
    let session = Session::new(&host.shared(), Some(program), Script::default(), None).unwrap();
    Person::new(&host, MachineScene::new(session))
}

#[track_caller]
fn sees(person: &mut Person, text: &str) {
    person.wait_until(text, |it| {
        it.app.screen_text().lines().any(|row| row.trim() == text)
    });
}

#[track_caller]
fn assert_holds(host: &TestHost, path: &str, listing: &str) {
    let image = Image::parse(&host.bytes(path).expect(path)).unwrap();
    assert_eq!(image.program(), tokenise(listing, None).unwrap().bytes());
    assert_eq!(image.autostart(), None);
}

#[test]
fn typing_ahead_keywords_and_break_work() {
    let mut person = running("10 INPUT A$\n20 INPUT N\n30 PRINT A$;N\n40 INPUT A$\n50 GOTO 50");
    person.types("Aa,,(x");
    person.press(Key::Backspace);
    person.types(")\n6*7\n");
    sees(&mut person, "AA,,()42");
    person.wait_for("Type an answer");
    person.press(BREAK);
    person.wait_for("Report D/40");

    // IF N THEN PRINT LEN A$
    for keys in ["un", "3p"] {
        person.types(keys);
        person.press(SHIFT);
    }
    person.types("\nka$\n");
    sees(&mut person, "6");
    person.types("g50\n");
    person.wait_for("Running");
    person.wait(1.0);
    person.press(BREAK);
    person.wait_for("Report D/50");

    person.uses("Start again");
    person.types("b\n1\n");
    sees(&mut person, "B1");
    assert_eq!(person.leaves().unwrap(), "");
}

#[test]
fn a_game_sees_a_tap_and_a_key_for_as_long_as_it_is_held() {
    let mut person = running(
        "10 PRINT \"GO\"\n20 IF INKEY$<>\"Q\" THEN GOTO 20\n30 PRINT AT 0,0;\"KEY=\";CODE INKEY$;\" \"\n\
         40 GOTO 30",
    );
    sees(&mut person, "GO");
    person.types("q");
    sees(&mut person, "KEY=0");
    person.held = vec![Input::Key(Key::Right)];
    person.press(Key::Right);
    person.wait(3.0);
    assert!(person.app.screen_text().starts_with("KEY=36"));
    person.held.clear();
    sees(&mut person, "KEY=0");
}

#[test]
fn shift_reaches_the_matrix_alone_but_does_not_change_a_letter() {
    let mut person =
        running("10 PRINT AT 0,0;PEEK 16421+256*PEEK 16422;\":\";INKEY$;\" \"\n20 GOTO 10");
    sees(&mut person, "65535:");
    person.held = vec![Input::Key(Key::Shift)];
    sees(&mut person, "65279:");
    person.held.push(Input::Character('Q'));
    person.types("Q");
    sees(&mut person, "65019:Q");
    person.held.clear();
    sees(&mut person, "65535:");
}

#[test]
fn a_save_takes_a_cassettes_time_unless_it_is_hurried() {
    let frames = |held: &[Input]| {
        let mut person = running("10 SAVE \"A\"");
        person.held = held.into();
        person.wait_for("Saving");
        let frames = (0..5000).position(|_| {
            person.tick();
            person.host.bytes("data/tapes/A.p").is_some()
        });
        person.wait_for("Report 0/10");
        person.reads("Saved \"A\" as data/tapes/A.p");
        frames.unwrap()
    };
    assert!((20 * 50..28 * 50).contains(&frames(&[])));
    assert!(frames(&[Input::Key(Key::Tab)]) < 50);
}

#[test]
fn what_was_saved_comes_back_after_new() {
    let host = TestHost::new();
    let mut person = empty(&host);
    person.uses("Full speed");
    person.types("10p81\nj\"y\"\n");
    person.wait_for("nothing to load");
    person.wait_for("Report D/0");
    person.types("s\"x\"\n");
    person.wait_for("Saved \"X\"");
    assert_holds(&host, "data/tapes/X.p", "10 PRINT 81");
    person.types("a\nj\"\"\nr\n");
    sees(&mut person, "81");
    assert_eq!(person.app.status().notices, []);
    person.leaves().unwrap();
    assert_eq!(host.bytes(UNSAVED), None);
}

#[test]
fn typed_lines_are_kept_on_quitting_even_if_the_keys_are_still_going_in() {
    let host = TestHost::new();
    let mut person = empty(&host);
    person.types("10p1\n20p2\n");
    assert!(person.leaves().unwrap().contains(UNSAVED));
    assert_holds(&host, UNSAVED, "10 PRINT 1\n20 PRINT 2");

    let mut person = empty(&host);
    person.uses("Full speed");
    person.types("j\"unsaved\"\nr\n");
    person.wait_for("Report 0/20");
}

#[test]
fn typed_lines_outlive_starting_again_a_load_and_a_new() {
    let mut person = running("10 PRINT 1");
    person.wait_for("Report 0/10");
    person.types("10p2\nr\n");
    sees(&mut person, "2");
    person.uses("Start again");
    sees(&mut person, "1");
    person.reads(UNSAVED);
    assert_holds(&person.host, UNSAVED, "10 PRINT 2");

    person.uses("Full speed");
    person.types("10p3\n");
    person.wait_for("LOAD \"EARLIER\" brings them back");
    for (name, file, printed) in [
        ("earlier", "UNSAVED.p", "2"),
        ("unsaved", "UNSAVED_2.p", "3"),
    ] {
        person.types(&format!("j\"{name}\"\n"));
        person.wait_for(&format!("plays data/tapes/{file}"));
        person.wait_for("Report 0/0");
        person.types("r\n");
        sees(&mut person, printed);
    }

    person.types("10p4\na\n");
    person.wait(5.0);
    person.leaves().unwrap();
    assert_holds(&person.host, UNSAVED, "10 PRINT 2");
    assert_holds(&person.host, "data/tapes/UNSAVED_2.p", "10 PRINT 4");
}

#[test]
fn what_a_program_does_to_itself_is_not_typing() {
    let mut person = running("1 REM A\n2 POKE 16514,1+PEEK 16514");
    person.wait_for("Report 0/2");
    person.types("r\n");
    person.wait(3.0);
    person.leaves().unwrap();
    assert_eq!(person.host.bytes(UNSAVED), None);
}

#[test]
fn quitting_lets_a_save_finish() {
    let mut person = running("10 SAVE \"A\"");
    person.wait_for("Saving");
    person.leaves().unwrap();
    assert!(person.host.bytes("data/tapes/A.p").is_some());
}

#[test]
fn lines_that_cannot_be_kept_are_not_thrown_away() {
    let host = TestHost::new();
    host.is_full.set(true);
    let mut person = empty(&host);
    person.types("10p1\n");
    person.uses("Start again");
    person.reads("not saved");
    sees(&mut person, "10>PRINT 1");
    assert!(person.drops("it.bas", "10 CLS").contains("was not opened"));
    let mut person = person.reloads();
    person.uses("Full speed");
    person.types("s\"x\"\n");
    person.wait_for("\"X\" is not saved");
    person.reads("lines that you typed are not saved");
    assert!(person.leaves().is_err());

    host.is_full.set(false);
    assert!(person.leaves().is_ok() && !person.says().contains("not saved"));
    assert_holds(&host, "data/tapes/X.p", "10 PRINT 1");
}

#[test]
fn each_line_is_kept_as_it_is_entered_in_one_copy_that_comes_back() {
    let host = TestHost::new();
    let mut person = empty(&host);
    person.types("10p1\n");
    person.wait(2.0);
    assert_holds(&host, UNSAVED, "10 PRINT 1");
    let mut person = person.reloads();
    person.types("20p2\n");
    sees(&mut person, "20>PRINT 2");
    person.wait(0.1);

    let mut person = empty(&host);
    person.uses("Bring back my unsaved lines");
    person.types("30p3\n");
    person.wait(3.0);
    assert_holds(&host, UNSAVED, "10 PRINT 1\n20 PRINT 2\n30 PRINT 3");
    assert_eq!(
        (host.files().len(), person.app.status().choices),
        (1, vec![])
    );
}

#[test]
fn the_empty_machine_loads_draughts_by_a_control_or_by_load() {
    for typed in ["", "j\"\"\n"] {
        let mut person = empty(&TestHost::new());
        person.uses("Full speed");
        match typed {
            "" => person.uses("Load Draughts"),
            _ => person.types(typed),
        }
        person.wait_for("Type an answer");
        let mut person = person.reloads();
        person.wait_for("Type an answer");
        assert!(person.app.screen_text().contains("WANT"));
        person.press(BREAK);
        person.wait_for("Report D/9310");
        assert_eq!(person.host.files(), []);
    }
}

#[test]
fn a_keyword_that_is_spelled_out_gets_help() {
    let mut person = empty(&TestHost::new());
    person.types("10 print \"hello\"\n");
    person.reads("for PRINT, press only P");
}

#[test]
fn a_script_cannot_set_a_board() {
    let host = TestHost::new();
    host.write("a.game", "seed: 1\nscore: 3-4\nY\n");
    let refusal = Script::read(&host.document("a.game")).err().unwrap();
    assert!(
        refusal
            .to_string()
            .starts_with("a.game sets a board or a score")
    );
}

#[test]
fn a_doubt_about_the_dialect_has_a_remedy_and_names_no_flag() {
    let mut person = empty(&TestHost::new());
    let notices = person.app.open(Document::pasted("10 PRINT \"hello\""));
    assert!(matches!(notices[0].remedy, Some(Remedy::NameDialect(_))));
    assert!(!format!("{notices:?}").contains("--"));
}

#[test]
fn what_a_program_lacks_is_shown_until_the_next_command() {
    let mut person = running("10 POKE 8192,1\n20 PRINT PEEK 1024");
    person.wait_for("Report 0/20");
    person.reads("RAM at 8-16K");
    person.reads("reads 1024");
    person.types("p7\n");
    person.wait_for("Report 0/0");
    assert_eq!(person.app.status().notices, []);
    person.types("r\n");
    person.wait_for("RAM at 8-16K");
}

#[test]
fn typing_the_same_program_again_leaves_the_old_ones_variables() {
    let host = TestHost::new();
    let mut first = empty(&host);
    first.types("10p1\nla=7\n");
    first.wait(5.0);
    let kept = host.bytes(UNSAVED).unwrap();
    assert!(!Image::parse(&kept).unwrap().variables().is_empty());
    let mut second = empty(&host);
    second.types("10p1\n20p2\n");
    assert!(second.leaves().unwrap().contains("UNSAVED_2.p; LOAD"));
    assert!(first.leaves().unwrap().ends_with("UNSAVED.p."));
    assert_eq!(host.bytes(UNSAVED).unwrap(), kept);
}

#[test]
fn lines_that_are_pasted_over_a_program_are_entered_into_it_and_the_old_one_is_kept() {
    let (mut person, listing) = (
        empty(&TestHost::new()),
        "10 PRINT 1\n20 PRINT 2\n30 INPUT A",
    );
    person.pastes(listing);
    person.wait_for("Type an answer");
    let mut person = person.reloads();
    person.reads("started again");
    person.pastes("20 PRINT 5\n25 CLS");
    assert_holds(
        &person.host,
        UNSAVED,
        "10 PRINT 1\n20 PRINT 5\n25 CLS\n30 INPUT A",
    );
    assert_eq!(person.host.text("data/opened/pasted text.bas"), listing);
    sees(&mut person.reloads(), "25 CLS");

    person.pastes("20 PRINT 6");
    person.wait_for("have been entered");
    person.wait(1.0);
    person.uses("Run the pasted lines alone");
    sees(&mut person, "6");
    person.pastes("10 PRINT 7\n20 PRINT 8");
    sees(&mut person, "8");
    person.uses("Start again");
    person.wait(1.0);
    person.uses("Load Draughts");
}

#[test]
fn running_unsaved_lines_without_typing_leaves_their_file_as_it_is() {
    let mut person = empty(&TestHost::new());
    person.types("10p1\nla=7\n");
    person.wait(5.0);
    let (files, mut later) = (person.host.files(), empty(&person.host));
    later.uses("Bring back");
    later.types("r\n");
    later.wait_for("Report 0/10");
    assert_eq!(later.host.files(), files);
}
