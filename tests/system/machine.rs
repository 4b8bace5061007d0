//! Helpers for the tests that need an adapter or the program.

use std::process::{Command, Output};

use crate::prelude::*;

/// A device of the test's own, so that one test's error fails no other.
pub fn gpu() -> Gpu {
    Gpu::headless(None).unwrap()
}

/// The engine of the workbench's tests. `scripts/test` runs them again with `ZIVOT_TEST_ENGINE` set.
pub fn engine_under_test() -> EngineChoice {
    match std::env::var("ZIVOT_TEST_ENGINE").as_deref() {
        Ok("cpu") => EngineChoice::Cpu,
        Ok("hashlife") => EngineChoice::HashLife,
        Ok("auto") => EngineChoice::Auto,
        _ => EngineChoice::Gpu,
    }
}

pub fn drawable_engine(gpu: &Gpu, limit: MemoryLimit) -> Box<dyn Engine> {
    EngineFactory { gpu: Some(gpu.clone()), limit }.make(engine_under_test()).unwrap()
}

pub fn zivot() -> Command {
    Command::new(env!("CARGO_BIN_EXE_zivot"))
}

#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// The message of a command that must exit with 1.
#[track_caller]
pub fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(1), "{command:?}: {message}");
    message
}

/// Points every loader away from the machine's drivers.
pub fn without_adapters(command: &mut Command) -> &mut Command {
    command
        .env("WGPU_BACKEND", "vulkan")
        .env("VK_ICD_FILENAMES", "none.json")
        .env("VK_DRIVER_FILES", "none.json")
}

/// A command that runs the calling test again in a process of its own. None in that process.
pub fn own_process() -> Option<Command> {
    std::env::var_os("ZIVOT_TEST_CHILD").is_none().then(|| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let test = std::thread::current().name().unwrap().to_owned();
        command.args(["--exact", &test, "--nocapture"]).env("ZIVOT_TEST_CHILD", "1");
        command
    })
}

/// How many rounds a seeded random test takes: few, or with `ZIVOT_SOAK` set, as in `scripts/soak`, many.
pub fn rounds(few: u64, many: u64) -> u64 {
    if std::env::var_os("ZIVOT_SOAK").is_some() { many } else { few }
}
