//! Counting the objects of a whole world. `docs/search.md` gives the method.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use num_integer::Integer;
use rayon::prelude::*;

use super::AnalysisError;
use super::marks::{check_marks_are_idle, in_plain_rule};
use super::objects::{Named, Namer, Track, clusters};
use crate::engine::Universe;
use crate::grid::{Bitmap, Cells, Grid, Point, Rect, Size};
use crate::progress::Progress;
use crate::world::Scene;

/// The longest periods that are looked for. What the first leaves, because something active comes near
/// it by then, the second may yet find.
const PERIODS: [u64; 2] = [128, 12];
const BLOCK_SIDE: i64 = 896;
/// Objects reach this far out of their blocks at most.
const OVERHANG: i64 = 120;
const MAX_BYTES: u64 = 1 << 30;
/// Past so many of one object, the rest are only counted.
const MAX_PLACES: usize = 1 << 20;
/// With more pairs of a ship and another cluster, the world is not taken to have settled.
const MAX_PAIRS: usize = 1 << 24;

/// All that there are of one object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sightings {
    pub count: u64,
    /// In reading order.
    pub places: Vec<Rect>,
}

/// The objects of a world at one generation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// By apgcode.
    pub objects: BTreeMap<Arc<str>, Sightings>,
    /// The live cells that are in none.
    pub active_cells: u64,
    /// Whether it is proved that there will never be other objects.
    pub has_settled: bool,
}

impl Census {
    /// The scene's start must be cells and not a soup.
    pub fn take(scene: &Scene, progress: &Progress) -> Result<Self, AnalysisError> {
        let (table, mut cells) = in_plain_rule(scene)?;
        if !cells.is_near() || !cells.fits_tiles(MAX_BYTES) {
            return Err(AnalysisError::TooLarge("1 GiB of cells, within 2^60 of the origin"));
        } else if cells.is_tree() {
            // Each part that is cut out of a tree copies all of it.
            cells = Cells::of_words(cells.words());
        }
        check_marks_are_idle(scene, PERIODS[0], progress)?;
        let (parity, mut census, mut tracks) =
            (scene.start.generation.parity(), Self::default(), Vec::new());
        for period in PERIODS {
            let (blocks, mut named_cells) = (blocks_of(&cells), Cells::default());
            // A few at a time keep the memory low.
            for (done, some) in (0..).step_by(64).zip(blocks.chunks(64)) {
                progress.report(done, blocks.len() as u64)?;
                let tools = || (Universe::new(table, parity), Namer::new(table, parity));
                let found =
                    some.par_iter().with_min_len(8).map_init(tools, |(universe, namer), &block| {
                        progress.check()?;
                        Ok(clusters_in(scene.grid, &cells, block, period, universe, namer))
                    });
                for (bitmap, named) in
                    found.collect::<Result<Vec<_>, AnalysisError>>()?.into_iter().flatten()
                {
                    census.add(&named, bitmap.corner);
                    add_cells(&mut named_cells, &bitmap, scene.grid);
                    if scene.grid.edges == Grid::OPEN.edges || named.cycle.motion.moves() {
                        tracks.push(named.track.moved(bitmap.corner, 0));
                    }
                }
            }
            cells = cells.without(&named_cells);
        }
        for Sightings { places, .. } in census.objects.values_mut() {
            places.sort_unstable_by_key(|place| (place.top_left.y, place.top_left.x));
        }
        census.active_cells = cells.population();
        census.has_settled = census.active_cells == 0
            && if scene.grid.edges == Grid::OPEN.edges {
                stay_apart(&tracks)
            } else {
                tracks.is_empty()
            };
        Ok(census)
    }

    fn add(&mut self, named: &Named, corner: Point) {
        for (apgcode, bounds) in &named.objects {
            let Sightings { count, places } = self.objects.entry(Arc::clone(apgcode)).or_default();
            *count += 1;
            places.extend((places.len() < MAX_PLACES).then(|| bounds.translated(corner)));
        }
    }

    pub fn total(&self) -> u64 {
        self.objects.values().map(|it| it.count).sum()
    }

    pub fn rarest_first(&self) -> Vec<(&str, &Sightings)> {
        let mut rows = Vec::from_iter(self.objects.iter().map(|(apgcode, it)| (&**apgcode, it)));
        rows.sort_by_key(|(_, sightings)| sightings.count);
        rows
    }
}

/// Those with cells. The first starts at the cells' corner, so that a small pattern needs only that.
fn blocks_of(cells: &Cells) -> Vec<Rect> {
    let Some(bounds) = cells.bounds() else { return Vec::new() };
    let (mut places, mut last) = (BTreeSet::new(), None);
    for (start, bits) in cells.words() {
        for x in [bits.trailing_zeros(), bits.ilog2()] {
            let Point { x, y } = start + Point::new(x.into(), 0) - bounds.top_left;
            let place = [y / BLOCK_SIDE, x / BLOCK_SIDE];
            places.extend(Some(place).filter(|_| last.replace(place) != Some(place)));
        }
    }
    let block = |[row, column]: [i64; 2]| {
        let top_left = bounds.top_left + Point::new(column * BLOCK_SIDE, row * BLOCK_SIDE);
        Rect { top_left, size: Size::new(BLOCK_SIDE as u64, BLOCK_SIDE as u64) }
            .intersection(bounds)
    };
    places.into_iter().filter_map(block).collect()
}

/// The clusters that repeat by themselves, and have their first cell in the block.
fn clusters_in(
    grid: Grid,
    cells: &Cells,
    block: Rect,
    period: u64,
    universe: &mut Universe,
    namer: &mut Namer,
) -> Vec<(Bitmap, Arc<Named>)> {
    // The cut at the edge of the area has wrong cells spread inwards, though not as far as this.
    let sound = block.grown(OVERHANG);
    let area = sound.grown(period as i64 + 2);
    // What reaches past an edge does not do there what it does on the plane.
    let sound =
        sound.intersection(grid.bounds()).filter(|_| grid.edge().is_border()).unwrap_or(sound);
    let to_universe =
        Universe::ROOM.top_left + Point::new(period as i64, period as i64) - area.top_left;
    universe.load([]);
    for lap in laps_under(grid, area) {
        let part = cells.inside(area.translated(Point::ORIGIN - lap));
        universe.flip(part.words().map(|(start, bits)| {
            let blank = bits.trailing_zeros();
            (start + Point::new(blank.into(), 0) + lap + to_universe, bits >> blank)
        }));
    }
    let (block, sound) = (block.translated(to_universe), sound.translated(to_universe));
    let named = clusters(&universe.trace(period), 2).into_iter().filter_map(|cluster| {
        let (start, bits) = cluster.cells.words().next()?;
        let is_ours = block.contains(start + Point::new(bits.trailing_zeros().into(), 0));
        let named = (is_ours && sound.encloses(cluster.bounds))
            .then(|| namer.name(&cluster.cells, period))??;
        Some((Bitmap { corner: cluster.cells.corner - to_universe, ..cluster.cells }, named))
    });
    named.collect()
}

/// The shifts of those copies of a torus that an area lies on.
fn laps_under(grid: Grid, area: Rect) -> impl Iterator<Item = Point> {
    let along = move |axis: usize| {
        let (lap, start) = (grid.laps()[axis], grid.bounds().top_left.coordinates()[axis]);
        let number =
            |cell: Point| (cell.coordinates()[axis] - start).checked_div_euclid(lap).unwrap_or(0);
        (number(area.top_left)..=number(area.bottom_right())).map(move |it| it * lap)
    };
    along(1).flat_map(move |y| along(0).map(move |x| Point::new(x, y)))
}

fn add_cells(cells: &mut Cells, bitmap: &Bitmap, grid: Grid) {
    if grid.bounds().encloses(bitmap.bounds()) {
        bitmap.words().for_each(|(start, bits)| cells.set_bits(start, bits.into(), 1));
    } else {
        bitmap.cells().iter().for_each(|cell| cells.set(grid.wrapped(cell), 1));
    }
}

/// Clusters that keep pace have been seen side by side in every phase, if they have few enough.
fn stay_apart(tracks: &[Track]) -> bool {
    let ships = Vec::from_iter(tracks.iter().filter(|track| track.motion.moves()));
    let is_safe = |ship: &Track, other: &Track| {
        let [one, another] = [ship, other].map(|it| it.motion);
        let was_seen =
            one.period.lcm(&another.period) <= PERIODS[1].max(one.period.min(another.period));
        ship.meets(other).is_none() || (one.keeps_pace_with(another) && was_seen)
    };
    ships.len() * tracks.len() <= MAX_PAIRS
        && ships.iter().all(|ship| tracks.iter().all(|other| is_safe(ship, other)))
}
