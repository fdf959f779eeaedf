//! Which keys type what.

use zx81::Key;

/// A key, with or without SHIFT.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    key: Key,
    shifted: bool,
}

/// What the keys of [`Key::LAYOUT`] type by themselves and with SHIFT; `_` if not one character.
const PLAIN: [&str; 4] = ["1234567890", "QWERTYUIOP", "ASDFGHJKL\n", "_ZXCVBNM. "];
const SHIFTED: [&str; 4] = ["__________", "______$()\"", "______-+=_", "_:;?/*<>,£"];

impl Chord {
    /// NEWLINE, which the TS1000 calls ENTER.
    pub const NEWLINE: Self = Self::plain(Key::Newline);
    /// Deletes what stands before the cursor.
    pub const RUBOUT: Self = Self::shifted(Key::Digit0);
    /// Moves the cursor back.
    pub const LEFT: Self = Self::shifted(Key::Digit5);
    /// Moves the cursor forwards.
    pub const RIGHT: Self = Self::shifted(Key::Digit8);

    /// A key by itself.
    pub const fn plain(key: Key) -> Self {
        Self {
            key,
            shifted: false,
        }
    }

    /// A key with SHIFT.
    pub const fn shifted(key: Key) -> Self {
        Self { key, shifted: true }
    }

    /// The keys that type a character, in either case, at the L cursor. `'\n'` is NEWLINE.
    pub fn typing(character: char) -> Option<Self> {
        let find = |legends: [&str; 4]| {
            let mut keys = legends
                .into_iter()
                .flat_map(str::chars)
                .zip(Key::LAYOUT.as_flattened());
            keys.find(|&(legend, _)| legend != '_' && legend == character.to_ascii_uppercase())
                .map(|(_, &key)| key)
        };
        find(PLAIN)
            .map(Self::plain)
            .or_else(|| find(SHIFTED).map(Self::shifted))
    }

    /// The one or two keys that go down.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        self.shifted
            .then_some(Key::Shift)
            .into_iter()
            .chain([self.key])
    }
}
