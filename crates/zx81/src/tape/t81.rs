//! EightyOne's T81 files: blocks that each begin with a name and a length, in ASCII.

use super::contents::{Contents, Kind};
use super::error::{Cause, Error};
use super::{Image, Tape};

pub(super) const SIGNATURE: &[u8] = b"EO81";
const NAME: usize = 32;
const HEADER: usize = NAME + 16;
/// What VERSN, the first byte of an image, may be. Any other begins a name.
const VERSIONS: [u8; 3] = [0, 1, 255];

/// The ZX81's characters from code 11 on, with `#` for the pound sign.
const CHARACTERS: &[u8] = b"\"#$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) fn write(recorded: &[u8]) -> Vec<u8> {
    let spaces = recorded.iter().take_while(|it| VERSIONS.contains(it));
    let data = &recorded[spaces.count()..];
    let header = format!("{:\0<NAME$}{:\0<16}", "PROGRAM", data.len());
    [SIGNATURE, header.as_bytes(), data].concat()
}

pub(super) fn read(file: &[u8]) -> Contents {
    if !file.starts_with(SIGNATURE) {
        return Error::at(0, Cause::Unsigned("T81", "EO81")).into();
    }
    let mut contents = Contents::default();
    let mut at = SIGNATURE.len();
    while at < file.len() {
        let Some((name, length)) = header(&file[at..]) else {
            if file[at..].iter().all(|&byte| byte == file[at]) {
                contents.leave(Kind::Tail, at, file.len() - at);
            } else {
                contents.add(Err(Error::at(0, Cause::BadHeader)), at, 0);
            }
            break;
        };
        at += HEADER;
        let data = &file[at..at.saturating_add(length).min(file.len())];
        match (name, data) {
            // Its length is a time.
            (b"<Silence>", _) => continue,
            ([b'<', .., b'>'], _) => {
                contents.leave(Kind::Remark("an emulator's own"), at, data.len())
            }
            (_, [first, ..]) if VERSIONS.contains(first) => {
                contents.add(Image::parse(data).map(Tape::unnamed), at, data.len());
                if let Some(Ok(tape)) = contents.recordings.last_mut() {
                    tape.name = name.iter().map(code).collect();
                }
            }
            _ => contents.add(Tape::from_recorded(data), at, data.len()),
        }
        at += data.len();
    }
    contents.or(Error::at(file.len(), Cause::NoProgram))
}

fn header(block: &[u8]) -> Option<(&[u8], usize)> {
    let fields = block.get(..HEADER)?.split_at(NAME);
    let [name, length] = [fields.0, fields.1].map(|it| it.split(|&byte| byte == 0).next());
    Some((name?, str::from_utf8(length?).ok()?.trim().parse().ok()?))
}

/// A space, for a character that the ZX81 lacks.
fn code(ascii: &u8) -> u8 {
    let found = (11..)
        .zip(CHARACTERS)
        .find(|it| it.1.eq_ignore_ascii_case(ascii));
    found.map_or(0, |(code, _)| code)
}
