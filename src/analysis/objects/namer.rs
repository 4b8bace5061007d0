//! Naming the objects in a cluster by running it alone, and remembering the answer.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{LEAD_IN, Motion, PhasesBuilder, Track, objects};
use crate::engine::BitmapStepper;
use crate::grid::{BitRows, Bitmap, Point, Rect};
use crate::rule::{Rule, Table};

/// With more, they are all forgotten. The common ones are soon back.
const MAX_REMEMBERED: usize = 1 << 15;
/// No apgcode is wider.
const LONGEST_SIDE: u64 = 1024;

/// Every phase of something that repeats.
pub struct Cycle {
    pub motion: Motion,
    phases: Vec<Bitmap>,
}

impl Cycle {
    /// The cells so many generations after the first phase, or before it.
    pub fn at(&self, generations: i64) -> Bitmap {
        let period = self.motion.period as i64;
        let shift = self.motion.shift.coordinates().map(|it| it * generations.div_euclid(period));
        self.phase(generations).translated(shift.into())
    }

    /// The same where they were in the first period.
    pub fn phase(&self, generations: i64) -> &Bitmap {
        &self.phases[generations.rem_euclid(self.motion.period as i64) as usize]
    }

    /// At the first phase.
    pub fn track(&self) -> Track {
        Track::new((0..).zip(self.phases.iter().map(Bitmap::bounds)), self.motion, 1)
    }
}

/// A cluster that repeats, with the corner of its first phase at the origin.
pub struct Named {
    pub cycle: Cycle,
    pub track: Track,
    /// The apgcode and the box of each.
    pub objects: Vec<(Arc<str>, Rect)>,
}

/// A namer of clusters, under one rule and from generations of one parity.
pub struct Namer {
    rule: Rule,
    parity: u64,
    stepper: BitmapStepper,
    known: FxHashMap<BitRows, Arc<Named>>,
}

impl Namer {
    pub fn new(table: Table, parity: u64) -> Self {
        let (rule, stepper) = (Rule::of_table(table), BitmapStepper::new(table));
        Self { rule, parity, stepper, known: FxHashMap::default() }
    }

    pub fn stepper(&mut self) -> &mut BitmapStepper {
        &mut self.stepper
    }

    /// None unless the cells are back in shape within so many generations.
    pub fn cycle(&mut self, cells: &Bitmap, longest_period: u64) -> Option<Cycle> {
        let mut phases = vec![cells.clone()];
        for period in 1..=longest_period {
            let last = &phases[phases.len() - 1];
            if !(1..=LONGEST_SIDE).contains(&last.bounds().size.sides().into_iter().max()?) {
                break;
            }
            let next = self.stepper.step(last, self.parity + period - 1);
            if next.rows == cells.rows && period.is_multiple_of(self.rule.background_period()) {
                return Some(Cycle {
                    motion: Motion { period, shift: next.corner - cells.corner },
                    phases,
                });
            }
            phases.push(next);
        }
        None
    }

    /// The same, with their objects.
    pub fn name(&mut self, cells: &Bitmap, longest_period: u64) -> Option<Arc<Named>> {
        if let Some(named) = self.known.get(&cells.rows) {
            return (named.cycle.motion.period <= longest_period).then(|| Arc::clone(named));
        }
        let cycle = self.cycle(&cells.translated(Point::ORIGIN - cells.corner), longest_period)?;
        let named =
            Arc::new(Named { objects: self.objects_in(&cycle)?, track: cycle.track(), cycle });
        if self.known.len() == MAX_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(cells.rows.clone(), Arc::clone(&named));
        Some(named)
    }

    fn objects_in(&self, cycle: &Cycle) -> Option<Vec<(Arc<str>, Rect)>> {
        let (length, background_period) = (2 * cycle.motion.period, self.rule.background_period());
        let mut builder = PhasesBuilder::new(1);
        // A short period has no long-lived sparks to tie in.
        for back in (0..length + LEAD_IN.min(4 * (cycle.motion.period - 1))).rev() {
            builder.add(cycle.at(-(back as i64)).runs());
        }
        let phases = builder.finish(length, self.parity + length, background_period);
        phases.components.iter().try_for_each(|component| component.motion.map(drop))?;
        let objects = objects(&phases, &self.rule, 0, background_period)?.into_iter();
        objects.map(|object| Some((object.apgcode?.into(), object.bounds))).collect()
    }
}
