//! Golly 5's neighbourhoods and backgrounds for Larger than Life, and its enlarged grids.

use crate::prelude::*;

use crate::support::{assert_same_cells, reference_after, rule};
use crate::twins::Twins;

/// Rules, each with the RLE of some cells.
fn recorded() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("golly5_larger.tsv").lines().filter_map(|line| line.split_once('\t'))
}

fn cells_of(rle: &str) -> Cells {
    read(format!("x = 0, y = 0, rule = /2/9\n{rle}").as_bytes()).unwrap().cells
}

fn scene_of(file: &str) -> Scene {
    Scene::of_pattern(&read(file.as_bytes()).unwrap(), &Overrides::default()).unwrap().0
}

#[test]
fn the_reference_gives_gollys_cells() {
    let start = cells_of(recorded().next().unwrap().1).translated(Point::new(-6, -5));
    for (text, rle) in recorded().skip(1) {
        let parsed: RuleAndGrid = text.parse().unwrap();
        assert_eq!(parsed.to_string().parse().as_ref(), Ok(&parsed));
        let end = reference_after(parsed.grid.unwrap_or(Grid::OPEN), &parsed.rule, &start, 0..5);
        let shape = end.translated(Point::ORIGIN - end.bounds().unwrap().top_left);
        assert_same_cells(&shape, &cells_of(rle), text);
    }
    assert!(recorded().count() > 30);
}

/// Also with more stretches of counts than a word has bits, and further than a word reaches.
pub fn on_every_kind_of_grid(twins: &mut Twins) {
    let comb = Vec::from_iter((0..300).map(|tooth| (2 * tooth + 1).to_string())).join(",");
    let far = ["R35,C2,S,B,NB", "R40,C2,S,B,NH", "R18,C2,S,B,NL", "R13,C2,S,B", "R18,C2,S,B,NN"];
    let far = far.map(|text| text.replace("S,B", &format!("S{comb},B{comb}")));
    let texts = recorded().map(|it| it.0).filter(|text| !text.contains(':'));
    for (seed, rule) in (0..).zip(texts.chain(far.iter().map(String::as_str)).map(rule)) {
        if twins.subject.check_rule(&rule).is_err() {
            assert!(!rule.larger().unwrap().stencil.state_weights.is_empty());
            continue;
        }
        let grids = [
            Grid::new(150, 41, Edge::Torus),
            Grid::new(37, 140, Edge::Dead),
            Grid::new(7, 7, Edge::Open),
        ];
        for grid in grids.into_iter().filter(|grid| grid.is_bounded() || rule.range() < 5) {
            twins.randomise_states(grid, rule.states, seed).step(&rule, 1).step(&rule, 3);
        }
    }
}

#[test]
fn the_cpu_engine_agrees_with_the_reference() {
    on_every_kind_of_grid(&mut Twins::new(CpuEngine::new(MemoryLimit::default())));
}

#[test]
fn the_forecast_and_a_lone_selection_agree_with_the_next_generation() {
    for (text, _) in recorded().filter(|it| !it.0.contains(':')) {
        let file = format!(
            "#CXRLE Pos=3,0 Gen=1\nx = 0, y = 0, rule = {text}\n{}",
            recorded().next().unwrap().1
        );
        let engine = Box::new(CpuEngine::new(MemoryLimit::default()));
        let mut world = World::new(engine, &scene_of(&file)).unwrap();
        let (cells, fates) =
            (world.cells().unwrap(), world.forecast(Rect::centred(Size::new(50, 50)), 1));
        let area = cells.bounds().unwrap();
        let (grown, alone) = world.next_in_isolation(&Clip::of(&cells, area), area).unwrap();
        world.advance(1, None).unwrap();
        let foreseen = fates.unwrap().iter().map(|fate| (fate.cell, fate.next_state)).collect();
        assert_same_cells(&foreseen, &world.cells().unwrap(), text);
        assert_same_cells(&alone.cells.translated(grown.top_left), &foreseen, text);
    }
}

#[test]
fn a_small_grid_is_enlarged_as_in_golly_unless_zivot_wrote_it() {
    const RULE: &str = "R3,C0,M1,S5..20,B5..12,NM";
    let sides = |top: &str, suffix: &str| {
        scene_of(&format!("{top}x = 4, y = 4, rule = {RULE}:{suffix}\n2o$obo$3o$bo!")).grid.sides()
    };
    assert_eq!(sides("", "T4,4"), [Some(6), Some(6)]);
    assert_eq!(sides("", "P0,40"), [Some(6), Some(40)]);
    assert_eq!(sides("", "T4,4,exact"), [Some(4), Some(4)]);
    assert_eq!(sides("#CXRLE Pos=-2,-2 Gen=0\n", "T4,4"), [Some(4), Some(4)]);
    for (typed, written) in [("T4,9", "T4,9,exact"), ("P0,9", "P0,9,exact"), ("T6,9", "T6,9")] {
        let parsed: RuleAndGrid = format!("{RULE}:{typed}").parse().unwrap();
        assert_eq!(parsed.to_string(), format!("{RULE}:{written}"));
    }
}
