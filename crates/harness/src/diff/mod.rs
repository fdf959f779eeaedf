//! The check: plays the same games on a listing and on a reference, and accounts for each change.
//!
//! | Part | Job |
//! |---|---|
//! | [`Plan`] | Says what is compared with what, and on which inputs |
//! | `inputs` | Generates the games and the sweep |
//! | [`Runner`] | Plays a plan a step at a time, each input as a [`Lockstep`] |
//! | `reducer` | Finds a smaller game, position or set of lines that still differs |
//! | `ledger` | Keeps track of what each changed line does, and takes culprits back |
//! | [`Report`] | The result, as text or JSON |

mod changes;
mod difference;
mod finding;
mod history;
mod ignored;
mod inputs;
mod judge;
mod kinship;
mod ledger;
mod lockstep;
mod other_port;
mod plan;
mod reducer;
mod report;
mod runner;
mod witness;

pub use difference::Difference;
pub use ignored::Ignored;
pub use inputs::{Games, Player, sweep};
pub use lockstep::{Lockstep, State};
pub use other_port::{OtherPort, TraceLine};
pub use plan::{Campaign, Name, Plan, Reference};
pub use report::{Report, Verdict};
pub use runner::{Progress, Runner, Trouble};
