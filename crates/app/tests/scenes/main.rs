//! The scenes, used as a person would use them, with no display.

mod check;
mod checkers;
mod inside;
mod machine;
mod mouse;
mod play;
mod prompts;
mod reloading;
mod rules;
mod saving;
mod side_by_side;
mod support;
mod television;
