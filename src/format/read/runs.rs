//! The cells of RLE and MCell files: runs such as `3o`, `2B` and `$`.

use std::ops::RangeInclusive;

use super::draft::Draft;
use crate::format::Cause;
use crate::grid::MAX_COORDINATE;
use crate::grid::Point;

/// Which format's runs are being read.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Rle,
    /// Takes few letters, or prose would load.
    HeaderlessRle,
    MCell,
}

impl Dialect {
    /// The letters that go before A to X, for states past 24.
    fn prefixes(self) -> RangeInclusive<char> {
        if self == Self::MCell { 'a'..='j' } else { 'p'..='y' }
    }
}

/// What a byte is to [`Runs::read_short_runs`], in numbers so that nothing has to branch on it.
#[derive(Clone, Copy)]
struct Meaning {
    digit: u8,
    is_cell: u8,
    is_live: u8,
    is_other: u8,
}

const MEANINGS: [Meaning; 256] = {
    let nothing = Meaning { digit: 0, is_cell: 0, is_live: 0, is_other: 0 };
    let mut meanings = [Meaning { is_other: 1, ..nothing }; 256];
    meanings[b'b' as usize] = Meaning { is_cell: 1, ..nothing };
    meanings[b'o' as usize] = Meaning { is_cell: 1, is_live: 1, ..nothing };
    let mut digit = 1;
    while digit <= 9 {
        meanings[(b'0' + digit) as usize] = Meaning { digit, ..nothing };
        digit += 1;
    }
    meanings
};

/// A parser of runs of cells.
pub struct Runs {
    dialect: Dialect,
    /// Where the next run starts.
    pub cursor: Point,
    pub has_begun: bool,
    pub has_ended: bool,
    pub has_lone_prefixes: bool,
    /// A line break may fall inside a count, or after a prefix.
    count: Option<u64>,
    prefix: Option<u32>,
}

impl Runs {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            cursor: Point::ORIGIN,
            has_begun: false,
            has_ended: false,
            has_lone_prefixes: false,
            count: None,
            prefix: None,
        }
    }

    pub fn read_line(&mut self, mut line: &str, draft: &mut Draft) -> Result<(), Cause> {
        self.has_begun = true;
        while !self.has_ended {
            if self.dialect != Dialect::MCell && self.count.is_none() && self.prefix.is_none() {
                line = &line[self.read_short_runs(line.as_bytes(), draft)?..];
            }
            let mut symbols = line.chars();
            let Some(symbol) = symbols.next() else { break };
            self.read_symbol(symbol, draft)?;
            line = symbols.as_str();
        }
        Ok(())
    }

    /// Takes runs of up to nine `b` or `o`, and returns the bytes that they took. A soup is nearly
    /// all such runs in no order, so a branch on each would be guessed wrong half of the time.
    fn read_short_runs(&mut self, bytes: &[u8], draft: &mut Draft) -> Result<usize, Cause> {
        let (mut bits, mut width, mut count, mut taken) = (0u64, 0, 0, 0);
        for &byte in bytes {
            let Meaning { digit, is_cell, is_live, is_other } = MEANINGS[usize::from(byte)];
            // A second digit is left to the slow way too.
            if is_other + count * digit != 0 {
                break;
            }
            let length = u32::from(count.max(1) * is_cell);
            bits |= ((u64::from(is_live) << length) - u64::from(is_live)) << width;
            (width, count, taken) = (width + length, digit, taken + 1);
            if width > u64::BITS - 9 {
                self.put_bits(std::mem::take(&mut bits), std::mem::take(&mut width), draft)?;
            }
        }
        self.put_bits(bits, width, draft)?;
        Ok(taken - usize::from(count > 0))
    }

    fn put_bits(&mut self, bits: u64, width: u32, draft: &mut Draft) -> Result<(), Cause> {
        if bits != 0 {
            draft.add_bits(self.cursor, bits, 1)?;
        }
        self.cursor.x = moved(self.cursor.x, width.into())?;
        Ok(())
    }

    fn read_symbol(&mut self, symbol: char, draft: &mut Draft) -> Result<(), Cause> {
        if symbol.is_whitespace() {
            return Ok(());
        }
        let (prefixes, has_letters) =
            (self.dialect.prefixes(), self.dialect != Dialect::HeaderlessRle);
        if symbol == 'A' || (('B'..='X').contains(&symbol) && (has_letters || draft.states() > 2)) {
            let state = 24 * self.prefix.take().unwrap_or(0) + symbol as u32 - 'A' as u32 + 1;
            // To MCell, a state that the rule lacks is a colour.
            let is_colour = self.dialect == Dialect::MCell && state >= draft.states();
            let state = if is_colour { 1 } else { draft.state_for(state)? };
            return self.put_run(state, draft);
        }
        self.end_prefix(draft)?;
        match symbol {
            '0'..='9' => {
                let digit = u64::from(symbol as u8 - b'0');
                self.count = Some(self.count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            }
            _ if has_letters && prefixes.contains(&symbol) => {
                self.prefix = Some(symbol as u32 - *prefixes.start() as u32 + 1);
            }
            'b' | '.' => self.put_run(0, draft)?,
            'o' => self.put_run(1, draft)?,
            '$' => self.cursor = Point::new(0, moved(self.cursor.y, self.take_count()?)?),
            '!' => {
                // Some programs leave the count of a last run of dead cells, or of empty rows.
                (self.count, self.has_ended) = (None, true);
            }
            _ => return Err(Cause::NotRle(symbol)),
        }
        Ok(())
    }

    /// Old files write a live cell as a lone prefix letter.
    fn end_prefix(&mut self, draft: &mut Draft) -> Result<(), Cause> {
        self.has_lone_prefixes |= self.prefix.is_some();
        self.prefix.take().map_or(Ok(()), |_| self.put_run(1, draft))
    }

    pub fn finish(&mut self, draft: &mut Draft) -> Result<(), Cause> {
        self.end_prefix(draft)?;
        self.count.map_or(Ok(()), |_| Err(Cause::BadCount))
    }

    fn take_count(&mut self) -> Result<u64, Cause> {
        match self.count.take() {
            Some(0) => Err(Cause::BadCount),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn put_run(&mut self, state: u8, draft: &mut Draft) -> Result<(), Cause> {
        let (start, length) = (self.cursor, self.take_count()?);
        self.cursor.x = moved(start.x, length)?;
        if state > 0 { draft.add_run(start, length, state) } else { Ok(()) }
    }
}

fn moved(coordinate: i64, distance: u64) -> Result<i64, Cause> {
    coordinate
        .checked_add_unsigned(distance)
        .filter(|&moved| moved <= MAX_COORDINATE)
        .ok_or(Cause::TooFar)
}
