//! An engine kept in step with the reference stepper.

use crate::prelude::*;

use crate::random_rules::Dice;
use crate::support::{advance, assert_same_cells, reference_engine};

pub struct Twins {
    pub subject: Box<dyn Engine>,
    pub reference: ReferenceEngine,
    pub generation: u64,
    case: String,
}

impl Twins {
    pub fn new(subject: impl Engine + 'static) -> Self {
        Self {
            subject: Box::new(subject),
            reference: reference_engine(),
            generation: 0,
            case: String::new(),
        }
    }

    fn both(&mut self) -> [&mut dyn Engine; 2] {
        [&mut *self.subject, &mut self.reference]
    }

    pub fn randomise(&mut self, grid: Grid, seed: u64) -> &mut Self {
        self.reference = reference_engine();
        self.start(
            grid,
            States::TWO,
            Some(Soup { density: 0.4, seed }),
            format!("{grid:?}, seed {seed}"),
        )
    }

    pub fn empty(&mut self, grid: Grid, case: u64) -> &mut Self {
        self.reference = ReferenceEngine::sparse(MemoryLimit::default());
        self.start(grid, States::TWO, None, format!("{grid:?}, case {case}"))
    }

    fn start(&mut self, grid: Grid, states: States, soup: Option<Soup>, case: String) -> &mut Self {
        self.both().into_iter().for_each(|engine| engine.randomise(grid, states, soup).unwrap());
        (self.generation, self.case) = (0, case);
        self.compare("the start")
    }

    /// Cells past an edge wrap round or are left out.
    pub fn paint(&mut self, cells: impl Iterator<Item = Point>, alive: bool) -> &mut Self {
        let grid = self.subject.grid();
        let cells = cells.filter_map(|cell| grid.cell_at(cell)).collect();
        self.both().into_iter().for_each(|engine| engine.paint(&cells, alive).unwrap());
        self
    }

    /// Scatters cells of every state over the grid's soup rectangle.
    pub fn randomise_states(&mut self, grid: Grid, states: States, seed: u64) -> &mut Self {
        self.reference = reference_engine();
        let soup = self
            .start(
                grid,
                states,
                Some(Soup { density: 0.4, seed }),
                format!("{grid:?}, seed {seed}"),
            )
            .reference
            .cells()
            .unwrap();
        let mut dice = Dice::new(seed);
        let mut state =
            || if dice.below(3) > 0 { 1 } else { 1 + dice.below(states.last().into()) as u8 };
        let cells: Cells = soup.iter().map(|cell| (cell, state())).collect();
        self.both().into_iter().for_each(|engine| engine.paint(&cells, true).unwrap());
        self.compare("painting states")
    }

    /// Does nothing if the cells would not fit.
    pub fn resize(&mut self, grid: Grid) -> &mut Self {
        let (from, extent) = (self.subject.grid(), self.reference.stats().unwrap().near_extent());
        if extent.is_none_or(|extent| grid.bounds().size.holds(extent.size)) {
            let relocation = Relocation::new(extent, from, grid);
            self.both().into_iter().for_each(|engine| engine.resize(grid, relocation).unwrap());
        }
        self.compare(&format!("a move to {grid:?}"))
    }

    /// With no count afterwards, which would bring an engine's books up to date.
    pub fn step_unseen(&mut self, rule: &Rule, generations: u64) -> &mut Self {
        let job = Advance { rule: rule.clone(), from: self.generation, generations };
        self.both().into_iter().for_each(|engine| advance(engine, job.clone()));
        self.generation += generations;
        self
    }

    pub fn step(&mut self, rule: &Rule, generations: u64) -> &mut Self {
        self.step_unseen(rule, generations).compare(&rule.to_string())
    }

    /// Follows what the subject has done alone.
    pub fn catch_up(&mut self, rule: &Rule, generations: u64) -> &mut Self {
        self.reference.set_states(rule.states).unwrap();
        advance(
            &mut self.reference,
            Advance { rule: rule.clone(), from: self.generation, generations },
        );
        self.generation += generations;
        self
    }

    pub fn compare(&mut self, what: &str) -> &mut Self {
        let case = format!("{what} at generation {} on {}", self.generation, self.case);
        assert_same_cells(&self.subject.cells().unwrap(), &self.reference.cells().unwrap(), &case);
        assert_eq!(self.subject.stats().unwrap(), self.reference.stats().unwrap(), "{case}");
        self
    }
}
