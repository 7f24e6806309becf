//! Asking for memory before it is needed.
//!
//! A large program does not fit the processor's caches. Its trees lie in memory roughly in the order of a walk, but too
//! irregularly for the processor to see that, and a node that is not there in time costs more than a pass spends on it.

const LINE: isize = 64;

/// Starts to load `lines` cache lines, from `offset` bytes after a value. They need not be valid memory.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T, offset: isize, lines: isize) {
    let start = std::ptr::from_ref(value).cast::<i8>().wrapping_offset(offset);
    (0..lines).for_each(|line| prefetch_line(start.wrapping_offset(line * LINE)));
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_: *const i8) {}
