//! The rule explorer: a batch of small live worlds, one rule each.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use crate::analysis::{Behaviour, Specimen};
use crate::app::Shelf;
use crate::grid::Cells;
use crate::rule::{Counts, Family, NAMED_RULES, Neighbourhood, Rule, Table};
use crate::task::Task;
use crate::world::World;

const RANDOM_RULES: u64 = 21;
pub(super) const FRAME_TIME: Duration = Duration::from_millis(50);
/// An odd number, so that blinkers blink.
const GENERATIONS_PER_FRAME: u64 = 3;
/// On a slow machine, the pictures fall behind the clock rather than jump.
const MAX_FRAMES_SKIPPED: u64 = 5;
/// The generation that was judged stays for this many frames, and then every soup starts again.
const FRAMES_AT_END: u64 = 60;

/// One rule in the batch.
pub struct RuleSample {
    pub table: Table,
    pub title: String,
    /// How it differs from the present rule, such as `+B6`.
    pub change: String,
    /// The picture: the very soup that the label is true of.
    pub cells: Cells,
    /// None until it has been measured.
    specimen: Option<Specimen>,
    world: Option<World>,
}

impl RuleSample {
    fn new(table: Table, change: String) -> Self {
        let title = Rule::of_table(table).title();
        Self { table, title, change, cells: Cells::default(), specimen: None, world: None }
    }

    pub fn behaviour(&self) -> Option<Behaviour> {
        self.specimen.map(|specimen| specimen.behaviour)
    }

    fn show(&mut self, generation: u64) -> anyhow::Result<()> {
        let seed = self.specimen.map_or(0, |specimen| specimen.seed);
        let world = match self
            .world
            .take()
            .filter(|it| (1..=generation).contains(&it.generation().saturating_u64()))
        {
            Some(world) => self.world.insert(world),
            None => self.world.insert(Specimen::world(Rule::of_table(self.table), seed)?),
        };
        world.advance(generation - world.generation().saturating_u64(), None)?;
        self.cells = world.cells()?;
        Ok(())
    }
}

/// The batch of rules. Its worlds wait until another thread has measured them all.
pub struct Explorer {
    pub shelf: Shelf,
    /// The Life-like rule that is nearest to the world's.
    pub home: Rule,
    pub samples: Vec<RuleSample>,
    measuring: Option<Task<anyhow::Result<Vec<Specimen>>>>,
    /// Since the soups last started.
    frame: u64,
    stepped_at: Option<Instant>,
}

impl Explorer {
    pub(super) fn new(shelf: Shelf, rule: Rule) -> anyhow::Result<Self> {
        let counts = rule.table().unwrap_or(Table::LIFE).sure_and_possible_counts()[0];
        let home = Table::from_counts(Neighbourhood::Moore, counts);
        let mut samples = match shelf {
            Shelf::Named => named(),
            Shelf::Neighbours => neighbours(home, counts),
            Shelf::Random => random(),
        };
        samples.iter_mut().try_for_each(|sample| sample.show(0))?;
        let rules: Vec<_> = samples.iter().map(|sample| Rule::of_table(sample.table)).collect();
        let measure =
            |progress: &_| rules.into_iter().map(|it| Ok(Specimen::of(it, progress)?)).collect();
        let measuring = Some(Task::spawn("measure rules", measure));
        let home = Rule::of_table(home);
        Ok(Self { shelf, home, samples, measuring, frame: 0, stepped_at: None })
    }

    /// The generation in the pictures.
    pub fn generation(&self) -> u64 {
        Specimen::GENERATIONS.min(self.frame * GENERATIONS_PER_FRAME)
    }

    /// Differs from an earlier value if there is something new to show.
    pub fn news(&self) -> (u64, bool) {
        (self.generation(), self.measuring.is_some())
    }

    pub(super) fn work(&mut self, now: Instant) -> anyhow::Result<()> {
        if let Some(task) = self.measuring.take_if(|task| task.is_finished()) {
            for (sample, specimen) in self.samples.iter_mut().zip(task.outcome()?) {
                sample.specimen = Some(specimen);
            }
        }
        let elapsed = self.stepped_at.map_or(FRAME_TIME, |last| now.duration_since(last));
        let due = (elapsed.div_duration_f64(FRAME_TIME) as u64).min(MAX_FRAMES_SKIPPED);
        if due == 0 || self.measuring.is_some() {
            return Ok(());
        }
        let frames = Specimen::GENERATIONS / GENERATIONS_PER_FRAME + FRAMES_AT_END;
        let shown = self.generation();
        (self.frame, self.stepped_at) = ((self.frame + due) % frames, Some(now));
        let generation = self.generation();
        if generation == shown {
            return Ok(());
        }
        self.samples.iter_mut().try_for_each(|sample| sample.show(generation))
    }
}

fn named() -> Vec<RuleSample> {
    let rules =
        NAMED_RULES.iter().map(|it| it.rule.clone()).filter(|it| it.family() == Family::LifeLike);
    rules.filter_map(|rule| Some(RuleSample::new(rule.table()?, String::new()))).collect()
}

fn neighbours(home: Table, counts: Counts) -> Vec<RuleSample> {
    let toggles = [(false, 'B'), (true, 'S')]
        .into_iter()
        .flat_map(|it| (0..=8).map(move |count| (it, count)));
    let sample = |((alive, letter), count)| {
        let sign = if counts.lives(alive, count) { '−' } else { '+' };
        RuleSample::new(home.toggled(alive, count), format!("{sign}{letter}{count}"))
    };
    toggles.map(sample).collect()
}

fn random() -> Vec<RuleSample> {
    let dice = RandomState::new();
    let sample = |index| {
        let [birth, survival] = [0, 9].map(|shift| (dice.hash_one(index) >> shift) as u16 % 512);
        let table = Table::from_counts(Neighbourhood::Moore, Counts { birth, survival });
        RuleSample::new(table, String::new())
    };
    (0..RANDOM_RULES).map(sample).collect()
}
