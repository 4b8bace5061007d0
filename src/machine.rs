//! What the engines need of the processor and the system that safe Rust does not give. All their
//! `unsafe` is here.

#![cfg_attr(any(target_arch = "x86_64", target_os = "linux"), expect(unsafe_code))]

use memmap2::{Mmap, MmapMut};

/// Starts to fetch an item into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks for a large vector's memory to come in huge pages, which spares a hash table most of its
/// page faults and misses in the translation buffer.
pub fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 4096;
        let (start, bytes) = (items.as_mut_ptr().cast::<u8>(), items.capacity() * size_of::<T>());
        if bytes >= 4 << 20 {
            let before = start.addr() % PAGE;
            // SAFETY: this advice changes no contents, and a refusal does no harm.
            unsafe {
                libc::madvise(
                    start.wrapping_sub(before).cast(),
                    before + bytes,
                    libc::MADV_HUGEPAGE,
                )
            };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}

/// How far into a buffer some machine code goes: so many strides, and then so many words.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub rows: usize,
    pub words: usize,
}

/// A function that was assembled at run time.
pub struct MachineCode {
    code: Mmap,
    /// Into the input, the output and the spill area.
    reaches: [Reach; 3],
}

impl MachineCode {
    /// None if the system does not let a program make code.
    ///
    /// `code` is trusted to be a System V function of the three buffers and the stride in bytes, to
    /// use only instructions that this processor has, and to stay within the reaches. Only the
    /// assembler in `engine::bitslice::jit` calls this.
    pub fn load(code: &[u8], reaches: [Reach; 3]) -> Option<Self> {
        let mut memory = MmapMut::map_anon(code.len()).ok()?;
        memory.copy_from_slice(code);
        Some(Self { code: memory.make_exec().ok()?, reaches })
    }

    pub fn spill_words(&self) -> usize {
        self.reaches[2].words
    }

    #[inline(always)]
    pub fn run(&self, input: &[u32], output: &mut [u32], spill: &mut [u32], stride: usize) {
        for (reach, length) in self.reaches.iter().zip([input.len(), output.len(), spill.len()]) {
            assert!(stride <= input.len() && reach.rows * stride + reach.words <= length);
        }
        #[cfg(target_arch = "x86_64")]
        // SAFETY: the code is such a function, as `load` demands, and the buffers hold its reaches.
        unsafe {
            type Function = unsafe extern "sysv64" fn(*const u32, *mut u32, *mut u32, usize);
            let function = std::mem::transmute::<*const u8, Function>(self.code.as_ptr());
            function(input.as_ptr(), output.as_mut_ptr(), spill.as_mut_ptr(), 4 * stride);
        }
        #[cfg(not(target_arch = "x86_64"))]
        unreachable!("{} bytes were assembled for another processor", self.code.len());
    }
}
