//! A large crowd does not fit the processor's caches. So a pass asks for each item a little before it needs it.

/// How many items ahead to ask.
pub(crate) const AHEAD: usize = 8;

/// It is only a hint, and does nothing on other processors.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in
        (0..size_of::<T>()).step_by(64).chain((align_of::<T>() < size_of::<T>()).then_some(size_of::<T>() - 1))
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: Every x86-64 processor has the instruction, and it reads nothing.
        #[expect(unsafe_code)]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset));
        }
    }
}
