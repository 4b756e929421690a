//! Spreads work over the cores. In the browser there is one thread, and these run in place.

#[cfg(not(target_arch = "wasm32"))]
pub(super) use native::*;
#[cfg(target_arch = "wasm32")]
pub(super) use single::*;

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use rayon::prelude::*;

    /// Fewer items than this take less time than waking another thread does.
    const WORTH_SHARING: usize = 256;

    pub(crate) fn count() -> usize {
        rayon::current_num_threads()
    }

    pub(crate) fn for_each_part<T: Send>(items: &mut [T], work: impl Fn(&mut [T]) + Sync + Send) {
        if items.len() < WORTH_SHARING {
            work(items);
        } else {
            items.par_chunks_mut(WORTH_SHARING / 4).for_each(work);
        }
    }

    /// Runs a series of [`for_each_part`] calls on about `items` items from inside the pool, where starting one is cheap.
    pub(crate) fn in_pool<R: Send>(items: usize, series: impl FnOnce() -> R + Send) -> R {
        if items < WORTH_SHARING { series() } else { rayon::scope(|_| series()) }
    }
}

#[cfg(target_arch = "wasm32")]
mod single {
    pub(crate) fn count() -> usize {
        1
    }

    pub(crate) fn for_each_part<T>(items: &mut [T], work: impl Fn(&mut [T])) {
        work(items);
    }

    pub(crate) fn in_pool<R>(_items: usize, series: impl FnOnce() -> R) -> R {
        series()
    }
}
