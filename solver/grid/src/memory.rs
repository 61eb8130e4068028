//! Turns a lack of memory into an error, where the allocator would end the process.

/// Whether an allocation of this size would succeed now. The memory is never touched.
pub fn can_allocate(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(probe);
    is_granted
}
