//! Faster ways to the very state that plain stepping would reach.
//!
//! None of them knows anything about a particular ROM. Each checks that its conditions hold, and
//! otherwise leaves the work to [`step`].

mod footprint;
mod rerun;
mod sprint;

use crate::board::{Board, is_character, step};
use crate::z80::Z80;

pub(crate) use rerun::Reruns;

/// Runs whole instructions until the clock reaches `end` or a watched address is written.
pub(crate) fn run(cpu: &mut Z80, board: &mut Board, reruns: &mut Reruns, end: u64) {
    let is_over = |board: &Board| board.clock >= end || board.tripped.is_some();
    while !is_over(board) {
        if cpu.is_free_running() {
            sprint::run(cpu, board, end);
            if is_over(board) {
                break;
            }
            // A port has ended it, as one does every few instructions of a LOAD.
            if sprint::can_go_on(cpu, board) {
                continue;
            }
        }
        if cpu.is_halted() {
            doze(cpu, board, end);
        } else if cpu.pc >= 0x8000 && cpu.is_settled() {
            show_characters(cpu, board, end);
        }
        if let Some(interrupt) = step(cpu, board)
            && !is_over(board)
        {
            reruns.after(interrupt, cpu, board, end);
        }
    }
}

/// How many 4 T-state fetches can pass with no INT, NMI or WAIT, and with time left after them.
fn calm_fetches(cpu: &Z80, board: &Board, end: u64) -> u64 {
    let before_int = match cpu.refresh_count() {
        _ if !cpu.accepts_int() => u64::MAX,
        r @ 0x40.. if !board.int => u64::from(0x80 - r),
        _ => 0,
    };
    let calm_until = board.ula.calm_until(board.clock).min(end - 1);
    before_int.min(calm_until.saturating_sub(board.clock) / 4)
}

/// Passes over the uneventful part of a HALT.
fn doze(cpu: &mut Z80, board: &mut Board, end: u64) {
    let fetches = calm_fetches(cpu, board, end);
    cpu.count_refreshes(fetches);
    board.clock += 4 * fetches;
}

/// Passes along a row of the display file, which to the CPU is all NOPs.
fn show_characters(cpu: &mut Z80, board: &mut Board, end: u64) {
    let began = board.clock;
    for _ in 0..calm_fetches(cpu, board, end) {
        let code = board.memory.read(cpu.pc);
        if !is_character(cpu.pc, code) {
            break;
        }
        board.clock += 4;
        board
            .ula
            .show(board.clock, code, cpu.pass_nop(), &board.memory);
    }
    if board.clock != began {
        board.memory.lacks.notice_glyph(cpu.refresh_page());
    }
}
