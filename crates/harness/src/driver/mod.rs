//! Works the emulated machine as a person would: loads, types and watches.
