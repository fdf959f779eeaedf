//! Tests of checkers.
