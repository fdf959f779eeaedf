//! Listings that the tokeniser must refuse.

use zx81::tape::Image;

use super::{errors, program};
use crate::support::User;

#[test]
fn every_mistake_is_shown_in_one_run_and_nothing_is_written() {
    let user = User::new();
    user.write("old.p", "precious");
    user.write(
        "bad.bas",
        r#"10 PRINT "█HELLO
20 PRINT (1+2
30 LET A=1+
40 LET A="X"
50 PRINT 1E39
60 PRINT "█HI!"
60 CLS
55 CLS
70 A=1
80 IF A THEN 10
90 PRINT 1:PRINT 2
100 IF A PRINT B
110 PRINT "50%"
120 PRINT LEFT$(A$,1)
10000 STOP
CLS
140 PRINT "[AB] \{300}"
150 PRINT A$*2
160 FOR AB=1 TO 2
170 PRINT LEN 1
180 PRINT 2^3
190 PRINT 1)
"#,
    );
    insta::assert_snapshot!(user.run(&["tokenise", "bad.bas", "-o", "old.p"]).trouble());
    assert_eq!(user.read("old.p"), "precious");
}

#[test]
fn a_mistake_on_a_continuation_line_is_placed_there() {
    assert!(errors("10 PRINT 1;\\\n  2+*3").starts_with("2:5: "));
}

#[test]
fn an_error_far_along_a_line_names_the_line_and_the_text() {
    let error = errors(&format!("9100 PRINT {}2^3", "1;".repeat(100)));
    assert!(error.ends_with("(line 9100, at `^3`)"), "{error}");
}

#[test]
fn a_file_with_no_program_is_refused() {
    for text in ["", "\n\n", "Just some words\n", "# a comment"] {
        assert!(errors(text).contains("no BASIC"), "{text:?}");
    }
}

#[test]
fn the_program_must_fit_in_16k() {
    let of_size = |size: usize| format!("1 CLS\n2 REM {}", "X".repeat(size - 12));
    assert_eq!(
        program(&of_size(Image::MAX_PROGRAM)).len(),
        Image::MAX_PROGRAM
    );
    for size in [Image::MAX_PROGRAM + 1, 70_000] {
        assert!(errors(&of_size(size)).starts_with("2:1: the program is too large for 16K"));
    }
}

#[test]
fn nesting_has_a_limit() {
    let nested = |open: &str, close: &str, depth| {
        format!("1 PRINT {}1{}", open.repeat(depth), close.repeat(depth))
    };
    for (open, close) in [("(", ")"), ("A(", ")"), ("-", ""), ("ABS ", "")] {
        program(&nested(open, close, 200));
        for depth in [201, 5000] {
            assert!(errors(&nested(open, close, depth)).contains("nested more than 200 deep"));
        }
    }
}
