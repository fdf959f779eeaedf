//! Machine code that calls the ROM gets back what the original gave it.

use draughts_harness::driver::Driver;
use zx81::{CLOCK_HZ, Key, Lack, Machine, Model, Picture, Stop};

use super::case::{comes_to_rest, remark, start, text};
use super::{builtin, original, paced, recording};

const RECORDING: &str = "entries.txt";
/// A spare system variable, which the code writes before and after the call.
const BELL: u16 = 0x407B;
const SAVED_SP: u16 = 0x4079;
const VARIABLES: [(&str, u16); 4] = [
    ("DF_CC", 0x400E),
    ("VARS", 0x4010),
    ("COORDS", 0x4036),
    ("S_POSN", 0x4039),
];
const CDFLAG: u16 = 0x403B;
/// Where the text of line 2 lies, after code that is padded to a fixed length.
const TEXT: u16 = 16514 + CODE_LENGTH as u16 + 6;
const CODE_LENGTH: usize = 48;

struct Call {
    /// The BASIC that runs first.
    before: &'static str,
    /// The machine code that runs next.
    prelude: &'static [u8],
    addresses: &'static [u16],
    a: u8,
    bc: u16,
    de: u16,
    hl: u16,
    keys: &'static [Key],
    /// Which of A, BC, DE, E, HL, the carry, the zero flag and the time programs rely on.
    results: &'static str,
}

const fn call(addresses: &'static [u16], results: &'static str) -> Call {
    Call {
        before: "FAST",
        prelude: &[],
        addresses,
        a: 0x26,
        bc: 0x1122,
        de: 0x3344,
        hl: 0x5566,
        keys: &[],
        results,
    }
}

#[rustfmt::skip]
const CALLS: &[Call] = &[
    call(&[0x0010, 0x0010], "A BC DE HL"),
    Call { a: 0x76, ..call(&[0x0010], "A BC DE HL") },
    Call { before: "SCROLL", ..call(&[0x0010], "A BC DE HL") },
    Call { before: "PRINT TAB 31;\"Z\";", ..call(&[0x0010], "A BC DE HL") },
    Call { before: "POKE 16398,PEEK 16398+40", ..call(&[0x0010], "A BC DE HL") },
    call(&[0x07F1, 0x07F5], "A BC DE HL"),
    call(&[0x0808], "A"),
    call(&[0x0207], "BC DE HL"),
    Call { before: "SLOW", ..call(&[0x02E7], "A BC DE HL") },
    Call { before: "SLOW", ..call(&[0x02E7, 0x0207], "DE HL") },
    Call { before: "SLOW", ..call(&[0x0F23], "A BC DE HL") },
    call(&[0x0F2B], "DE HL"),
    call(&[0x02BB], "A BC E HL time"),
    Call { keys: &[Key::Shift, Key::A, Key::B], ..call(&[0x02BB], "A BC E HL time") },
    Call { bc: 0xFDFD, ..call(&[0x07BD], "A DE HL carry") },
    Call { bc: 0xDE7F, ..call(&[0x07BD], "A DE HL carry") },
    Call { bc: 0xF9FD, ..call(&[0x07BD], "carry") },
    call(&[0x0F46], "A BC DE HL carry"),
    Call { keys: &[Key::Space], ..call(&[0x0F46], "A BC DE HL carry") },
    call(&[0x0F4B], "A BC DE HL"),
    Call { bc: 0x151F, ..call(&[0x08F5], "A BC E HL") },
    Call { before: "SCROLL", bc: 0x1506, ..call(&[0x08F5], "A HL") },
    Call { bc: 0x0210, ..call(&[0x0918], "A BC E HL") },
    call(&[0x0A2A], "A BC E HL"),
    call(&[0x0C0E], "BC"),
    Call { bc: 5, de: TEXT, ..call(&[0x0B6B], "BC DE HL") },
    Call { bc: 0, de: TEXT, ..call(&[0x0B6B], "BC DE HL") },
    Call { bc: 0x2B3F, ..call(&[0x0BB2], "") },
    // LD (IY+30h),A0h: T_ADDR says UNPLOT.
    Call { prelude: b"\xFD\x36\x30\xA0", bc: 0x2701, ..call(&[0x0BB2], "") },
    Call { bc: 1204, ..call(&[0x0A98], "DE HL") },
    Call { hl: 2, ..call(&[0x09D8], "HL zero") },
    Call { hl: 3, ..call(&[0x09D8], "HL zero") },
    Call { bc: 2, ..call(&[0x0F35], "") },
    Call { hl: 2, ..call(&[0x022D], "") },
    Call { bc: 54321, ..call(&[0x1520, 0x15DB], "") },
    Call { bc: 54321, ..call(&[0x1520, 0x158A], "A BC carry zero") },
    Call { bc: 54321, ..call(&[0x1520, 0x0EA7], "BC") },
    Call { bc: 256, ..call(&[0x1520, 0x15CD], "carry") },
    call(&[0x151D, 0x15CD], "A carry zero"),
    Call { bc: 2, de: TEXT, hl: TEXT + 3, ..call(&[0x19F9], "A BC DE HL time") },
    Call { bc: 3, hl: TEXT, ..call(&[0x099E], "A BC DE HL") },
    Call { before: "DIM A(2)", bc: 300, hl: TEXT + 1, ..call(&[0x099E], "A BC DE HL") },
    Call { hl: 0x07B8, ..call(&[0x007D], "A BC DE HL time") },
    Call { hl: 0x07B8, ..call(&[0x0044], "A BC DE HL time") },
    call(&[0x07B8], "A BC DE HL carry zero time"),
    // JR $+6; PUSH DE; JP 0A6Fh: it is jumped to, with a word on the stack.
    Call { prelude: b"\x18\x04\xD5\xC3\x6F\x0A", bc: 2, de: TEXT, hl: TEXT + 3, ..call(&[16516], "A BC DE HL time") },
    Call { bc: 2, ..call(&[0x0F36], "BC") },
    Call { bc: 2, ..call(&[0x1520, 0x0F32], "BC") },
    call(&[0x0F2B], "BC"),
    Call { hl: TEXT, ..call(&[0x1300], "A BC DE HL time") },
    Call { hl: 217, de: 301, ..call(&[0x1305], "A BC DE HL carry") },
];

impl Call {
    fn code(&self) -> Vec<u8> {
        let with = |opcode, word: u16| [opcode, word as u8, (word >> 8) as u8];
        let ring = with(0x32, BELL); // LD (BELL),A
        let mut code = [self.prelude, &[0x3E, self.a]].concat(); // LD A,n, and LD rr,nn
        code.extend(
            [
                with(0x01, self.bc),
                with(0x11, self.de),
                with(0x21, self.hl),
            ]
            .concat(),
        );
        code.extend(ring);
        code.extend(self.addresses.iter().flat_map(|&it| with(0xCD, it)));
        code.extend(ring);
        code.extend([0xE5, 0xD5, 0xC5, 0xF5, 0xED]); // PUSH all four; LD (nn),SP
        code.extend(with(0x73, SAVED_SP));
        code.extend(ring);
        code.resize(CODE_LENGTH, 0);
        code
    }

    fn observe(&self, booted: &Driver) -> String {
        let (code, before) = (remark(&self.code()), self.before);
        let listing = format!(
            "1 {code}\n2 REM A\\{{192}}\\{{245}}\\{{118}}B\n\
             7 PRINT AT 2,0;\"█AB\";\n8 {before}\n9 RAND USR 16514"
        );
        let mut driver = booted.clone();
        start(&mut driver, &listing);
        driver.machine_mut().watch(BELL, true);
        let began = run_to_bell(driver.machine_mut());
        driver.hold_keys(self.keys);
        let time = run_to_bell(driver.machine_mut()) - began;
        run_to_bell(driver.machine_mut());

        let machine = driver.machine();
        let word = |at: u16| u16::from_le_bytes([machine.peek(at), machine.peek(at + 1)]);
        let [af, bc, de, hl] = [0, 2, 4, 6].map(|offset| word(word(SAVED_SP) + offset));
        let results = self.results.split_whitespace().map(|name| match name {
            "A" => (name, af >> 8),
            "BC" => (name, bc),
            "DE" => (name, de),
            "E" => (name, de & 0xFF),
            "HL" => (name, hl),
            "carry" => (name, af & 1),
            "zero" => (name, af >> 6 & 1),
            "time" => (name, time as u16),
            _ => unreachable!("no result is called {name}"),
        });
        let values = results
            .chain(VARIABLES.map(|(name, at)| (name, word(at))))
            .chain([("mode", u16::from(machine.peek(CDFLAG) >> 6))])
            .map(|(name, value)| format!("{name}={value:X}"));
        let rows = driver.screen().0.map(|row| text(&row));
        let rows = rows.iter().enumerate().filter(|(_, row)| !row.is_empty());
        let rows = rows.map(|(at, row)| format!("{at}:{row:?}"));
        let seen: Vec<_> = values.chain(rows).collect();
        assert_eq!(machine.lacks(), [], "{:04X?}", self.addresses);
        format!("{before}, {:04X?}: {}", self.addresses, seen.join(" "))
    }
}

fn run_to_bell(machine: &mut Machine) -> u64 {
    let end = machine.clock() + 5 * CLOCK_HZ;
    while machine.run(end.saturating_sub(machine.clock())) != Stop::Wrote(BELL) {
        assert!(machine.clock() < end, "the call did not return");
    }
    machine.clock()
}

/// Programs, in parts, that draw their own picture.
const DISPLAYS: [(&str, &[&[u8]]); 3] = [
    // LD A,R; LD BC,0D01h; LD A,F5h; CALL 02B5h; LD BC,0C08h; LD A,FEh; DEC HL; CALL 02B5h
    (
        "text in two parts",
        &[
            BEGINNING,
            b"\xED\x5F\x01\x01\x0D\x3E\xF5\xCD\xB5\x02\x01\x08\x0C\x3E\xFE\x2B\xCD\xB5\x02",
            ENDING,
        ],
    ),
    // LD B,7; DJNZ $; LD HL,5000h; LD DE,32; LD B,192
    // line: LD A,H; LD I,A; LD A,L; CALL the echo of NOPS; ADD HL,DE; DEC B; JP NZ,line
    (
        "true high resolution",
        &[
            BEGINNING,
            b"\x06\x07\x10\xFE\x21\x00\x50\x11\x20\x00\x06\xC0\
              \x7C\xED\x47\x7D\xCD\xB2\xC0\x19\x05\xC2\x94\x40",
            ENDING,
        ],
    ),
    // again: LD A,IXL; CP 81h; JR NZ,again; LD IX,16526; JR again
    // and at 16526: LD A,R; LD BC,1801h; LD A,F5h; CALL 02B5h; JP 028Bh
    (
        "a row less, and the ROM's own ending",
        &[
            b"\xDD\x7D\xFE\x81\x20\xFA\xDD\x21\x8E\x40\x18\xF4",
            b"\xED\x5F\x01\x01\x18\x3E\xF5\xCD\xB5\x02\xC3\x8B\x02",
        ],
    ),
];
/// LD IX,16520; JR $
const BEGINNING: &[u8] = b"\xDD\x21\x88\x40\x18\xFE";
/// CALL 0292h; CALL 0220h; LD IX,16520; JP 02A4h
const ENDING: &[u8] = b"\xCD\x92\x02\xCD\x20\x02\xDD\x21\x88\x40\xC3\xA4\x02";
const BITMAP: u16 = 0x5000;

/// Where the ink is, to the pixel, and how long a frame takes.
fn observe_display(booted: &Driver, (name, parts): (&str, &[&[u8]])) -> String {
    let mut code = parts.concat();
    code.resize(CODE_LENGTH, 0);
    // NOPS: LD R,A; 32 NOPs; RET NC; RET
    code.extend([&[0xED, 0x4F][..], &[0; 32], &[0xD0, 0xC9]].concat());
    let listing = format!(
        "1 {}\n2 PRINT \"█\";AT 11,31;\"▞\";AT 21,7;\"▒\"\n3 RAND USR 16514",
        remark(&code)
    );
    let mut driver = booted.clone();
    start(&mut driver, &listing);
    driver.run(CLOCK_HZ);
    let mut machine = driver.machine().clone();
    for offset in 0..32 * 192 {
        machine.poke(BITMAP + offset, (offset % 251) as u8);
    }
    machine.set_television(true);
    let frames: Vec<_> = (0..20)
        .map(|_| (machine.run(CLOCK_HZ), machine.clock()).1)
        .collect();
    let picture = machine.picture();
    let pixels = (0..Picture::HEIGHT).flat_map(|y| (0..Picture::WIDTH).map(move |x| (x, y)));
    let ink: Vec<_> = pixels.filter(|&(x, y)| picture.is_black(x, y)).collect();
    let sum: usize = ink.iter().map(|(x, y)| x * y).sum();
    assert_eq!(machine.lacks(), [], "{name}");
    format!(
        "{:?}, {name}: {} pixels from {:?} to {:?}, sum {sum}, frame {}",
        machine.model(),
        ink.len(),
        ink[0],
        ink[ink.len() - 1],
        frames[19] - frames[18],
    )
}

fn observe_all(boot: fn(Model) -> Driver) -> Vec<String> {
    let machines = [Model::Zx81, Model::Ts1000].map(boot);
    let calls = CALLS.iter().map(|call| call.observe(&machines[0]));
    let displays = machines
        .iter()
        .flat_map(|booted| DISPLAYS.map(|display| observe_display(booted, display)));
    calls.chain(displays).collect()
}

#[test]
fn each_entry_point_does_as_recorded() {
    recording::assert_matches(RECORDING, &observe_all(builtin));
    recording::assert_matches(RECORDING, &observe_all(paced));
}

#[test]
#[ignore = "needs the original ROM"]
fn the_recording_is_what_the_original_does() {
    recording::check_or_renew(RECORDING, &observe_all(original));
}

fn after(listing: &str) -> Driver {
    let mut driver = builtin(Model::Zx81);
    start(&mut driver, listing);
    assert!(comes_to_rest(&mut driver, 60), "{listing}");
    driver
}

fn printing_usr(code: &[u8]) -> Driver {
    after(&format!("1 {}\n2 FAST\n3 PRINT USR 16514", remark(code)))
}

fn top_and_bottom(driver: &Driver) -> [String; 2] {
    [0, 23].map(|row| text(&driver.screen().0[row]))
}

/// LD HL,16514; PUSH HL; LD (ERR_SP),SP: every report starts the code again.
const OWN_HANDLER: &[u8] = b"\x21\x82\x40\xE5\xED\x73\x02\x40";
const NEEDS_ORIGINAL: &str = "R/3 NEEDS THE ORIGINAL ROM";

#[test]
fn rst_8_gives_a_report_through_err_sp() {
    assert_eq!(top_and_bottom(&printing_usr(b"\xCF\x0A")), ["", "B/3"]);
    // LD DE,(ERR_SP); LD HL,16528; PUSH HL; LD (ERR_SP),SP; RST 8; 41; and there:
    // LD (ERR_SP),DE; LD HL,ERR_NR; LD C,(HL); LD (HL),255; LD B,0; RET
    let caught = b"\xED\x5B\x02\x40\x21\x90\x40\xE5\xED\x73\x02\x40\xCF\x29\
                   \xED\x53\x02\x40\x21\x00\x40\x4E\x36\xFF\x06\x00\xC9";
    assert_eq!(top_and_bottom(&printing_usr(caught)), ["41", "0/3"]);
}

fn check_leaving_without_a_report(booted: &Driver) {
    // RST 8; FFh. And LD SP,(ERR_SP); POP HL; JP 0676h.
    for code in [&b"\xCF\xFF"[..], b"\xED\x7B\x02\x40\xE1\xC3\x76\x06"] {
        let lines = "2 GOSUB 4\n3 STOP\n4 PRINT USR 16514\n5 PRINT 7\n6 RETURN";
        let mut driver = booted.clone();
        start(&mut driver, &format!("1 {}\n{lines}", remark(code)));
        assert!(comes_to_rest(&mut driver, 10));
        assert_eq!(top_and_bottom(&driver), ["7", "9/3"]);
    }
}

#[test]
fn code_that_leaves_through_err_sp_with_no_report_goes_on_to_the_next_line() {
    check_leaving_without_a_report(&builtin(Model::Zx81));
}

#[test]
#[ignore = "needs the original ROM"]
fn the_original_goes_on_to_the_next_line_too() {
    check_leaving_without_a_report(&original(Model::Zx81));
}

#[test]
fn printing_that_lengthens_a_row_keeps_the_other_registers() {
    // EXX; LD BC,42; EXX; LD A,38; CALL 0808h; EXX; PUSH BC; EXX; POP BC; RET
    let code = remark(b"\xD9\x01\x2A\x00\xD9\x3E\x26\xCD\x08\x08\xD9\xC5\xD9\xC1\xC9");
    let driver = after(&format!("1 {code}\n2 SCROLL\n3 LET A=USR 16514"));
    assert_eq!(driver.number('A'), Some(42.0));
}

#[test]
fn the_nmi_may_be_switched_on_and_off_at_any_moment() {
    // LD DE,2000h; again: LD A,1; EX AF,AF'; LD B,E; OUT (FE),A; DJNZ $; OUT (FD),A;
    // DEC DE; LD A,D; OR E; JR NZ,again; LD BC,42; RET
    let code = b"\x11\x00\x20\x3E\x01\x08\x43\xD3\xFE\x10\xFE\xD3\xFD\
                 \x1B\x7A\xB3\x20\xF1\x01\x2A\x00\xC9";
    assert_eq!(top_and_bottom(&printing_usr(code)), ["42", "0/3"]);
}

#[test]
fn a_call_that_we_lack_is_report_r_whatever_err_sp_holds() {
    for address in [0x18_u16, 0x28, 0x30, 0x0340, 0x0F55, 0x1215, 0x13F8] {
        for handler in [&[], OWN_HANDLER] {
            let driver = printing_usr(&[handler, &[0xCD], &address.to_le_bytes()].concat());
            assert_eq!(top_and_bottom(&driver), ["", NEEDS_ORIGINAL]);
            assert_eq!(driver.machine().lacks(), [Lack::Routine(address)]);
        }
    }
}

#[test]
fn a_display_routine_that_ends_in_what_we_lack_is_report_r() {
    // LD IX,16520; JR $-4; and at 16520: LD A,8; LD I,A; JP 023Eh
    let code = remark(b"\xDD\x21\x88\x40\x18\xFA\x3E\x08\xED\x47\xC3\x3E\x02");
    let driver = after(&format!("1 {code}\n3 RAND USR 16514"));
    assert_eq!(top_and_bottom(&driver), ["", NEEDS_ORIGINAL]);
}

#[test]
fn what_only_the_originals_own_code_leaves_in_memory_is_noticed() {
    let scratch = [
        ("PRINT PEEK 16477", 16477),
        ("PRINT PEEK 16409", 16409),
        ("PRINT PEEK 32750", 32750),
        ("POKE 16385,0", 16385),
    ];
    for (statement, address) in scratch {
        let lacks = after(&format!("3 {statement}")).machine().lacks();
        assert_eq!(lacks, [Lack::Scratch(address)], "{statement}");
    }
    let own_data = after("1 POKE 30000,7\n3 PRINT PEEK 30000;PEEK 16385;PEEK 32767");
    assert_eq!(top_and_bottom(&own_data), ["719262", "0/3"]);
    assert_eq!(own_data.machine().lacks(), []);
    assert_eq!(
        after("3 PRINT PEEK 32773").machine().lacks(),
        [Lack::Data(5)]
    );
}

#[test]
fn basic_may_call_and_peek_what_we_have_and_is_noticed_elsewhere() {
    let driver = after("1 PRINT 1\n2 RAND USR 2602\n3 PRINT PEEK 126;PEEK 7680");
    assert_eq!(top_and_bottom(&driver), ["630", "0/3"]);
    assert_eq!(driver.machine().lacks(), []);

    assert_eq!(after("3 LET A=PEEK 5").machine().lacks(), [Lack::Data(5)]);
    for address in [836, 8192] {
        let driver = after(&format!("3 RAND USR {address}"));
        assert_eq!(top_and_bottom(&driver), ["", NEEDS_ORIGINAL]);
    }
}
