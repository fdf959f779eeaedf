//! What side by side says of a difference.

use draughts_harness::diff::Lockstep;

/// How the comparison stands, if the latest event differs.
pub(super) fn difference(lockstep: &Lockstep, labels: &[String; 2]) -> Option<String> {
    // A label may go on to name the firmware.
    let [left, right] = labels
        .each_ref()
        .map(|it| it.split(':').next().unwrap_or(it).to_lowercase());
    Some(lockstep.difference()?.summary([&left, &right]))
}
