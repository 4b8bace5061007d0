//! Golly's cell arrays and rectangle arrays.

use anyhow::{Context, ensure};
use mlua::{FromLua, IntoLua, Lua, Value};

use crate::grid::{BigRect, Cells, MAX_COORDINATE, Point, Rect, Size, States};
use crate::words::grouped;

/// More would not fit in a script's memory.
const MAX_CELLS: u64 = 1 << 26;

/// Cells as `{x, y, …}`, or with states as `{x, y, state, …}` padded to an odd length.
#[derive(Default)]
pub struct CellArray {
    pub cells: Vec<(Point, u8)>,
    pub is_multistate: bool,
}

impl CellArray {
    /// In reading order, moved by `offset`. They have states if the rule has more than two.
    pub fn of(cells: &Cells, offset: Point, states: States) -> anyhow::Result<Self> {
        ensure!(
            cells.population() <= MAX_CELLS && cells.fits_tiles(1 << 30),
            "a cell array can have at most {} cells, within 2^60 of the origin",
            grouped(MAX_CELLS)
        );
        let cells = cells.with_states().map(|(cell, state)| (cell + offset, state)).collect();
        Ok(Self { cells, is_multistate: states > States::TWO })
    }

    pub fn to_cells(&self) -> anyhow::Result<Cells> {
        let mut cells = Cells::default();
        for &(cell, state) in &self.cells {
            cells.set(cell, state);
            ensure!(cells.bytes_used() <= 1 << 30, "the cells are spread over too much space");
        }
        Ok(cells)
    }

    pub fn transformed(mut self, transform: Transform) -> anyhow::Result<Self> {
        for (cell, _) in &mut self.cells {
            *cell = transform.of(*cell)?;
        }
        Ok(self)
    }
}

impl FromLua for CellArray {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let numbers = Vec::<i64>::from_lua(value, lua)?;
        let is_multistate = numbers.len() % 2 == 1;
        let cell = |it: &[i64]| {
            let state = u8::try_from(it.get(2).copied().unwrap_or(1));
            anyhow::Ok((point(it[0], it[1])?, state.ok().context("a state is from 0 to 255")?))
        };
        let cells = numbers.chunks_exact(2 + usize::from(is_multistate)).map(cell);
        Ok(Self {
            cells: cells.collect::<Result<_, _>>().map_err(mlua::Error::runtime)?,
            is_multistate,
        })
    }
}

impl IntoLua for CellArray {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let width = 2 + usize::from(self.is_multistate);
        let length = self.cells.len() * width;
        let padding = usize::from(self.is_multistate && length > 0 && length.is_multiple_of(2));
        let number = |index: usize| {
            let cell = self.cells.get(index / width);
            cell.map_or(0, |&(Point { x, y }, state)| [x, y, state.into()][index % width])
        };
        lua.create_sequence_from((0..length + padding).map(number)).map(Value::Table)
    }
}

pub fn point(x: i64, y: i64) -> anyhow::Result<Point> {
    let is_near = |it: i64| it.unsigned_abs() <= MAX_COORDINATE as u64;
    ensure!(
        is_near(x) && is_near(y),
        "a script can reach only the cells within 2^60 of the origin"
    );
    Ok(Point::new(x, y))
}

/// Golly's `x0, y0, axx, axy, ayx, ayy`: a matrix, and then a shift.
#[derive(Clone, Copy)]
pub struct Transform([i64; 6]);

impl Transform {
    /// What is not given changes nothing.
    pub fn new(given: [Option<i64>; 6]) -> Self {
        Self(std::array::from_fn(|index| given[index].unwrap_or([0, 0, 1, 0, 0, 1][index])))
    }

    fn of(self, Point { x, y }: Point) -> anyhow::Result<Point> {
        let [x0, y0, axx, axy, ayx, ayy] = self.0.map(i128::from);
        let [x, y] = [x, y].map(i128::from);
        let [x, y] = [x0 + x * axx + y * axy, y0 + x * ayx + y * ayy];
        point(x.try_into().unwrap_or(i64::MAX), y.try_into().unwrap_or(i64::MAX))
    }
}

/// A rectangle as `{x, y, width, height}`, or none as `{}`.
pub struct RectArray(pub Option<Rect>);

impl FromLua for RectArray {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let rect = match *Vec::<i64>::from_lua(value, lua)? {
            [] => return Ok(Self(None)),
            [x, y, width @ (1..), height @ (1..)] => {
                Rect { top_left: Point::new(x, y), size: Size::new(width as u64, height as u64) }
            }
            _ => {
                let why = "a rectangle is {} or {x, y, width, height}, with sides from 1 up";
                return Err(mlua::Error::runtime(why));
            }
        };
        let is_near = BigRect::from(rect).is_near();
        is_near
            .then_some(Self(Some(rect)))
            .ok_or_else(|| mlua::Error::runtime("a rectangle must lie within 2^60 of the origin"))
    }
}

impl IntoLua for RectArray {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let numbers = |Rect { top_left, size }| {
            [top_left.x, top_left.y, size.width as i64, size.height as i64]
        };
        lua.create_sequence_from(self.0.into_iter().flat_map(numbers)).map(Value::Table)
    }
}
