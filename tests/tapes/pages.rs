//! A listing that was saved with the rest of its web page.

use draughts_harness::basic::tokenise;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;
use zx81::tape::Lines;

use super::{case_text, errors, fixture, notes, program};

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
        assert!(error.starts_with("14:1: "), "{stray}: {error}");
        assert!(error.contains("lines 6 to 8 of this file"), "{error}");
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
        ("Words.\n10 CLS\n\n20 END", "4:"),
        ("Words.\n10 CLS\nPage 2\n20 STOP\nWords.", "3:"),
    ] {
        let errors = errors(text);
        let is_placed = errors.lines().any(|error| error.starts_with(place));
        assert!(is_placed, "{text}: {errors}");
    }
}

#[test]
fn text_that_could_be_a_line_is_named() {
    for (name, place, cause) in [
        ("heading-taken-as-line.txt", "1:1", "could be a heading"),
        ("footer-taken-as-line.txt", "4:1", "could be a heading"),
        ("last-line-letter-O.txt", "5:1", "`4O GOTO 20`"),
        ("first-line-slip.txt", "3:1", "`5 LTE B=2`"),
        ("last-line-slip-after-heading.txt", "9:1", "`40 GOTP 20`"),
        ("wrapped-last-line.txt", "7:1", "wrapped"),
        ("wrapped.bas", "2:1", "wrapped"),
    ] {
        let error = errors(&case_text(name));
        assert!(error.starts_with(place) && error.contains(cause), "{error}");
        assert_eq!(error.lines().count(), 1, "{error}");
    }
    assert!(errors(&case_text("mixed-case-last-line.txt")).starts_with("7:1"));
}

#[test]
fn a_line_may_use_variables_that_no_line_sets() {
    for statement in [
        "PRINT TOTAL",
        "RAND USR START",
        "IF AB THEN CLS",
        "DIM A(ROWS,X1)",
    ] {
        for text in [
            format!("1 {statement}"),
            format!("1 {statement}\n2 CLS\n3 {statement}"),
        ] {
            assert_eq!(Lines::of(&program(&text)).count(), text.lines().count());
        }
    }
}

const STATEMENTS: &[&str] = &[
    "REM A GAME FOR TWO",
    "LET SCORE=10",
    "INPUT AGE",
    "CLS",
    "PRINT \"PRESS ANY KEY TO START THE GAME\";TAB 3;\"OR STOP\"",
    "FOR I=1 TO 20 STEP 2",
    "DIM A$(3,10)",
    "IF INKEY$=\"\" THEN GOTO 100",
    "PRINT AT 10,5;\"[W][I][N]▌\";A*100",
    "NEXT I",
    "PRINT",
    "POKE 16418,0",
    "GOSUB 9000",
    "PRINT AGE",
    "RAND USR 16514",
    "RETURN",
    "SAVE \"GAME\"",
    "RUN",
    "REM THE END",
];
/// None of this stops a listing from being read.
const PROSE: &[&str] = &[
    "Source Code",
    "Listing 1 for the ZX81",
    "Remember to press \"Y\".",
    "Copy",
    "Next post",
    "Print this page",
    "Let me know if it works.",
    "If you win, press \"Y\" to play again.",
    "Remember to save it first.",
    "RUN",
    "1 Introduction",
    "2 How it works",
    "3. Run the program",
    "16K RAM",
    "42 comments",
    "1983 Sinclair Research Ltd",
    "© 2024",
    "```",
];
/// These could be lines, so they may be refused.
const DOUBTFUL: &[&str] = &[
    "1 Listing",
    "300 Listings",
    "1 Print routine",
    "2 Input routine",
    "3 Remove the \"X\"",
    "3 Remarks",
    "4 Run",
    "1 List of variables",
    "500 Lists",
    "900 Print this page",
];

fn listing() -> impl Strategy<Value = Vec<String>> {
    let statements = subsequence(STATEMENTS, 2..8).prop_shuffle();
    (statements, 5..12, 1..30).prop_map(|(statements, first, step)| {
        let numbered = (first..).step_by(step as usize).zip(statements);
        let mut lines = Vec::from_iter(numbered.map(|(number, text)| format!("{number} {text}")));
        // A variable that only one line names cannot be told from a word.
        if lines.iter().filter(|line| line.ends_with("AGE")).count() == 1 {
            lines
                .iter_mut()
                .for_each(|line| *line = line.replace("AGE", "A"));
        }
        lines
    })
}

#[derive(Clone, Debug)]
struct Layout {
    above: Vec<&'static str>,
    below: Vec<&'static str>,
    /// What parts the lines of the listing, and what parts it from the prose.
    line_end: &'static str,
    margin: &'static str,
    case: fn(&str) -> String,
}

impl Layout {
    fn page(&self, listing: &[String]) -> String {
        let prose = |lines: &[&str]| (self.case)(&lines.join("\n"));
        [
            prose(&self.above),
            listing.join(self.line_end),
            prose(&self.below),
        ]
        .join(self.margin)
    }
}

fn layout(prose: Vec<&'static str>) -> impl Strategy<Value = Layout> {
    let prose = || vec(select(prose.clone()), 0..4);
    let ends = || select(&["\n", "\n\n", "\r\n\r\n\r\n"][..]);
    let cases: [fn(&str) -> String; 3] = [str::to_owned, str::to_uppercase, str::to_lowercase];
    (prose(), prose(), ends(), ends(), select(cases.to_vec())).prop_map(
        |(above, below, line_end, margin, case)| Layout {
            above,
            below,
            line_end,
            margin,
            case,
        },
    )
}

fn bytes(text: &str) -> Option<Vec<u8>> {
    tokenise(text, None)
        .ok()
        .map(|program| program.bytes().to_vec())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn prose_that_is_set_apart_is_skipped(listing in listing(), layout in layout(PROSE.into())) {
        let page = Layout { line_end: "\n", margin: "\n\n", ..layout }.page(&listing);
        prop_assert_eq!(bytes(&page), Some(program(&listing.join("\n"))), "{}", page);
    }

    #[test]
    fn prose_is_never_taken(listing in listing(), layout in layout([PROSE, DOUBTFUL].concat())) {
        // "4 RUN" is a line of BASIC, as is "1 PRINT ROUTINE" if it touches one.
        let is_ambiguous = layout.margin == "\n" || (layout.case)("Aa") != "Aa";
        let mut prose = layout.above.iter().chain(&layout.below);
        let page = layout.page(&listing);
        if !(is_ambiguous && prose.any(|&line| line == "4 Run"))
            && (layout.margin != "\n" || (layout.case)("a") == "a")
        {
            let own = program(&listing.join("\n"));
            prop_assert!(bytes(&page).is_none_or(|bytes| bytes == own), "{}", page);
        }
    }

    #[test]
    fn a_wrapped_listing_is_refused(
        listing in listing(),
        layout in layout(PROSE.into()),
        width in 6..40usize,
    ) {
        let rows = listing.iter().flat_map(|line| {
            let characters = Vec::from_iter(line.chars());
            Vec::from_iter(characters.chunks(width).map(String::from_iter))
        });
        let rows = Vec::from_iter(rows);
        let page = layout.page(&rows);
        prop_assert!(rows.len() == listing.len() || bytes(&page).is_none(), "{}", page);
    }

    #[test]
    fn a_spoiled_line_is_not_lost(
        mut listing in listing(),
        layout in layout(PROSE.into()),
        (is_first, at, edit) in (any::<bool>(), any::<Index>(), 0..3),
        // A line that begins with `#` is a comment.
        stray in "[ -\"$-\\[\\]-~]",
    ) {
        let count = listing.len();
        let line = &mut listing[if is_first { 0 } else { count - 1 }];
        let (start, old) = *at.get(&Vec::from_iter(line.char_indices()));
        let end = start + old.len_utf8();
        match edit {
            0 => line.replace_range(start..end, &stray),
            1 => line.insert_str(start, &stray),
            _ => line.replace_range(start..end, ""),
        }
        // What is typed to start a program is no line of it.
        let is_direct = ["RUN", "SAVE \"GAME\"", "PRINT"].contains(&line.trim());
        let page = layout.page(&listing);
        let kept = bytes(&page).map(|bytes| Lines::of(&bytes).count());
        prop_assert!(is_direct || kept.is_none_or(|kept| kept == count), "{}", page);
    }
}

#[test]
fn a_line_with_marks_before_its_number_is_not_lost() {
    for line in [">> 30 PRINT A", "\u{1b}[32m30 PRINT A\u{1b}[0m"] {
        assert_eq!(bytes(&format!("10 LET A=1\n20 CLS\n{line}")), None);
        assert_eq!(bytes(&format!("{line}\n40 LET A=1\n50 CLS")), None);
    }
    assert!(bytes("10 LET A=1\n20 CLS\n(2 print runs were made)").is_some());
}

#[test]
fn html_is_named() {
    let error = errors("<!DOCTYPE html>\n<pre>10 CLS\n20 STOP\n</pre>");
    assert!(error.contains("save the page as text"), "{error}");
}
