//! Drivers that compile kernels wrongly, by fault injection.

use super::{GpuEngine, GpuOptions, Tuning};
use crate::engine::{Engine, MemoryLimit, ReferenceEngine};
use crate::gpu::Gpu;
use crate::grid::{Edge, Grid, Soup};
use crate::rule::Rule;
use crate::world::{Scene, Start, World};

/// Gets one of a stepping kernel's adders wrong, if it has this in its source.
fn spoil(source: &str, is_spoilt: bool) -> String {
    if is_spoilt {
        source.replace("Sum(a ^ b, a & b)", "Sum(a | b, a & b)")
    } else {
        source.to_owned()
    }
}

fn world_on(engine: impl Engine + 'static) -> World {
    let (grid, start) = (Grid::new(300, 200, Edge::Torus), Start::of_soup(Soup::default()));
    World::new(Box::new(engine), &Scene { grid, rule: Rule::LIFE, start }).unwrap()
}

fn world_with_fault(fault_injection: fn(&str) -> String) -> World {
    let mut gpu = Gpu::headless(None).unwrap();
    gpu.fault_injection = fault_injection;
    let tuning = Some(Tuning::HARDWARE.fixed_at(Tuning::HARDWARE.busy));
    world_on(GpuEngine::new(&gpu, GpuOptions { tuning, ..GpuOptions::default() }).unwrap())
}

#[test]
fn a_miscompiled_kernel_gives_way_to_one_that_is_right() {
    let faults: [fn(&str) -> String; 4] = [
        |source| spoil(source, source.contains("subgroupShuffle")),
        |source| spoil(source, source.contains("even_circuit")),
        |source| spoil(source, !source.contains("DEPTH = 1u")),
        |source| spoil(source, !source.contains("STRIP_WORDS = 1u")),
    ];
    let mut reference = world_on(ReferenceEngine::new(MemoryLimit::default()));
    reference.advance(41, None).unwrap();
    for (case, fault) in faults.into_iter().enumerate() {
        let mut world = world_with_fault(fault);
        world.prepare(&(1 << 20).into()).unwrap();
        world.advance(41, None).unwrap();
        assert!(world.cells().unwrap() == reference.cells().unwrap(), "case {case}");
        assert!(world.engine().warning().unwrap().contains("a slower one"), "case {case}");
    }
}

#[test]
fn a_driver_that_gets_every_kernel_wrong_changes_no_cell() {
    let mut world = world_with_fault(|source| spoil(source, true));
    let start = world.cells().unwrap();
    let refusal = world.advance(1, None).unwrap_err().to_string();
    assert!(
        world.cells().unwrap() == start && refusal.contains("computes wrong cells"),
        "{refusal}"
    );
}
