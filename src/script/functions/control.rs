//! Running, the step, the generation and the rule.

use anyhow::{Context, ensure};
use num_bigint::BigUint;

use super::{Library, Text, digits, parse_digits};
use crate::grid::{Grid, States};
use crate::number::BigCount;
use crate::rule::{Rule, RuleAndGrid};
use crate::script::state::Script;
use crate::session::{Request, Speed};
use crate::world::{Scene, Start};

/// Golly shows about so many steps a second.
const STEPS_PER_SECOND: f64 = 60.0;

/// One of Golly's algorithms. Here it only sets the base step, since the engine is chosen by racing.
#[derive(Clone, Copy, PartialEq)]
pub enum Algorithm {
    QuickLife,
    HashLife,
    Generations,
    LargerThanLife,
    VonNeumann,
    RuleLoader,
}

impl Algorithm {
    const ALL: [Self; 6] = [
        Self::QuickLife,
        Self::HashLife,
        Self::Generations,
        Self::LargerThanLife,
        Self::VonNeumann,
        Self::RuleLoader,
    ];

    fn name(self) -> &'static str {
        ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "RuleLoader"]
            [self as usize]
    }

    /// The first that runs it.
    pub fn for_rule(rule: &Rule) -> Self {
        match rule.rule_table() {
            Some(table) if ["JvN29", "Nobili32", "Hutton32"].contains(&&*table.name) => {
                Self::VonNeumann
            }
            Some(_) => Self::RuleLoader,
            None if rule.larger().is_some() => Self::LargerThanLife,
            None if rule.states > States::TWO => Self::Generations,
            None => Self::QuickLife,
        }
    }

    fn runs(self, rule: &Rule) -> bool {
        let first = Self::for_rule(rule);
        self == first || (self, first) == (Self::HashLife, Self::QuickLife)
    }

    pub fn usual_step(self) -> Step {
        let base = if matches!(self, Self::QuickLife | Self::LargerThanLife) { 10 } else { 8 };
        Step { base, exponent: 0, is_set: true }
    }
}

/// A step of `base` to the power of `exponent`, or of 1 if that is negative.
#[derive(Clone, Copy)]
pub struct Step {
    base: u64,
    exponent: i64,
    /// Whether it is the script's, and not what the session had.
    is_set: bool,
}

impl Step {
    pub fn of_size(size: &BigCount, algorithm: Algorithm) -> Self {
        let power = |base: u64| {
            let exponent = (size.log10() / (base as f64).log10()).round() as i64;
            Some(Self { base, exponent, is_set: false }).filter(|it| it.size() == *size)
        };
        let powers = power(algorithm.usual_step().base).or(power(8)).or(power(2));
        powers.unwrap_or(Self { base: size.saturating_u64(), exponent: 1, is_set: false })
    }

    fn size(self) -> BigCount {
        BigCount(BigUint::from(self.base).pow(self.exponent.max(0) as u32))
    }

    /// What gives a session this step in place of its own, at the pace that it would have in Golly.
    pub fn requests(self, own: &BigCount) -> Vec<Request> {
        let size = self.size();
        if !self.is_set || size == *own {
            return Vec::new();
        }
        let speed = Speed::Limited(STEPS_PER_SECOND * size.to_f64());
        let speed = if size == 1 { Speed::default() } else { speed };
        vec![Request::SetSpeed(speed), Request::SetStepSize(size)]
    }

    /// With the exponent lowered, if the step would pass the end of time.
    fn set(base: u64, exponent: i64) -> Self {
        let most = BigCount::MAX_EXPONENT as f64 / (base as f64).log2();
        Self { base, exponent: exponent.min(most as i64), is_set: true }
    }
}

pub fn add_to(g: &Library<'_>) -> mlua::Result<()> {
    g.add_change("run", |script, generations: i64| {
        run(script, (generations.max(0) as u64).into())
    })?;
    g.add_change("step", |script, (): ()| run(script, script.tab().step.size()))?;
    g.add("getstep", |_, script, (): ()| Ok(script.tab().step.exponent))?;
    g.add("getbase", |_, script, (): ()| Ok(script.tab().step.base))?;
    g.add("setstep", |_, script, exponent: i64| {
        script.tab_mut().step = Step::set(script.tab().step.base, exponent);
        Ok(())
    })?;
    g.add("setbase", |_, script, base: i64| {
        script.tab_mut().step =
            Step::set(base.clamp(2, 2_000_000_000) as u64, script.tab().step.exponent);
        Ok(())
    })?;
    g.add_change("reset", |script, (): ()| reset(script))?;
    g.add("getgen", |_, script, separator: Option<Text>| {
        Ok(digits(&script.brief().generation.signed(), &separator))
    })?;
    g.add_change("setgen", |script, Text(text): Text| set_generation(script, &text))?;
    g.add("getpop", |_, script, separator: Option<Text>| {
        Ok(digits(&script.stats()?.population.signed(), &separator))
    })?;
    g.add("empty", |_, script, (): ()| Ok(script.stats()?.population.is_zero()))?;

    g.add("getrule", |_, script, (): ()| {
        let (rule, grid) = (script.brief().rule.clone(), Some(script.brief().grid));
        Ok(RuleAndGrid { rule, grid }.to_string())
    })?;
    g.add_change("setrule", |script, Text(text): Text| {
        let name = if text.is_empty() { "B3/S23" } else { &text };
        let found = script.rule_finder().find_with_grid(name);
        let RuleAndGrid { rule, grid } = found.with_context(|| format!("the rule “{text}”"))?;
        set_rule(script, rule, grid)
    })?;
    g.add("numstates", |_, script, (): ()| Ok(script.brief().rule.states.count()))?;
    g.add("getwidth", |_, script, (): ()| Ok(script.brief().grid.sides()[0].unwrap_or(0)))?;
    g.add("getheight", |_, script, (): ()| Ok(script.brief().grid.sides()[1].unwrap_or(0)))?;
    g.add("numalgos", |_, _, (): ()| Ok(Algorithm::ALL.len()))?;
    g.add("getalgo", |_, script, index: Option<usize>| {
        let algorithm =
            index.map_or(Some(script.tab().algorithm), |it| Algorithm::ALL.get(it).copied());
        Ok(algorithm.context("there is no such algorithm")?.name())
    })?;
    g.add_change("setalgo", |script, Text(name): Text| {
        let found = Algorithm::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(&name));
        // Later versions of Golly run History's rules under this name.
        let found = found.or((name == "Super").then_some(Algorithm::RuleLoader));
        let algorithm = found.with_context(|| format!("there is no algorithm “{name}”"))?;
        if algorithm.runs(&Rule::LIFE) && !algorithm.runs(&script.brief().rule) {
            set_rule(script, Rule::LIFE, None)?;
        }
        set_algorithm(script, algorithm);
        Ok(())
    })
}

fn set_algorithm(script: &mut Script, algorithm: Algorithm) {
    let tab = script.tab_mut();
    if std::mem::replace(&mut tab.algorithm, algorithm) != algorithm {
        tab.step = algorithm.usual_step();
    }
}

/// For when the rule may have changed.
pub fn suit_algorithm(script: &mut Script) {
    script.tab_mut().colours.clear();
    if !script.tab().algorithm.runs(&script.brief().rule) {
        set_algorithm(script, Algorithm::for_rule(&script.brief().rule));
    }
}

fn is_at_start(script: &Script) -> bool {
    let start = script.tab().start.as_ref();
    start.is_none_or(|start| script.brief().generation <= start.bookmark.here.generation)
}

fn run(script: &mut Script, generations: BigCount) -> anyhow::Result<()> {
    if is_at_start(script) {
        script.keep_starting_point()?;
    }
    let last = &script.brief().generation + &generations;
    while script.brief().generation < last {
        script.interruption.check()?;
        script.change(Request::Advance(&last - &script.brief().generation))?;
    }
    Ok(())
}

fn reset(script: &mut Script) -> anyhow::Result<()> {
    let Some(start) = script.tab().start.as_ref().filter(|_| !is_at_start(script)) else {
        return Ok(());
    };
    let (step, camera) = (start.step, start.camera.clone());
    script.change(Request::ReturnTo(start.bookmark.clone()))?;
    suit_algorithm(script);
    script.tab_mut().step = step;
    script.with_camera(|own| *own = camera);
    Ok(())
}

fn set_generation(script: &mut Script, text: &str) -> anyhow::Result<()> {
    let (number, now) = (parse_digits(text)?, script.brief().generation.clone());
    let is_relative = text.trim_start().starts_with(['+', '-']);
    let generation = if is_relative { now.plus(&number) } else { BigCount::ZERO.plus(&number) };
    ensure!(!generation.is_past_last_generation(), "generations cannot be counted that far");
    let rule = &script.brief().rule;
    ensure!(
        rule.background(generation.parity()) == rule.background(now.parity()),
        "under this rule an odd generation cannot become an even one, or the reverse"
    );
    if generation == now {
        return Ok(());
    }
    let (was_at_start, cells) = (is_at_start(script), script.snapshot()?.cells);
    let scene = script.scene_of(cells);
    script.change(Request::Replace(
        Scene { start: Start { generation, ..scene.start }, ..scene }.into(),
    ))?;
    if was_at_start || is_at_start(script) { script.keep_starting_point() } else { Ok(()) }
}

/// Unlike the panel, Golly drops the grid that a rule does not name, cuts cells off where they lie, and
/// lowers the states that the rule lacks to its last.
fn set_rule(script: &mut Script, rule: Rule, grid: Option<Grid>) -> anyhow::Result<()> {
    let (old, old_grid) = (script.brief().rule.clone(), script.brief().grid);
    let grid = grid.unwrap_or(if rule.needs_bounds() { old_grid } else { Grid::OPEN });
    let is_same_grid = (grid.edges, grid.sides()) == (old_grid.edges, old_grid.sides());
    if !is_same_grid || rule.states < old.states || old.conversion_to(&rule).is_some() {
        let cells = script.snapshot()?.cells.map_states(|state| state.min(rule.states.last()));
        let cells =
            if grid.edges == Grid::OPEN.edges { cells } else { cells.inside(grid.bounds()) };
        script.change(Request::Replace(Scene { grid, rule, ..script.scene_of(cells) }.into()))?;
    } else if rule != old {
        script.change(Request::Switch { rule: Some(rule.into()), grid: None, may_crop: true })?;
    }
    suit_algorithm(script);
    Ok(())
}
