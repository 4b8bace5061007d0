//! Drivers that compile kernels wrongly, by fault injection.

use super::{GpuEngine, GpuOptions, Tuning, test_every_kernel};
use crate::engine::{Engine, MemoryLimit, ReferenceEngine};
use crate::gpu::Gpu;
use crate::grid::{Edge, Grid, Soup, States};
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
    let tuning = Some(Tuning {
        tests_every_kernel: false,
        ..Tuning::HARDWARE.fixed_at(Tuning::HARDWARE.busy)
    });
    world_on(GpuEngine::new(&gpu, GpuOptions { tuning, ..GpuOptions::default() }).unwrap())
}

#[test]
fn a_miscompiled_kernel_gives_way_to_one_that_is_right() {
    let faults: [fn(&str) -> String; 6] = [
        // Right in the first subgroup, and then right in the first workgroup.
        |source| source.replace("subgroups + subgroup)", "subgroups + 2u * subgroup)"),
        |source| source.replace("(group) * subgroups", "(group) * 2u * subgroups"),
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

#[test]
fn every_other_kernel_is_tried_too() {
    let failures = |fault_injection| {
        let (mut gpu, mut failures) = (Gpu::headless(None).unwrap(), Vec::new());
        gpu.fault_injection = fault_injection;
        test_every_kernel(&gpu, |name, outcome| {
            failures.extend(outcome.err().map(|_| name.to_owned()))
        })
        .unwrap();
        failures
    };
    let spoilt = failures(|source| {
        let source = source.replace("crowd += unpack_block(part)", "crowd = unpack_block(part)");
        source.replace("vec4(last.yzw, cells)", "vec4(last.yzw, ~cells)")
    });
    let larger = ["small square", "square", "diamond", "runs", "weighted"]
        .map(|it| format!("Larger than Life, {it}"));
    let counting = [2, 7].map(|states| format!("editing and counting, {states} states"));
    assert_eq!(spoilt, [&counting[..], &larger].concat());
}

#[test]
fn every_shader_is_valid_in_every_language() {
    let mut gpu = Gpu::headless(None).unwrap();
    gpu.fault_injection = |source| {
        crate::gpu::checks::validate(source);
        source.to_owned()
    };
    super::self_test::test_other_kernels(&gpu, States::new(4).unwrap()).unwrap();
}
