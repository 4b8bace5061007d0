//! `zivot run` on the GPU engine. `tests/cli.rs` covers what needs no adapter.

use serde_json::Value;

use crate::support::{gpu, refusal, succeed, without_adapters, zivot};

fn run(arguments: &str) -> std::process::Command {
    let mut command = zivot();
    command.arg("run").args(arguments.split(' '));
    command
}

fn json(command: &mut std::process::Command) -> Value {
    serde_json::from_str(&succeed(command.arg("--json"))).unwrap()
}

#[test]
fn methuselahs_settle_at_their_published_populations() {
    for (arguments, population) in [
        ("r-pentomino --generations 1103", 116),
        ("acorn --generations 5206", 633),
        // Large enough that no escaping glider meets anything.
        ("acorn --generations 5206 --size 2700", 633),
    ] {
        for engine in ["gpu", "cpu"] {
            let report = json(&mut run(&format!("{arguments} --engine {engine}")));
            assert_eq!(report["engine"], engine);
            assert_eq!(report["population"], population, "{arguments}");
        }
    }
}

#[test]
fn all_engines_write_the_same_file() {
    let world = "--soup 0.3 --seed 99999999999 --size 211x97 --rule B036/S23 --generations 45";
    for output in ["--output -", "--csv - --every 7"] {
        let write = |engine| succeed(&mut run(&format!("{world} {output} --engine {engine}")));
        assert_eq!([write("gpu"), write("cpu")], [write("reference"), write("reference")]);
    }
}

#[test]
fn adapters_are_listed_and_chosen_by_name() {
    let name = gpu().summary.name;
    assert_eq!(json(zivot().args(["list", "adapters"]))[0]["name"], name);
    let report = json(run("--generations 1 --size 9 --adapter").arg(name[1..].to_uppercase()));
    assert_eq!(report["adapter"], name);
    assert!(refusal(&mut run("--generations 1 --adapter abacus")).contains(&name));
}

/// A soup that is worth a card by its size and its generations, but dies at once.
const LONG_JOB: &str = "--size 512 --soup 1 --generations 99999999999";

#[test]
fn without_an_adapter_gpu_fails_and_auto_falls_back() {
    let message = refusal(without_adapters(&mut run("--generations 1 --size 9 --engine gpu")));
    assert!(message.contains("mesa-vulkan-drivers"), "{message}");
    assert_eq!(json(without_adapters(&mut run(LONG_JOB)))["engines"][0], "cpu");
}

#[test]
fn a_grid_too_large_is_refused_with_a_size_that_fits() {
    let message = refusal(&mut run("--generations 1 --engine gpu --size 99999999x5"));
    let offered = message.rsplit_once("; ").unwrap().1.trim_end().trim_end_matches(" would fit");
    assert_eq!(
        json(&mut run(&format!("--generations 1 --engine gpu --size {offered}")))["height"],
        5
    );
}

#[test]
fn auto_takes_a_card_only_for_a_long_job() {
    let for_long_job = if gpu().summary.is_software() { "cpu" } else { "gpu" };
    assert_eq!(json(&mut run(LONG_JOB))["engines"][0], for_long_job);
    assert_eq!(json(&mut run("block --generations 99999999999"))["engine"], "hashlife");
    assert_eq!(json(&mut run("block --generations 1"))["engine"], "cpu");
}

#[test]
fn the_benchmark_covers_every_engine() {
    let rates = json(zivot().args(["bench", "--only", "soup 1024"]));
    let name = Value::from(gpu().summary.name);
    let expected = [("gpu", name), ("cpu", Value::Null), ("reference", Value::Null)];
    assert_eq!(rates.as_array().unwrap().len(), expected.len());
    for (rate, (engine, adapter)) in rates.as_array().unwrap().iter().zip(expected) {
        assert_eq!(
            [&rate["workload"], &rate["engine"], &rate["adapter"]],
            [&"soup 1024".into(), &engine.into(), &adapter]
        );
        assert!(rate["cell_updates_per_second"].as_f64().unwrap() > 0.0);
    }
    assert!(refusal(zivot().args(["bench", "--only", "broth"])).contains("soup 4096"));
}
