//! Stepping a picture's world, and looking ahead in it.

use std::time::{Duration, Instant};

use crate::grid::{BigPoint, BigRect, Velocity};
use crate::number::BigCount;
use crate::progress::Progress;
use crate::world::World;

/// How often a cancel gets a look in.
const SLICE: Duration = Duration::from_millis(50);

/// Reports the generations, if there are enough to take a while.
pub fn advance(
    world: &mut World,
    generations: &BigCount,
    progress: &Progress,
) -> anyhow::Result<()> {
    let (first, last) = (world.generation().clone(), world.generation_after(generations)?);
    while *world.generation() < last {
        progress.check()?;
        world.advance(&last - world.generation(), Some(Instant::now() + SLICE))?;
        if *world.generation() < last {
            progress
                .note((world.generation() - &first).saturating_u64(), generations.saturating_u64());
        }
    }
    Ok(())
}

/// The box around the live cells of so many frames, as seen from a place that moves at this velocity.
/// The world is left at the last of them.
pub fn path_of(
    world: &mut World,
    (frames, every): (u64, &BigCount),
    velocity: Velocity,
    progress: &Progress,
) -> anyhow::Result<Option<BigRect>> {
    let mut path = None;
    for frame in 0..frames {
        advance(world, &(every * frame.min(1)), progress)?;
        let (whole, fractions) = velocity.distance_in(&-(every * frame).signed());
        let seen = |extent: BigRect| {
            let rounded_up = &whole + &BigPoint::from_f64(fractions.map(f64::ceil));
            extent.translated(&whole).union(extent.translated(&rounded_up))
        };
        path = world.stats()?.extent.map(seen).into_iter().chain(path).reduce(BigRect::union);
    }
    Ok(path)
}
