//! Keeping an unbounded grid's margins ahead of its cells.

use std::time::Instant;

use super::boards::Boards;
use super::counter::{Counter, PendingCount};
use super::step::GENERATIONS_IN_FLIGHT;
use crate::engine::EngineError;
use crate::engine::tiles::{GENERATIONS_PER_MARGIN, MAX_DEPTH, TileMap};

/// How long the margins hold. The default is not at all, which is right after any edit.
#[derive(Default)]
pub struct Margins {
    /// How many more generations they are good for.
    generations: u64,
    /// The count for the next ones, and how many those will be good for.
    next: Option<(PendingCount, u64)>,
}

impl Margins {
    /// Renews them if need be. Returns the generations that may be stepped; none if the deadline came first.
    /// With `counts_ahead`, the count is begun early enough to come in while others are being stepped.
    pub fn keep(
        &mut self,
        counter: &mut Counter,
        (tiles, boards): (&mut TileMap, &mut Boards),
        counts_ahead: bool,
        deadline: Option<Instant>,
    ) -> Result<Option<u64>, EngineError> {
        while self.generations < MAX_DEPTH.into() {
            let generations = match self.next.take() {
                Some((count, generations)) => count.wait(tiles).map(|()| generations)?,
                None if counter.count(tiles, boards, deadline)? => GENERATIONS_PER_MARGIN,
                None => return Ok(None),
            };
            tiles.keep_margins(boards)?;
            self.generations = generations;
        }
        let is_half_used = self.generations <= GENERATIONS_PER_MARGIN - GENERATIONS_IN_FLIGHT;
        if counts_ahead && is_half_used && self.next.is_none() {
            self.next = Some((counter.begin_count(tiles, boards)?, GENERATIONS_PER_MARGIN));
        }
        Ok(Some(self.generations))
    }

    pub fn generations(&self) -> u64 {
        self.generations
    }

    pub fn use_up(&mut self, generations: u64) {
        for left in
            [&mut self.generations].into_iter().chain(self.next.as_mut().map(|it| &mut it.1))
        {
            *left = left.saturating_sub(generations);
        }
    }

    /// Call before a newer count, whose tallies it would replace.
    pub fn call_off_count(&mut self) {
        self.next = None;
    }
}
