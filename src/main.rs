//! The `zivot` program.

fn main() -> std::process::ExitCode {
    zivot::main()
}
