//! ZX81 BASIC as text: the tokeniser and the lister.
//!
//! A listing passes through these stages, each in a module of its own:
//!
//! | Stage | Gives |
//! |---|---|
//! | `source` | Lines of plain characters, with their places in the file |
//! | `symbol`, `dialect` | ZX81 codes, escapes resolved |
//! | `lexer` | Keywords as single codes |
//! | `syntax`, `scan`, `number` | The editor's verdict, and the hidden numbers |
//! | `reading` | Numbered lines, in one dialect |
//! | `tokenise` | The program, in the dialect that fits |
//!
//! `spell` and `list` go the other way, and check their text by reading it back.

pub(crate) mod charset;
mod dialect;
pub(crate) mod keyword;
mod lexer;
mod list;
pub(crate) mod number;
mod reading;
mod remark;
mod scan;
mod source;
mod spell;
mod statement;
mod symbol;
mod syntax;
mod tokenise;

pub use charset::{character_code, character_text};
pub use dialect::Dialect;
pub use list::{Listing, list};
pub use remark::{Errors, Remark};
pub use tokenise::{Program, tokenise};
