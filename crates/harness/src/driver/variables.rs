//! Reads BASIC's variables out of memory, which may hold anything at all.

use std::iter;

use zx81::Machine;

use super::inspect::up_to;
use crate::basic::charset::{self, INVERSE};
use crate::basic::number::value;
use crate::sysvar::{self, E_LINE, VARS};

// The kinds of variable, from the top three bits of the first byte.
const STRING: u8 = 0b010;
const NUMBER: u8 = 0b011;
const NUMBER_ARRAY: u8 = 0b100;
const LONG_NAMED_NUMBER: u8 = 0b101;
const STRING_ARRAY: u8 = 0b110;
const LOOP_COUNTER: u8 = 0b111;

/// One of a program's variables.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// Such as `Z`, `MOVE` or `B$`. An array's has no brackets, so it may be a number's name too.
    pub name: String,
    /// What it holds.
    pub value: Value,
}

/// What a [`Variable`] holds. Text is in the ZX81's character codes.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number.
    Number(f64),
    /// The counter of a FOR loop.
    Loop {
        /// Where the count stands.
        value: f64,
        /// What follows TO.
        limit: f64,
        /// What follows STEP.
        step: f64,
        /// The line to which NEXT goes back.
        line: u16,
    },
    /// A string.
    String(Vec<u8>),
    /// An array of numbers.
    Numbers {
        /// As DIM gave them.
        dimensions: Vec<u16>,
        /// The last subscript changes fastest.
        elements: Vec<f64>,
    },
    /// An array of characters.
    Characters {
        /// As DIM gave them.
        dimensions: Vec<u16>,
        /// The last subscript changes fastest.
        codes: Vec<u8>,
    },
}

/// A variable as it lies in memory.
struct Stored<'a> {
    kind: u8,
    /// The code of the first letter of its name.
    initial: u8,
    rest_of_name: &'a [u8],
    /// An array's dimensions, two bytes each.
    dimensions: &'a [u8],
    content: &'a [u8],
    /// The address of `content`.
    address: usize,
}

/// The bytes in which the variables lie.
pub(crate) fn area(machine: &Machine) -> &[u8] {
    up_to(machine, sysvar::word(machine, VARS), E_LINE)
}

/// The variables, up to the first that makes no sense.
fn stored(machine: &Machine) -> impl Iterator<Item = Stored<'_>> {
    let mut area = area(machine);
    let end = usize::from(sysvar::word(machine, E_LINE));
    iter::from_fn(move || {
        let (&first, rest) = area.split_first().filter(|(first, _)| *first & 0x1F != 0)?;
        let kind = first >> 5;
        let (rest_of_name, rest) = rest.split_at(match kind {
            LONG_NAMED_NUMBER => rest.iter().position(|code| code & INVERSE != 0)? + 1,
            _ => 0,
        });
        let (length, rest) = match kind {
            NUMBER | LONG_NAMED_NUMBER => (5, rest),
            LOOP_COUNTER => (17, rest),
            STRING | NUMBER_ARRAY | STRING_ARRAY => {
                let (length, rest) = rest.split_first_chunk()?;
                (u16::from_le_bytes(*length), rest)
            }
            _ => return None,
        };
        let body;
        (body, area) = rest.split_at_checked(length.into())?;
        let (dimensions, content) = match (kind, body) {
            (NUMBER_ARRAY | STRING_ARRAY, [count, rest @ ..]) => rest
                .split_at_checked(2 * usize::from(*count))
                .unwrap_or_default(),
            _ => (&[][..], body),
        };
        Some(Stored {
            kind,
            initial: first & 0x1F | 0x20,
            rest_of_name,
            dimensions,
            content,
            address: end - area.len() - content.len(),
        })
    })
}

impl Stored<'_> {
    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.content.as_chunks().0.iter().copied().map(value)
    }

    fn read(&self) -> Option<Variable> {
        let letters = iter::once(&self.initial).chain(self.rest_of_name);
        let letters = letters.map(|code| charset::glyph(code & !INVERSE).unwrap_or('?'));
        let dollar = matches!(self.kind, STRING | STRING_ARRAY).then_some('$');
        let dimensions = self.dimensions.as_chunks().0.iter();
        let dimensions = dimensions.map(|&size| u16::from_le_bytes(size)).collect();
        let mut numbers = self.numbers();
        let value = match self.kind {
            STRING => Value::String(self.content.to_vec()),
            STRING_ARRAY => Value::Characters {
                dimensions,
                codes: self.content.to_vec(),
            },
            NUMBER_ARRAY => Value::Numbers {
                dimensions,
                elements: numbers.collect(),
            },
            LOOP_COUNTER => Value::Loop {
                value: numbers.next()?,
                limit: numbers.next()?,
                step: numbers.next()?,
                line: u16::from_le_bytes(*self.content.last_chunk()?),
            },
            _ => Value::Number(numbers.next()?),
        };
        let name = letters.chain(dollar).collect();
        Some(Variable { name, value })
    }
}

pub(super) fn all(machine: &Machine) -> Vec<Variable> {
    stored(machine).filter_map(|it| it.read()).collect()
}

fn find<'a>(machine: &'a Machine, name: char, kinds: &[u8]) -> Option<Stored<'a>> {
    let initial = name.to_digit(36)? as u8 + charset::ZERO;
    stored(machine).find(|it| it.initial == initial && kinds.contains(&it.kind))
}

pub(crate) fn number(machine: &Machine, name: char) -> Option<f64> {
    let found = find(machine, name, &[NUMBER, LOOP_COUNTER])?;
    found.numbers().next()
}

pub(crate) fn array(machine: &Machine, name: char) -> Option<Vec<f64>> {
    Some(find(machine, name, &[NUMBER_ARRAY])?.numbers().collect())
}

pub(crate) fn number_address(machine: &Machine, name: char) -> Option<usize> {
    Some(find(machine, name, &[NUMBER, LOOP_COUNTER])?.address)
}

/// The address of an array's element, counting from 1.
pub(crate) fn element_address(machine: &Machine, name: char, subscript: usize) -> Option<usize> {
    let array = find(machine, name, &[NUMBER_ARRAY])?;
    let offset = 5 * subscript.checked_sub(1)?;
    (offset < array.content.len()).then_some(array.address + offset)
}
