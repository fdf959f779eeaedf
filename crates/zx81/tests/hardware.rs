//! The ULA and the board, as scraps of machine code see them.

use zx81::{CLOCK_HZ, Key, Machine, Model, Picture, Rom, Stop};

const LINE: u64 = 207;
/// Every machine here is watched at this address.
const MARK: u16 = 0x4000;

const NOP: &[u8] = &[0x00];
const HALT: &[u8] = &[0x76];
const EI: &[u8] = &[0xFB];
const RET: &[u8] = &[0xC9];
const IM_1: &[u8] = &[0xED, 0x56];
const LD_I_A: &[u8] = &[0xED, 0x47];
const LD_R_A: &[u8] = &[0xED, 0x4F];
const LD_A_I: &[u8] = &[0xED, 0x57];
const LD_A_R: &[u8] = &[0xED, 0x5F];
const SET_STACK: &[u8] = &[0x31, 0x00, 0x80];
const SPIN: &[u8] = &[0x18, 0xFE];
const READ_KEYS: &[u8] = &[0xDB, 0xFE];
const NMI_ON: &[u8] = &[0xD3, 0xFE];
const NMI_OFF: &[u8] = &[0xD3, 0xFD];
/// LD (MARK),A, which takes 13 T-states.
const REPORT: &[u8] = &[0x32, 0x00, 0x40];

const fn ld_a(value: u8) -> [u8; 2] {
    [0x3E, value]
}

/// LD B,n; DJNZ: about so many scan lines.
const fn wait_lines(lines: u8) -> [u8; 4] {
    [0x06, lines * 16, 0x10, 0xFE]
}

/// A machine that runs `main` from 0x0100, with these handlers. Its every glyph shows the number
/// of its row, with the leftmost pixel set.
fn machine(model: Model, main: &[&[u8]], int: &[&[u8]], nmi: &[&[u8]]) -> Machine {
    let mut rom = vec![0; 0x2000];
    let start: &[&[u8]] = &[SET_STACK, IM_1, &[0xC3, 0x00, 0x01]];
    for (address, code) in [(0, start), (0x38, int), (0x66, nmi), (0x100, main)] {
        let code = code.concat();
        rom[address..][..code.len()].copy_from_slice(&code);
    }
    for (offset, glyph) in rom[0x1E00..].iter_mut().enumerate() {
        *glyph = 0x80 | offset as u8 & 7;
    }
    let mut machine = Machine::new(&Rom::new(&rom).unwrap(), model);
    machine.watch(MARK, true);
    machine
}

/// The time and value of each report in the first `t_states`, which short cuts must not change.
fn reports(machine: Machine, t_states: u64) -> Vec<(u64, u8)> {
    let [quick, plain] = [Machine::run, Machine::run_plainly].map(|run| {
        let mut machine = machine.clone();
        let mut reports = Vec::new();
        loop {
            let left = t_states.saturating_sub(machine.clock());
            match run(&mut machine, left) {
                Stop::Wrote(_) => reports.push((machine.clock(), machine.peek(MARK))),
                _ => return (reports, machine),
            }
        }
    });
    assert_eq!(quick, plain);
    quick.0
}

fn times(main: &[&[u8]], int: &[&[u8]], nmi: &[&[u8]], t_states: u64) -> Vec<u64> {
    let reports = reports(machine(Model::Zx81, main, int, nmi), t_states);
    reports.into_iter().map(|(time, _)| time).collect()
}

#[test]
fn the_clock_is_not_the_spectrums() {
    assert_eq!(CLOCK_HZ, 3_250_000);
    assert_eq!(
        [Model::Zx81, Model::Ts1000].map(Model::frame),
        [310 * LINE, 262 * LINE]
    );
}

#[test]
fn loads_of_i_and_r_take_nine_t_states() {
    for load in [LD_I_A, LD_R_A, LD_A_I, LD_A_R] {
        let times = times(&[REPORT, load, REPORT, SPIN], &[], &[], 100);
        assert_eq!(times[1] - times[0], 9 + 13);
    }
}

#[test]
fn int_comes_at_the_end_of_the_first_refresh_with_bit_6_low() {
    // EI refreshes with 7C, HALT with 7D, and the third halted cycle with 00.
    let main = [&ld_a(0x7C), REPORT, LD_R_A, EI, HALT];
    let times = times(&main, &[REPORT, SPIN], &[], 200);
    assert_eq!(times[1] - times[0], 9 + 4 + 4 + 3 * 4 + 13 + 13);
}

#[test]
fn int_does_not_outlast_the_refresh() {
    let main = [&ld_a(0), LD_R_A, EI, SPIN];
    assert_eq!(times(&main, &[REPORT], &[], 5000), []);
}

#[test]
fn nmi_comes_once_a_line_and_wait_makes_its_timing_exact() {
    for padding in 0..4 {
        // Each LD A,n moves the HALT's cycles by three T-states in four.
        let main = [&ld_a(0).repeat(padding), NMI_ON, HALT, &[0x18, 0xFD]];
        let expected: Vec<u64> = (1..10).map(|line| line * LINE + 16 + 10 + 13).collect();
        assert_eq!(times(&main, &[], &[REPORT, RET], 10 * LINE), expected);
    }
}

#[test]
fn turning_nmi_off_releases_wait() {
    // The port cycle of the second OUT begins one T-state before the first sync.
    let padding = [ld_a(0).repeat(4), NOP.repeat(33)].concat();
    let main = [NMI_ON, &padding, NMI_OFF, SPIN];
    let unhindered = 28 + 11 + 160 + 11;
    assert_eq!(unhindered - 4, LINE - 1);
    assert_eq!(
        times(&main, &[], &[REPORT, SPIN], 5 * LINE),
        [unhindered + 11 + 13]
    );
}

#[test]
fn acknowledging_int_restarts_the_line_timer() {
    let int = [REPORT, NOP, NMI_ON, HALT];
    let times = times(&[&ld_a(0), LD_R_A, EI, HALT], &int, &[REPORT, SPIN], 330);
    let acknowledged = times[0] - 13 - 13;
    // The sync 20 T-states later is over before the OUT, so the NMI is the next one's.
    assert_eq!(times[1], acknowledged + 20 + LINE + 16 + 10 + 13);
}

#[test]
fn port_fe_gives_the_keys_the_frame_rate_and_the_tape() {
    let read = |model, half_rows, keys: &[Key], pulses: &[u32]| {
        let mut machine = machine(
            model,
            &[&ld_a(half_rows), READ_KEYS, REPORT, SPIN],
            &[],
            &[],
        );
        machine.hold_keys(keys);
        machine.play_tape(pulses);
        reports(machine, 100)[0].1
    };
    assert_eq!(read(Model::Zx81, 0x00, &[], &[]), 0b0111_1111);
    assert_eq!(read(Model::Ts1000, 0x00, &[], &[]), 0b0011_1111);
    assert_eq!(
        read(Model::Ts1000, 0xFE, &[Key::Shift, Key::V, Key::S], &[]),
        0b0010_1110
    );
    assert_eq!(
        read(Model::Ts1000, 0x7D, &[Key::Space, Key::V, Key::S], &[]),
        0b0011_1100
    );
    assert_eq!(read(Model::Ts1000, 0xFF, &[], &[10, 10, 100]), 0b1011_1111);
    assert_eq!(read(Model::Ts1000, 0xFF, &[], &[10, 100, 10]), 0b0011_1111);
}

#[test]
fn memory_repeats_and_the_rom_cannot_be_written() {
    let mut machine = machine(Model::Zx81, &[], &[], &[]);
    machine.poke(0xC123, 81);
    machine.poke(0x0000, 81);
    assert_eq!(
        [0x4123, 0xC123].map(|address| machine.peek(address)),
        [81; 2]
    );
    assert_eq!(
        [0x0000, 0x2000, 0x8000].map(|address| machine.peek(address)),
        [SET_STACK[0]; 3]
    );
}

/// Runs a loop, about a frame long, that does `sync` and 60 lines later draws a line of `code`.
/// Gives the black pixels.
fn pixels(sync: &[&[u8]], code: u8) -> Vec<(usize, usize)> {
    let sync = sync.concat();
    let draw = [
        &wait_lines(15).repeat(4)[..],
        &[0xCD, 0x00, 0xC1],
        &wait_lines(15).repeat(15),
    ]
    .concat();
    let main = [&ld_a(0x1E), LD_I_A, &sync, &draw, &[0xC3, 0x00, 0x01]];
    let mut machine = machine(Model::Zx81, &main, &[], &[]);
    for address in 0x4100..0x4134 {
        machine.poke(address, code);
    }
    machine.poke(0x4134, RET[0]);
    machine.run(10 * Model::Zx81.frame());
    let picture = machine.picture();
    let all = (0..Picture::HEIGHT).flat_map(|y| (0..Picture::WIDTH).map(move |x| (x, y)));
    all.filter(|&(x, y)| picture.is_black(x, y)).collect()
}

#[test]
fn any_out_ends_the_frame_sync() {
    for out in [NMI_OFF, &[0xD3, 0xFF]] {
        let drawn = pixels(&[READ_KEYS, &wait_lines(6), out], 0);
        assert!(!drawn.is_empty());
        // 60 lines after the sync is 4 lines into the text.
        assert!(
            drawn
                .iter()
                .all(|&(_, y)| y.abs_diff(Picture::TEXT_TOP + 4) <= 2),
            "{drawn:?}"
        );
    }
    assert_eq!(pixels(&[READ_KEYS, &wait_lines(6)], 0), []);
}

#[test]
fn bit_7_inverts_a_character() {
    let sync = [READ_KEYS, &wait_lines(6), NMI_OFF];
    let (plain, inverse) = (pixels(&sync, 0x01), pixels(&sync, 0x81));
    assert!(inverse.len() > plain.len());
    assert!(plain.iter().all(|pixel| !inverse.contains(pixel)));
}

/// What a set shows of a loop that sends sync for `low` and then none for `high`.
fn tube(low: &[u8], high: &[u8]) -> Machine {
    let main = [READ_KEYS, low, NMI_OFF, high, &[0xC3, 0x00, 0x01]];
    let mut machine = machine(Model::Zx81, &main, &[], &[]);
    machine.run(10 * Model::Zx81.frame());
    machine
}

fn percent_of_sync(picture: &Picture) -> usize {
    let all = (0..Picture::HEIGHT).flat_map(|y| (0..Picture::WIDTH).map(move |x| (x, y)));
    100 * all.filter(|&(x, y)| picture.is_sync(x, y)).count() / (Picture::WIDTH * Picture::HEIGHT)
}

#[test]
fn sync_out_of_turn_is_drawn_as_stripes() {
    for (low, high, percent) in [(5, 15, 20..30), (10, 10, 45..55), (1, 3, 20..30)] {
        let machine = tube(&wait_lines(low), &wait_lines(high));
        assert!(!machine.tube().is_locked());
        let found = percent_of_sync(&machine.tube());
        assert!(percent.contains(&found), "{found}% for {low} and {high}");
        assert_eq!(machine.picture(), Picture::blank());
    }
}

#[test]
fn only_a_steady_frame_sync_locks_the_picture() {
    let steady = tube(&wait_lines(6), &wait_lines(15).repeat(20));
    assert_eq!(steady.tube(), Picture::blank());
    for (low, high) in [(SPIN, NOP), (NOP, SPIN)] {
        let picture = tube(low, high).tube();
        assert_eq!((picture.is_locked(), percent_of_sync(&picture)), (false, 0));
    }
}
