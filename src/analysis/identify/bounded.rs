//! Identifying on a grid with edges or seams, where in the end everything repeats.

use super::{Identity, Limit, Trial, open};
use crate::analysis::AnalysisError;
use crate::analysis::objects::Motion;
use crate::grid::{Cells, Edge, Grid, Point};
use crate::library::Category;
use crate::progress::Progress;
use crate::words::grouped;
use crate::world::{Scene, Start};

pub fn identify(
    mut trial: Trial<'_>,
    limit: Limit,
    progress: &Progress,
) -> Result<Identity, AnalysisError> {
    let mut identity = run_to_end(&mut trial, limit, progress)?;
    let doomed = trial.first_return.filter(|&motion| meets_edge(motion, trial.scene.grid));
    if let Some(speed) = doomed.and_then(Motion::speed) {
        let kind = if trial.scene.grid.edge() == Edge::Dead { "dead" } else { "joined" };
        identity.evidence = format!(
            "It sets out as a {speed} spaceship, towards a {kind} edge. {}",
            identity.evidence
        );
    }
    Ok(identity)
}

/// Whether something that moves so is bound to reach a dead or a joined edge.
fn meets_edge(motion: Motion, grid: Grid) -> bool {
    (0..2).any(|axis| grid.edges[axis].is_border() && motion.shift.coordinates()[axis] != 0)
}

fn run_to_end(
    trial: &mut Trial<'_>,
    limit: Limit,
    progress: &Progress,
) -> Result<Identity, AnalysisError> {
    let (scene, start) = (trial.scene, trial.population());
    let corner = trial.corner(&scene.start.drawn)?;
    // Brent's method: each generation is compared with one that is kept, at ever longer intervals.
    let (mut kept_at, mut kept) = (0, scene.start.drawn.clone());
    let repetition = repetition(&scene.start.drawn, scene.grid);
    while !limit.is_reached(trial) {
        trial.step()?;
        let now = trial.generation();
        // A repeating pattern that slides along itself counts as back only when it is in place.
        let is_lasting = |&motion: &Motion| repetition.is_none() && !meets_edge(motion, scene.grid);
        if let Some(motion) = trial.first_return.filter(is_lasting) {
            return periodic(scene, corner, motion, progress);
        } else if trial.population() == 0 && !scene.rule.needs_bounds() {
            return Ok(Identity::ending(start, now, 0, "No cell is left.".to_owned()));
        }
        for (at, cells) in [(0, &scene.start.drawn), (kept_at, &kept)] {
            let may_match = trial.populations[at as usize] == trial.population()
                && (now - at).is_multiple_of(trial.background_period());
            if may_match && trial.cells()? == *cells {
                return cycling(trial, now - at, repetition);
            }
        }
        if now.is_power_of_two() {
            (kept_at, kept) = (now, trial.cells()?);
        }
    }
    let [population, now] = [trial.population(), trial.generation()].map(grouped);
    let evidence = format!(
        "In {now} generations on its {} grid it did not die or repeat. It then had {population} cells.",
        scene.grid
    );
    Ok(Identity::new(Category::Unknown, evidence))
}

/// Two runs a period apart first agree where the cycle begins.
fn cycling(
    trial: &Trial<'_>,
    period: u64,
    repetition: Option<(Category, String)>,
) -> Result<Identity, AnalysisError> {
    let (mut behind, mut ahead) = (trial.again()?, trial.again()?);
    ahead.run_to(period)?;
    while behind.population() != ahead.population() || behind.cells()? != ahead.cells()? {
        behind.step()?;
        ahead.step()?;
    }
    if let Some((category, evidence)) = repetition.filter(|_| behind.generation() == 0) {
        let motion = Some(Motion { period, shift: Point::ORIGIN });
        return Ok(Identity { motion, ..Identity::new(category, evidence) });
    }
    let comes_round = behind.generation() == 0 && trial.scene.grid.edge().join().is_some();
    if let Some(motion) = trial.first_return.filter(|_| comes_round) {
        let evidence = format!(
            "It is back in place on its {} grid after {} generations.",
            trial.scene.grid,
            grouped(period)
        );
        return Ok(Identity {
            motion: Some(motion),
            ..Identity::new(Category::Spaceship, evidence)
        });
    }
    let evidence = format!(
        "Once it has settled, its whole {} grid repeats with period {}.",
        trial.scene.grid,
        grouped(period)
    );
    Ok(Identity::ending(trial.populations[0], behind.generation(), behind.population(), evidence))
}

/// It gets a closer look on the open plane, if it does the same there.
fn periodic(
    scene: &Scene,
    corner: Point,
    motion: Motion,
    progress: &Progress,
) -> Result<Identity, AnalysisError> {
    if !scene.rule.needs_bounds() {
        let laps = scene.grid.laps();
        let unwrapped = |cell: Point| {
            cell + [0, 1]
                .map(|axis| {
                    i64::from(cell.coordinates()[axis] < corner.coordinates()[axis]) * laps[axis]
                })
                .into()
        };
        let start = Start::of_cells(
            scene.start.drawn.iter().map(unwrapped).collect(),
            scene.start.generation.clone(),
        );
        let plane = Scene { grid: Grid::OPEN, rule: scene.rule.clone(), start };
        let identity = open::identify(
            Trial::new(&plane, progress)?,
            Limit { generations: motion.period, work: u64::MAX },
        )?;
        if identity.motion == Some(motion) {
            return Ok(identity);
        }
    }
    let category = match motion.period {
        _ if motion.moves() => Category::Spaceship,
        1 => Category::StillLife,
        _ => Category::Oscillator,
    };
    let evidence =
        format!("It repeats on its {} grid, and would not do so on the open plane.", scene.grid);
    Ok(Identity { motion: Some(motion), ..Identity::new(category, evidence) })
}

/// An agar or a wick, with the evidence.
fn repetition(cells: &Cells, grid: Grid) -> Option<(Category, String)> {
    let is_kept =
        |shift: Point| cells.iter().all(|cell| cells.state_at(grid.wrapped(cell + shift)) != 0);
    let unit = |axis: usize, step: fn(i64) -> Point| {
        let lap = grid.laps()[axis];
        (1..=lap / 2).find(|&length| lap % length == 0 && is_kept(step(length)))
    };
    let wick =
        |how: String| (Category::Wick, format!("A unit repeats every {how} round the torus."));
    match (unit(0, |x| Point::new(x, 0)), unit(1, |y| Point::new(0, y))) {
        (Some(x), Some(y)) => {
            Some((Category::Agar, format!("A unit of {x}×{y} cells tiles the torus.")))
        }
        (Some(x), None) => Some(wick(format!("{x} columns"))),
        (None, Some(y)) => Some(wick(format!("{y} rows"))),
        (None, None) => {
            // Any shift that keeps the cells takes the first few to others, which is quick to try.
            let few: Vec<Point> =
                cells.iter().take(32).filter(|_| !grid.laps().contains(&0)).collect();
            let first = *few.first()?;
            let may_keep = |&shift: &Point| {
                few.iter().all(|&it| cells.state_at(grid.wrapped(it + shift)) != 0)
            };
            let shift = cells
                .iter()
                .skip(1)
                .map(|cell| grid.wrapped(cell - first))
                .filter(may_keep)
                .find(|&it| is_kept(it))?;
            Some(wick(format!("({}, {}) cells", shift.x, shift.y)))
        }
    }
}
