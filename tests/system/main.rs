//! Tests of whole parts of Zivot. Those of the core need only Rust. The rest need an adapter, and
//! some need Golly or an X server too; `scripts/test` installs all that.

mod auto;
mod cpu_engine;
mod dense;
mod families;
mod hashlife;
mod library;
mod life_machines;
mod prelude;
mod random_rules;
mod searching;
mod session;
mod sparse;
mod stencils;
mod support;
mod table_machines;
mod twins;

#[cfg(feature = "app")]
mod adapters;
#[cfg(feature = "app")]
mod collections;
#[cfg(feature = "app")]
mod commands;
#[cfg(feature = "app")]
mod discovering;
#[cfg(feature = "app")]
mod docs;
#[cfg(feature = "app")]
mod editing;
#[cfg(feature = "app")]
mod engines;
#[cfg(feature = "app")]
mod exploring;
#[cfg(feature = "app")]
mod export;
#[cfg(feature = "app")]
mod faults;
#[cfg(feature = "app")]
mod files;
#[cfg(feature = "app")]
mod forum;
#[cfg(feature = "app")]
mod golly;
#[cfg(feature = "app")]
mod golly_families;
#[cfg(feature = "app")]
mod golly_scripts;
#[cfg(feature = "app")]
mod golly_tables;
#[cfg(feature = "app")]
mod gpu_engine;
#[cfg(feature = "app")]
mod harness;
#[cfg(feature = "app")]
mod history;
#[cfg(feature = "app")]
mod layouts;
#[cfg(feature = "app")]
mod leaping;
#[cfg(feature = "app")]
mod live;
#[cfg(feature = "app")]
mod machine;
#[cfg(feature = "app")]
mod monitoring;
#[cfg(feature = "app")]
mod monkey;
#[cfg(feature = "app")]
mod panel;
#[cfg(feature = "app")]
mod persistence;
#[cfg(feature = "app")]
mod recovery;
#[cfg(feature = "app")]
mod release;
#[cfg(feature = "app")]
mod render;
#[cfg(feature = "app")]
mod rule_picker;
#[cfg(feature = "app")]
mod run;
#[cfg(feature = "app")]
mod saving;
#[cfg(feature = "app")]
mod scripting;
#[cfg(feature = "app")]
mod shapes;
#[cfg(feature = "app")]
#[path = "../common/signals.rs"]
mod signals;
#[cfg(feature = "app")]
mod slides;
#[cfg(feature = "app")]
mod tabs;
#[cfg(feature = "app")]
mod topologies;
#[cfg(feature = "app")]
mod typing;
#[cfg(feature = "app")]
mod user;
#[cfg(feature = "app")]
mod window;
#[cfg(all(feature = "app", target_os = "linux"))]
mod window_faults;
#[cfg(feature = "app")]
mod workbench;
#[cfg(feature = "app")]
mod x_server;
#[cfg(feature = "app")]
#[path = "../common/zips.rs"]
mod zips;
