//! Stable sorting with one copy of the algorithm. The standard one adds 5 KB of wasm for each type and closure.

use std::cmp::Ordering;

pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Works out each key once.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let origins = origins(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        arrange(origins, &mut |a, b| self.swap(a, b));
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<_> = self.iter().map(key).collect();
        arrange(origins(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }
}

/// For each position, where the item that belongs there is now. Empty if all are in their places.
#[inline(never)]
fn origins(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..length).all(|at| compare(at - 1, at).is_le()) {
        return Vec::new();
    }
    let mut origins: Vec<_> = (0..length).collect();
    origins.sort_by(|&a, &b| compare(a, b));
    origins
}

#[inline(never)]
fn arrange(mut origins: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..origins.len() {
        let mut at = start;
        loop {
            let origin = std::mem::replace(&mut origins[at], at);
            if origin == start {
                break;
            }
            swap(at, origin);
            at = origin;
        }
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn agrees_with_the_standard_stable_sort(items: Vec<u8>) {
            let [mut expected, mut by_key, mut by_cached_key] = [items.clone(), items.clone(), items];
            expected.sort_by_key(|item| item % 7);
            by_key.order_by_key(|item| item % 7);
            by_cached_key.order_by_cached_key(|item| item % 7);
            assert_eq!([by_key, by_cached_key], [expected.clone(), expected]);
        }
    }
}
