//! Makes up literals and statements, as lists of words: keywords, names, numbers, strings, signs.

use fastrand::Rng;

use super::typist::needs_k_cursor;

const NUMERIC: &str = "SIN COS TAN ASN ACS ATN LN EXP INT SQR SGN ABS PEEK USR NOT -";
const COMPARISONS: &str = "= < > <= >= <>";
const BARE: &str = "STOP SLOW FAST NEW SCROLL CONT CLS CLEAR RETURN COPY";
const STRAYS: &str = r#"( ) ( ) , ; $ + - * ** = < <> AND OR NOT TO STEP AT TAB . : ? A B$ AB 1 E "X" RND INKEY$ LEN CHR$ STOP"#;

pub(super) struct Generator {
    rng: Rng,
    words: Vec<String>,
}

impl Generator {
    pub(super) fn seeded(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            words: Vec::new(),
        }
    }

    /// Mostly a sound number, often at the edge of the range, and sometimes malformed.
    pub(super) fn literal(&mut self) -> String {
        let rng = &mut self.rng;
        let digits = |rng: &mut Rng| -> String {
            let most = if rng.u8(..20) == 0 { 45 } else { 11 };
            (0..rng.usize(..most)).map(|_| rng.digit(10)).collect()
        };
        let mut text = digits(rng);
        if text.is_empty() || rng.bool() {
            text += &format!(".{}", digits(rng));
        }
        let sign = rng.choice(["", "+", "-", "-"]).unwrap();
        match rng.u8(..20) {
            0..=7 => text += &format!("E{sign}{}", rng.u8(..50)),
            8 => text += &format!("E{sign}{}", rng.u32(..300)),
            9 => {
                text += &format!(
                    "E{sign}{}",
                    &digits(rng).chars().take(4).collect::<String>()
                )
            }
            _ => {}
        }
        // Beside a sign, a space in text is only layout.
        if text.len() > 1 && !text.contains(['+', '-']) && rng.u8(..10) == 0 {
            text.insert(rng.usize(1..text.len()), ' ');
        }
        text
    }

    pub(super) fn sound_statement(&mut self) -> Vec<String> {
        self.statement();
        std::mem::take(&mut self.words)
    }

    /// A statement with a word or two added, dropped or changed, which can still be typed.
    pub(super) fn doubtful_statement(&mut self) -> Vec<String> {
        loop {
            let mut words = self.sound_statement();
            for _ in 0..self.rng.u8(1..=2) {
                let at = self.rng.usize(1..=words.len());
                let dropped = self.rng.usize(..2).min(words.len() - at);
                let added = (dropped == 0 || self.rng.bool()).then(|| self.any_of(STRAYS));
                words.splice(at..at + dropped, added);
            }
            let can_be_typed = words.windows(2).all(|pair| {
                let is_command = needs_k_cursor(&pair[1]) || pair[1] == "STOP";
                if pair[0] == "THEN" {
                    is_command
                } else {
                    !needs_k_cursor(&pair[1])
                }
            });
            // In text, `LET TO=1` can only mean a variable spelled T, O.
            let target = words
                .iter()
                .skip_while(|it| !["LET", "INPUT"].contains(&it.as_str()));
            let mut name = target
                .skip(1)
                .take_while(|it| it.starts_with(char::is_alphanumeric));
            if can_be_typed && !name.any(|it| is_keyword(it)) {
                return words;
            }
        }
    }

    fn any_of(&mut self, words: &str) -> String {
        let words: Vec<&str> = words.split(' ').collect();
        self.rng.choice(words).unwrap().to_owned()
    }

    /// In a pattern `n` is a number, `s` a string, `c` a statement, and `a|b` a choice of words.
    fn write(&mut self, pattern: &str, depth: u8) {
        for word in pattern.split_whitespace() {
            match word {
                "n" => self.number(depth),
                "s" => self.string(depth),
                "c" => self.statement(),
                _ => {
                    let word = self.any_of(&word.replace('|', " "));
                    self.words.push(word);
                }
            }
        }
    }

    fn write_one_of(&mut self, patterns: &[&str], depth: u8) {
        let pattern = self.rng.choice(patterns).unwrap();
        self.write(pattern, depth);
    }

    fn statement(&mut self) {
        let patterns = [
            &BARE.replace(' ', "|"),
            "RUN|LIST|LLIST|RAND|PRINT|LPRINT",
            "RUN|LIST|LLIST|RAND|GOTO|GOSUB|PAUSE n",
            "POKE|PLOT|UNPLOT n , n",
            "LOAD|SAVE s",
            "IF n THEN c",
            "FOR A = n TO n",
            "FOR B = n TO n STEP n",
            "NEXT A",
            "DIM A|A$ ( n )",
            "DIM A|A$ ( n , n )",
            "INPUT A|AB|A$",
            "INPUT A|A$ ( n )",
            "LET A|AB|X1 = n",
            "LET A ( n ) = n",
            "LET A$ = s",
            "LET A$ ( n TO n ) = s",
            "PRINT|LPRINT n ;|, s",
            "PRINT AT n , n ;|, TAB n ;|,",
            "PRINT ;|, s",
            "PRINT s",
            "PRINT n",
        ];
        let depth = self.rng.u8(..3);
        self.write_one_of(&patterns, depth);
    }

    fn number(&mut self, depth: u8) {
        let patterns = [
            "n +|-|*|/|**|AND|OR n",
            &format!("( n {} n )", COMPARISONS.replace(' ', "|")),
            &format!("( s {} s )", COMPARISONS.replace(' ', "|")),
            &format!("{} n", NUMERIC.replace(' ', "|")),
            "CODE|VAL|LEN s",
            "( n )",
            "A ( n )",
            "B ( n , n )",
        ];
        match depth.checked_sub(1) {
            Some(depth) => self.write_one_of(&patterns, depth),
            None => self.write("A|X|AB|X1|1|25|.5|2E3|RND|PI", 0),
        }
    }

    fn string(&mut self, depth: u8) {
        let patterns = [
            "s + s",
            "( s AND n )",
            "STR$|CHR$ n",
            "A$ ( n )",
            "A$ ( )",
            "A$ ( n , n TO )",
            "A$ ( TO n ) ( n )",
            "\"AB\"|INKEY$ ( n TO n )",
            "( s ) ( TO )",
        ];
        match depth.checked_sub(1) {
            Some(depth) => self.write_one_of(&patterns, depth),
            None => self.write("A$|B$|\"X\"|\"\"|INKEY$", 0),
        }
    }
}

fn is_keyword(word: &str) -> bool {
    word.len() > 1
        && !["AB", "X1", "A$", "B$"].contains(&word)
        && word.starts_with(|it: char| it.is_ascii_uppercase() || "<>*".contains(it))
}

/// Words as line 1 of a listing. Spaces go only where text needs them.
pub(super) fn as_text(words: &[String]) -> String {
    let spaced = words.iter().map(|word| {
        if is_keyword(word) || word.starts_with(['"', '*']) {
            format!(" {word} ")
        } else {
            word.clone()
        }
    });
    format!("1 {}", spaced.collect::<String>())
}
