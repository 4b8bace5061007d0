//! The worker, which owns every tab's session so that the window never waits for one, and the
//! window's end of the line to it.

mod client;
mod messages;
mod server;
mod slot;

pub use crate::session::TabId;
pub use client::{Client, ScriptLine, Then};
pub use messages::{Display, Frame, Order, Subscription, Update};
pub use server::Worker;
