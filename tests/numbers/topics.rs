//! The cases: for each topic, the edges that are known and random ones that crowd round them.

use std::f64::consts::{FRAC_PI_2, LN_2};

use fastrand::Rng;

use super::case::{Case, Operands};
use super::number::Number;

pub(super) struct Topic {
    /// Names its recording.
    pub(super) name: &'static str,
    pub(super) cases: fn(&mut Rng) -> Vec<Case>,
}

impl Topic {
    const fn new(name: &'static str, cases: fn(&mut Rng) -> Vec<Case>) -> Self {
        Self { name, cases }
    }
}

pub(super) const ARITHMETIC: Topic = Topic::new("arithmetic", arithmetic);
pub(super) const COMPARISONS: Topic = Topic::new("comparisons", comparisons);
pub(super) const WHOLE_NUMBERS: Topic = Topic::new("whole-numbers", whole_numbers);
pub(super) const READING: Topic = Topic::new("reading", reading);
pub(super) const PRINTING: Topic = Topic::new("printing", printing);
pub(super) const EVERYDAY: Topic = Topic::new("everyday", everyday);
pub(super) const FUNCTIONS: Topic = Topic::new("functions", functions);
pub(super) const FUNCTION_EDGES: Topic = Topic::new("function-edges", function_edges);
pub(super) const ALL: &[Topic] = &[
    ARITHMETIC,
    COMPARISONS,
    WHOLE_NUMBERS,
    READING,
    PRINTING,
    EVERYDAY,
    FUNCTIONS,
    FUNCTION_EDGES,
];

/// `count` cases of each of the expressions.
fn sample<const N: usize>(
    expressions: &[&str],
    count: usize,
    mut operands: impl FnMut() -> [Number; N],
) -> Vec<Case> {
    let each = expressions
        .iter()
        .flat_map(|basic| std::iter::repeat_n(basic, count));
    each.map(|basic| Case::new(basic, operands())).collect()
}

/// Operands that overlap, cancel, or lie on either side of a power of two.
fn terms(rng: &mut Rng) -> [Number; 2] {
    let first = Number::any(rng);
    let exponent = i32::from(first.exponent);
    let mut pair = match rng.u8(..6) {
        0 => [first, Number::any(rng)],
        1 => [Number::small_whole(rng), Number::small_whole(rng)],
        2 => [
            first,
            Number::with_exponent(exponent + rng.i32(-35..=35), rng),
        ],
        3 => [
            first,
            Number::with_exponent(exponent + rng.i32(-2..=2), rng),
        ],
        4 => [first, first.nudged(rng.i64(-3..=3)).with_any_sign(rng)],
        _ => {
            let power = Number::new(exponent, 0).with_any_sign(rng);
            [power, power.nudged(-rng.i64(1..=2)).with_any_sign(rng)]
        }
    };
    rng.shuffle(&mut pair);
    pair
}

/// Operands whose result is often at an end of the range. `direction` is -1 for a quotient.
fn factors(direction: i32, rng: &mut Rng) -> [Number; 2] {
    let first = Number::any(rng);
    let exponent = match rng.u8(..4) {
        0 => return [Number::small_whole(rng), Number::small_whole(rng)],
        1 => return [first, Number::any(rng)],
        2 => rng.i32(100..160),
        _ => {
            let result = rng.choice([0, 255]).unwrap() + rng.i32(-2..=2);
            128 + direction * (result - i32::from(first.exponent))
        }
    };
    [first, Number::with_exponent(exponent, rng)]
}

fn arithmetic(rng: &mut Rng) -> Vec<Case> {
    // Products that round up to a power of two, near each end of the range.
    let carries = [
        (0x40, 0x3F),
        (0x40, 0x40),
        (0x40, 0x41),
        (0xC0, 0xBF),
        (0xC0, 0xC0),
    ]
    .map(|(a, b)| Case::new("A*B", [Number::new(a, 1), Number::new(b, 0x7FFF_FFFE)]));
    [
        sample(&["A+B", "A-B"], 500, || terms(rng)),
        sample(&["A*B"], 400, || factors(1, rng)),
        carries.into(),
        sample(&["A/B"], 400, || factors(-1, rng)),
        sample(&["-A", "ABS A", "SGN A"], 20, || [Number::any(rng)]),
    ]
    .concat()
}

fn comparisons(rng: &mut Rng) -> Vec<Case> {
    sample(&["A=B", "A<>B", "A<B", "A>B", "A<=B", "A>=B"], 200, || {
        terms(rng)
    })
}

fn whole_numbers(rng: &mut Rng) -> Vec<Case> {
    const RAND: &str = "RAND A:PEEK 16434+256*PEEK 16435";
    const RND: [&str; 2] = ["RAND A:RND", "RAND A:RND+RND+RND"];
    let near_a_half =
        |whole: i32, rng: &mut Rng| [Number::of(f64::from(whole) + 0.5).nudged(rng.i64(-1..=1))];
    let mut cases = [
        sample(&["INT A"], 100, || [Number::any(rng)]),
        sample(&["INT A"], 200, || {
            [Number::with_exponent(rng.i32(126..163), rng)]
        }),
        sample(&["CODE CHR$ A"], 60, || {
            [Number::with_exponent(rng.i32(125..138), rng)]
        }),
        sample(&["CODE CHR$ A"], 40, || {
            near_a_half(rng.i32(-1..=255) >> rng.u8(..9), rng)
        }),
        // RAND 0 would read the frame counter, so these start from 1.
        sample(&[RAND], 60, || {
            [Number::with_exponent(rng.i32(129..147), rng)]
        }),
        sample(&[RAND], 40, || near_a_half(65535 >> rng.u8(..16), rng)),
        sample(&RND, 50, || [Number::of(rng.u16(1..).into())]),
    ]
    .concat();
    // The greatest seed, those that lead to 0 and to the greatest, and one whose product carries.
    let seeds = [65535.0, 20097.0, 45438.0, 873.0];
    for basic in RND {
        cases.extend(seeds.map(|seed| Case::new(basic, [Number::of(seed)])));
    }
    cases
}

fn digits(most: usize, rng: &mut Rng) -> String {
    let top = if rng.u8(..4) == 0 { 2 } else { 10 };
    (0..rng.usize(1..=most)).map(|_| rng.digit(top)).collect()
}

fn literal(rng: &mut Rng) -> String {
    let mut text = match rng.u8(..6) {
        0 => digits(41, rng),
        1 => format!(".{}{}", "0".repeat(rng.usize(..42)), digits(4, rng)),
        2 => digits(10, rng),
        _ => format!("{}.{}", digits(5, rng), digits(12, rng)),
    };
    if rng.bool() {
        text += &format!("E{}{}", rng.choice(["", "+", "-"]).unwrap(), rng.u8(..45));
    }
    if rng.u8(..10) == 0 {
        text.insert(rng.usize(..text.len()), ' ');
    }
    text
}

fn reading(rng: &mut Rng) -> Vec<Case> {
    let edges = "0 .5 .1 .25 . 1. .E2 1.E2 1E 1E+ 1E-0 1E0002 1E38 1.7014118E38 1.7014119E38 1E39 \
                 1E-38 3E-39 2E-39 1E-39 0E99 1E-256 1E256 .00001E40 100000E-42 4294967295 \
                 4294967297 1.2.3 1E1.5";
    let texts = edges
        .split(' ')
        .map(String::from)
        .chain((0..400).map(|_| literal(rng)));
    let case = |text| Case {
        basic: "VAL A$".into(),
        operands: Operands::Text(text),
    };
    texts.map(case).collect()
}

/// A number within two bits of where one of printing's roundings tips over.
fn near_a_tie(eight_digits: u32, power: i32, rng: &mut Rng) -> Number {
    let tie = f64::from(eight_digits) + rng.choice([0.5, 0.45, 0.495]).unwrap();
    Number::of(tie * 10f64.powi(power - 7)).nudged(rng.i64(-1..=2))
}

fn printing(rng: &mut Rng) -> Vec<Case> {
    let mut numbers: Vec<_> = (0..100).map(|_| Number::any(rng)).collect();
    // The scaling depends on the exponent, so each has its turn.
    for exponent in (1..=255).flat_map(|exponent| [exponent; 2]) {
        let value = Number::new(exponent, rng.u32(..)).value().abs();
        let power = value.log10().floor() as i32;
        let eight_digits = (value / 10f64.powi(power - 7)) as u32;
        numbers.push(near_a_tie(eight_digits, power, rng).with_any_sign(rng));
    }
    for power in -8..=15 {
        numbers.extend((0..4).map(|_| near_a_tie(99_999_999, power, rng)));
        numbers.extend([1.0, -1.5, 2.034].map(|it| Number::of(it * 10f64.powi(power))));
    }
    let case = |number| Case::new("STR$ A", [number]);
    numbers.into_iter().map(case).collect()
}

fn between(low: f64, high: f64, rng: &mut Rng) -> Number {
    Number::of(low + (high - low) * rng.f64())
}

fn functions(rng: &mut Rng) -> Vec<Case> {
    const CIRCULAR: &[&str] = &["SIN A", "COS A", "TAN A"];
    let near_an_axis = |rng: &mut Rng| {
        let off = (rng.f64() - 0.5) * 10f64.powi(-rng.i32(0..12));
        [Number::of(f64::from(rng.i32(-8..=8)) * FRAC_PI_2 + off)]
    };
    [
        sample(CIRCULAR, 40, || [between(-7.0, 7.0, rng)]),
        sample(CIRCULAR, 20, || near_an_axis(rng)),
        sample(CIRCULAR, 20, || {
            [Number::with_exponent(rng.i32(100..160), rng)]
        }),
        sample(&["ASN A"], 50, || [between(-1.05, 1.05, rng)]),
        sample(&["ACS A"], 50, || [between(-1.05, 0.99, rng)]),
        sample(&["ATN A", "LN A", "EXP A", "SQR A"], 40, || {
            [between(-0.5, 3.0, rng)]
        }),
        sample(&["ATN A", "LN A", "EXP A"], 40, || [Number::any(rng)]),
        sample(&["LN A"], 20, || [between(0.999, 1.001, rng)]),
        sample(&["EXP A"], 40, || [between(-90.0, 90.0, rng)]),
        sample(&["SQR A"], 40, || {
            [Number::with_exponent(rng.i32(90..170), rng)]
        }),
        sample(&["A**B"], 80, || {
            [between(-5.0, 100.0, rng), between(-3.0, 3.0, rng)]
        }),
        sample(&["A**B"], 40, || {
            [rng.i8(0..13), rng.i8(-6..7)].map(|it| Number::of(it.into()))
        }),
    ]
    .concat()
}

/// The ends of the range, huge angles, whole numbers, and where a method changes.
fn function_edges(rng: &mut Rng) -> Vec<Case> {
    const CIRCULAR: &[&str] = &["SIN A", "COS A", "TAN A"];
    const OTHERS: &[&str] = &["ASN A", "ACS A", "ATN A", "LN A", "EXP A", "SQR A"];
    let all = [CIRCULAR, OTHERS].concat();
    let near = |value: f64, rng: &mut Rng| Number::of(value).nudged(rng.i64(-3..=3));
    let at_an_end = |rng: &mut Rng| {
        let exponent = rng.choice([1, 2, 3, 63, 64, 65, 192, 193, 254, 255]);
        Number::with_exponent(exponent.unwrap(), rng)
    };
    [
        sample(&all, 30, || [Number::any(rng)]),
        sample(&all, 25, || [at_an_end(rng)]),
        sample(&all, 25, || [Number::small_whole(rng)]),
        sample(CIRCULAR, 60, || {
            [Number::with_exponent(rng.i32(150..170), rng)]
        }),
        sample(CIRCULAR, 30, || {
            [near(f64::from(rng.i32(-99..99)) * FRAC_PI_2 / 2.0, rng)]
        }),
        sample(OTHERS, 15, || [near(1.0, rng).with_any_sign(rng)]),
        sample(&["ASN A", "ACS A"], 30, || {
            [between(0.99, 1.0, rng).with_any_sign(rng)]
        }),
        sample(&["LN A"], 30, || {
            [near(0.8 * 2f64.powi(rng.i32(-9..9)), rng)]
        }),
        sample(&["EXP A"], 60, || {
            let power = rng.choice([-130, -129, -128, -127, 126, 127, 128, 256]);
            [near(f64::from(power.unwrap()) * LN_2, rng)]
        }),
        sample(&["SQR A"], 60, || {
            [Number::of(f64::from(rng.u16(..)).powi(2))]
        }),
        sample(&["A**B"], 200, || [Number::any(rng), Number::any(rng)]),
        sample(&["A**B"], 40, || [Number::of(0.0), Number::any(rng)]),
        sample(&["A**B"], 60, || [at_an_end(rng), between(-1.1, 1.1, rng)]),
        sample(&["A**B"], 100, || {
            [rng.i16(0..300), rng.i16(-20..20)].map(|it| Number::of(it.into()))
        }),
    ]
    .concat()
}

fn everyday(_: &mut Rng) -> Vec<Case> {
    let expressions = "PI, SIN 0, SIN 1, SIN PI, SIN -PI, SIN (PI/2), SIN (PI/6), SIN (2*PI), \
        SIN 1E38, COS 0, COS 1, COS PI, COS (PI/2), COS (PI/3), COS 1E38, TAN 0, TAN 1, TAN PI, \
        TAN (PI/4), TAN (PI/2), ASN 0, ASN 1, ASN -1, ASN .5, ASN 2, ASN 1E20, ACS 0, ACS 1, \
        ACS -1, ACS .5, ACS -2, ATN 0, 4*ATN 1, ATN -1E38, LN 1, LN 2, LN 10, LN EXP 1, LN 0, \
        LN -1, LN 1000/LN 10, EXP 0, EXP 1, EXP -1, EXP 88, EXP 89, EXP -89, EXP -1E38, SQR 0, \
        SQR 1, SQR 2, SQR 16, SQR 25, SQR .25, SQR 1E6, SQR -1, SQR 9=3, SQR 25=5, INT SQR 49, \
        2**3, 2**10, 2**16, 2**32, 2**-1, 2**126, 2**127, 2**-128, 2**-129, 3**2, 10**2, 10**6, \
        10**-2, 10**10, 9**.5, 27**(1/3), 1**1E38, 5**0, 0**0, 0**2, 0**-1, (-2)**2, (-2)**0";
    let case = |expression| Case::new(&format!("STR$ ({expression})"), []);
    expressions.split(", ").map(case).collect()
}
