//! ZX81 BASIC as text: the tokeniser and the lister.
