//! Sorts connected components that repeat into the smallest *objects*: sets that would do the same if alone.
//!
//! Connected components touch each other only through empty cells that are near several, by preventing a birth.
//! So they come apart if they can be coloured such that no one colour causes a birth there. Four
//! colours are enough for any map, and some still lifes need them all.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::apgcode::apgcode;
use super::motion::Motion;
use super::phases::{Groups, Phases};
use crate::grid::{Point, Rect};
use crate::rule::{Larger, Rule, Transition};

const COLOURS: u8 = 4;
/// The search for a colouring gives up after trying this many.
const MAX_TRIES: u32 = 2_000_000;

/// An empty cell that stays so. Each connected component near it has a share in its table index, or its count.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    is_odd_generation: bool,
    shares: Vec<(usize, i32)>,
}

/// One object.
pub struct Object {
    /// None if it is too large for one, or if too few phases were recorded.
    pub apgcode: Option<String>,
    /// In the last frame.
    pub bounds: Rect,
}

/// Every connected component must have a motion. None if the search gave up. `start` is the first generation's number.
pub fn objects(
    phases: &Phases,
    rule: &Rule,
    start: u64,
    background_period: u64,
) -> Option<Vec<Object>> {
    let meetings = meetings(phases, rule, start);
    let mut pending = neighbourhoods(phases.components.len(), &meetings);
    let mut objects = Vec::new();
    while let Some((components, meetings)) = pending.pop() {
        match Colouring::new(&components, &meetings, rule).split()? {
            Some(parts) => pending.extend(parts.into_iter().map(|part| (part, meetings.clone()))),
            None => objects.push(object_of(phases, &components, rule, background_period)),
        }
    }
    Some(objects)
}

fn object_of(phases: &Phases, components: &[usize], rule: &Rule, background_period: u64) -> Object {
    let period = components
        .iter()
        .filter_map(|&it| phases.components[it].motion)
        .fold(background_period, |all, it| all.lcm(&it.period));
    let phase = |age| {
        let own = components
            .iter()
            .filter_map(|&it| Some((&phases.components[it], phases.components[it].motion?)));
        Vec::from_iter(own.flat_map(|(component, motion)| component.earlier(motion, age)))
    };
    let moves =
        components.iter().any(|&it| phases.components[it].motion.is_some_and(Motion::moves));
    // On the other background, the same cells would be another pattern.
    let ages =
        (0..period).filter(|age| (phases.generation + age).is_multiple_of(background_period));
    let last_frame = phases.length as usize - 1;
    let bounds = components.iter().filter_map(|&it| phases.components[it].bounds_in(last_frame));
    let bounds = bounds.reduce(Rect::union).expect("what repeats has cells in every frame");
    let phases: Option<Vec<_>> = (period <= phases.length).then(|| ages.map(phase).collect());
    Object { apgcode: phases.and_then(|phases| apgcode(&phases, period, moves, rule)), bounds }
}

fn meetings(phases: &Phases, rule: &Rule, start: u64) -> BTreeSet<Meeting> {
    // From a live cell to each cell that counts it, with what it adds there.
    let influence: Vec<(Point, i32)> = match &rule.transition {
        Transition::RangeOne(table) => {
            let bits = (0..9).filter(|bit| table.neighbourhood().mask() >> bit & 1 == 1);
            bits.map(|bit| (Point::new(bit % 3 - 1, bit / 3 - 1), 1 << bit)).collect()
        }
        Transition::Multistate(_) => unreachable!("a rule table is analysed as a plain rule"),
        Transition::LargerThanLife(larger) => {
            larger.stencil.cells(false).map(|(at, weight)| (Point::ORIGIN - at, weight)).collect()
        }
    };
    let periods = phases.components.iter().filter_map(|component| component.motion);
    let frames = periods.fold(1, |all, it| all.lcm(&it.period).min(phases.length));
    let mut meetings = BTreeSet::new();
    for age in 0..frames {
        let mut near = FxHashMap::<Point, Vec<(usize, i32)>>::default();
        for (index, component) in phases.components.iter().enumerate() {
            let cells = component.frames[(phases.length - 1 - age) as usize]
                .iter()
                .flat_map(|run| run.rect().cells());
            for (cell, &(step, share)) in
                cells.flat_map(|cell| influence.iter().map(move |it| (cell, it)))
            {
                let shares = near.entry(cell + step).or_default();
                match shares.last_mut() {
                    Some((last, total)) if *last == index => *total += share,
                    _ => shares.push((index, share)),
                }
            }
        }
        // A cell that is alive now or next would have tied the connected components near it into one.
        let is_odd_generation = (start ^ (phases.generation - age)) & 1 == 1;
        let shared = near.into_values().filter(|shares| shares.len() > 1);
        meetings.extend(shared.map(|shares| Meeting { is_odd_generation, shares }));
    }
    meetings
}

/// The sets of connected components that meetings tie together, each with those meetings.
fn neighbourhoods(count: usize, meetings: &BTreeSet<Meeting>) -> Vec<(Vec<usize>, Vec<&Meeting>)> {
    let (mut groups, mut sets) = (Groups::default(), BTreeMap::<usize, (Vec<_>, Vec<_>)>::new());
    groups.grow_to(count);
    meetings
        .iter()
        .flat_map(|it| it.shares.windows(2))
        .for_each(|pair| groups.join(pair[0].0, pair[1].0));
    (0..count)
        .for_each(|component| sets.entry(groups.leader(component)).or_default().0.push(component));
    meetings
        .iter()
        .for_each(|it| sets.entry(groups.leader(it.shares[0].0)).or_default().1.push(it));
    sets.into_values().collect()
}

struct Colouring<'a> {
    components: &'a [usize],
    /// For each connected component, the meetings in which it is the last of these to get its colour.
    checks: Vec<Vec<&'a Meeting>>,
    rule: &'a Rule,
    /// For a rule of long range, its transitions at even and at odd generations.
    stored: Vec<Larger>,
}

impl<'a> Colouring<'a> {
    /// The connected components are in order.
    fn new(components: &'a [usize], meetings: &[&'a Meeting], rule: &'a Rule) -> Self {
        let mut checks = vec![Vec::new(); components.len()];
        for &meeting in meetings {
            let last = meeting
                .shares
                .iter()
                .filter_map(|share| components.binary_search(&share.0).ok())
                .max();
            last.into_iter().for_each(|last| checks[last].push(meeting));
        }
        let stored =
            rule.larger().into_iter().flat_map(|it| [it.stored(0), it.stored(1)]).collect();
        Self { components, checks, rule, stored }
    }

    fn causes_birth(&self, meeting: &Meeting, colours: &[u8]) -> bool {
        let mut totals = [0; COLOURS as usize];
        for (component, share) in &meeting.shares {
            self.components
                .binary_search(component)
                .into_iter()
                .for_each(|at| totals[usize::from(colours[at])] += share);
        }
        totals.into_iter().any(|total| match &self.rule.transition {
            Transition::RangeOne(table) => {
                table.stored(meeting.is_odd_generation.into())[0].lives(total as usize)
            }
            Transition::LargerThanLife(_) => {
                self.stored[usize::from(meeting.is_odd_generation)].lives(false, total)
            }
            Transition::Multistate(_) => unreachable!("a rule table is analysed as a plain rule"),
        })
    }

    /// The outer none is for giving up, and the inner for connected components that do not come apart.
    fn split(&self) -> Option<Option<Vec<Vec<usize>>>> {
        let mut colours = vec![0];
        for _ in 0..MAX_TRIES {
            let is_sound =
                !self.checks[colours.len() - 1].iter().any(|it| self.causes_birth(it, &colours));
            let highest = colours.iter().copied().max().unwrap_or(0);
            if is_sound && colours.len() < self.components.len() {
                colours.push(0);
                continue;
            } else if is_sound && highest > 0 {
                let part = |colour| {
                    self.components
                        .iter()
                        .zip(&colours)
                        .filter(move |it| *it.1 == colour)
                        .map(|it| *it.0)
                        .collect()
                };
                return Some(Some((0..=highest).map(part).collect()));
            }
            // Colours are taken up in order, so that no colouring is tried under two names.
            while let Some(last) = colours.pop() {
                if colours.iter().any(|&earlier| earlier >= last) && last + 1 < COLOURS {
                    colours.push(last + 1);
                    break;
                }
            }
            if colours.is_empty() {
                return Some(None);
            }
        }
        None
    }
}
