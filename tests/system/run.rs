//! `zivot run` on the GPU engine. `tests/cli.rs` covers what needs no adapter.

use serde_json::Value;

use crate::needs::Need;
use crate::support::{gpu, refusal, succeed, without_adapters, zivot};

tests! {
    needs [Need::Adapter];
    methuselahs_settle_at_their_published_populations,
    both_engines_write_the_same_file,
    adapters_are_listed_and_chosen_by_name,
    without_an_adapter_gpu_fails_and_auto_falls_back,
    a_grid_too_large_is_refused_with_a_size_that_fits,
}

fn run(arguments: &str) -> std::process::Command {
    let mut command = zivot();
    command.arg("run").args(arguments.split(' '));
    command
}

fn json(command: &mut std::process::Command) -> Value {
    serde_json::from_str(&succeed(command.arg("--json"))).unwrap()
}

/// The grids are large enough that no escaping glider meets anything.
fn methuselahs_settle_at_their_published_populations() {
    for (arguments, population) in
        [("r-pentomino --generations 1103", 116), ("acorn --generations 5206 --size 2700", 633)]
    {
        let report = json(&mut run(arguments));
        assert_eq!(
            (&report["engine"], &report["population"]),
            (&"gpu".into(), &population.into()),
            "{arguments}"
        );
    }
}

fn both_engines_write_the_same_file() {
    let world = "--soup 0.3 --seed 99999999999 --size 211x97 --rule B036/S23 --generations 45";
    for output in ["--output -", "--csv - --every 7"] {
        let write = |engine| succeed(&mut run(&format!("{world} {output} --engine {engine}")));
        assert_eq!(write("gpu"), write("reference"));
    }
}

fn adapters_are_listed_and_chosen_by_name() {
    let name = gpu().summary.name;
    assert_eq!(json(zivot().args(["list", "adapters"]))[0]["name"], name);
    let report = json(run("--generations 1 --size 9 --adapter").arg(name[1..].to_uppercase()));
    assert_eq!(report["adapter"], name);
    assert!(refusal(&mut run("--generations 1 --adapter abacus")).contains(&name));
}

fn without_an_adapter_gpu_fails_and_auto_falls_back() {
    let message = refusal(without_adapters(&mut run("--generations 1 --size 9 --engine gpu")));
    assert!(message.contains("mesa-vulkan-drivers"), "{message}");
    assert_eq!(json(without_adapters(&mut run("--generations 1 --size 9")))["engine"], "reference");
}

fn a_grid_too_large_is_refused_with_a_size_that_fits() {
    let message = refusal(&mut run("--generations 1 --size 99999999x5"));
    let offered = message.rsplit_once("; ").unwrap().1.trim_end().trim_end_matches(" would fit");
    assert_eq!(json(&mut run(&format!("--generations 1 --size {offered}")))["height"], 5);
}
