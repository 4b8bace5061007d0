//! Stepping a grid whose edges have a [`Join`].
//!
//! Engines step it as if its edges were dead. After k generations that is wrong only in the outer k
//! cells, which depend only on the outer 2k. So those are stepped here too, a byte a cell, and the
//! engine is put right.

use std::time::Instant;

use crate::engine::{Advance, Engine, EngineError, LongAdvance, is_past};
use crate::grid::{Cells, Grid, Point, Rect, Size};
use crate::number::BigCount;
use crate::rule::Rule;
use crate::rule::multistate::tree::Nearest;

/// More generations at a time need a deeper border, and fewer need more reading and painting.
const GENERATIONS_AT_A_TIME: u64 = 8;
/// A grid of so few cells is all border, and takes so many generations at a time.
const SMALL_AREA: u64 = 1 << 13;
const GENERATIONS_OF_A_SMALL_GRID: u64 = 128;
/// Empty space is passed over in stretches of this many cells.
const STRETCH: usize = 16;

/// As [`Engine::advance_far`]. The engine must have no generation pinned.
pub fn advance(
    engine: &mut dyn Engine,
    job: &LongAdvance,
    deadline: Option<Instant>,
) -> Result<BigCount, EngineError> {
    let grid = engine.grid();
    let most = if is_small(grid) { GENERATIONS_OF_A_SMALL_GRID } else { GENERATIONS_AT_A_TIME };
    let piece = Advance { generations: job.generations.saturating_u64().min(most), ..job.capped() };
    let depth = 2 * piece.generations;
    let before = read(engine, depth)?;
    if before.iter().all(|cells| *cells == Cells::default()) {
        let clearance = engine.stats()?.near_extent().map(|extent| clearance(extent, grid));
        let generations =
            clearance.map_or(job.generations.clone(), |it| job.generations.clone().min(it.into()));
        return engine.advance_far(&LongAdvance { generations, ..job.clone() }, deadline);
    }
    let done = match is_small(grid) {
        true => piece.generations,
        false => advance_with_dead_edges(engine, &piece, deadline)?,
    };
    if done > 0 {
        let mut border = Border::new(grid, depth, &before);
        for generation in 0..done {
            border.step(&piece.rule, piece.from + generation, 2 * done - 1 - generation);
        }
        let [filled, emptied] = border.changes_to(&read(engine, done)?, done);
        for (cells, fills) in [(filled, true), (emptied, false)] {
            if cells != Cells::default() {
                engine.paint(&cells, fills)?;
            }
        }
    }
    Ok(done.into())
}

/// An error is left for the next call if some generations are done, since those have to be put right.
fn advance_with_dead_edges(
    engine: &mut dyn Engine,
    job: &Advance,
    deadline: Option<Instant>,
) -> Result<u64, EngineError> {
    let mut done = 0;
    loop {
        match engine.advance(job.clone().after(done), deadline) {
            Ok(more) => done += more,
            Err(error) if done == 0 => return Err(error),
            Err(_) => return Ok(done),
        }
        if done == job.generations || is_past(deadline) {
            return Ok(done);
        }
    }
}

fn is_small(grid: Grid) -> bool {
    grid.size.area() <= SMALL_AREA
}

/// The fewest empty cells between a rectangle and an edge.
fn clearance(extent: Rect, grid: Grid) -> u64 {
    let room = grid.rect();
    let gaps = [extent.top_left - room.top_left, room.bottom_right() - extent.bottom_right()];
    gaps.into_iter().flat_map(Point::coordinates).min().unwrap_or(0) as u64
}

/// The cells within a depth of each edge. The strips overlap at the corners.
fn strips(grid: Grid, depth: u64) -> Vec<Rect> {
    let (whole, Size { width, height }) = (grid.rect(), grid.size);
    if is_small(grid) {
        return vec![whole];
    }
    let opposite = |size: Size| {
        let across = Point::new((width - size.width) as i64, (height - size.height) as i64);
        [Rect { size, ..whole }, Rect { size, ..whole }.translated(across)]
    };
    [Size::new(width, depth.min(height)), Size::new(depth.min(width), height)]
        .map(opposite)
        .concat()
}

fn read(engine: &dyn Engine, depth: u64) -> Result<Vec<Cells>, EngineError> {
    strips(engine.grid(), depth).into_iter().map(|strip| engine.cells_in(strip)).collect()
}

/// A strip with a frame of one cell, as it is laid out among a border's states.
struct Frame {
    rect: Rect,
    start: usize,
}

impl Frame {
    fn index(&self, cell: Point) -> usize {
        let Point { x, y } = cell - self.rect.top_left;
        self.start + (y * self.rect.size.width as i64 + x) as usize
    }

    fn rim(&self) -> impl Iterator<Item = Point> {
        let (first, last) = (self.rect.top_left, self.rect.bottom_right());
        let rows =
            (first.x..=last.x).flat_map(move |x| [first.y, last.y].map(|y| Point::new(x, y)));
        rows.chain((first.y..last.y).flat_map(move |y| [first.x, last.x].map(|x| Point::new(x, y))))
    }

    /// The first cell of each row of a rectangle in it, with that cell's index.
    fn rows(&self, rect: Rect) -> impl Iterator<Item = (Point, usize)> {
        let first_column = Rect { size: Size::new(1, rect.size.height), ..rect };
        first_column.cells().map(|cell| (cell, self.index(cell)))
    }
}

/// The states of the cells along a grid's edges.
struct Border {
    grid: Grid,
    frames: Vec<Frame>,
    /// The index of each place past an edge, and that of the cell that lies there.
    joined: Vec<[usize; 2]>,
    states: Vec<u8>,
    spare: Vec<u8>,
}

impl Border {
    fn new(grid: Grid, depth: u64, cells: &[Cells]) -> Self {
        let mut length = 0;
        let frame = |strip| {
            let (rect, start) = (Grid::OPEN.widened(strip, 1), length);
            length += rect.size.area() as usize;
            Frame { rect, start }
        };
        let frames = Vec::from_iter(strips(grid, depth).into_iter().map(frame));
        // A strip is right to the end only along its own edge.
        let (edges, mut joined) = (strips(grid, 1), Vec::new());
        for frame in &frames {
            for place in frame.rim().filter(|&place| !grid.rect().contains(place)) {
                let cell = grid.seen_at(place);
                let home = edges.iter().position(|edge| edge.contains(cell));
                joined.extend(home.map(|home| [frame.index(place), frames[home].index(cell)]));
            }
        }
        let mut states = vec![0; length];
        lay_out(&frames, cells, &mut states);
        Self { grid, frames, joined, states, spare: vec![0; length] }
    }

    /// Steps the cells within a depth of the edges.
    fn step(&mut self, rule: &Rule, generation: u64, depth: u64) {
        let next_state =
            rule.local_function(generation).expect("only a local rule has joined edges");
        for &[place, cell] in &self.joined {
            self.states[place] = self.states[cell];
        }
        for (frame, strip) in self.frames.iter().zip(strips(self.grid, depth)) {
            let pitch = frame.rect.size.width as usize;
            for (_, row) in frame.rows(strip) {
                let stretches = self.spare[row..][..strip.size.width as usize].chunks_mut(STRETCH);
                for (start, next) in (row..).step_by(STRETCH).zip(stretches) {
                    let around = [start - pitch, start, start + pitch]
                        .map(|start| &self.states[start - 1..=start + next.len()]);
                    step_stretch(&next_state, around, next);
                }
            }
        }
        std::mem::swap(&mut self.states, &mut self.spare);
    }

    /// What to fill and what to empty, to make the cells within a depth of the edges these.
    fn changes_to(mut self, cells: &[Cells], depth: u64) -> [Cells; 2] {
        self.spare.fill(0);
        lay_out(&self.frames, cells, &mut self.spare);
        let [mut filled, mut emptied] = [Cells::default(), Cells::default()];
        for (frame, strip) in self.frames.iter().zip(strips(self.grid, depth)) {
            for (first, row) in frame.rows(strip) {
                let pairs = self.states[row..].iter().zip(&self.spare[row..]);
                for (x, (&right, &found)) in (0..strip.size.width as i64).zip(pairs) {
                    match right {
                        _ if right == found => {}
                        0 => emptied.set(first + Point::new(x, 0), found),
                        _ => filled.set(first + Point::new(x, 0), right),
                    }
                }
            }
        }
        [filled, emptied]
    }
}

fn lay_out(frames: &[Frame], cells: &[Cells], states: &mut [u8]) {
    for (frame, cells) in frames.iter().zip(cells) {
        for run in cells.runs() {
            states[frame.index(run.start)..][..run.length as usize].fill(run.state);
        }
    }
}

/// The rows around the stretch go a cell further each way.
fn step_stretch(next_state: impl Fn(&Nearest) -> u8, around: [&[u8]; 3], next: &mut [u8]) {
    if around.iter().all(|row| row.iter().fold(0, |any, state| any | state) == 0) {
        return next.fill(0);
    }
    let [above, middle, below] = around.map(|row| row.windows(3));
    for (next, ((above, middle), below)) in next.iter_mut().zip(above.zip(middle).zip(below)) {
        let cells = std::array::from_fn(|place| [above, middle, below][place / 3][place % 3]);
        *next = next_state(&cells);
    }
}
