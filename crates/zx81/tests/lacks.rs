//! What scraps of machine code in RAM are found to lack, on a ROM with a map and on one without.

use zx81::{Lack, Machine, Model, Rom};

const ENTRY: u16 = 0x0100;
const SPIN: [u8; 2] = [0x18, 0xFE];

/// Nothing but RETs, after a start that itself reads and calls what programs may not.
fn rom(mapped: bool) -> Rom {
    let mut rom = vec![0xC9; 0x4000];
    // LD SP,8000h; LD A,(0200h); CALL 0200h; JP 4100h
    let start = [0x31, 0, 0x80, 0x3A, 0, 2, 0xCD, 0, 2, 0xC3, 0, 0x41];
    rom[..start.len()].copy_from_slice(&start);
    // LD A,(HL), for a call through the echo.
    rom[0x300] = 0x7E;
    if mapped {
        let map = [ENTRY, 0xFFFF, 0x1E00, 0x2000, 0xFFFF].map(u16::to_le_bytes);
        rom[0x3000..][..10].copy_from_slice(map.as_flattened());
        rom[0x3FF9..0x3FFF].copy_from_slice(b"MAP1\x00\x30");
    }
    Rom::new(&rom).unwrap()
}

fn lacks(mapped: bool, code: &[u8]) -> Vec<Lack> {
    let [quick, plain] = [Machine::run, Machine::run_plainly].map(|run| {
        let mut machine = Machine::new(&rom(mapped), Model::Zx81);
        machine.set_television(false);
        for (address, &byte) in (0x4100..).zip(code.iter().chain(&SPIN)) {
            machine.poke(address, byte);
        }
        // Ends a row of two blanks.
        machine.poke(0x4202, 0xC9);
        run(&mut machine, 1000);
        let lacks = machine.lacks();
        machine.forget_lacks();
        assert_eq!(machine.lacks(), []);
        lacks
    });
    assert_eq!(quick, plain);
    quick
}

/// LD A,page; LD I,A; CALL C200h
const fn draw_with(page: u8) -> [u8; 7] {
    [0x3E, page, 0xED, 0x47, 0xCD, 0x00, 0xC2]
}

/// LD HL,40xxh; CALL 8300h
const fn read_in_echo(low: u8) -> [u8; 6] {
    [0x21, low, 0x40, 0xCD, 0x00, 0x83]
}

#[test]
fn each_way_of_reaching_the_originals_bytes_is_seen() {
    let cases: [(&[u8], Lack); 12] = [
        (&[0xCD, 0x34, 0x12], Lack::Routine(0x1234)), // CALL
        (&[0xCD, 0x00, 0x1E], Lack::Routine(0x1E00)), // CALL, to data
        (&[0xE5, 0xC3, 0x01, 0x01], Lack::Routine(0x0101)), // PUSH HL; JP
        (&[0xD5, 0x26, 0x20, 0xE9], Lack::Routine(0x2000)), // PUSH DE; LD H; JP (HL)
        (&[0xEF], Lack::Routine(0x0028)),             // RST
        (&[0x3A, 0x00, 0x01], Lack::Data(ENTRY)),     // LD A,(nn)
        (&[0x2A, 0xFE, 0x1D], Lack::Data(0x1DFE)),    // LD HL,(nn)
        (&[0x2E, 0x07, 0xBE], Lack::Data(7)),         // LD L; CP (HL)
        (&[0x2E, 0x07, 0xED, 0xA0], Lack::Data(7)),   // LD L; LDI
        (&draw_with(0x0D), Lack::Glyphs(0x0C00)),
        (&read_in_echo(0x5D), Lack::Scratch(0x405D)),
        (&read_in_echo(0x04), Lack::Room),
    ];
    for (code, lack) in cases {
        assert_eq!(lacks(true, code), [lack]);
        assert_eq!(lacks(false, code), []);
    }
}

#[test]
fn what_the_map_offers_is_no_lack() {
    let cases: [&[u8]; 6] = [
        &[0xCD, 0x00, 0x01],       // CALL to the entry
        &[0xAF, 0xC4, 0x34, 0x12], // XOR A; CALL NZ
        &[0x3A, 0xFF, 0x1F],       // LD A,(nn)
        &[0x32, 0x00, 0x00],       // LD (0),A
        &draw_with(0x1E),
        &draw_with(0x50),
    ];
    for code in cases {
        assert_eq!(lacks(true, code), []);
    }
}

#[test]
fn a_write_to_8_to_16k_is_seen_on_any_rom_and_explains_what_is_read_there() {
    // LD A,(2000h); LD (2001h),A; CALL 2001h
    let code = [0x3A, 0x00, 0x20, 0x32, 0x01, 0x20, 0xCD, 0x01, 0x20];
    for mapped in [false, true] {
        assert_eq!(lacks(mapped, &code), [Lack::LowRam(0x2001)]);
    }
}
