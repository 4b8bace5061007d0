//! The cells of an RLE file: runs such as `3o`, `2b` and `$`, up to a `!`.

use super::{Cause, limits};
use crate::grid::{Cells, Point, Run};

#[derive(Default)]
pub struct Body {
    pub cells: Cells,
    /// Where the next run starts.
    pub cursor: Point,
    pub has_begun: bool,
    pub has_ended: bool,
    /// Digits so far. A line break may fall inside a count.
    count: Option<u64>,
}

impl Body {
    /// Old files write a live cell as any of p to y. That needs a header, or prose would load.
    pub fn read_line(&mut self, line: &str, has_header: bool) -> Result<(), Cause> {
        let mut symbols = line.chars().filter(|c| !c.is_whitespace()).peekable();
        while let Some(symbol) = symbols.next() {
            self.has_begun = true;
            match symbol {
                '0'..='9' => {
                    let digit = u64::from(symbol as u8 - b'0');
                    self.count =
                        Some(self.count.unwrap_or(0).saturating_mul(10).saturating_add(digit));
                }
                'b' | '.' => self.cursor.x = moved(self.cursor.x, self.take_count()?)?,
                '$' => self.cursor = Point::new(0, moved(self.cursor.y, self.take_count()?)?),
                'o' | 'A' => self.live_run()?,
                'B'..='X' if has_header => return Err(Cause::ExtraState(symbol)),
                'p'..='y' if has_header => match symbols.peek() {
                    Some('A'..='X') => return Err(Cause::ExtraState(symbol)),
                    _ => self.live_run()?,
                },
                '!' => {
                    self.has_ended = true;
                    return self.check_complete();
                }
                _ => return Err(Cause::Unexpected(symbol)),
            }
        }
        Ok(())
    }

    pub fn check_complete(&self) -> Result<(), Cause> {
        self.count.map_or(Ok(()), |_| Err(Cause::BadCount))
    }

    fn take_count(&mut self) -> Result<u64, Cause> {
        match self.count.take() {
            Some(0) => Err(Cause::BadCount),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn live_run(&mut self) -> Result<(), Cause> {
        let run = Run { start: self.cursor, length: self.take_count()? };
        if run.length > limits::MAX_LIVE_RUN {
            return Err(Cause::TooLarge("a run has more than 1,048,576 live cells"));
        }
        self.cursor.x = moved(self.cursor.x, run.length)?;
        self.cells.insert_run(run);
        if self.cells.bytes_used() > limits::MAX_CELL_BYTES {
            return Err(Cause::TooLarge("its cells need more than 1 GiB"));
        }
        Ok(())
    }
}

fn moved(coordinate: i64, distance: u64) -> Result<i64, Cause> {
    let moved = coordinate.checked_add_unsigned(distance);
    moved
        .filter(|&moved| moved <= limits::MAX_COORDINATE)
        .ok_or(Cause::TooLarge("it is more than 2^60 cells across"))
}
