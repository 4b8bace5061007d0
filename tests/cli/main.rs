//! The command line, on the engines that run anywhere.

mod analysis;
mod bundles;
mod contract;
mod discovery;
#[cfg(unix)]
mod faults;
mod losses;
mod rule_tables;
mod scripts;
mod shell;
#[cfg(unix)]
#[path = "../common/signals.rs"]
mod signals;
mod stopping;
#[path = "../common/zips.rs"]
mod zips;
