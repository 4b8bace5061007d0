//! What recorded phases show of a pattern's future: that it has settled, or that it has a source.

use num_integer::Integer;

use crate::analysis::objects::{Component, Motion, Phases, Track};
use crate::grid::{Cells, Point, Run};

/// Why recorded phases prove nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Something does not repeat within the phases.
    Restless,
    /// Two things will come near each other at this generation.
    Collision(u64),
}

/// What a gun or a puffer does.
pub struct Emitter {
    pub motion: Motion,
    pub leaves_only_ships: bool,
}

/// Every connected component repeats, and no two will ever meet. That is a proof that nothing more happens.
pub fn has_settled(phases: &Phases, reach: u32) -> Result<(), Doubt> {
    let track =
        |component: &Component| Some((Track::of(component, component.motion?, reach), true));
    let tracks: Option<Vec<_>> = phases.components.iter().map(track).collect();
    stay_apart(phases, &tracks.ok_or(Doubt::Restless)?)
}

/// The motion of all the connected components together, if they keep pace and their period can be counted.
pub fn common_motion(phases: &Phases) -> Option<Motion> {
    let mut motions = phases.components.iter().filter_map(|component| component.motion);
    let first = motions.next()?;
    motions.try_fold(first, |all, own| {
        let times = own.period / own.period.gcd(&all.period);
        let period =
            all.period.checked_mul(times).filter(|&it| it < 1 << 40 && all.keeps_pace_with(own))?;
        Some(Motion { period, shift: all.shift.coordinates().map(|it| it * times as i64).into() })
    })
}

/// Each track comes with whether it is new, and two that are not may meet. So may two that keep pace,
/// once the phases have shown them in every phase.
fn stay_apart(phases: &Phases, tracks: &[(Track, bool)]) -> Result<(), Doubt> {
    let is_plain =
        |track: &Track| !track.motion.moves() && phases.length.is_multiple_of(track.motion.period);
    let mut first = None;
    // Ash is most of the tracks, and the phases have shown all of it side by side.
    for (one, is_new) in tracks.iter().filter(|(track, _)| !is_plain(track)) {
        for (other, _) in tracks
            .iter()
            .filter(|(other, is_other_new)| (*is_new || *is_other_new) && !std::ptr::eq(one, other))
        {
            let Some(wait) = one.meets(other) else { continue };
            if !one.motion.keeps_pace_with(other.motion) {
                first = Some(first.map_or(wait, |first: u64| first.min(wait)));
            } else if one.motion.period.lcm(&other.motion.period) > phases.length {
                return Err(Doubt::Restless);
            }
        }
    }
    first.map_or(Ok(()), |wait| Err(Doubt::Collision(phases.generation.saturating_add(wait))))
}

/// Looks for the shortest of the snapshots that has every restless connected component as it is now, moved.
///
/// A connected component that the snapshot has in the same place beside the source is *known*: an elder twin has
/// been there and come to no harm. The rest are the heads of the streams and the litter of the start,
/// and those must be on course to meet nothing.
pub fn find_source(phases: &Phases, reach: u32, rhythm: u64) -> Result<Emitter, Doubt> {
    let restless = phases.components.iter().filter(|component| component.motion.is_none());
    let engine: Vec<Run> = restless.flat_map(|component| component.last_frame()).copied().collect();
    let first = engine.first().ok_or(Doubt::Restless)?.start;
    // The rhythm of the population has to follow from the source's and those of its exhaust.
    let others = phases
        .components
        .iter()
        .filter_map(|it| it.motion)
        .fold(1, |all, it| it.period.lcm(&all).gcd(&rhythm));
    let fits = |(&period, still): (&u64, &Cells)| {
        let furthest = period as i64 * i64::from(reach);
        let shifts = still.iter().map(|cell| first - cell);
        let mut shifts = shifts.filter(|shift| shift.x.abs().max(shift.y.abs()) <= furthest);
        let shift =
            shifts.find(|&shift| has_all(still, engine.iter().copied(), Point::ORIGIN - shift))?;
        Some(Motion { period, shift })
    };
    let mut snapshots = phases
        .snapshots
        .iter()
        .filter(|(period, _)| **period > 0 && period.lcm(&others) % rhythm == 0);
    let motion = snapshots.find_map(fits).ok_or(Doubt::Restless)?;

    let (earlier, now) = (&phases.snapshots[&motion.period], &phases.snapshots[&0]);
    let ahead = |run: &Run| run.start.x * motion.shift.x + run.start.y * motion.shift.y;
    let front = engine.iter().map(ahead).max();
    let (mut tracks, mut exhaust) = (Vec::new(), Vec::new());
    for component in &phases.components {
        let is_new =
            !has_all(earlier, component.last_frame().iter().copied(), Point::ORIGIN - motion.shift);
        let has_younger_twin =
            |own: &Motion| has_all(now, component.earlier(*own, motion.period), motion.shift);
        exhaust.extend(component.motion.filter(|own| is_new && has_younger_twin(own)));
        // The far end of a fuse has an elder twin too, but the source will get there.
        let is_last_fuel = component.motion.is_some_and(|own| !has_younger_twin(&own))
            && component.last_frame().iter().all(|run| Some(ahead(run)) > front);
        let own = component.motion.unwrap_or(motion);
        tracks.push((Track::of(component, own, reach), is_new || is_last_fuel));
    }
    stay_apart(phases, &tracks)?;
    let leaves_only_ships = exhaust.iter().all(|it| it.moves());
    if exhaust.is_empty() {
        Err(Doubt::Restless)
    } else {
        Ok(Emitter { motion, leaves_only_ships })
    }
}

fn has_all(cells: &Cells, runs: impl Iterator<Item = Run>, shift: Point) -> bool {
    runs.flat_map(|run| run.rect().cells()).all(|cell| cells.state_at(cell + shift) != 0)
}
