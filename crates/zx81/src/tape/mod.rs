//! Tape images.
