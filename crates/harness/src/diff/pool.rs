//! Work on several threads, whose results come in the order of the work.

use std::collections::BTreeMap;
use std::sync::mpsc;

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// Gives `take` the result of `work` on each item, in order and on this thread.
///
/// With no `jobs`, or where there are no threads, as in a browser, the work is done here too.
pub(super) fn map_in_order<T: Send, R: Send>(
    jobs: Option<usize>,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R),
) {
    // This keeps rayon out of the page.
    let jobs: Option<usize> = jobs.filter(|_| cfg!(not(target_family = "wasm")));
    let pool = jobs.and_then(|jobs| {
        ThreadPoolBuilder::new()
            .num_threads(jobs.max(1))
            .build()
            .ok()
    });
    let Some(pool) = pool else {
        return items.map(work).for_each(take);
    };
    let (results, finished) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            let items = items.enumerate().par_bridge();
            // Sending fails only once `take` has panicked, which the scope passes on.
            let _ = items.try_for_each_with(results, |to, (at, item)| to.send((at, work(item))));
        });
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (at, result) in finished {
            early.insert(at, result);
            while let Some(result) = early.remove(&next) {
                take(result);
                next += 1;
            }
        }
    });
}
