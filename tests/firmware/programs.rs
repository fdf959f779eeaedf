//! Makes up programs. Most statements are sound, and a few are meant to end in a report.

use fastrand::Rng;

use super::case::Case;
use super::keyboard::keystrokes;

/// Variables of every kind. No name holds a letter whose key is POKE, LOAD, SAVE, RAND or PAUSE.
pub(super) const DECLARATIONS: [&str; 11] = [
    "LET B=3",
    "LET C=-2.5",
    "LET XY=7",
    "LET XY2=0",
    "DIM B(4)",
    "DIM D(2,3,2)",
    "LET B$=\"DRAUGHTS\"",
    "LET C$=\"\"",
    "DIM D$(6)",
    "DIM E$(3,5)",
    "DIM F$(2,2,3)",
];

/// Patterns, in which a lower-case letter stands for a phrase: see [`Author::phrase`].
#[rustfmt::skip]
mod patterns {
    pub(super) const LITERALS: &[&str] = &[
        "0", "1", "2", "3", "5", "10", "31", "100", "255", "1000", ".5", "1.5", ".1", "2.75",
        "1E3", "1E-3", "12345678", "65536", "PI", "RND", "B", "C", "XY", "XY2", "B", "C",
    ];
    pub(super) const NUMBERS: &[&str] = &[
        "n+n", "n-n", "n*n", "n/n", "-n", "(n)", "(n)", "n=n", "n<n", "n>n", "n<=n", "n>=n",
        "n<>n", "n AND n", "n OR n", "NOT n", "(s=s)", "(s<s)", "(s>s)", "(s<=s)", "(s>=s)",
        "(s<>s)", "INT n", "ABS n", "SGN n", "INT (99*f+.4)", "INT (-99*f+.4)",
        "LEN (s)", "CODE (s)", "LEN B$", "CODE B$(i)",
        "VAL STR$ (n)", "VAL \"B*2+1E1\"", "VAL \"XY+LEN B$(2 TO )\"", "B(i)", "D(i,i,i)",
    ];
    pub(super) const FUNCTIONS: &[&str] = &[
        "SQR i", "SIN i", "COS b", "TAN i", "ATN (n)", "EXP i", "LN i", "ASN .5", "ACS .1", "i**i",
        "2**-i", "SIN -i**2",
    ];
    /// Operands that show a function's every bit, or the interpreter at work.
    pub(super) const PROBES: &[&str] = &[
        "f", "f", "PEEK 16385", "PEEK 16402", "PEEK 16406", "PEEK 16410", "PEEK 16412",
        "PEEK 16412", "PEEK 16414", "PEEK 16429", "PEEK 16430", "PEEK 16431", "PEEK 16432",
        "PEEK 16433", "PEEK 16440", "PEEK 16441", "PEEK 16443", "PEEK 16444",
    ];
    pub(super) const INDICES: &[&str] = &["1", "2", "1", "2", "1.5", "1.4", "(1+(n>n))", "SGN PI"];
    pub(super) const WORDS: &[&str] = &[
        "\"\"", "\"A\"", "\"AB\"", "\"B \"", "\"1+2\"", "\"[X]▒\"", "\"A\"\"B\"", "B$", "C$", "D$",
        "\"A RATHER LONG PIECE OF WRITING\"", "INKEY$",
    ];
    pub(super) const STRINGS: &[&str] = &[
        "s+s", "s+s", "(s AND (n))", "STR$ (n)", "CHR$ b", "CHR$ b", "B$(r)", "D$(r)", "E$(i)",
        "E$(i,r)", "E$(i)(r)", "F$(i,i)", "F$(i,i,r)", "(s+\"XYZ\")(r)", "\"SLICE\"(r)", "B$(r)()",
    ];
    pub(super) const RANGES: &[&str] = &["i", "i TO 3", " TO i", "i TO ", " TO ", "3 TO i", ""];
    pub(super) const ITEMS: &[&str] = &[
        "n", "s", "n", "s", "p;p", "p;p", "p,p", "p;", "p,", ",p", "TAB c;p", "AT y,x;p", "TAB c",
        "AT y,x", "p;TAB c;p", "AT y,31;\"Z\"",
    ];
    pub(super) const STATEMENTS: &[&str] = &[
        "PRINT p", "PRINT p", "PRINT p", "PRINT p", "PRINT p", "PRINT p;", "PRINT", 
        "LPRINT TAB c;B$;b,AT y,x",
        "LET B=n", "LET C=n", "LET XY=n", "LET X Y2=n", "LET XYZ=n", "LET Z=n", "LET B(i)=n",
        "LET D(i,i,i)=n", "LET B$=s+\"PAD\"", "LET C$=s", "LET G$=s", "LET D$=s", "LET B$(r)=s",
        "LET D$(r)=s", "LET E$(i)=s", "LET E$(i,r)=s", "LET F$(i,i)=s", "LET B$(2 TO )=B$",
        "DIM B(i+1)", "DIM C$(i)", "DIM Z(i,i)", "IF n THEN t", "IF n THEN t", "IF s=s THEN t",
        "PLOT c,x", "PLOT x,y", "UNPLOT x,y", "PLOT i,i", "UNPLOT i,i", "SCROLL", "CLS",
        "REM p", "COPY",
    ];
    /// These may well end the program.
    pub(super) const GAMBLES: &[&str] = &[
        "PRINT B(n)", "PRINT D(n,n)", "PRINT D(i,i,i,n)", "PRINT B$(n TO n)", "PRINT E$(n)",
        "PRINT E$", "PRINT F$(i)", "PRINT E$(i,i,i)", "PRINT E$(i TO n)", "PRINT B$(i,i)",
        "PRINT CHR$ (n)", "PRINT TAB n;1", "PRINT AT n,n;1", "PRINT AT 22,n", "PLOT n,n",
        "PRINT VAL (s)", "PRINT 0*SQR n;0*LN n;0*ASN n", "PRINT 0*n**n", "PRINT 1E38*n", "PRINT Q;Q$",
        "LET Q(n)=Q", "LET Q$(n)=s", "LET B(n)=Q", "LET E$(n,n)=s", "DIM B(n,n)", "DIM B$(n,n,n)",
        "DIM Z(b,b,b)", "NEXT B", "NEXT Q", "RETURN", "STOP", "CLEAR", "LIST n", "LIST", "LLIST n",
        "GOTO 9000+n", "LPRINT TAB b;AT x,c", "FOR B=n TO n", "FOR Z=i TO 0 STEP n",
    ];
}
use patterns::*;

pub(super) struct Author {
    pub(super) rng: Rng,
    uses_probes: bool,
}

impl Author {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            uses_probes: false,
        }
    }

    pub(super) fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn expand(&mut self, pattern: &str, depth: u32) -> String {
        let part = |letter: char| match letter {
            'a'..='z' => self.phrase(letter, depth),
            _ => letter.into(),
        };
        pattern.chars().map(part).collect()
    }

    fn phrase(&mut self, kind: char, depth: u32) -> String {
        let deeper = depth > 0 && self.rng.u8(..4) > 0;
        let patterns = match kind {
            'b' => return self.rng.u8(..).to_string(),
            'c' => return self.rng.u8(..64).to_string(),
            'x' => return self.rng.u8(..32).to_string(),
            'y' => return self.rng.u8(..22).to_string(),
            'n' if deeper => NUMBERS,
            'n' if self.uses_probes && self.rng.bool() => PROBES,
            'n' => LITERALS,
            's' if deeper => STRINGS,
            's' => WORDS,
            'p' if depth > 0 => ITEMS,
            'p' => &ITEMS[..2],
            'f' => FUNCTIONS,
            'i' => INDICES,
            'r' => RANGES,
            't' if self.rng.u8(..16) == 0 => GAMBLES,
            't' => STATEMENTS,
            _ => unreachable!("no phrase is called {kind}"),
        };
        let pattern = self.pick(patterns);
        self.expand(pattern, depth.saturating_sub(1))
    }

    pub(super) fn statement(&mut self, depth: u32) -> String {
        self.phrase('t', depth)
    }

    /// Statements with loops, subroutine calls and jumps among them, none of them backwards.
    fn block(&mut self, lines: &mut Vec<String>, counters: &[char]) {
        for _ in 0..self.rng.u8(1..5) {
            match (self.rng.u8(..16), counters) {
                (0 | 1, [counter, inner @ ..]) => {
                    let range =
                        self.pick(&["1 TO 3", "i TO 9 STEP 2.5", "3 TO i STEP -1", "2 TO i"]);
                    lines.push(format!("FOR {counter}={}", self.expand(range, 0)));
                    self.block(lines, inner);
                    lines.push(format!("NEXT {counter}"));
                }
                (2, _) => lines.push("GOSUB 5000".into()),
                (3, _) => {
                    let target = 10 * lines.len() + self.rng.usize(11..40);
                    lines.push(format!("IF {} THEN GOTO {target}", self.phrase('n', 1)));
                }
                (4, _) if self.rng.bool() => {
                    let pattern = self.pick(&["INPUT B", "INPUT B(i)", "INPUT G$", "INPUT E$(i)"]);
                    lines.push(self.expand(pattern, 0));
                }
                _ => lines.push(self.statement(4)),
            }
        }
    }
}

pub(super) fn program(seed: u64) -> Case {
    program_by(Author::new(seed), seed)
}

pub(super) fn probing_program(seed: u64) -> Case {
    let mut author = Author::new(seed);
    author.uses_probes = true;
    program_by(author, seed)
}

fn program_by(mut author: Author, seed: u64) -> Case {
    let mode = if seed.is_multiple_of(16) {
        "SLOW"
    } else {
        "FAST"
    };
    let mut lines = vec![mode.into(), format!("RAND {}", author.rng.u16(1..))];
    lines.extend(DECLARATIONS.map(String::from));
    author.rng.shuffle(&mut lines[2..]);
    for _ in 0..4 {
        author.block(&mut lines, &['K', 'C']);
    }
    let numbered = (10..).step_by(10).zip(&lines);
    let mut listing: String = numbered
        .map(|(at, line)| format!("{at} {line}\n"))
        .collect();
    listing += &format!(
        "4000 GOTO 9999\n5000 {}\n5010 RETURN\n",
        author.statement(3)
    );

    // Whatever asks, the answer is `1+B`: a sum or three characters.
    let inputs = lines
        .iter()
        .filter(|line| line.starts_with("INPUT"))
        .count();
    let typing = vec![keystrokes("1+B\n").concat(); inputs];
    Case { listing, typing }
}
