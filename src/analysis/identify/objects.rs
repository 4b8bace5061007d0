//! Sorts islands that repeat into the smallest *objects*: sets that would do the same if alone.
//!
//! Islands touch each other only through empty cells that are near several, by preventing a birth.
//! So they come apart if they can be coloured such that no one colour causes a birth there. Four
//! colours are enough for any map, and some still lifes need them all.

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::apgcode::apgcode;
use super::film::{Film, Groups, cells_of};
use super::motion::Motion;
use crate::grid::{Cells, Point};
use crate::rule::{Law, Rule};

const COLOURS: u8 = 4;
/// The search for a colouring gives up after trying this many.
const MOST_TRIES: u32 = 2_000_000;

/// An empty cell that stays so. Each island near it has a share in its table index, or its count.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Meeting {
    is_odd_generation: bool,
    shares: Vec<(usize, u32)>,
}

/// Its apgcode. None if it is too large for one, or if the film is too short to show all its phases.
pub type Object = Option<String>;

/// Every island must have a motion. None if the search gave up. `start` is the first generation's number.
pub fn objects(film: &Film, rule: &Rule, start: u64, beat: u64) -> Option<Vec<Object>> {
    let meetings = meetings(film, rule, start);
    let mut pending = neighbourhoods(film.islands.len(), &meetings);
    let mut objects = Vec::new();
    while let Some((islands, meetings)) = pending.pop() {
        match Colouring::new(&islands, &meetings, rule).split()? {
            Some(parts) => pending.extend(parts.into_iter().map(|part| (part, meetings.clone()))),
            None => objects.push(object_of(film, &islands, rule, beat)),
        }
    }
    Some(objects)
}

fn object_of(film: &Film, islands: &[usize], rule: &Rule, beat: u64) -> Object {
    let period = islands
        .iter()
        .filter_map(|&it| film.islands[it].motion)
        .fold(beat, |all, it| all.lcm(&it.period));
    let phase = |age| {
        let own =
            islands.iter().filter_map(|&it| Some((&film.islands[it], film.islands[it].motion?)));
        cells_of(own.flat_map(|(island, motion)| island.earlier(motion, age)))
    };
    let moves = islands.iter().any(|&it| film.islands[it].motion.is_some_and(Motion::moves));
    // On the other background, the same cells would be another pattern.
    let ages = (0..period).filter(|age| (film.generation + age).is_multiple_of(beat));
    let phases: Option<Vec<Cells>> = (period <= film.length).then(|| ages.map(phase).collect());
    phases.and_then(|phases| apgcode(&phases, period, moves, rule))
}

fn meetings(film: &Film, rule: &Rule, start: u64) -> BTreeSet<Meeting> {
    // From a live cell to each cell that counts it, with what it adds there.
    let influence: Vec<(Point, u32)> = match &rule.law {
        Law::Near(table) => {
            let bits = (0..9).filter(|bit| table.neighbourhood().mask() >> bit & 1 == 1);
            bits.map(|bit| (Point::new(bit % 3 - 1, bit / 3 - 1), 1 << bit)).collect()
        }
        Law::Far(larger) => {
            let row = |(y, half): (i32, u32)| {
                (-i64::from(half)..=half.into()).map(move |x| (Point::new(x, y.into()), 1))
            };
            larger.rows().flat_map(row).collect()
        }
    };
    let periods = film.islands.iter().filter_map(|island| island.motion);
    let frames = periods.fold(1, |all, it| all.lcm(&it.period).min(film.length));
    let mut meetings = BTreeSet::new();
    for age in 0..frames {
        let mut near = FxHashMap::<Point, Vec<(usize, u32)>>::default();
        for (index, island) in film.islands.iter().enumerate() {
            let cells = island.frames[(film.length - 1 - age) as usize]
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
        // A cell that is alive now or next would have tied the islands near it into one.
        let is_odd_generation = (start ^ (film.generation - age)) & 1 == 1;
        let shared = near.into_values().filter(|shares| shares.len() > 1);
        meetings.extend(shared.map(|shares| Meeting { is_odd_generation, shares }));
    }
    meetings
}

/// The sets of islands that meetings tie together, each with those meetings.
fn neighbourhoods(count: usize, meetings: &BTreeSet<Meeting>) -> Vec<(Vec<usize>, Vec<&Meeting>)> {
    let (mut groups, mut sets) = (Groups::default(), BTreeMap::<usize, (Vec<_>, Vec<_>)>::new());
    groups.grow_to(count);
    meetings
        .iter()
        .flat_map(|it| it.shares.windows(2))
        .for_each(|pair| groups.join(pair[0].0, pair[1].0));
    (0..count).for_each(|island| sets.entry(groups.leader(island)).or_default().0.push(island));
    meetings
        .iter()
        .for_each(|it| sets.entry(groups.leader(it.shares[0].0)).or_default().1.push(it));
    sets.into_values().collect()
}

struct Colouring<'a> {
    islands: &'a [usize],
    /// For each island, the meetings in which it is the last of these to get its colour.
    checks: Vec<Vec<&'a Meeting>>,
    rule: &'a Rule,
}

impl<'a> Colouring<'a> {
    /// The islands are in order.
    fn new(islands: &'a [usize], meetings: &[&'a Meeting], rule: &'a Rule) -> Self {
        let mut checks = vec![Vec::new(); islands.len()];
        for &meeting in meetings {
            let last = meeting
                .shares
                .iter()
                .filter_map(|share| islands.binary_search(&share.0).ok())
                .max();
            last.into_iter().for_each(|last| checks[last].push(meeting));
        }
        Self { islands, checks, rule }
    }

    fn causes_birth(&self, meeting: &Meeting, colours: &[u8]) -> bool {
        let mut totals = [0; COLOURS as usize];
        for (island, share) in &meeting.shares {
            self.islands
                .binary_search(island)
                .into_iter()
                .for_each(|at| totals[usize::from(colours[at])] += share);
        }
        totals.into_iter().any(|total| match &self.rule.law {
            Law::Near(table) => {
                table.stored(meeting.is_odd_generation.into())[0].lives(total as usize)
            }
            Law::Far(larger) => larger.lives(false, total),
        })
    }

    /// The outer none is for giving up, and the inner for islands that do not come apart.
    fn split(&self) -> Option<Option<Vec<Vec<usize>>>> {
        let mut colours = vec![0];
        for _ in 0..MOST_TRIES {
            let is_sound =
                !self.checks[colours.len() - 1].iter().any(|it| self.causes_birth(it, &colours));
            let highest = colours.iter().copied().max().unwrap_or(0);
            if is_sound && colours.len() < self.islands.len() {
                colours.push(0);
                continue;
            } else if is_sound && highest > 0 {
                let part = |colour| {
                    self.islands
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
