//! Labels, lines with no number, and titles. The numbers are those that `zmakebas -l` gives.

use super::{case_text, errors, notes, program};

#[track_caller]
fn assert_same(unnumbered: &str, numbered: &str) {
    assert_eq!(program(unnumbered), program(numbered), "{unnumbered}");
}

#[test]
fn labels_stand_for_line_numbers() {
    assert_same(&case_text("labels.bas"), "10 PRINT \"A\"\n12 GOTO 10");
    assert_same(
        "GOSUB @sub_2\n  @sub: IF A THEN GOTO @sub+2\n@SUB:\n@sub_2:\nPRINT \"RUN @SUB.\";@end\n@end:",
        "10 GOSUB 14\n12 IF A THEN GOTO 12+2\n14 PRINT \"RUN 14.\";16",
    );
    assert!(notes(&case_text("labels.bas"))[0].starts_with("2:1: lines with no number get one"));
}

#[test]
fn numbers_and_steps_may_be_given() {
    assert_same(
        "CLS\n100 FAST\nSLOW\n9000+5 @a: STOP\nGOTO @a\n9500 @b:\nGOTO @b",
        "10 CLS\n100 FAST\n102 SLOW\n9000 STOP\n9005 GOTO 9000\n9500 GOTO 9500",
    );
    assert_same("10 CLS\n@a:\n11 GOTO @a", "10 CLS\n11 GOTO 11");
}

#[test]
fn lines_count_by_ones_where_twos_do_not_fit() {
    let text = "CLS\nFAST\n5 SLOW\nSTOP\n7 RUN";
    assert_same(text, "1 CLS\n2 FAST\n5 SLOW\n6 STOP\n7 RUN");
    assert!(notes(text)[0].contains("EightyOne"));
}

#[test]
fn statements_at_the_top_are_no_title() {
    assert_same(
        &case_text("labels-mixed.bas"),
        "10 CLS\n12 LET A=1\n100 PRINT A",
    );
    for top in [
        "PRINT \"HI\"",
        "GO TO 100",
        "INPUT AGE",
        "RAND",
        "REM BY ME",
    ] {
        let error = errors(&format!("A game\n{top}\n100 PRINT AGE\n110 STOP"));
        assert!(error.starts_with("2:1: this could be a line"), "{error}");
    }
    assert_same("REM A\nCLS\n100 STOP", "10 REM A\n12 CLS\n100 STOP");
    assert!(errors("LET A=\n100 STOP").starts_with("1:1: "));
    assert!(errors("PRNT \"A\"\nCLS").starts_with("1:1: "));
}

#[test]
fn titles_may_begin_with_a_command() {
    for title in [
        "PRINT SHOP",
        "Run for your life",
        "Listing 1",
        "RUNNER",
        "LIST",
        "Stop the bus!",
        "Copy",
        "For the ZX81, from \"Your Computer\"",
        "LOAD \"\"",
        "@author: me",
    ] {
        let text = format!("{title}\n10 CLS");
        assert_same(&text, "10 CLS");
        assert!(notes(&text)[0].contains("the rest is skipped"), "{title}");
    }
}

#[test]
fn mistakes_in_numbering_are_named() {
    for (text, cause) in [
        (
            "10 IF A THEN\nGOTO 20\n20 STOP",
            "2:1: this line has no line number",
        ),
        (
            "10 CLS\nBy me\n20 STOP",
            "2:1: this line has no line number",
        ),
        ("@a: CLS\nGOTO @b", "2:6: no line has this label"),
        ("@a: CLS\nGOTO @an", "2:6: no line has this label"),
        ("@a: CLS\n@a: STOP", "2:1: the label @a is repeated"),
        (
            &format!("@{}: CLS", "a".repeat(65)),
            "1:1: a label may have at most 64 characters",
        ),
        ("9999+1 CLS\nSTOP", "2:1: this line number is too big"),
    ] {
        assert!(errors(text).starts_with(cause), "{}", errors(text));
    }
}
