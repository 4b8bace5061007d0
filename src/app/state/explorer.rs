//! The rule explorer: a wall of small live worlds, one rule each.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::{App, Outcome};
use crate::analysis::{Temper, TemperTrial};
use crate::app::{Command, Dialog, Shelf};
use crate::engine::gpu::{Pane, Wall, WallKernel};
use crate::gpu::GpuError;
use crate::grid::Soup;
use crate::rule::{Counts, Family, NAMED_RULES, Neighbourhood, Rule, RuleAndGrid, Table};

const RANDOM_RULES: u64 = 21;
const GENERATION_TIME: Duration = Duration::from_millis(50);
const MOST_GENERATIONS_PER_FRAME: u64 = 4;
const MEASURING_PER_FRAME: Duration = Duration::from_millis(80);
/// Then every world starts again, from another soup.
const GENERATIONS_SHOWN: u64 = 300;

pub struct Exhibit {
    pub table: Table,
    pub title: String,
    /// How it differs from the present rule, such as `+B6`.
    pub change: String,
    /// None until it has been measured.
    pub temper: Option<Temper>,
}

impl Exhibit {
    fn new(table: Table, change: String) -> Self {
        Self { table, title: Rule::of_table(table).title(), change, temper: None }
    }
}

pub struct Explorer {
    pub shelf: Shelf,
    /// The Life-like rule that is nearest to the world's.
    pub home: Rule,
    pub exhibits: Vec<Exhibit>,
    /// One for each exhibit.
    pub panes: Vec<Pane>,
    kernel: WallKernel,
    wall: Wall,
    trial: Option<TemperTrial>,
    soup: Soup,
    stepped_at: Option<Instant>,
}

impl Explorer {
    fn new(kernel: WallKernel, shelf: Shelf, rule: Rule, soup: Soup) -> Self {
        let counts = rule.table().unwrap_or(Table::LIFE).sure_and_possible_counts()[0];
        let home = Table::from_counts(Neighbourhood::Moore, counts);
        let exhibits = match shelf {
            Shelf::Named => named(),
            Shelf::Neighbours => neighbours(home, counts),
            Shelf::Random => random(),
        };
        let tables: Vec<_> = exhibits.iter().map(|exhibit| exhibit.table).collect();
        Self {
            shelf,
            home: Rule::of_table(home),
            panes: vec![Pane::with_patch(soup); exhibits.len()],
            wall: sown(&kernel, &exhibits, soup),
            trial: Some(TemperTrial::new(&kernel, &tables)),
            exhibits,
            kernel,
            soup,
            stepped_at: None,
        }
    }

    /// Differs from an earlier value if there is something new to show.
    pub fn news(&self) -> (u64, u64, bool) {
        (self.soup.seed, self.wall.generation(), self.trial.is_some())
    }

    pub(super) fn wait(&self) -> Duration {
        if self.trial.is_some() { Duration::ZERO } else { GENERATION_TIME }
    }

    pub(super) fn work(&mut self, now: Instant) -> Result<(), GpuError> {
        if let Some(trial) = &mut self.trial
            && let Some(tempers) = trial.work(Instant::now() + MEASURING_PER_FRAME)?
        {
            self.exhibits.iter_mut().zip(tempers).for_each(|(it, temper)| it.temper = Some(temper));
            self.trial = None;
        }
        let elapsed = self.stepped_at.map_or(GENERATION_TIME, |last| now.duration_since(last));
        let due =
            (elapsed.div_duration_f64(GENERATION_TIME) as u64).min(MOST_GENERATIONS_PER_FRAME);
        if due == 0 {
            return Ok(());
        }
        if self.wall.generation() >= GENERATIONS_SHOWN {
            self.soup.seed += 1;
            self.wall = sown(&self.kernel, &self.exhibits, self.soup);
        }
        (self.panes, self.stepped_at) = (self.wall.advance(due)?, Some(now));
        Ok(())
    }
}

fn sown(kernel: &WallKernel, exhibits: &[Exhibit], soup: Soup) -> Wall {
    let pane = Pane::with_patch(soup);
    let worlds: Vec<_> = exhibits.iter().map(|it| (it.table, pane.clone())).collect();
    Wall::new(kernel, &worlds)
}

fn named() -> Vec<Exhibit> {
    let rules = NAMED_RULES.iter().map(|it| it.rule).filter(|it| it.family() == Family::LifeLike);
    rules.filter_map(|rule| Some(Exhibit::new(rule.table()?, String::new()))).collect()
}

fn neighbours(home: Table, counts: Counts) -> Vec<Exhibit> {
    let toggles = [(false, 'B'), (true, 'S')]
        .into_iter()
        .flat_map(|it| (0..=8).map(move |count| (it, count)));
    let exhibit = |((alive, letter), count)| {
        let sign = if counts.lives(alive, count) { '−' } else { '+' };
        Exhibit::new(home.toggled(alive, count), format!("{sign}{letter}{count}"))
    };
    toggles.map(exhibit).collect()
}

fn random() -> Vec<Exhibit> {
    let dice = RandomState::new();
    let exhibit = |index| {
        let [birth, survival] = [0, 9].map(|shift| (dice.hash_one(index) >> shift) as u16 % 512);
        let table = Table::from_counts(Neighbourhood::Moore, Counts { birth, survival });
        Exhibit::new(table, String::new())
    };
    (0..RANDOM_RULES).map(exhibit).collect()
}

impl App {
    pub fn explorer(&self) -> Option<&Explorer> {
        self.explorer.as_ref()
    }

    pub(super) fn explore(&mut self, shelf: Shelf) {
        let kernel = match self.explorer.take() {
            Some(explorer) => explorer.kernel,
            None => WallKernel::new(self.world().engine().gpu()),
        };
        let soup = Soup { density: 0.5, ..self.fresh_soup() };
        self.explorer = Some(Explorer::new(kernel, shelf, self.world().rule(), soup));
        self.dialog = Some(Dialog::Explorer);
    }

    pub(super) fn adopt(&mut self, rule: Rule) -> Outcome {
        self.dialog = None;
        self.switch_to(RuleAndGrid { rule, grid: None })?;
        if self.notice.is_none() {
            let sow = Command::Sow(self.world().grid(), self.fresh_soup());
            self.offer(format!("the rule is now {}", rule.title()), "Sow a soup".to_owned(), sow);
        }
        Ok(())
    }
}
