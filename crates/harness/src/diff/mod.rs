//! Port against emulator, in lockstep.
