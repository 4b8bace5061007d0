//! What Mesa's compiler for AMD cards makes of each default kernel. Run it with `scripts/kernel-stats`.

mod radv;

use anyhow::{Context, ensure};
use zivot::engine::gpu::{AMD, Defaults, NVIDIA, Tuning, ltl_kernels};
use zivot::engine::tiles::Tiling;
use zivot::gpu::{AdapterSummary, unroll};
use zivot::grid::{Edge, Grid};
use zivot::rule::Rule;

/// Each with its PCI number and its subgroups.
const VENDORS: [(&str, u32, Option<[u32; 2]>); 3] = [
    ("AMD", AMD, Some([32, 64])),
    ("NVIDIA", NVIDIA, Some([32, 32])),
    ("Apple and Intel", 0x106b, Some([32, 32])),
];
const RULES: [&str; 11] = [
    "Life",
    "B3/S2-i34q",
    "B2/S34H",
    "MAPNUV8dp852GRBmcDlvbz7yFs3zpHL3h/BsOprRPEwQ23XKf5pvZ6M66agfR3sJbGwh+/ibAf/DSHX2wszdzilxg",
    "Star Wars",
    "B2/S345/C24",
    "B2/S345/C256",
    "LifeHistory",
    "WireWorld",
    "Langtons-Loops",
    "JvN29",
];
/// For a word and a generation of Life on AMD: a fifth fewer than release 0.1.0's 37.5.
const GOAL: f64 = 30.0;

fn main() -> anyhow::Result<()> {
    let compiler = radv::Radv::open()?;
    let only = std::env::args().nth(1).unwrap_or_default();
    let mut misses = Vec::new();
    for (vendor, number, subgroups) in VENDORS {
        let card = AdapterSummary::of_a_card(number, subgroups);
        let tuning = Tuning::for_adapter(&card);
        let budget = u64::from(tuning.registers.context("a card has a budget")?);
        println!("\n{vendor:74} registers  spilled  instructions");
        for (name, entry_point, source, words) in kernels(&card, tuning)? {
            if !format!("{vendor} {name}").contains(&only) {
                continue;
            }
            let compiled = compiler.compile(&unroll(&source), entry_point)?;
            let [registers, spilled] = ["VGPRs", "Scratch size"].map(|it| compiled.statistics[it]);
            let each =
                words.map(|words| longest_loop(&compiled.assembly) as f64 / f64::from(words));
            let instructions = each.map(|each| format!("{each:.1}")).unwrap_or_default();
            println!("{name:74} {registers:9} {spilled:8} {instructions:>13}");
            let is_headline = number == AMD && name.starts_with("Life, dense:");
            if registers > budget || spilled > 0 || (is_headline && each > Some(GOAL)) {
                misses.push(format!("{vendor} {name}"));
            }
        }
    }
    ensure!(misses.is_empty(), "these miss their goals:\n{}", misses.join("\n"));
    Ok(())
}

/// A name, an entry point, a source, and the words times generations that one turn of its loop steps.
type Kernel = (String, &'static str, String, Option<u32>);

fn kernels(card: &AdapterSummary, tuning: Tuning) -> anyhow::Result<Vec<Kernel>> {
    let mut kernels: Vec<Kernel> = Vec::new();
    let grids =
        [(65_536, Edge::Torus), (65_535, Edge::Torus), (65_535, Edge::Dead), (1024, Edge::Torus)];
    // The budget for NVIDIA is AMD's, and only Life's kernel is in another shape.
    for text in RULES.into_iter().take(if card.vendor == NVIDIA { 1 } else { usize::MAX }) {
        let rule: Rule = text.parse()?;
        // A ragged torus takes the most registers.
        let is_worst = |&(side, edge): &_| side != 65_536 && edge == Edge::Torus;
        for (side, edge) in grids.into_iter().filter(|grid| rule == Rule::LIFE || is_worst(grid)) {
            let tiling = Tiling::of(Grid::new(side, side, edge));
            let defaults = Defaults { tiling, states: rule.states, ..Defaults::new(card, tuning) };
            for (purpose, kernel) in defaults.all(rule.local().context(text)?) {
                let (shape, source) = (kernel.shape, kernel.source());
                if shape.is_tiled() != (side == 1024) || kernels.iter().any(|it| it.2 == source) {
                    continue;
                }
                let edge = if side == 65_535 {
                    format!(", ragged {}", edge.name())
                } else {
                    String::new()
                };
                let words = match shape.is_tiled() {
                    true => 2 * shape.strip_rows,
                    false => shape.rows_per_turn() * shape.depth * shape.strip_words,
                };
                kernels.push((
                    format!("{text:.14}{edge}, {purpose}: {shape}"),
                    "main",
                    source,
                    Some(words),
                ));
            }
        }
    }
    for (name, entry_point, source) in ltl_kernels(&tuning, 1) {
        kernels.push((
            format!("Larger than Life, {name}: {entry_point}"),
            entry_point,
            source,
            None,
        ));
    }
    Ok(kernels)
}

/// The most instructions from a label to a branch back to it.
fn longest_loop(assembly: &str) -> usize {
    let lines = Vec::from_iter(assembly.lines());
    let length = |(end, line): (usize, &&str)| {
        let label = line.split_whitespace().nth(1).filter(|_| line.contains("branch"))?;
        let start = lines[..end].iter().rposition(|it| it.strip_suffix(':') == Some(label))?;
        Some(lines[start..=end].iter().filter(|it| it.starts_with('\t')).count())
    };
    lines.iter().enumerate().filter_map(length).max().unwrap_or(0)
}
