//! Keystrokes as text: a key is its own character, and `^` before it holds SHIFT.

use draughts_harness::driver::Chord;
use zx81::Key;

const KEYS: &str = "1234567890QWERTYUIOPASDFGHJKL\n^ZXCVBNM. ";

/// What each key of [`KEYS`] gives at the K cursor, with SHIFT, and at the F cursor.
const LEGENDS: [(&str, &str); 3] = [
    (
        "",
        "_ _ _ _ _ _ _ _ _ _ PLOT UNPLOT REM RUN RAND RETURN IF INPUT POKE PRINT \
         NEW SAVE DIM FOR GOTO GOSUB LOAD LIST LET _ _ COPY CLEAR CONT CLS SCROLL NEXT PAUSE",
    ),
    (
        "^",
        "_ AND THEN TO _ _ _ _ _ _ _ OR STEP <= <> >= $ ( ) \" \
         STOP LPRINT SLOW FAST LLIST ** - + = _ _ : ; ? / * < > , £",
    ),
    (
        "^\n",
        "_ _ _ _ _ _ _ _ _ _ SIN COS TAN INT RND STR$ CHR$ CODE PEEK TAB \
         ASN ACS ATN SGN ABS SQR VAL LEN USR _ _ LN EXP AT _ INKEY$ NOT PI",
    ),
];

pub(super) fn chords(keystrokes: &str) -> Vec<Chord> {
    let key = |name| Key::LAYOUT.as_flattened()[KEYS.find(name).unwrap()];
    let mut names = keystrokes.chars();
    std::iter::from_fn(|| match names.next()? {
        '^' => Some(Chord::shifted(key(names.next()?))),
        name => Some(Chord::plain(key(name))),
    })
    .collect()
}

/// The keystrokes for each keyword or character of some BASIC. Its spaces are left out.
pub(super) fn keystrokes(mut basic: &str) -> Vec<String> {
    let mut typed = Vec::new();
    while let Some(first) = basic.chars().next() {
        let legend = LEGENDS
            .iter()
            .flat_map(|(prefix, legends)| {
                let keys = legends.split(' ').zip(KEYS.chars());
                keys.map(move |(legend, key)| (legend, format!("{prefix}{key}")))
            })
            .filter(|(legend, _)| basic.starts_with(legend))
            .max_by_key(|(legend, _)| legend.len());
        let length = legend.as_ref().map_or(first.len_utf8(), |it| it.0.len());
        match legend {
            Some((_, keys)) => typed.push(keys),
            None if first != ' ' && KEYS.contains(first) => typed.push(first.into()),
            None => {}
        }
        basic = &basic[length..];
    }
    typed
}
