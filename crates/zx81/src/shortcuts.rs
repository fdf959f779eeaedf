//! Faster ways to the state that plain stepping would reach.
