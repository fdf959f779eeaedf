//! A listing that was saved with the rest of its web page.

use super::{errors, fixture, notes, program};

const ABOVE: &str = "Skip to content
Home > Programs > Games
Draughts
Date: 198x
16K RAM, 1 player

If you have the first move, type a square such as F3. The board is kept in A().
For each square there is a key:
1060 LET Z(1)=CODE B$(1)*10+CODE B$(2)
Lines\tPurpose
5–70\tStart
2000\tLook for a capture
7000\tPrint board
9410\tSAVE the program
410\tA2\t72
1. Capture
2. Shield
GOSUB 8000
RAND seeds the generator.
2406 IF A(Z+X(D))=B AND …
Source Code
";
const BELOW: &str = "Note: graphics are shown in brackets.

Next post
Print this page
2 comments
© 2024, 100% free
";

#[test]
fn prose_round_a_listing_is_skipped_with_a_note_of_the_lines_taken() {
    let listing = fixture("listings/draughts.bas");
    let page = format!("{ABOVE}{}\n{BELOW}", listing.trim_end());
    assert_eq!(program(&page), program(&listing));
    assert_eq!(program(&page.replace('\n', "\r\n\r\n")), program(&listing));
    let [note] = &notes(&page)[..] else {
        panic!("{:?}", notes(&page));
    };
    assert!(note.contains("lines 22 to 221 of this file"), "{note}");
}

#[test]
fn a_listing_in_lower_case_is_told_from_prose_too() {
    let listing = "10 let a=1\n20 print a\n";
    let page = format!("Count\nPrint a number.\n{listing}By me\nReturn to top\n");
    assert_eq!(program(&page), program(listing));
}

#[test]
fn basic_among_the_prose_is_one_error_that_says_where_the_program_lies() {
    let prose = "Some words.\n".repeat(5);
    let listing = "10 LET A=1\n20 PRINT A\n30 GOTO 20\n";
    for stray in [
        "40 STOP",
        "40 PRINT (",
        "40 B=2",
        "15 print a",
        "20 PRINT A+1",
        "LET B=2",
        "!\\{118}",
    ] {
        let error = errors(&format!("{prose}{listing}{prose}{stray}\n{prose}"));
        let start = "14:1: the program seems to be lines 6 to 8 of this file";
        assert!(error.starts_with(start), "{stray}: {error}");
        assert_eq!(error.lines().count(), 1, "{error}");
    }
    for above in [format!("5 CLS\n{prose}"), "Listing: 5 REM A\n".into()] {
        assert!(errors(&format!("{above}{listing}")).contains("seems to be"));
    }
}

#[test]
fn a_damaged_line_at_either_end_is_never_taken_for_prose() {
    for (text, place) in [
        ("Words.\n5 RM A\n10 CLS\nWords.", "2:"),
        ("Words.\n\n5 RM A\n\n10 CLS\nWords.", "3:"),
        ("Words.\n10 CLS\n20 Prnt a\nWords.", "3:"),
        ("Words.\n10 CLS\n\n20 A=1\nWords.", "4:"),
        ("Words.\n10 PRINT A;\nB\nWords.", "3:"),
        ("Words.\n10 GOTO 1\n0\nWords.", "3:"),
        ("Words.\n10 REM A long\nRemark", "3:"),
        ("Words.\n10 CLS\n\nSTOP\nWords.", "4:"),
        ("Words.\n10 CLS\nPage 2\n20 STOP\nWords.", "3:"),
    ] {
        let errors = errors(text);
        let is_placed = errors.lines().any(|error| error.starts_with(place));
        assert!(is_placed, "{text}: {errors}");
    }
}

#[test]
fn html_is_named() {
    let error = errors("<!DOCTYPE html>\n<pre>10 CLS\n20 STOP\n</pre>");
    assert!(error.contains("save the page as text"), "{error}");
}
