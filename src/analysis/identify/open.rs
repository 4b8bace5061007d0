//! Identifying on the open plane.

use std::collections::BTreeMap;

use super::outlook::{self, Doubt};
use super::trend::{self, Rhythm};
use super::{Identity, Limit, Trial};
use crate::analysis::AnalysisError;
use crate::analysis::objects::{
    LEAD_IN, Motion, Object, Phases, apgcode, cells_of, name_of, objects,
};
use crate::engine::{AutoEngine, MemoryLimit};
use crate::library::Category;
use crate::words::grouped;
use crate::world::World;

/// Twice the periods of the commonest ash, and a multiple of most.
const SHORTEST_PHASES: u64 = 36;
/// In cells times frames.
const LARGEST_PHASES: u64 = 6_000_000;
const LONGEST_RHYTHM: usize = 30_000;

type Verdict = Result<Option<Identity>, AnalysisError>;

/// A run that is looked into as it goes.
pub struct Investigation<'a> {
    pub trial: Trial<'a>,
    limit: Limit,
    /// Why the last recording of phases proved nothing.
    doubt: Option<Doubt>,
}

pub fn identify(trial: Trial<'_>, limit: Limit) -> Result<Identity, AnalysisError> {
    let mut inquiry = Investigation::new(trial, limit);
    let last_look = limit.generations.saturating_sub(SHORTEST_PHASES + LEAD_IN);
    let mut next_look = SHORTEST_PHASES;
    while !limit.is_reached(&inquiry.trial) {
        inquiry.trial.step()?;
        let generation = inquiry.trial.generation();
        let mut verdict = None;
        if generation >= next_look || generation == last_look {
            verdict = inquiry.look()?;
            next_look = inquiry.trial.generation() * 5 / 4;
        }
        // This comes last, since the start may come back while phases are recorded.
        if let Some(identity) = inquiry.at_a_glance()?.or(verdict) {
            return Ok(identity);
        }
    }
    Ok(inquiry.by_populations().unwrap_or_else(|| inquiry.as_undecided()))
}

impl<'a> Investigation<'a> {
    pub fn new(trial: Trial<'a>, limit: Limit) -> Self {
        Self { trial, limit, doubt: None }
    }

    /// Whether two things are known to meet later.
    pub fn awaits_collision(&self) -> bool {
        matches!(self.doubt, Some(Doubt::Collision(at)) if at > self.trial.generation())
    }

    /// Runs on to record phases, and returns them if they prove that nothing more happens.
    pub fn settled_phases(&mut self, rhythm: u64) -> Result<Option<Phases>, AnalysisError> {
        // Most ash needs only a few phases.
        for is_long in [false, true] {
            let is_worth_it = self.doubt == Some(Doubt::Restless)
                && self.trial.generation() / 64 > SHORTEST_PHASES;
            if (is_worth_it || !is_long)
                && let Some(phases) = self.phases(rhythm, is_long, &[])?
            {
                self.doubt = outlook::has_settled(&phases, self.trial.scene.rule.range()).err();
                if self.doubt.is_none() {
                    return Ok(Some(phases));
                }
            }
        }
        Ok(None)
    }

    fn at_a_glance(&self) -> Verdict {
        let populations = &self.trial.populations;
        if self.trial.population() == 0 {
            let lifespan = populations.partition_point(|&it| it > 0) as u64;
            return Ok(Some(Identity::ending(
                populations[0],
                lifespan,
                0,
                "No cell is left.".to_owned(),
            )));
        }
        self.trial.first_return.map(|motion| periodic(&self.trial, motion)).transpose()
    }

    fn look(&mut self) -> Verdict {
        let populations = &self.trial.populations;
        if let Some(identity) = self.by_populations() {
            return Ok(Some(identity));
        } else if self.awaits_collision() {
            return Ok(None);
        }
        let over_last = |count: usize| {
            trend::rhythm(&populations[populations.len() - count.min(populations.len())..])
        };
        let lasting = over_last((populations.len() / 3).min(3 * LONGEST_RHYTHM));
        // Settling is proved by the phases, so a short calm is reason enough to record them.
        let calm = over_last(SHORTEST_PHASES as usize).filter(|rhythm| rhythm.gain == 0);
        match lasting.or(calm) {
            Some(Rhythm { period, gain: 0 }) => self.as_settled(period),
            Some(Rhythm { period, gain: 1.. }) => self.as_source(period),
            _ => Ok(None),
        }
    }

    fn by_populations(&self) -> Option<Identity> {
        let populations = &self.trial.populations;
        if let Some(teeth) = trend::teeth(populations) {
            let ([first, second, third], minimum) = (teeth.at.map(grouped), grouped(teeth.minimum));
            let evidence = format!(
                "The population fell to {minimum} at generations {first}, {second} and {third}, from ever higher peaks. \
                 That is evidence, and not proof."
            );
            return Some(Identity::new(Category::Sawtooth, evidence));
        }
        trend::outgrows_time(populations)
            .then(|| self.as_growing("faster than in proportion to time"))
    }

    /// None if it would be too large, or end past the limit.
    fn phases(
        &mut self,
        rhythm: u64,
        is_long: bool,
        snapshots: &[u64],
    ) -> Result<Option<Phases>, AnalysisError> {
        let (now, room) = (self.trial.generation(), LARGEST_PHASES / self.trial.population());
        // An object's period may be a multiple of its population's, and time tells which.
        let wanted = (4 * rhythm).max(if is_long { now / 64 } else { 0 }).next_multiple_of(12);
        let left = self.limit.generations.saturating_sub(now);
        let length = wanted.min(room).min(left.saturating_sub(LEAD_IN)).max(SHORTEST_PHASES);
        if length > room || length + LEAD_IN > left || snapshots.iter().any(|&back| back > left) {
            return Ok(None);
        }
        self.trial.record(length, snapshots).map(Some)
    }

    fn as_settled(&mut self, rhythm: u64) -> Verdict {
        let Some(phases) = self.settled_phases(rhythm)? else { return Ok(None) };
        let lifespan = self.lifespan(&phases)?;
        let start = &self.trial.scene.start.drawn;
        // Oscillators side by side may take longer to come back together than the run has had.
        if let Some(motion) = outlook::common_motion(&phases).filter(|_| lifespan == 0) {
            let evidence = "Each of its parts repeats, and none meets another.".to_owned();
            let category = if motion.moves() { Category::Spaceship } else { Category::Oscillator };
            return Ok(Some(Identity {
                motion: Some(motion),
                ..Identity::new(category, evidence)
            }));
        }
        let evidence =
            "From then on every part repeats, and no two are on course to meet.".to_owned();
        let ending = Identity::ending(
            start.population(),
            lifespan,
            self.trial.populations[lifespan as usize],
            evidence,
        );
        // Objects that parted only during the lead-in were recorded as one.
        let is_tied = lifespan + LEAD_IN + phases.length > phases.generation + 1;
        let later = is_tied.then(|| self.trial.record(phases.length, &[])).transpose()?;
        let phases =
            later.filter(|it| it.components.iter().all(|it| it.motion.is_some())).unwrap_or(phases);
        Ok(Some(Identity { census: objects_in(&phases, &self.trial).map(census), ..ending }))
    }

    /// The first generation that is just the recorded connected components, wound back.
    fn lifespan(&self, phases: &Phases) -> Result<u64, AnalysisError> {
        let wound_back = |generation: u64| {
            let moving = phases
                .components
                .iter()
                .filter_map(|component| Some((component, component.motion?)));
            moving.flat_map(move |(component, motion)| {
                component.earlier(motion, phases.generation - generation)
            })
        };
        let mut by_period = BTreeMap::<u64, Vec<u64>>::new();
        for (component, motion) in
            phases.components.iter().filter_map(|component| Some((component, component.motion?)))
        {
            let totals = by_period.entry(motion.period).or_insert(vec![0; motion.period as usize]);
            (0..).zip(totals).for_each(|(age, total)| {
                *total += component.earlier(motion, age).map(|it| it.length).sum::<u64>()
            });
        }
        let expected = |at: u64| {
            by_period
                .iter()
                .map(|(period, totals)| totals[((phases.generation - at) % period) as usize])
                .sum::<u64>()
        };
        let last_odd_one =
            (0..phases.generation).rfind(|&at| self.trial.populations[at as usize] != expected(at));
        let mut again =
            World::new(Box::new(AutoEngine::new(MemoryLimit::default(), None)), self.trial.scene)?;
        again.set_progress(self.trial.progress.clone());
        let mut generation = last_odd_one.map_or(0, |at| at + 1);
        again.advance(generation, None)?;
        while again.cells()? != cells_of(wound_back(generation)) {
            again.advance(1, None)?;
            generation += 1;
        }
        Ok(generation)
    }

    fn as_source(&mut self, rhythm: u64) -> Verdict {
        let is_candidate = |period: &u64| {
            (12 * rhythm).is_multiple_of(*period)
                && period.is_multiple_of(self.trial.background_period())
        };
        let snapshots: Vec<u64> =
            [0].into_iter().chain((1..=4 * rhythm).filter(is_candidate)).collect();
        let Some(phases) = self.phases(rhythm, true, &snapshots)? else { return Ok(None) };
        // What stopped during the recording is restless in it, and yet no source.
        let since =
            self.trial.populations.len().saturating_sub((phases.length + 4 * rhythm) as usize);
        if trend::rhythm(&self.trial.populations[since..]).is_none_or(|it| it.gain <= 0) {
            return Ok(None);
        }
        let source = outlook::find_source(&phases, self.trial.scene.rule.range(), rhythm);
        self.doubt = source.as_ref().err().copied();
        Ok(source.ok().map(|source| {
            let category = match (source.motion.moves(), source.leaves_only_ships) {
                (false, _) => Category::Gun,
                (true, true) => Category::Rake,
                (true, false) => Category::Puffer,
            };
            let evidence = format!(
                "By generation {}, its source and all that it leaves repeat, and nothing is on course to collide.",
                grouped(phases.generation)
            );
            Identity { motion: Some(source.motion), ..Identity::new(category, evidence) }
        }))
    }

    fn as_growing(&self, manner: &str) -> Identity {
        let [population, generation] =
            [self.trial.population(), self.trial.generation()].map(grouped);
        let evidence = format!(
            "The population has risen {manner}, to {population} at generation {generation}. That is evidence, and not proof."
        );
        Identity::new(Category::Grows, evidence)
    }

    fn as_undecided(&self) -> Identity {
        let (populations, now) = (&self.trial.populations, self.trial.generation());
        let is_steady =
            trend::rhythm(&populations[populations.len() / 8..]).is_some_and(|it| it.gain > 0);
        let more = match self.doubt {
            Some(Doubt::Restless) if is_steady && now >= LONGEST_RHYTHM as u64 => {
                return self.as_growing("steadily, from no single source");
            }
            Some(Doubt::Collision(at)) if at > now => {
                format!(" Two parts will meet at about generation {}.", grouped(at))
            }
            _ => String::new(),
        };
        let [population, now] = [self.trial.population(), now].map(grouped);
        let evidence = format!(
            "In {now} generations it did not die, repeat or settle, and showed no source, sawtooth or fast growth. \
             It then had {population} cells.{more}"
        );
        Identity::new(Category::Unknown, evidence)
    }
}

/// For a pattern that came back to its start.
fn periodic(trial: &Trial<'_>, motion: Motion) -> Result<Identity, AnalysisError> {
    let (rule, mut again) = (&trial.scene.rule, trial.again()?);
    let mut phases = Vec::new();
    let is_small = trial.population() * motion.period <= LARGEST_PHASES / 8;
    for generation in
        (0..motion.period).filter(|it| is_small && it.is_multiple_of(trial.background_period()))
    {
        again.run_to(generation)?;
        phases.push(again.cells()?.runs().collect());
    }
    let returns =
        |how: &str| format!("It is back in {how} after {} generations.", grouped(motion.period));
    let (category, evidence) = match motion.period {
        _ if motion.moves() => (Category::Spaceship, returns("shape")),
        2.. => (Category::Oscillator, returns("place")),
        _ => match objects_in(&again.record(2, &[])?, trial).map(|objects| objects.len()) {
            Some(1) => (
                Category::StillLife,
                "No cell changes, and it does not split into stable parts.".to_owned(),
            ),
            Some(parts) => (
                Category::PseudoStillLife,
                format!("No cell changes, and it splits into {parts} stable parts."),
            ),
            None => (
                Category::Unknown,
                "No cell changes, but the search for stable parts gave up.".to_owned(),
            ),
        },
    };
    let apgcode = apgcode(&phases, motion.period, motion.moves(), rule);
    Ok(Identity { motion: Some(motion), apgcode, ..Identity::new(category, evidence) })
}

pub fn objects_in(phases: &Phases, trial: &Trial<'_>) -> Option<Vec<Object>> {
    objects(
        phases,
        &trial.scene.rule,
        trial.scene.start.generation.parity(),
        trial.background_period(),
    )
}

fn census(objects: Vec<Object>) -> BTreeMap<String, u64> {
    let mut census = BTreeMap::new();
    for Object { apgcode, .. } in objects {
        let name =
            apgcode.as_deref().map_or("too large to name", |code| name_of(code).unwrap_or(code));
        *census.entry(name.to_owned()).or_default() += 1;
    }
    census
}
