//! Finding one period of a pattern, and the generation from which a view of it repeats.

use anyhow::{Context, bail, ensure};

use super::Crop;
use super::stepping::advance;
use crate::analysis::{Motion, identify};
use crate::grid::{Cells, Grid, Point, Rect};
use crate::library::Category;
use crate::progress::Progress;
use crate::words::grouped;
use crate::world::{Scene, Start, World};

/// A gun's stream or a puffer's smoke has this long to fill the view.
const MAX_GENERATIONS_TO_FILL: u64 = 50_000;

/// How a pattern repeats.
#[derive(Clone, Copy)]
pub struct Period {
    pub motion: Motion,
    /// Whether it sends something out, as a gun or a puffer does.
    pub emits: bool,
}

/// If the cropped cells repeat by themselves, the world is left with only them, so that nothing else
/// passes by.
pub fn find(world: &mut World, crop: Option<Crop>, progress: &Progress) -> anyhow::Result<Period> {
    let area = match crop {
        Some(Crop::Area(area)) => Some(area),
        // A torus that is much larger than the pattern stands in for the plane.
        Some(Crop::Pattern) if world.grid().is_bounded() => {
            world.stats()?.near_extent().filter(|extent| world.grid().holds_in_half(extent.size))
        }
        _ => None,
    };
    let whole = world.scene()?;
    let mut alone = None;
    if let Some(area) = area.filter(|_| !whole.rule.needs_bounds()) {
        let cells = world.copy(area)?.cells.translated(area.top_left);
        let start = Start::of_cells(cells, world.generation().clone());
        let scene = Scene { grid: Grid::OPEN, rule: whole.rule.clone(), start };
        alone = period_of(&scene, progress).ok().zip(Some(scene));
    }
    // Still lifes may be a part of a machine, which something will pass through.
    let is_still = |period: &Period| period.motion == Motion { period: 1, shift: Point::ORIGIN };
    let (period, scene) = match alone {
        Some(alone) if !is_still(&alone.0) => alone,
        alone => match period_of(&whole, progress) {
            Ok(period) => return Ok(period),
            Err(error) => alone.ok_or(error)?,
        },
    };
    world.load(&scene)?;
    Ok(period)
}

fn period_of(scene: &Scene, progress: &Progress) -> anyhow::Result<Period> {
    let identity = identify(scene, None, progress).context("the period cannot be found")?;
    let Some(motion) = identity.motion.filter(|_| identity.lifespan.is_none_or(|it| it == 0))
    else {
        bail!("these cells have no period (identified as: {})", identity.headline())
    };
    let emits = matches!(identity.category, Category::Gun | Category::Puffer | Category::Rake);
    Ok(Period { motion, emits })
}

/// Returns the number of periods after which the view, moving along, has the same cells for so many more.
/// The world is left further on than that.
pub fn periods_until_loop(
    world: &mut World,
    (view, motion): (Rect, Motion),
    repeats: u64,
    progress: &Progress,
) -> anyhow::Result<u64> {
    let (mut view, mut first, mut since) = (view, Cells::default(), 0);
    for periods in 0.. {
        let cells = world.copy(world.grid().once_round(view))?.cells;
        if periods == 0 || cells != first {
            (first, since) = (cells, periods);
        } else if periods - since >= repeats {
            break;
        }
        ensure!(
            since <= 4 || since * motion.period <= MAX_GENERATIONS_TO_FILL,
            "this view does not repeat within {} generations; crop it closer",
            grouped(MAX_GENERATIONS_TO_FILL)
        );
        advance(world, &motion.period.into(), progress)?;
        view = view.translated(motion.shift);
    }
    Ok(since)
}
