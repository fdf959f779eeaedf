//! Our Z80 against another's: the `rustzx-z80` crate.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustzx_z80 as peer;

use super::{Bus, Core, Z80};

/// Something that a CPU did to the outside world, and the T-state at which the cycle ended.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Write(u16, u8),
    Input(u16),
    Output(u16, u8),
}

/// Memory that holds some code, and noise everywhere else.
#[derive(Clone, Debug, PartialEq)]
struct TestBus {
    origin: u16,
    code: Vec<u8>,
    noise: u64,
    effects: Vec<(Effect, usize)>,
    clock: usize,
    int: bool,
    nmi: bool,
}

impl TestBus {
    fn byte(&self, address: u16) -> u8 {
        let written = self
            .effects
            .iter()
            .rev()
            .find_map(|(effect, _)| match *effect {
                Effect::Write(at, byte) if at == address => Some(byte),
                _ => None,
            });
        let code = self
            .code
            .get(usize::from(address.wrapping_sub(self.origin)));
        let noise = || fastrand::Rng::with_seed(self.noise ^ u64::from(address)).u8(..);
        written.or(code.copied()).unwrap_or_else(noise)
    }

    fn spend(&mut self, t_states: usize, effect: Effect) {
        self.clock += t_states;
        self.effects.push((effect, self.clock));
    }
}

impl Bus for TestBus {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.clock += 4;
        self.byte(address)
    }
    fn read(&mut self, address: u16) -> u8 {
        self.clock += 3;
        self.byte(address)
    }
    fn write(&mut self, address: u16, value: u8) {
        self.spend(3, Effect::Write(address, value));
    }
    fn input(&mut self, port: u16) -> u8 {
        self.spend(4, Effect::Input(port));
        self.byte(!port)
    }
    fn output(&mut self, port: u16, value: u8) {
        self.spend(4, Effect::Output(port, value));
    }
    fn acknowledge(&mut self) -> u8 {
        self.clock += 6;
        0xFF
    }
    fn doze(&mut self, _: u16) {
        self.clock += 4;
    }
    fn idle(&mut self, t_states: u8) {
        self.clock += usize::from(t_states);
    }
}

impl peer::Z80Bus for TestBus {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.byte(address)
    }
    fn write_internal(&mut self, address: u16, value: u8) {
        self.spend(0, Effect::Write(address, value));
    }
    fn wait_mreq(&mut self, _: u16, t_states: usize) {
        self.clock += t_states;
    }
    fn wait_no_mreq(&mut self, _: u16, t_states: usize) {
        self.clock += t_states;
    }
    fn wait_internal(&mut self, t_states: usize) {
        self.clock += t_states;
    }
    fn read_io(&mut self, port: u16) -> u8 {
        self.input(port)
    }
    fn write_io(&mut self, port: u16, value: u8) {
        self.output(port, value);
    }
    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }
    fn reti(&mut self) {}
    fn halt(&mut self, _: bool) {}
    fn int_active(&self) -> bool {
        self.int
    }
    fn nmi_active(&self) -> bool {
        self.nmi
    }
    fn pc_callback(&mut self, _: u16) {}
}

fn to_peer(cpu: &Z80) -> peer::Z80 {
    let mut peer = peer::Z80::default();
    peer.set_im(cpu.interrupt_mode);
    let regs = &mut peer.regs;
    for [af, bc, de, hl] in [
        [cpu.other_af, cpu.other_bc, cpu.other_de, cpu.other_hl],
        [cpu.af(), cpu.bc, cpu.de, cpu.hl],
    ] {
        regs.exx();
        regs.swap_af_alt();
        let _ = [
            regs.set_af(af),
            regs.set_bc(bc),
            regs.set_de(de),
            regs.set_hl(hl),
        ];
    }
    let _ = [
        regs.set_ix(cpu.ix),
        regs.set_iy(cpu.iy),
        regs.set_sp(cpu.sp),
        regs.set_pc(cpu.pc),
    ];
    let _ = [regs.set_i(cpu.i), regs.set_r(cpu.r_top | cpu.r_count)];
    let _ = [regs.set_iff1(cpu.iff1), regs.set_iff2(cpu.iff2)];
    regs.set_mem_ptr(cpu.memptr);
    regs.set_flags(cpu.f);
    if cpu.q == 0 {
        regs.clear_q();
    }
    peer
}

fn from_peer(mut peer: peer::Z80) -> Z80 {
    // It stays on a HALT, where we have moved past it.
    let pc = peer.regs.get_pc().wrapping_add(peer.is_halted().into());
    let interrupt_mode = peer.get_im().into();
    let regs = &mut peer.regs;
    regs.step_q();
    let mut cpu = Z80 {
        pc,
        interrupt_mode,
        sp: regs.get_sp(),
        bc: regs.get_bc(),
        de: regs.get_de(),
        hl: regs.get_hl(),
        ix: regs.get_ix(),
        iy: regs.get_iy(),
        i: regs.get_i(),
        r_top: regs.get_r() & 0x80,
        r_count: regs.get_r() & 0x7F,
        memptr: regs.get_mem_ptr(),
        q: regs.get_last_q(),
        iff1: regs.get_iff1(),
        iff2: regs.get_iff2(),
        ..Z80::default()
    };
    cpu.set_af(regs.get_af());
    regs.exx();
    regs.swap_af_alt();
    [cpu.other_af, cpu.other_bc, cpu.other_de, cpu.other_hl] =
        [regs.get_af(), regs.get_bc(), regs.get_de(), regs.get_hl()];
    cpu
}

/// Edge cases live at the ends of the range and at the carries between digits.
fn byte() -> impl Strategy<Value = u8> {
    let edges = prop::sample::select(&[0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0x99, 0xFF][..]);
    prop_oneof![2 => any::<u8>(), 1 => edges]
}

fn word() -> impl Strategy<Value = u16> {
    [byte(), byte()].prop_map(u16::from_le_bytes)
}

prop_compose! {
    fn cpu()(words in prop::array::uniform14(word()), [iff1, iff2, q]: [bool; 3], interrupt_mode in 0..3u8) -> Z80 {
        let [af, bc, de, hl, ix, iy, sp, pc, other_af, other_bc, other_de, other_hl, memptr, ir] = words;
        let ([f, a], [r, i]) = (af.to_le_bytes(), ir.to_le_bytes());
        Z80 {
            a, f, bc, de, hl, ix, iy, sp, pc, other_af, other_bc, other_de, other_hl, memptr, i,
            r_top: r & 0x80,
            r_count: r & 0x7F,
            q: if q { f } else { 0 },
            iff1,
            iff2: iff1 || iff2,
            interrupt_mode,
            ..Z80::default()
        }
    }
}

fn world(cpu: &Z80, code: Vec<u8>, noise: u64) -> TestBus {
    TestBus {
        origin: cpu.pc,
        code,
        noise,
        effects: Vec::new(),
        clock: 0,
        int: false,
        nmi: false,
    }
}

/// Every opcode behind every prefix.
fn instructions(operands: [u8; 2]) -> impl Iterator<Item = Vec<u8>> {
    let prefixes: [&[u8]; 7] = [
        &[],
        &[0xCB],
        &[0xED],
        &[0xDD],
        &[0xFD],
        &[0xDD, 0xCB],
        &[0xFD, 0xCB],
    ];
    prefixes.into_iter().flat_map(move |prefix| {
        let displacement = &operands[..prefix.len() / 2];
        let start = [prefix, displacement].concat();
        let is_prefix = move |opcode: &u8| {
            matches!(
                (prefix, opcode),
                ([] | [0xDD | 0xFD], 0xCB | 0xDD | 0xED | 0xFD)
            )
        };
        let opcodes = (0..=255).filter(move |opcode| !is_prefix(opcode));
        opcodes.map(move |opcode| [&start[..], &[opcode], &operands].concat())
    })
}

/// The peer has MEMPTR or Q wrong after these, going by the SingleStepTests set, which we pass.
fn correct(code: &[u8], theirs: &mut Z80) {
    match code {
        [0x32 | 0xD3, ..] | [0xDD | 0xFD, 0x32 | 0xD3, ..] => {
            theirs.memptr = u16::from_le_bytes([theirs.memptr as u8, theirs.a]);
        }
        [0xED, 0xB2 | 0xB3 | 0xBA | 0xBB, ..] if theirs.bc >= 0x100 => {
            theirs.memptr = theirs.pc.wrapping_add(1)
        }
        [0xED, 0xB0 | 0xB1 | 0xB8 | 0xB9, ..] => theirs.q = theirs.f,
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..ProptestConfig::with_cases(400) })]

    #[test]
    fn every_instruction_agrees_with_the_peer(start in cpu(), operands in [byte(), byte()], noise: u64) {
        for code in instructions(operands) {
            let mut ours = (start, world(&start, code.clone(), noise));
            let mut theirs = (to_peer(&start), ours.1.clone());
            Core::of(&mut ours.0).step(&mut ours.1);
            theirs.0.emulate(&mut theirs.1);
            prop_assert_eq!(ours.0.is_halted(), theirs.0.is_halted());
            ours.0.pending = Default::default();
            let mut theirs = (from_peer(theirs.0), theirs.1);
            correct(&code, &mut theirs.0);
            prop_assert_eq!(ours, theirs);
        }
    }

    #[test]
    fn interrupts_agree_with_the_peer(mut start in cpu(), nmi: bool, noise: u64) {
        (start.iff1, start.iff2) = (true, true);
        let mut ours = (start, TestBus { nmi, int: !nmi, ..world(&start, Vec::new(), noise) });
        let mut theirs = (to_peer(&start), ours.1.clone());
        let mut core = Core::of(&mut ours.0);
        if nmi { core.nmi(&mut ours.1) } else { core.int(&mut ours.1) }
        let handler = core.pc;
        // The peer runs the handler's first instruction in the same call, so make that a NOP.
        for world in [&mut ours.1, &mut theirs.1] {
            (world.origin, world.code) = (handler, vec![0]);
        }
        prop_assume!(ours.1.byte(handler) == 0);
        core.step(&mut ours.1);
        drop(core);
        theirs.0.emulate(&mut theirs.1);
        let effects = |world: &TestBus| world.effects.iter().map(|&(effect, _)| effect).collect::<Vec<_>>();
        prop_assert_eq!((ours.0, ours.1.clock, effects(&ours.1)), (from_peer(theirs.0), theirs.1.clock, effects(&theirs.1)));
    }
}
