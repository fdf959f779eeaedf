//! Puts questions to any ROM through BASIC, knowing none of its addresses.
//!
//! Each expression gets a short program, which is stopped just before the expression's line. A case
//! is then a copy of that machine with its operands poked into the variables.

use std::collections::HashMap;

use draughts_harness::basic::{character_code, character_text, tokenise};
use draughts_harness::driver::Driver;
use zx81::tape::Image;
use zx81::{CLOCK_HZ, Machine, Model, Rom, Stop};

use super::case::{Answer, Case, Operands};
use super::number::Number;

const ERR_NR: u16 = 16384;
const NO_ERROR: u8 = 255;
const VARS: u16 = 16400;
/// A spare system variable, which the program pokes before and after the expression.
const BELL: u16 = 16507;
const TEXT_LENGTH: u16 = 64;

// Where the values lie, counted from VARS.
const A: u16 = 1;
const B: u16 = 7;
const C: u16 = 13;
const A_STRING: u16 = 24;
const C_STRING_LENGTH: u16 = A_STRING + TEXT_LENGTH + 1;

pub(super) struct Calculator {
    booted: Driver,
    poised: HashMap<String, Machine>,
}

impl Calculator {
    pub(super) fn new(rom: &Rom) -> Self {
        Self {
            booted: Driver::boot(rom, Model::Zx81).unwrap(),
            poised: HashMap::new(),
        }
    }

    pub(super) fn answer(&mut self, case: &Case) -> Answer {
        let poised = self.poised.entry(case.basic.clone());
        let mut machine = poised
            .or_insert_with(|| poise(&self.booted, &case.basic))
            .clone();
        match &case.operands {
            Operands::Numbers(numbers) => {
                for (offset, number) in [A, B].into_iter().zip(numbers) {
                    write(&mut machine, offset, number.bytes());
                }
            }
            Operands::Text(text) => {
                assert!(text.len() <= TEXT_LENGTH.into());
                let codes = text.chars().map(|it| character_code(it).unwrap());
                write(&mut machine, A_STRING, codes);
            }
        }
        match run_to_bell(&mut machine) {
            Err(report) => Answer::Report(report),
            Ok(()) if gives_text(&case.basic) => {
                let [length, _, codes @ ..] = read::<18>(&machine, C_STRING_LENGTH);
                let codes = codes.into_iter().take(length.into());
                Answer::Text(codes.map(character_text).collect())
            }
            Ok(()) => Answer::Number(Number::from_bytes(read(&machine, C))),
        }
    }
}

fn gives_text(basic: &str) -> bool {
    basic.starts_with("STR$")
}

fn listing(basic: &str) -> String {
    let mut statements: Vec<_> = basic.split(':').collect();
    let target = if gives_text(basic) { "C$" } else { "C" };
    let assignment = format!("LET {target}={}", statements.pop().unwrap());
    let (text, bell) = (format!("DIM A$({TEXT_LENGTH})"), format!("POKE {BELL},0"));
    ["FAST", "LET A=0", "LET B=0", "LET C=0", &text, &bell]
        .into_iter()
        .chain(statements)
        .chain([assignment.as_str(), &bell])
        .zip(1..)
        .map(|(statement, line)| format!("{line} {statement}\n"))
        .collect()
}

fn poise(booted: &Driver, basic: &str) -> Machine {
    let program = tokenise(&listing(basic), None).unwrap();
    let image = Image::from_program(program.bytes(), Some(1)).unwrap();
    let mut driver = booted.clone();
    driver.start(&image).unwrap();
    let mut machine = driver.machine().clone();
    machine.watch(BELL, true);
    machine.watch(ERR_NR, true);
    run_to_bell(&mut machine).unwrap();
    machine
}

/// The error is the report's code, if the program stops first.
fn run_to_bell(machine: &mut Machine) -> Result<(), char> {
    let deadline = machine.clock() + 10 * CLOCK_HZ;
    loop {
        match machine.run(deadline.saturating_sub(machine.clock())) {
            Stop::Wrote(BELL) => return Ok(()),
            Stop::Wrote(ERR_NR) if machine.peek(ERR_NR) != NO_ERROR => {
                let code = char::from_digit(u32::from(machine.peek(ERR_NR)) + 1, 36);
                return Err(code.unwrap().to_ascii_uppercase());
            }
            Stop::Wrote(_) => {}
            _ => panic!("the program neither finished nor failed"),
        }
    }
}

fn variables(machine: &Machine) -> u16 {
    u16::from_le_bytes([machine.peek(VARS), machine.peek(VARS + 1)])
}

fn read<const N: usize>(machine: &Machine, offset: u16) -> [u8; N] {
    std::array::from_fn(|index| machine.peek(variables(machine) + offset + index as u16))
}

fn write(machine: &mut Machine, offset: u16, bytes: impl IntoIterator<Item = u8>) {
    for (address, byte) in (variables(machine) + offset..).zip(bytes) {
        machine.poke(address, byte);
    }
}
