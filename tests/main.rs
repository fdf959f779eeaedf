//! The integration tests, in one binary so that they link once.

mod checkers;
mod diff;
mod firmware;
mod machine;
mod numbers;
mod play;
mod released;
mod saving;
mod support;
mod tapes;
mod window;
