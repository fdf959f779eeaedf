//! The paragraphs above the listing, and variables put into words for them.

use draughts_harness::driver::{Value, Variable};
use draughts_harness::text_screen;

/// How many elements of an array are shown, and how many characters of a string.
const ELEMENTS: usize = 8;
const CHARACTERS: usize = 32;

pub(crate) struct Fact {
    pub(crate) heading: String,
    pub(crate) text: String,
}

pub(crate) fn is_array(value: &Value) -> bool {
    matches!(value, Value::Numbers { .. } | Value::Characters { .. })
}

pub(crate) fn variables(variables: &[Variable]) -> Fact {
    let (arrays, plain): (Vec<_>, Vec<_>) = variables.iter().partition(|it| is_array(&it.value));
    let plain = plain
        .into_iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join("  ");
    let lines = [plain].into_iter().chain(arrays.into_iter().map(describe));
    let text = lines
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join("\n");
    Fact {
        heading: "Variables".into(),
        text: if text.is_empty() {
            "None yet.".into()
        } else {
            text
        },
    }
}

fn describe(variable: &Variable) -> String {
    let name = &variable.name;
    let more = |length: usize, shown: usize| if length > shown { "..." } else { "" };
    let string = |codes: &[u8]| {
        let text: String = codes
            .iter()
            .take(CHARACTERS)
            .map(|&it| text_screen::character(it))
            .collect();
        format!("\"{text}\"{}", more(codes.len(), CHARACTERS))
    };
    let list = |items: &mut dyn Iterator<Item = String>| items.collect::<Vec<_>>().join(",");
    let bounds = |dimensions: &[u16]| list(&mut dimensions.iter().map(u16::to_string));
    match &variable.value {
        Value::Number(value) | Value::Loop { value, .. } => format!("{name}={}", number(*value)),
        Value::String(codes) => format!("{name}={}", string(codes)),
        Value::Characters { dimensions, codes } => {
            format!("{name}({})={}", bounds(dimensions), string(codes))
        }
        Value::Numbers {
            dimensions,
            elements,
        } => {
            let first = list(&mut elements.iter().take(ELEMENTS).map(|&it| number(it)));
            format!(
                "{name}({})={first}{}",
                bounds(dimensions),
                more(elements.len(), ELEMENTS)
            )
        }
    }
}

/// To the eight digits that a ZX81 prints.
fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.7E}").parse().unwrap_or(value);
    if rounded == 0.0 || (1E-5..1E13).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:E}")
    }
}
