//! What is measured, and how.

use std::time::{Duration, Instant};

use anyhow::Context;

use crate::cli::engine_choice::Chosen;
use crate::cli::output;
use crate::engine::{Engine, EngineError};
use crate::grid::{Edge, Grid, Soup};
use crate::library;
use crate::world::{Overrides, Scene, World, WorldError};

/// A workload is run again until it has had this long, and its best run counts.
const MIN_TIME: Duration = Duration::from_millis(400);
/// Every depth of pass divides it.
const SOUP_GENERATIONS: u64 = 240;

/// A world to time, and for how many generations.
pub struct Workload {
    pub name: &'static str,
    pub grid: Grid,
    rule: &'static str,
    /// None for a 50% soup.
    pattern: Option<&'static str>,
    generations: u64,
}

const fn soup(name: &'static str, width: u64, height: u64, edge: Edge) -> Workload {
    let grid = Grid::new(width, height, edge);
    Workload { name, grid, rule: "Life", pattern: None, generations: SOUP_GENERATIONS }
}

const MEDIUM_SOUP: Workload = soup("soup 4096", 4096, 4096, Edge::Torus);
const LARGE_SOUP: Workload = soup("soup 16384", 16_384, 16_384, Edge::Torus);
const HUGE_SOUP: Workload = soup("soup 65536", 65_536, 65_536, Edge::Torus);

/// On a torus of 2048².
const fn family(name: &'static str, rule: &'static str, generations: u64) -> Workload {
    Workload { rule, generations, ..soup(name, 2048, 2048, Edge::Torus) }
}

/// Drawn at random, less B0.
const RANDOM_MAP: &str =
    "MAPNUV8dp852GRBmcDlvbz7yFs3zpHL3h/BsOprRPEwQ23XKf5pvZ6M66agfR3sJbGwh+/ibAf/DSHX2wszdzilxg";

pub const WORKLOADS: &[Workload] = &[
    soup("soup 1024", 1024, 1024, Edge::Torus),
    MEDIUM_SOUP,
    LARGE_SOUP,
    HUGE_SOUP,
    soup("ragged 4099x4093", 4099, 4093, Edge::Torus),
    soup("dead edges 4096", 4096, 4096, Edge::Dead),
    Workload { name: "walled cities 4096", rule: "Walled Cities", ..MEDIUM_SOUP },
    Workload { name: "acorn 16384", pattern: Some("acorn"), generations: 5206, ..LARGE_SOUP },
    soup("open plane 4096", 4096, 4096, Edge::Open),
    family("family life", "Life", SOUP_GENERATIONS),
    family("family isotropic", "B3/S2-i34q", SOUP_GENERATIONS),
    family("family hexagonal", "B2/S34H", SOUP_GENERATIONS),
    family("family von neumann", "B13/S012V", SOUP_GENERATIONS),
    family("family map", RANDOM_MAP, SOUP_GENERATIONS),
    family("family brain", "Brian's Brain", SOUP_GENERATIONS),
    family("family star wars", "Star Wars", SOUP_GENERATIONS),
    family("family 256 states", "B2/S345/C256", SOUP_GENERATIONS),
    family("family history", "LifeHistory", SOUP_GENERATIONS),
    family("family wireworld", "WireWorld", SOUP_GENERATIONS),
    family("family loops", "Langtons-Loops", 16),
    family("family range 5", "Bosco", 16),
    // With birth and survival on the smaller half of the counts, these never die out.
    family("family range 500", "R500,C0,M1,S1..501000,B1..501000,NM", 16),
    family("family diamond 50", "R50,C0,M1,S1..2550,B1..2550,NN", 4),
    family("family circle 5", "R5,C0,M1,S28..47,B28..37,NC", 4),
];

/// The best rate of a workload, and the population that it ended on.
#[derive(Clone, Copy)]
pub struct Timing {
    /// The grid's cells, asleep or not, or on the open plane the soup's.
    pub cell_updates_per_second: f64,
    pub generations_per_second: f64,
    pub population: u64,
}

impl Workload {
    /// The first that fits the adapter is used.
    pub fn for_sweeps(is_software: bool) -> &'static [Self] {
        if is_software { &[MEDIUM_SOUP] } else { &[HUGE_SOUP, LARGE_SOUP, MEDIUM_SOUP] }
    }

    /// Leaves out what would take minutes, or many seconds unless it was asked for by name.
    pub fn suits(&self, engine: &Chosen, is_asked_for: bool) -> bool {
        match engine {
            Chosen::Reference => self.grid.size.area() <= 1 << 20,
            Chosen::Gpu(gpu) if !gpu.summary.is_software() => true,
            _ => is_asked_for || self.grid != HUGE_SOUP.grid,
        }
    }

    /// Making the soup and compiling are not timed. None if the grid is too large for the engine.
    pub fn time(&self, engine: Box<dyn Engine>) -> anyhow::Result<Option<Timing>> {
        let scene = self.scene()?;
        let mut world = match World::new(engine, &scene) {
            Err(WorldError::Engine(error @ EngineError::TooLarge { .. })) => {
                output::tell("warning", &format!("{} is left out: {error}", self.name));
                return Ok(None);
            }
            world => world?,
        };
        world.prepare(&self.generations.into())?;
        let (first_started, mut best) = (Instant::now(), Duration::MAX);
        loop {
            let started = Instant::now();
            world.advance(self.generations, None)?;
            world.engine().finish()?;
            best = best.min(started.elapsed());
            if first_started.elapsed() >= MIN_TIME {
                break;
            }
            world.load(&scene)?;
        }
        let generations_per_second = self.generations as f64 / best.as_secs_f64();
        Ok(Some(Timing {
            cell_updates_per_second: generations_per_second * self.grid.size.area() as f64,
            generations_per_second,
            population: world.population()?.saturating_u64(),
        }))
    }

    fn scene(&self) -> anyhow::Result<Scene> {
        let overrides = Overrides {
            rule: Some(self.rule.parse()?),
            grid: Some(self.grid),
            ..Overrides::default()
        };
        let Some(name) = self.pattern else {
            return Ok(Scene::of_soup(Soup::default(), &overrides));
        };
        Ok(Scene::of_pattern(&library::find(name).context(name)?.pattern, &overrides)?.0)
    }
}
