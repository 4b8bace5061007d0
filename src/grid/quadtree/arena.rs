//! Records of a fixed length, each kept once, with the hash table that finds them.
//!
//! The records lie in the order in which they were made, so those that a step has just used are close
//! together. The table is small beside them: a slot is 32 bits, with a record's number below and spare
//! bits of its hash above. It is probed linearly, and threads can add to it without a lock.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::machine::{prefer_huge_pages, prefetch};

/// A thread takes so many numbers at a time.
const NUMBERS_PER_ALLOTMENT: u32 = 256;
const WORDS_PER_CACHE_LINE: usize = 8;
const MIN_SLOTS: usize = 64;
/// Numbers have 31 bits.
const MAX_SLOTS: usize = 1 << 31;

/// The error of an addition that needs [`Arena::grow`] first.
#[derive(Debug)]
pub struct Full;

/// The numbers that one thread may give to new records.
#[derive(Clone, Default)]
pub struct Allotment(std::ops::Range<u32>);

/// Records that start with their key. One whose key is all zeros is vacant, as record 0 always is.
pub struct Arena {
    words: Vec<AtomicU64>,
    /// Words in a record, and in its key.
    width: usize,
    key_width: usize,
    slots: Vec<AtomicU32>,
    /// The records that `words` has room for.
    capacity: u32,
    /// No number from this one on has been given out.
    end: AtomicU32,
}

/// A multiply-and-fold hash, as in wyhash. The products do not wait for each other.
#[inline(always)]
pub fn hash_of(key: &[u64]) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let fold = |one: u64, other: u64| {
        let product = u128::from(one) * u128::from(other);
        product as u64 ^ (product >> 64) as u64
    };
    let pairs = key.as_chunks::<2>().0.iter().zip(1u64..);
    let salted = |(&[one, other], place): (&[u64; 2], u64)| {
        fold(one ^ ODD.wrapping_mul(2 * place + 1), other ^ ODD.wrapping_mul(2 * place + 77))
    };
    pairs.map(salted).fold(0, u64::wrapping_add).wrapping_mul(ODD)
}

impl Arena {
    pub fn new(width: usize, key_width: usize) -> Self {
        let (words, slots, end) = (Vec::new(), Vec::new(), AtomicU32::new(1));
        let mut arena = Self { words, width, key_width, slots, capacity: 0, end };
        arena.resize(1);
        arena
    }

    /// One more than the highest number.
    pub fn end(&self) -> u32 {
        self.end.load(Relaxed).min(self.capacity)
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_for(self.capacity as usize)
    }

    pub fn bytes_for(&self, records: usize) -> u64 {
        (8 * records * self.width + 4 * slots_for(records)) as u64
    }

    /// `width` is the arena's own, which the caller may know as a constant.
    #[inline(always)]
    pub fn record(&self, number: u32, width: usize) -> &[AtomicU64] {
        &self.words[number as usize * width..][..width]
    }

    #[inline(always)]
    fn first_slot(&self, hash: u64) -> usize {
        (hash >> 32) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(&self.slots[self.first_slot(hash)]);
    }

    /// Starts to fetch the record that probably has this hash.
    #[inline(always)]
    pub fn prefetch_match(&self, hash: u64, width: usize) {
        let slot = self.slots[self.first_slot(hash)].load(Relaxed);
        let number = slot ^ hash as u32 & !(self.slots.len() as u32 - 1);
        self.prefetch_record(if number < self.capacity { number } else { 0 }, width);
    }

    #[inline(always)]
    pub fn prefetch_record(&self, number: u32, width: usize) {
        let record = self.record(number, width);
        record.iter().step_by(WORDS_PER_CACHE_LINE).chain(record.last()).for_each(prefetch);
    }

    /// The number of the record with this key, which is added if it is new. With `SHARED`, other
    /// threads may be adding too.
    #[inline(always)]
    pub fn intern<const SHARED: bool>(
        &self,
        (key, hash): (&[u64], u64),
        width: usize,
        allotment: &mut Allotment,
    ) -> Result<u32, Full> {
        let mask = self.slots.len() - 1;
        let (tag, mut at) = (hash as u32 & !(mask as u32), self.first_slot(hash));
        loop {
            let mut slot = self.slots[at].load(Acquire);
            if slot == 0 {
                let number = self.next_number::<SHARED>(allotment)?;
                let record = self.record(number, width);
                record.iter().zip(key).for_each(|(word, &new)| word.store(new, Relaxed));
                if !SHARED {
                    self.slots[at].store(tag | number, Relaxed);
                    return Ok(number);
                }
                match self.slots[at].compare_exchange(0, tag | number, AcqRel, Acquire) {
                    Ok(_) => return Ok(number),
                    Err(winner) => slot = winner,
                }
                record.iter().for_each(|word| word.store(0, Relaxed));
                allotment.0.start = number;
            }
            if slot & !(mask as u32) == tag {
                let words = self.record(slot ^ tag, width).iter().zip(key);
                if words.fold(0, |differ, (word, key)| differ | word.load(Relaxed) ^ key) == 0 {
                    return Ok(slot ^ tag);
                }
            }
            at = (at + 1) & mask;
        }
    }

    #[inline(always)]
    fn next_number<const SHARED: bool>(&self, allotment: &mut Allotment) -> Result<u32, Full> {
        if !SHARED {
            let number = Some(self.end.load(Relaxed)).filter(|&it| it < self.capacity);
            return number.inspect(|number| self.end.store(number + 1, Relaxed)).ok_or(Full);
        }
        if allotment.0.is_empty() {
            let first = self.end.fetch_add(NUMBERS_PER_ALLOTMENT, Relaxed);
            allotment.0 = first..self.capacity.min(first + NUMBERS_PER_ALLOTMENT);
        }
        allotment.0.next().ok_or(Full)
    }

    /// The same on one thread, growing if need be.
    pub fn add(&mut self, key: &[u64]) -> u32 {
        loop {
            match self.intern::<false>((key, hash_of(key)), self.width, &mut Allotment::default()) {
                Ok(number) => return number,
                Err(Full) => self.grow(),
            }
        }
    }

    /// What [`Self::grow`] would make it take; none if it has run out of numbers.
    pub fn bytes_when_grown(&self) -> Option<u64> {
        let records = self.next_capacity();
        (slots_for(records) <= MAX_SLOTS).then(|| self.bytes_for(records))
    }

    /// Makes room for more records, if it is full.
    pub fn grow(&mut self) {
        self.resize(self.next_capacity());
    }

    fn next_capacity(&self) -> usize {
        let capacity = self.capacity as usize;
        // Memory is cleared as it is taken, so a small step is still in the cache when it is used.
        let step = (capacity / 2).clamp(16, (1 << 17) / self.width).max(capacity / 64);
        if self.end() < self.capacity { capacity } else { capacity + step }
    }

    fn resize(&mut self, records: usize) {
        *self.end.get_mut() = self.end().max(1);
        if records * self.width > self.words.capacity() {
            let wanted = records * self.width;
            self.words.reserve_exact(wanted + (7 * wanted).min(1 << 25) - self.words.len());
            prefer_huge_pages(&mut self.words);
        }
        self.words.resize_with(records * self.width, AtomicU64::default);
        self.capacity = records as u32;
        if slots_for(records) != self.slots.len() {
            self.index();
        }
    }

    /// Keeps the records that `keep` passes, in order and perhaps changed by it, and frees the rest.
    pub fn retain(&mut self, mut keep: impl FnMut(u32, &mut [u64]) -> bool) {
        let (mut kept, mut record) = (1, vec![0; self.width]);
        for number in 1..self.end() {
            let words = self.record(number, self.width);
            record.iter_mut().zip(words).for_each(|(copy, word)| *copy = word.load(Relaxed));
            if keep(number, &mut record) {
                let words = self.record(kept, self.width);
                words.iter().zip(&record).for_each(|(word, &new)| word.store(new, Relaxed));
                kept += 1;
            }
        }
        self.words.truncate(kept as usize * self.width);
        self.words.shrink_to_fit();
        (self.capacity, *self.end.get_mut()) = (kept, kept);
        self.index();
    }

    /// Builds the table afresh.
    fn index(&mut self) {
        /// So many slots are on their way from memory at once.
        const BATCH: u32 = 32;
        let length = slots_for(self.capacity as usize);
        assert!(length <= MAX_SLOTS, "a quadtree has over a billion nodes");
        // The old table goes first, so that both never take memory at once.
        self.slots = Vec::new();
        self.slots.reserve_exact(length);
        prefer_huge_pages(&mut self.slots);
        self.slots.resize_with(length, AtomicU32::default);
        let (mut key, mut batch) = (vec![0; self.key_width], Vec::new());
        for first in (1..self.end()).step_by(BATCH as usize) {
            for number in first..self.end().min(first + BATCH) {
                let words = self.record(number, self.width);
                key.iter_mut().zip(words).for_each(|(key, word)| *key = word.load(Relaxed));
                if key.iter().any(|&word| word != 0) {
                    let hash = hash_of(&key);
                    self.prefetch_slot(hash);
                    batch.push((number, hash));
                }
            }
            for (number, hash) in batch.drain(..) {
                let mut at = self.first_slot(hash);
                while *self.slots[at].get_mut() != 0 {
                    at = (at + 1) & (length - 1);
                }
                *self.slots[at].get_mut() = hash as u32 & !(length as u32 - 1) | number;
            }
        }
    }
}

/// The table is at most half full.
fn slots_for(records: usize) -> usize {
    (2 * records).next_power_of_two().max(MIN_SLOTS)
}
