//! Any program on the machine.
