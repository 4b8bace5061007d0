//! The engines' tests, and those that need more than Rust: an adapter, Golly, or an X server.
//!
//! One whose needs are not met is reported as ignored, with the reason. With `ZIVOT_TEST_ALL=1`,
//! as `scripts/test` sets it, that is a failure.

/// Lists a module's tests under its name.
macro_rules! tests {
    (needs $needs:expr; $($test:ident),* $(,)?) => {
        pub fn tests() -> Vec<libtest_mimic::Trial> {
            vec![$($crate::needs::trial(module_path!(), stringify!($test), &$needs, $test)),*]
        }
    };
}

mod adapters;
mod busy;
mod cpu_engine;
mod docs;
mod editing;
mod exploring;
mod families;
mod faults;
mod files;
mod golly;
mod golly_families;
mod gpu_engine;
mod hands;
mod history;
mod keeping;
mod library;
mod live;
mod monkey;
mod needs;
mod panel;
mod quiet;
mod random_rules;
mod recovery;
mod render;
mod rule_picker;
mod run;
mod saving;
mod sharing;
#[path = "../common/signals.rs"]
mod signals;
mod support;
mod twins;
mod typing;
mod user;
mod watching;
mod window;
mod window_faults;
mod workbench;
mod x_server;

fn main() -> std::process::ExitCode {
    let modules = [
        monkey::tests,
        gpu_engine::tests,
        adapters::tests,
        faults::tests,
        cpu_engine::tests,
        live::tests,
        render::tests,
        panel::tests,
        files::tests,
        editing::tests,
        history::tests,
        watching::tests,
        library::tests,
        exploring::tests,
        keeping::tests,
        recovery::tests,
        saving::tests,
        sharing::tests,
        workbench::tests,
        run::tests,
        golly::tests,
        golly_families::tests,
        rule_picker::tests,
        window::tests,
        typing::tests,
        window_faults::tests,
        docs::tests,
    ];
    let tests = modules.into_iter().flat_map(|tests| tests()).collect();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), tests).exit_code()
}
