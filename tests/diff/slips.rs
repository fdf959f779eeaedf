//! Slips in rewrites of several lines: a formula for the table of squares with one bound wrong, and
//! counters and logs that overflow.

use draughts_harness::diff::{Games, Name, sweep};
use draughts_port::Edition;

use super::{builtin, differs, load, plan, typed_in, unnamed};

/// What lines 1090-1400 do, line 1180's slip included.
const FORMULA: &str = "\
1090 LET R=INT ((Z(U)-409)/10)
1100 LET F=Z(U)-409-10*R
1110 IF R<0 OR R>7 OR F>7 THEN GOTO 1410
1120 IF (R+F)/2=INT ((R+F)/2) THEN GOTO 1410
1130 LET B(U)=72-INT (6.5*R)-INT (F/2)
1140 IF B(U)=58 THEN LET B(U)=56";

const WRONG_BOUNDS: [(&str, &str); 13] = [
    ("R<0", "R<-1"),
    ("R<0", "R<1"),
    ("R>7", "R>8"),
    ("R>7", "R>6"),
    ("F>7", "F>8"),
    ("F>7", "F>6"),
    ("F>7", "F=8"),
    ("R<0 OR ", ""),
    ("R>7 OR ", ""),
    ("(R+F)/2=INT ((R+F)/2)", "0"),
    ("(R+F)/2=INT ((R+F)/2)", "U=1 AND (R+F)/2=INT ((R+F)/2)"),
    ("(R+F)/2=INT ((R+F)/2)", "R<7 AND (R+F)/2=INT ((R+F)/2)"),
    ("F>7 THEN", "F>7 OR U=2 AND C$(2)>\"9\" THEN"),
];

/// Where to count: the player's moves, the computer's turns, and its steps at random.
const COUNTED: [u16; 3] = [1055, 2000, 2465];
/// How to set up, and what to do each time. `NM` is the count.
const OVERFLOWS: [(&str, &str); 6] = [
    ("DIM M$(30,4)", "LET M$(NM)=B$+C$"),
    ("DIM M$(100,4)", "LET M$(NM)=B$+C$"),
    ("DIM M(250)", "LET M(NM)=Z"),
    ("REM", "POKE 16507,NM"),
    ("REM", "LET M$=CHR$ NM"),
    ("LET M$=\"\"", "LET M$=M$+B$+\" MOVED TO THE SQUARE \"+C$"),
];

fn with_formula(formula: &str) -> String {
    let deleted = Vec::from_iter((1090..=1400).step_by(10).map(|line| line.to_string()));
    let lines = deleted.iter().map(String::as_str).chain(formula.lines());
    typed_in(&Vec::from_iter(lines))
}

/// The name and the listing of each.
pub(super) fn slips() -> Vec<(String, String)> {
    let mut slips = Vec::new();
    for (right, wrong) in WRONG_BOUNDS {
        let listing = with_formula(&FORMULA.replace(right, wrong));
        slips.push((format!("formula {right} -> {wrong}"), listing));
    }
    let everywhere = COUNTED
        .into_iter()
        .flat_map(|line| OVERFLOWS.map(|it| (line, it)));
    for (line, (set_up, each_time)) in everywhere.chain([(2000, ("DIM M(300)", "LET M(NM)=1"))]) {
        let listing = typed_in(&[
            &format!("{line} LET NM=NM+1"),
            &format!("{} {each_time}", line + 1),
            &format!("9250 {set_up}"),
            "9260 LET NM=0",
        ]);
        slips.push((format!("overflow {line} {set_up} {each_time}"), listing));
    }
    slips
}

/// Or else the slips in it would be caught for nothing.
#[test]
fn the_formula_with_no_slip_agrees() {
    let (mut plan, edition) = (plan(&builtin()), Some(Edition::Original));
    plan.listing = Some((Name::default(), load(&builtin(), &with_formula(FORMULA))));
    plan.records = unnamed(Games::new(1, edition, false).take(3).map(|it| it.1));
    plan.positions = sweep(edition, false);
    plan.positions.retain(|record| record.board.is_none());
    assert!(!differs(plan));
}
