//! Computing. With INT off, the only things that the ULA does to the CPU are NMI and WAIT, and
//! those keep to a timetable. So the ULA need not be asked about every cycle.

use crate::board::Board;
use crate::ula::SYNC;
use crate::z80::{Bus, Core, Z80};

/// An instruction that begins here or above may be fetched as a character, so the board runs it.
const FENCE: u16 = 0x7FFF;

/// Runs for as long as the CPU is free running, and takes its NMIs.
pub(super) fn run(cpu: &mut Z80, board: &mut Board, end: u64) {
    match board.ula.calm_until(board.clock) {
        u64::MAX => sprint::<false>(cpu, board, end),
        _ => sprint::<true>(cpu, board, end),
    }
}

/// Whether another sprint would be sure to run an instruction.
pub(super) fn can_go_on(cpu: &Z80, board: &Board) -> bool {
    cpu.is_free_running() && cpu.pc < FENCE && board.ula.calm_until(board.clock) == u64::MAX
}

#[inline(never)]
fn sprint<const SLOW: bool>(cpu: &mut Z80, board: &mut Board, end: u64) {
    let mut cpu = Core::of(cpu);
    let mut bus = SprintBus::<SLOW> {
        clock: board.clock,
        next_nmi: 0,
        limit: 0,
        board,
    };
    loop {
        bus.next_nmi = bus.board.ula.calm_until(bus.clock);
        if bus.clock > bus.next_nmi {
            break;
        }
        bus.limit = end.min(bus.next_nmi.saturating_add(1));
        while bus.clock < bus.limit && cpu.pc() < FENCE {
            cpu.step_freely(&mut bus);
        }
        if !SLOW || bus.limit == 0 || bus.clock >= end || cpu.pc() >= FENCE {
            break;
        }
        bus.board.ula.take_nmi(bus.clock - 1);
        cpu.nmi(&mut bus);
        if bus.limit == 0 {
            break;
        }
    }
    bus.board.clock = bus.clock;
    bus.board.int = false;
}

/// The board, as it looks until the end of the next NMI pulse.
struct SprintBus<'a, const SLOW: bool> {
    board: &'a mut Board,
    clock: u64,
    next_nmi: u64,
    /// No instruction begins at or after this time. It is set to 0 to end the sprint.
    limit: u64,
}

impl<const SLOW: bool> SprintBus<'_, SLOW> {
    #[inline(always)]
    fn memory_cycle(&mut self, length: u64) {
        if SLOW && self.clock + 1 >= self.next_nmi {
            std::hint::black_box(());
            self.clock = self.clock.max(self.next_nmi + SYNC - 1);
        }
        self.clock += length;
    }

    /// Leaves a cycle to the real board, which may change the timetable.
    #[inline(always)]
    fn hand_over<T>(&mut self, cycle: impl FnOnce(&mut Board) -> T) -> T {
        self.board.clock = self.clock;
        let result = cycle(self.board);
        self.clock = self.board.clock;
        self.attend();
        result
    }
}

impl<const SLOW: bool> Bus for SprintBus<'_, SLOW> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.memory_cycle(4);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.memory_cycle(3);
        self.board.memory.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.memory_cycle(3);
        if self.board.memory.write(address, value) {
            self.board.tripped = Some(address);
            self.attend();
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16) -> u8 {
        self.hand_over(|board| board.input(port))
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8) {
        self.hand_over(|board| board.output(port, value));
    }

    fn acknowledge(&mut self) -> u8 {
        self.hand_over(Board::acknowledge)
    }

    fn doze(&mut self, refresh: u16) {
        self.hand_over(|board| board.doze(refresh));
    }

    #[inline(always)]
    fn idle(&mut self, t_states: u8) {
        self.clock += u64::from(t_states);
    }

    #[inline(always)]
    fn attend(&mut self) {
        self.limit = 0;
    }

    #[inline(always)]
    fn notice_jump(&mut self, pc: u16, target: u16) {
        self.board.notice_jump(pc, target);
    }

    #[inline(always)]
    fn notice_read(&mut self, pc: u16, address: u16) {
        self.board.notice_read(pc, address);
    }
}
