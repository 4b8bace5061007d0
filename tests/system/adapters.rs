//! Adapters that offer little.

use crate::prelude::*;

use crate::commands::Driver;
use crate::support::{assert_same_cells, reference_after, succeed, zivot};

const WORLDS: [&str; 5] = [
    "Life:T300,201",
    "B03/S23:P150,140",
    "B2-a/S12:T0,130",
    "2/13/21:T140,140",
    "R5,C0,M1,S34..58,B34..45,NM:T130,130",
];

fn with_limits(limits: Limits) -> Result<Gpu, zivot::gpu::GpuError> {
    let instance = Instance::new(InstanceDescriptor::new_without_display_handle());
    open_best_adapter(&instance, None, |adapter| {
        Gpu::on(adapter, Features::empty(), limits.clone())
    })
}

#[test]
fn webgpus_default_limits_are_enough() {
    let gpu = with_limits(Limits::default()).unwrap();
    for world in WORLDS {
        let mut driver = Driver::on_device(&gpu, world);
        let (start, world) = (driver.cells(), driver.app.world().rule_and_grid());
        driver.act(Action::Toggle(Switch::Trails)).apply(Command::GoTo(9.into()));
        let expected = reference_after(world.grid.unwrap(), &world.rule, &start, 0..9);
        assert_same_cells(&driver.cells(), &expected, &driver.notice());
    }
    // Its boards are larger than any buffer may be.
    let mut driver = Driver::on_device(&gpu, "Life:T9,9");
    driver.act(Action::Clear).apply(Command::SetGrid(Grid::new(65_536, 40_000, Edge::Torus)));
    driver.act(Action::Scale(16)).stamp("3o!", [0, 0]).act(Action::StepOne);
    assert_eq!(driver.cells().bounds(), Some(crate::commands::rect(1, -1, 1, 3)));
    assert!(
        driver
            .apply(Command::SetGrid(Grid::new(70_000, 9, Edge::Torus)))
            .notice()
            .contains("65536×9 would fit")
    );
    gpu.check().unwrap();
}

#[test]
fn an_adapter_with_less_is_told_what_it_lacks() {
    let refusal = with_limits(Limits::downlevel_defaults());
    let message = refusal.err().unwrap().to_string();
    assert!(message.contains("5 storage buffers in a shader, and it allows 4"), "{message}");
}

/// Mesa offers Vulkan and OpenGL. The better one is opened with limits that are too low.
#[test]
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
    assert!(best.fallback.is_none() && best.device.adapter_info() != next.device.adapter_info());
    let mut driver = Driver::on_device(&next, "Life:T60,40");
    assert!(driver.notice().starts_with("using ") && driver.notice().contains("storage buffers"));
    let expected = reference_after(driver.app.world().grid(), &Rule::LIFE, &driver.cells(), 0..9);
    assert_same_cells(
        &driver.apply(Command::GoTo(9.into())).cells(),
        &expected,
        "on the next adapter",
    );
    assert!(open(usize::MAX).err().unwrap().to_string().starts_with(&best.summary.name));
}

#[test]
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

/// A large diamond is counted in buffers of 128 bytes for each word.
#[test]
fn a_buffer_that_cannot_be_had_is_a_refusal_and_no_fault() {
    let gpu = with_limits(Limits { max_buffer_size: 1 << 20, ..Limits::default() }).unwrap();
    let mut twins = crate::twins::Twins::new(GpuEngine::new(&gpu, GpuOptions::default()).unwrap());
    twins.randomise(Grid::new(700, 500, Edge::Torus), 1);
    let job =
        Advance { rule: "R30,C0,M1,S1..900,B1..900,NN".parse().unwrap(), from: 0, generations: 1 };
    assert!(twins.subject.advance(job, None).unwrap_err().lacks_device_memory());
    twins.step(&Rule::LIFE, 5);
    gpu.check().unwrap();
}

#[test]
fn the_doctor_reports_on_each_adapter() {
    let report = succeed(
        zivot().arg("doctor").env("WGPU_BACKEND", "vulkan").args(["--adapter", "llvmpipe"]),
    );
    for line in [
        "CPU: ",
        "Adapter: llvmpipe",
        "driver: llvmpipe Mesa",
        "ok      Life, dense",
        "ok      Larger",
        "soup 4096: ",
    ] {
        assert!(report.contains(line) && !report.contains("FAILED"), "{report}");
    }
}
