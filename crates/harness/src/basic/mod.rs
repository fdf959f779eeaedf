//! ZX81 BASIC as text: the tokeniser and the lister.
//!
//! A listing passes through these stages, each in a module of its own:
//!
//! | Stage | Gives |
//! |---|---|
//! | `source` | Lines of plain characters, with their places in the file |
//! | `head`, `prose`, `page`, `stray` | The lines that are the program, and not text round it |
//! | `outline` | Each line's number, and the labels |
//! | `symbol`, `dialect`, `insert` | ZX81 codes, escapes resolved |
//! | `lexer`, `evaluated` | Keywords as single codes |
//! | `syntax`, `scan`, `number` | The editor's verdict, and the hidden numbers |
//! | `reading`, `machine_code` | Stored lines, in one dialect, with notes |
//! | `detect`, `tokenise`, `directive` | The program, in the dialect that fits, and its memory image |
//!
//! `spell` and `list` go the other way, and check their text by reading it back. `rows` shows a
//! program as the ZX81 itself would.

pub(crate) mod charset;
mod detect;
mod dialect;
mod directive;
mod evaluated;
mod head;
mod insert;
pub(crate) mod keyword;
mod lexer;
mod list;
mod machine_code;
pub(crate) mod number;
mod outline;
mod page;
mod prose;
mod reading;
mod remark;
mod rows;
mod scan;
mod source;
mod spell;
mod statement;
mod stray;
mod symbol;
mod syntax;
mod tokenise;

pub use charset::{character_code, character_text};
pub use dialect::Dialect;
pub use list::{Listing, list};
pub use remark::{Choice, Errors, Remark};
pub use rows::listed_rows;
pub use tokenise::{Program, holds_basic, tokenise};
