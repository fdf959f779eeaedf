//! The one loop that makes things smaller, and the subsets that it mostly tries.

use std::collections::BTreeSet;
use std::iter;

const MOST_TRIALS: usize = 2000;
/// Of so few items, every subset is tried.
const FEW: usize = 6;
/// No set is cut into more parts than this.
const MOST_PARTS: usize = 256;

/// Tries the candidates that `best` suggests, in order. When one is better it starts again from
/// that, until none is. Also says whether it ran out of effort first.
///
/// `attempt` gives what is better, if anything, and the ZX81 seconds that it took. It gives `None`
/// to end the search.
pub(super) fn reduce<B, C: PartialEq>(
    mut best: B,
    mut seconds_left: f64,
    candidates: impl Fn(&B) -> Vec<C>,
    mut attempt: impl FnMut(&C, &B) -> Option<(Option<B>, f64)>,
) -> (B, bool) {
    let mut tried = Vec::new();
    'rounds: loop {
        for candidate in candidates(&best) {
            if tried.contains(&candidate) {
                continue;
            }
            let can_afford = tried.len() < MOST_TRIALS && seconds_left > 0.0;
            let Some((better, seconds)) = can_afford.then(|| attempt(&candidate, &best)).flatten()
            else {
                return (best, true);
            };
            seconds_left -= seconds;
            tried.push(candidate);
            if let Some(better) = better {
                best = better;
                continue 'rounds;
            }
        }
        return (best, false);
    }
}

/// The fewest items that can be found to be enough, given that all of them are. Also says whether
/// the search was cut short, which `is_enough` does by giving `None`.
pub(in crate::diff) fn fewest<T: Copy + Ord>(
    items: &BTreeSet<T>,
    mut is_enough: impl FnMut(&BTreeSet<T>) -> Option<bool>,
) -> (BTreeSet<T>, bool) {
    let candidates = |best: &BTreeSet<T>| {
        let sets = smaller_sets(&Vec::from_iter(best.iter().copied()));
        sets.into_iter().map(BTreeSet::from_iter).collect()
    };
    let attempt = |set: &_, _: &_| Some((is_enough(set)?.then(|| BTreeSet::clone(set)), 0.0));
    reduce(items.clone(), f64::MAX, candidates, attempt)
}

/// Subsets for delta debugging: the empty one, then each part alone and each part left out, in ever
/// smaller parts. Some items can only go together, so of a few every subset follows.
pub(super) fn smaller_sets<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let count = items.len();
    let mut sets = vec![Vec::new()];
    let sizes = iter::successors(Some(count.div_ceil(2)), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    for size in sizes.filter(|&size| size > count / MOST_PARTS) {
        sets.extend(items.chunks(size).map(<[T]>::to_vec));
        let without = |start: usize| [&items[..start], &items[count.min(start + size)..]].concat();
        sets.extend((0..count).step_by(size).map(without));
    }
    for mask in (1..1 << count.min(FEW)).filter(|_| count <= FEW) {
        let chosen = (0..count).filter(|bit| mask >> bit & 1 == 1);
        sets.push(chosen.map(|index| items[index].clone()).collect());
    }
    sets.retain(|set| set.len() < count);
    sets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_items_that_are_needed_are_found_among_many() {
        let items = BTreeSet::from_iter(0..200);
        for needed in [vec![], vec![7], vec![0, 199], vec![3, 4, 90, 150]] {
            let needed = BTreeSet::from_iter(needed);
            let found = fewest(&items, |set| Some(set.is_superset(&needed)));
            assert_eq!(found, (needed, false));
        }
    }
}
