//! Short cuts against plain stepping, on random machine code.
//!
//! Noise reaches what no firmware does: code in the display file, every interrupt mode, HALT with
//! NMI on and off, ports in the middle of a sync.

use zx81::{Machine, Model, Rom};

/// What the short cuts care about, and noise has too little of.
const PHRASES: [&[u8]; 7] = [
    &[0xD3, 0xFE], // NMI on
    &[0xD3, 0xFD], // NMI off
    &[0xDB, 0xFE], // frame sync
    &[0xFB],       // EI
    &[0xF3],       // DI
    &[0xED, 0x45], // RETN
    &[0xDD, 0xFD], // a prefix on a prefix
];
const HALT: u8 = 0x76;

fn noisy_machine(random: &mut fastrand::Rng) -> Machine {
    // Many a HALT would be for ever.
    let may_halt = random.bool();
    let mut noise = Vec::new();
    while noise.len() < 0x8000 {
        match random.u8(..) {
            0..20 => noise.extend(PHRASES[random.usize(..PHRASES.len())]),
            _ => noise.extend(Some(random.u8(..)).filter(|&byte| byte != HALT || may_halt)),
        }
    }
    let mut machine = Machine::new(&Rom::new(&noise[..0x4000]).unwrap(), Model::Zx81);
    for (address, &byte) in (0x4000..0x8000).zip(&noise[0x4000..]) {
        machine.poke(address, byte);
        machine.watch(address, random.u8(..) == 0);
    }
    machine.set_television(random.bool());
    machine
}

#[test]
fn short_cuts_change_nothing() {
    for seed in 0..1000 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut quick = noisy_machine(&mut random);
        let mut plain = quick.clone();
        for _ in 0..12 {
            let longest = [20, 200, 2_000, 200_000][random.usize(..4)];
            let slice = random.u64(..longest);
            assert_eq!(quick.run(slice), plain.run_plainly(slice), "seed {seed}");
            assert_eq!(quick, plain, "seed {seed}");
        }
    }
}
