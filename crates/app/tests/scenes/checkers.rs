//! Checkers in the window.
