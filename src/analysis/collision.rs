//! Firing a ship at a target on every lane and in every phase.

use std::collections::BTreeMap;

use num_integer::Integer;
use rayon::prelude::*;

use super::AnalysisError;
use super::marks::{in_plain_rule, marks_may_act};
use super::objects::{Cycle, Motion, Namer, canonical_strips, symmetries, turned};
use super::outcome::Fate;
use super::search::Evolver;
use crate::engine::BitmapStepper;
use crate::grid::{Bitmap, Cells, Point, Rect};
use crate::progress::Progress;
use crate::rule::{Rule, Table};
use crate::world::Scene;

const LONGEST_SIDE: u64 = 256;
const LONGEST_PERIOD: u64 = 1024;
const MAX_SHOTS: usize = 200_000;
/// A collision is given from about so many generations before the two first affect each other.
const RUN_UP: i64 = 16;

/// The collisions that leave the same objects.
#[derive(Clone, Debug)]
pub struct Reaction {
    /// By apgcode.
    pub census: BTreeMap<String, u64>,
    /// The cells of each, shortly before it. No two are turned or mirrored copies.
    pub collisions: Vec<Cells>,
    /// Of the first, if it settles.
    pub lifespan: Option<u64>,
    /// What the first is by then, or else soon after its start.
    pub ash: Cells,
}

/// A ship on its way, and where it is from its own first phase when the target is in its.
struct Shot<'a> {
    ship: &'a Cycle,
    phase: i64,
    offset: Point,
}

/// The simplest come first. Both patterns are taken on the open plane, in the target's rule.
pub fn collide(
    target: &Scene,
    ship: &Cells,
    progress: &Progress,
) -> Result<Vec<Reaction>, AnalysisError> {
    let (table, cells) = in_plain_rule(target)?;
    if marks_may_act(target) {
        return Err(AnalysisError::MarksInTheWay);
    }
    let (rule, mut namer) = (Rule::of_table(table), Namer::new(table, 0));
    let mut cells = small_bitmap(&cells)?;
    if rule.background_period() > 1 && target.start.generation.parity() == 1 {
        cells = BitmapStepper::new(table).step(&cells, 1);
    }
    let target = namer.cycle(&cells, LONGEST_PERIOD).ok_or(AnalysisError::RestlessTarget)?;
    let (ship, mut ships) = (small_bitmap(ship)?.cells(), Vec::new());
    for way in symmetries(&rule) {
        let cells = Bitmap::of_cells(&ship.iter().map(|cell| turned(cell, way)).collect());
        let ship = namer.cycle(&cells, LONGEST_PERIOD).filter(|it| it.motion.moves());
        ships.push(ship.ok_or_else(|| AnalysisError::NoShip(rule.title()))?);
    }
    let shots =
        Vec::from_iter(ships.iter().flat_map(|ship| shots(&target, ship, &rule)).take(MAX_SHOTS));
    if shots.len() == MAX_SHOTS {
        return Err(AnalysisError::TooLarge("200,000 lanes and phases"));
    }
    let hits = shots.par_iter().map_init(
        || BitmapStepper::new(table),
        |stepper, shot| progress.check().map(|()| fire(&target, shot, stepper, &rule)),
    );
    let distinct = BTreeMap::from_iter(hits.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
    sort_by_outcome(distinct.into_values().collect(), table, progress)
}

/// With its corner at the origin.
fn small_bitmap(cells: &Cells) -> Result<Bitmap, AnalysisError> {
    let lengths = cells.exact_bounds().ok_or(AnalysisError::Empty)?.lengths();
    if lengths.iter().any(|&side| side > LONGEST_SIDE as f64) {
        return Err(AnalysisError::TooLarge("256 cells a side"));
    }
    let bitmap = Bitmap::of_cells(cells.brought_near().as_ref().unwrap_or(cells));
    Ok(Bitmap { corner: Point::ORIGIN, ..bitmap })
}

/// Every way for the two to meet, each once: the places in a strip across the ship's path that is as deep
/// as the ship comes nearer while both go round.
fn shots<'a>(
    target: &Cycle,
    ship: &'a Cycle,
    rule: &Rule,
) -> impl Iterator<Item = Shot<'a>> + use<'a> {
    let (theirs, ours) = (target.motion, ship.motion);
    let both = theirs.period.lcm(&ours.period);
    let moved =
        |it: Motion| Point::from(it.shift.coordinates().map(|x| x * (both / it.period) as i64));
    let closing = (moved(ours) - moved(theirs)).coordinates();
    let along = usize::from(closing[1].abs() > closing[0].abs());
    let (target, track) = (target.track(), ship.track());
    // From further off than this, their tracks do not overlap.
    let clear = (target.extent() + track.extent() + ours.period as f64) as i64 + 2;
    let depths = clear..clear + closing[along].abs();
    let offsets =
        depths.flat_map(move |depth| (-2 * depth..=2 * depth).map(move |lane| (depth, lane)));
    let offsets = offsets.map(move |(depth, lane)| {
        let mut offset = [lane; 2];
        offset[along] = -depth * closing[along].signum();
        Point::from(offset)
    });
    let phases = (0..theirs.period.gcd(&ours.period)).step_by(rule.background_period() as usize);
    let shots = phases.flat_map(move |phase| {
        offsets.clone().map(move |offset| Shot { ship, phase: phase as i64, offset })
    });
    shots.filter(move |shot| track.moved(shot.offset, shot.phase as u64).meets(&target).is_some())
}

/// If the two affect each other: a name for how they lie just before that, and their cells somewhat earlier.
fn fire(
    target: &Cycle,
    shot: &Shot<'_>,
    stepper: &mut BitmapStepper,
    rule: &Rule,
) -> Option<(String, Cells)> {
    let apart = |generation: i64| {
        target
            .at(generation)
            .overlaid(&shot.ship.at(generation + shot.phase).translated(shot.offset))
    };
    let tracks = (target.track(), shot.ship.track().moved(shot.offset, shot.phase as u64));
    let [first, last] = tracks.1.meeting(&tracks.0)?.map(|it| it as i64);
    let touch = (first..=last).find(|&at| stepper.step(&apart(at), at as u64) != apart(at + 1))?;
    let name = format!(
        "{}_{}",
        touch as u64 % rule.background_period(),
        canonical_strips(&[apart(touch).runs()], rule)?
    );
    let start = apart((touch - RUN_UP) & !(rule.background_period() as i64 - 1));
    let centred = Rect::centred(start.bounds().size).top_left;
    Some((name, Bitmap { corner: centred, ..start }.cells()))
}

fn sort_by_outcome(
    collisions: Vec<Cells>,
    table: Table,
    progress: &Progress,
) -> Result<Vec<Reaction>, AnalysisError> {
    let evolver = || Evolver::new(table);
    let outcomes = collisions.par_iter().with_min_len(16).map_init(evolver, |evolver, cells| {
        progress.check()?;
        evolver.outcome(cells.words(), progress)
    });
    let mut by_census = BTreeMap::<_, Vec<_>>::new();
    for (outcome, cells) in outcomes.collect::<Result<Vec<_>, _>>()?.into_iter().zip(collisions) {
        let settled_by = matches!(outcome.fate, Fate::Ash(_)).then_some(outcome.settled_by);
        by_census.entry(outcome.fate.into_census()).or_default().push((settled_by, cells));
    }
    let reactions = Vec::from_iter(by_census).into_par_iter().with_min_len(4).map_init(
        evolver,
        |evolver, (census, mut all)| {
            all.sort_by_key(|(settled_by, _)| *settled_by);
            let (settled_by, first) = &all[0];
            let lifespan = settled_by.map(|_| evolver.lifespan(first, progress)).transpose()?;
            let ash = evolver.cells_at(first, lifespan.unwrap_or(LONGEST_PERIOD))?;
            Ok(Reaction {
                census,
                lifespan,
                ash,
                collisions: all.into_iter().map(|(_, cells)| cells).collect(),
            })
        },
    );
    let mut reactions = reactions.collect::<Result<Vec<_>, AnalysisError>>()?;
    reactions
        .sort_by_key(|it| (it.lifespan.is_none(), it.census.values().sum::<u64>(), it.lifespan));
    Ok(reactions)
}
