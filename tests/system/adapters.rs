//! Adapters that offer little, and drivers that compile kernels wrongly.

use zivot::internals::*;

use crate::hands::Hands;
use crate::needs::Need;
use crate::support::{assert_same_cells, gpu, reference_after, rule, succeed, zivot};

tests! {
    needs [Need::Adapter];
    webgpus_default_limits_are_enough,
    an_adapter_with_less_is_told_what_it_lacks,
    an_unfit_adapter_gives_way_to_the_next,
    opengl_gives_the_same_cells_and_pictures,
    a_miscompiled_kernel_gives_way_to_one_that_is_right,
    a_driver_that_gets_every_kernel_wrong_changes_no_cell,
}

const WORLDS: [&str; 5] = [
    "Life:T300,201",
    "B03/S23:P150,140",
    "B2-a/S12:T0,130",
    "2/13/21:T140,140",
    "R5,C0,M1,S34..58,B34..45,NM:T130,130",
];

fn webgpus_default_limits_are_enough() {
    let gpu = Gpu::on(gpu().adapter, Features::empty(), Limits::default()).unwrap();
    for world in WORLDS {
        let mut hands = Hands::on_device(&gpu, world);
        let (start, world) = (hands.cells(), hands.app.world().rule_and_grid());
        hands.act(Action::Toggle(Switch::Trails)).apply(Command::GoTo(9));
        let expected = reference_after(world.grid.unwrap(), world.rule, &start, 0..9);
        assert_same_cells(&hands.cells(), &expected, &hands.notice());
    }
    // Its boards are larger than any buffer may be.
    let mut hands = Hands::on_device(&gpu, "Life:T9,9");
    hands.act(Action::Clear).apply(Command::SetGrid(Grid::new(65_536, 40_000, Edge::Torus)));
    hands.act(Action::Scale(16)).stamp("3o!", [0, 0]).act(Action::StepOne);
    assert_eq!(hands.cells().bounds(), Some(crate::hands::rect(1, -1, 1, 3)));
    assert!(
        hands
            .apply(Command::SetGrid(Grid::new(70_000, 9, Edge::Torus)))
            .notice()
            .contains("65536×9 would fit")
    );
    gpu.check().unwrap();
}

fn an_adapter_with_less_is_told_what_it_lacks() {
    let refusal = Gpu::on(gpu().adapter, Features::empty(), Limits::downlevel_defaults());
    let message = refusal.err().unwrap().to_string();
    assert!(message.contains("5 storage buffers in a shader, and it allows 4"), "{message}");
}

/// Mesa offers Vulkan and OpenGL. The better one is opened with limits that are too low.
fn an_unfit_adapter_gives_way_to_the_next() {
    let instance = Instance::new(InstanceDescriptor::new_without_display_handle());
    let open = |mut unfit: usize| {
        open_best_adapter(&instance, None, |adapter| {
            let limits = if unfit > 0 { Limits::downlevel_defaults() } else { adapter.limits() };
            unfit = unfit.saturating_sub(1);
            Gpu::on(adapter, Features::empty(), limits)
        })
    };
    let (best, next) = (open(0).unwrap(), open(1).unwrap());
    assert!(best.fallback.is_none() && best.adapter.get_info() != next.adapter.get_info());
    let mut hands = Hands::on_device(&next, "Life:T60,40");
    assert!(hands.notice().starts_with("using ") && hands.notice().contains("storage buffers"));
    let expected = reference_after(hands.app.world().grid(), Rule::LIFE, &hands.cells(), 0..9);
    assert_same_cells(&hands.apply(Command::GoTo(9)).cells(), &expected, "on the next adapter");
    assert!(open(usize::MAX).err().unwrap().to_string().starts_with(&best.summary.name));
}

fn opengl_gives_the_same_cells_and_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let on = |backend, line: &str| {
        let mut command = zivot();
        command.env("WGPU_BACKEND", backend).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        succeed(command.args(line.split(' ')).current_dir(folder.path()))
    };
    assert!(on("gl", "list adapters").contains(" gl "));
    for world in WORLDS {
        let line =
            |engine| format!("run --rule {world} --generations 25 --output - --engine {engine}");
        assert!(on("gl", &line("gpu")) == on("gl", &line("cpu")), "{world}");
    }
    for picture in ["pulsar --image-size 96", "--size 2048 --image-size 100"] {
        let [gl, vulkan] = ["gl", "vulkan"].map(|backend| {
            on(backend, &format!("render {picture} --generations 2 --output a.png"));
            let file = std::fs::read(folder.path().join("a.png")).unwrap();
            let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut pixels).unwrap();
            pixels
        });
        assert!(gl.iter().zip(vulkan).all(|(one, other)| one.abs_diff(other) <= 2), "{picture}");
    }
}

/// Gets one of a stepping kernel's adders wrong, if it has this in its source.
fn spoil(source: &str, is_spoilt: bool) -> String {
    if is_spoilt {
        source.replace("Sum(a ^ b, a & b)", "Sum(a | b, a & b)")
    } else {
        source.to_owned()
    }
}

fn a_miscompiled_kernel_gives_way_to_one_that_is_right() {
    let tamperings: [fn(&str) -> String; 4] = [
        |source| spoil(source, source.contains("subgroupShuffle")),
        |source| spoil(source, source.contains("even_circuit")),
        |source| spoil(source, !source.contains("DEPTH = 1u")),
        |source| spoil(source, !source.contains("STRIP_WORDS = 1u")),
    ];
    let (grid, rule) = (Grid::new(300, 200, Edge::Torus), rule("Life"));
    for (case, tampering) in tamperings.into_iter().enumerate() {
        let mut gpu = gpu();
        gpu.tampering = tampering;
        let tuning = Tuning::HARDWARE.fixed_at(Tuning::HARDWARE.busy);
        let engine =
            GpuEngine::new(&gpu, GpuOptions { tuning: Some(tuning), ..GpuOptions::default() });
        let scene = Scene { grid, rule, start: Start::of_soup(Soup::default()) };
        let mut world = World::new(engine.unwrap(), &scene).unwrap();
        let expected = reference_after(grid, rule, &world.cells().unwrap(), 0..41);
        world.prepare(1 << 20).unwrap();
        world.advance(41, None).unwrap();
        assert_same_cells(&world.cells().unwrap(), &expected, &format!("case {case}"));
        assert!(world.engine().warning().unwrap().contains("a slower one"), "case {case}");
    }
}

fn a_driver_that_gets_every_kernel_wrong_changes_no_cell() {
    let mut gpu = gpu();
    gpu.tampering = |source| spoil(source, true);
    let mut hands = Hands::on_device(&gpu, "Life:T60,40");
    let start = hands.cells();
    hands.act(Action::StepOne);
    assert!(
        hands.cells() == start && hands.notice().contains("computes wrong cells"),
        "{}",
        hands.notice()
    );
}
