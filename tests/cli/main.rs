//! The command line, on the engines that run anywhere.

mod analysis;
mod contract;
#[cfg(unix)]
mod faults;
mod losses;
mod shell;
mod stopping;
