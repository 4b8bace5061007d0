mod bundles;
mod limits;
mod old_programs;
mod others;
mod pictures;
mod rle;
mod round_trips;
mod viewer;
#[path = "../../../tests/common/zips.rs"]
mod zips;

use std::io::Write;

use super::*;
use crate::grid::{Cells, Edge, Grid, Point, Size};
use crate::rule::Rule;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn parse(bytes: impl AsRef<[u8]>) -> Result<Pattern, FormatError> {
    read(bytes.as_ref())
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    parse(&bytes).expect_err(&String::from_utf8_lossy(bytes.as_ref())).to_string()
}

fn cells(points: &[(i64, i64)]) -> Cells {
    points.iter().map(|&(x, y)| Point::new(x, y)).collect()
}

/// Where the file says that they are.
fn placed(pattern: &Pattern) -> Cells {
    pattern.cells.translated(pattern.position.unwrap_or_default())
}

fn packed(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes.as_ref()).unwrap();
    packer.finish().unwrap()
}
