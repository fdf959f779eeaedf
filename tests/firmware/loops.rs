//! Makes up the loops by which pace is checked. Each is mostly of one kind of work.

use fastrand::Rng;

/// The timing runs from the one line to the other.
pub(super) const FIRST_LINE: u16 = 1000;
pub(super) const LAST_LINE: u16 = 9999;

const DECLARATIONS: [&str; 11] = [
    "LET A=-7",
    "LET B=2.5",
    "LET X=0",
    "LET LIVES=3",
    "DIM V(40)",
    "DIM M(8,20)",
    "LET A$=\"ABCDEFGHIJKLMNOPQRSTUVWXYZ\"",
    "LET B$=\"\"",
    "DIM F$(32)",
    "DIM R$(20,8)",
    "RAND 31416",
];

/// In a pattern, `n` is any number, `p` one from 1 to 20, `s` a string and `g` the next line.
#[rustfmt::skip]
const KINDS: [(&str, &[&str]); 8] = [
    ("arithmetic", &[
        "LET X=n", "LET X=X+n", "LET X=n-n", "LET X=n*n", "LET X=n/p", "LET X=(n+n)*n-n/p",
        "LET X=(n>n)-(n=n)", "LET X=n AND NOT n", "LET TOTAL=-n",
    ]),
    ("functions", &[
        "LET X=SIN n", "LET X=COS n", "LET X=TAN p", "LET X=ATN n", "LET X=ASN (p/20)",
        "LET X=ACS (p/20)", "LET X=LN p", "LET X=EXP p", "LET X=SQR p", "LET X=p**2",
        "LET X=INT (RND*p)", "LET X=INT n", "LET X=ABS n*SGN n", "LET X=PEEK 16396", "LET X=PI",
    ]),
    ("jumps", &[
        "GOTO g", "GOSUB 5000", "GOSUB 3", "IF n>n THEN GOTO g", "IF n=n THEN GOSUB 5000",
        "IF INKEY$=\"5\" THEN GOTO g", "REM", "FOR J=1 TO 3\nNEXT J", "FOR K=p TO 0 STEP -7\nNEXT K",
    ]),
    ("arrays", &[
        "LET V(p)=n", "LET X=V(p)", "LET V(p)=V(p+1)+n", "LET M(2,p)=M(8,p)+1", "DIM W(p)",
        "IF V(p)<>0 THEN LET M(1,p)=n",
    ]),
    ("strings", &[
        "LET C$=s", "LET C$=s+s", "LET B$=B$+s", "LET F$=s", "LET F$(p)=s", "LET R$(p)=s",
        "LET F$=F$(2 TO )+F$(1)", "LET X=LEN (s)+CODE (s)", "IF s=s THEN LET X=1", "LET C$=STR$ n",
        "LET X=VAL \"10\"", "LET X=VAL \"I*B\"",
    ]),
    ("PRINT", &[
        "PRINT AT p,p;s", "PRINT AT p,p;s;s;", "PRINT AT 0,0;n", "PRINT AT p,0;\"X\",\"Y\"",
        "PRINT AT p,0;TAB p;s;", "PRINT AT p,0;F$", "CLS\nPRINT s", "POKE 16507,p",
    ]),
    ("PLOT", &["PLOT p,p", "UNPLOT p,p", "PLOT p*3,43-p", "PLOT p,22+20*SIN (I/4)"]),
    ("SCROLL", &[
        "SCROLL", "SCROLL\nPRINT s", "SCROLL\nPRINT TAB p;\"*\"", "SCROLL\nPRINT n",
        "SCROLL\nPRINT AT 5,p;\"V\"", "SCROLL\nSCROLL\nPRINT s\nCLS",
    ]),
];
const NUMBERS: &[&str] = &[
    "I", "I", "A", "B", "LIVES", "0", "1", "2", "64", "1000", ".25", "3.7",
];
const SMALL: &[&str] = &["I", "I", "(21-I)", "LIVES", "1", "12", "20"];
const STRINGS: &[&str] = &[
    "\"*\"",
    "\"   \"",
    "\"GAME OVER\"",
    "A$",
    "A$(I)",
    "A$( TO I)",
    "R$(I)",
    "CHR$ (I+128)",
];

fn expand(pattern: &str, rng: &mut Rng) -> String {
    let mut pick = |choices: &[&str]| choices[rng.usize(..choices.len())].to_string();
    let part = |letter: char| match letter {
        'n' => pick(NUMBERS),
        'p' => pick(SMALL),
        's' => pick(STRINGS),
        _ => letter.into(),
    };
    pattern.chars().map(part).collect()
}

/// A loop's kind and its listing. The lines and variables before it are searched through.
pub(super) fn timed_loop(seed: u64, mode: &str) -> (&'static str, String) {
    let mut rng = Rng::with_seed(seed);
    let (kind, patterns) = KINDS[seed as usize % KINDS.len()];
    let mut before = DECLARATIONS.map(String::from).to_vec();
    let others = "CDEFGHLMNPQ".chars().take(rng.usize(..12));
    before.extend(others.map(|name| format!("LET {name}=1")));
    before.extend(vec!["REM".into(); rng.usize(..9).pow(2)]);
    rng.shuffle(&mut before);

    let mut body = vec![format!(
        "FOR I=1 TO {}",
        if mode == "SLOW" { 5 } else { 12 }
    )];
    for _ in 0..rng.u8(1..4) {
        let statements = expand(patterns[rng.usize(..patterns.len())], &mut rng);
        body.extend(statements.lines().map(String::from));
    }
    body.extend(["NEXT I".into(), format!("GOTO {LAST_LINE}")]);

    before.push(mode.into());
    let numbered = (10..).zip(before).chain((FIRST_LINE..).zip(body));
    let lines: String = numbered
        .map(|(at, line)| format!("{at} {}\n", line.replace('g', &(at + 1).to_string())))
        .collect();
    let listing = format!("1 FAST\n2 GOTO 10\n3 RETURN\n{lines}5000 RETURN\n{LAST_LINE} STOP\n");
    (kind, listing)
}
