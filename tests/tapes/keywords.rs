//! Keywords inside strings and remarks, where a listing shows them as it shows letters.

use draughts_harness::basic::{Dialect, list};

use super::{case_text, notes, program};

#[test]
fn val_gets_the_keywords_that_it_needs() {
    let text = case_text("val-keyword.bas");
    assert_eq!(program(&text), program(r#"10 PRINT VAL "\{SQR}16""#));
    assert_eq!(
        notes(&text),
        ["1:15: this SQR is stored as the keyword, which VAL needs"]
    );
    for (spelled, stored) in [
        (r#"VAL"2**3<=PI""#, r#"VAL "2\{**}3\{<=}\{PI}""#),
        (r#"VAL "INT (RND*6)""#, r#"VAL "\{INT}(\{RND}*6)""#),
        (r#"VAL "SINX""#, r#"VAL "\{SIN}X""#),
        (r#"VAL "X AND COST""#, r#"VAL "X\{AND}COST""#),
        (r#"VAL "\{SQR}X+LN X""#, r#"VAL "\{SQR}X+\{LN}X""#),
        (
            r#"VAL ("SIN "+A$+" OR 1")+LEN "PI""#,
            r#"VAL ("\{SIN}"+A$+"\{OR}1")+LEN "PI""#,
        ),
    ] {
        let whole = |it| program(&format!("1 INPUT X\n2 INPUT COST\n3 PRINT {it}"));
        assert_eq!(whole(spelled), whole(stored), "{spelled}");
    }
}

#[test]
fn other_strings_keep_their_letters_and_spaces() {
    for item in [
        r#"VAL "1 + PIE""#,
        r#"VAL "1E3";"SQR 16""#,
        r#"VAL (A$ AND B$="PI")"#,
        r#"VAL "STOP""#,
    ] {
        let text = format!("1 INPUT PIE\n2 PRINT {item}");
        assert!(
            list(&program(&text), Dialect::Bracket)
                .text()
                .ends_with(&format!("{item}\n"))
        );
        assert!(notes(&text).is_empty(), "{item}");
    }
}

#[test]
fn a_string_that_may_reach_val_gets_a_note() {
    for text in [
        "1 LET F$=\"SIN 1\"\n2 PRINT VAL F$",
        r#"1 PRINT VAL "SIN 1"(1 TO 2)"#,
    ] {
        assert!(notes(text)[0].ends_with(r"write \{SIN}"), "{text}");
        assert!(!program(text).contains(&199));
    }
    assert!(notes("1 LET F$=\"SIN 1\"\n2 PRINT VAL G$").is_empty());
}

#[test]
fn letters_that_spell_a_keyword_for_val_are_listed_so_as_to_stay_letters() {
    let text = "  10 PRINT VAL \"\\{56}QR 16\"\n";
    let listing = list(&program(text), Dialect::Bracket);
    assert_eq!((listing.text(), listing.notes()), (text, &[][..]));
}

#[test]
fn a_remark_that_usr_enters_gets_a_note() {
    let note = &notes(&case_text("rem-keyword.bas"))[0];
    assert!(
        note.starts_with("1:10: ") && note.contains(r"write \{TAN}"),
        "{note}"
    );
    for (text, keyword) in [
        ("1 REM E£RND7\n2 RAND USR VAL \"16514\"", "RND"),
        ("1 REM GO TO IT Y2TAN\n2 LET A=16523\n3 RAND USR A", "TAN"),
        ("1 REM A\n2 REM Y<>\n3 RAND USR 16521", "<>"),
        ("1 REM ▘E TAN\n2 RAND USR (A+5)", "TAN"),
    ] {
        assert!(
            notes(text)[0].contains(&format!("which {keyword} may")),
            "{text}"
        );
    }
}

#[test]
fn other_remarks_get_none() {
    for text in [
        "1 REM ▘E TAN\n2 PRINT 16514",
        "1 REM HOW TO PRINT\n2 RAND USR 30000",
        "1 REM XXXX\n2 REM NOW RUN IT\n3 RAND USR 16514",
        "1 REM ▘PI\\{TAN}\n2 RAND USR 16514",
    ] {
        assert!(notes(text).is_empty(), "{text}");
    }
}
