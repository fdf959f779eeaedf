//! What EightyOne, zx81-bastop and zmakebas add to the three dialects.

use draughts_harness::basic::{Dialect, list, tokenise};

use super::{case_text, errors, hex, notes, program};

#[test]
fn eightyone_writes_bytes_in_blocks() {
    let expected = program("1 REM \\{1}\\{42}\\{0}\\{201}\n2 PRINT USR 16514");
    let text = case_text("hex-block.bas");
    for block in [
        "[HEX:01,2A,00,C9]",
        "[DEC:1 42; 0-201]",
        "[hex:1,\\\n2a][BIN:0/11001001]",
    ] {
        let text = text.replace("[HEX:01,2A,00,C9]", block);
        assert_eq!(program(&text), expected, "{block}");
        assert!(notes(&text).is_empty(), "{block}");
    }
    assert_eq!(program("1 REM @01@C9"), program(r"1 REM \{1}\{201}"));
    assert!(
        notes("1 REM ME@EARTH")
            .iter()
            .any(|it| it.contains("as in EightyOne"))
    );
    assert!(errors("1 REM [HEX:012A]").contains("`012A` is no byte in base 16"));
    assert!(errors("1 REM [DEC:1,2").contains("never closed"));
}

#[test]
fn brackets_hold_bytes_in_bastops_text_alone() {
    let text = case_text("byte-brackets-small.bas");
    assert_eq!(program(&text), program("10 PRINT CODE \"▒\""));
    assert!(notes(&text).is_empty());
    assert_eq!(hex(&program("1 REM [8]")), "00010300eaa476");
    assert_eq!(
        hex(&program("#!basic-start=1\n1 REM [A]")),
        "00010300eaa676"
    );

    let undeclared = "1 REM [8][201]";
    assert_eq!(hex(&program(undeclared)), "00010400ea08c976");
    assert!(notes(undeclared)[0].contains("zx81-bastop"));
}

#[test]
fn bastops_other_brackets() {
    assert_eq!(
        program("1 [REM] A[TAN][!block=2][#room]@@\n2 [PRINT]1;\"[<=]\""),
        program("1 REM  A\\{TAN}\\{0}\\{0}[▒]\n2 PRINT 1;\"\\{<=}\"")
    );
    assert!(errors("#!dfile:\n1 REM [!include a.bin]").contains("[!include] is not read"));
    assert!(errors("#!dfile:\n1 REM [!block=99999999]").contains("too large"));
}

#[test]
fn bastops_directives_make_the_rest_of_the_tape() {
    let image = |text: &str| tokenise(text, None).unwrap().image().clone();
    let text = case_text("start-directive.bas");
    assert_eq!(image(&text).autostart(), Some(20));
    assert_eq!(image(&text.replace("=20", " = 15")).autostart(), Some(20));

    let image = image(
        "#!dfile-collapsed\n#!dfile:\n#!dfile: %A\n#!basic-vars:[102,129,0]\n#!basic-vars:[0,0,0]\n\
         #!system-vars:SEED=258\n#!system-vars:CDFLAG=0\n#!system-vars:PRBUFF=[7,8]\n1 CLS",
    );
    assert_eq!(hex(image.screen()), format!("767600a6{}", "76".repeat(23)));
    assert_eq!(image.variables(), [102, 129, 0, 0, 0, 0]);
    assert_eq!(
        (&image.bytes()[41..43], &image.bytes()[50..53]),
        (&[2, 1][..], &[0, 7, 8][..])
    );
}

#[test]
fn a_directive_is_never_passed_over_silently() {
    for (directive, cause) in [
        ("basic-start=20", "no line 20"),
        ("basic-start 10", "#!basic-start=10"),
        ("basic-vars:[256]", "no byte"),
        ("system-vars:VARS=1", "no system variable that can be set"),
        ("system-vars:CDFLAG=256", "more than CDFLAG can hold"),
        (&format!("dfile:{}", "X".repeat(33)), "24 rows of 32"),
    ] {
        let error = errors(&format!("#!{directive}\n10 CLS"));
        assert!(
            error.starts_with("1:1: ") && error.contains(cause),
            "{error}"
        );
    }
    for setting in ["#!basic-strat=10", "#AUTOSTART=10"] {
        assert!(notes(&format!("{setting}\n10 CLS"))[0].contains("skipped as a comment"));
    }
}

#[test]
fn a_leading_zero_is_octal_in_zmakebas() {
    let text = case_text("octal.bas");
    for (dialect, byte, note) in [
        (None, 0x76, "read as octal"),
        (Some(Dialect::Zmakebas), 0x76, "read as octal"),
        (Some(Dialect::Bracket), 166, "read as decimal"),
    ] {
        let program = tokenise(&text, dialect).unwrap();
        assert_eq!(program.bytes()[5], byte);
        assert!(program.notes()[0].to_string().contains(note));
    }
    assert_eq!(program(r"1 REM \{010}\{089}")[5..7], [10, 89]);
}

#[test]
fn lower_case_that_zmakebas_would_make_inverse_gets_a_note() {
    let text = "10 cls\n20 print \"hello\"";
    assert_eq!(program(text), program(&text.to_uppercase()));
    assert!(notes(text)[0].starts_with("2:1: lower case is read as plain"));
    assert!(notes("10 print \"HELLO\"").is_empty());
    assert!(notes(&format!("# dialect: bracket\n{text}")).is_empty());
}

#[test]
fn percent_is_listed_in_the_forms_that_zxtext2p_reads() {
    let bytes = program(r#"10 PRINT "[A]""B";\{0}A**2;2**3"#);
    assert_eq!(
        list(&bytes, Dialect::Percent).text(),
        "  10 PRINT \"%A\\\"B\";\\  A ** 2;2**3\n"
    );
}

#[test]
fn bytes_that_could_be_read_in_two_ways_are_refused() {
    for block in ["HEX:00C9", "HEX:0x0001", "DEC:0024", "BIN:0000000011001001"] {
        assert!(errors(&format!("1 REM [{block}]")).contains("put commas"));
    }
    for block in ["DEC:24,-3", "DEC:-3", "DEC:24 -3", "DEC:24--3", "HEX:18,-A"] {
        assert!(errors(&format!("1 REM [{block}]")).contains("cannot be negative"));
    }
    assert_eq!(program("1 REM [DEC:24 - 3]"), program("1 REM [DEC:24,3]"));
}

#[test]
fn a_comment_that_may_hold_code_gets_a_note() {
    for comment in ["#BIN AAECAw==", "#include \"code.asm\"", "#HEX:00C9"] {
        assert!(notes(&format!("{comment}\n10 CLS"))[0].contains("may hold code"));
    }
    for comment in ["# BIN is a word", "#PRINT A", "#A game"] {
        assert!(notes(&format!("{comment}\n10 CLS")).is_empty(), "{comment}");
    }
}
