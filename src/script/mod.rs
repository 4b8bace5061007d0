//! Lua scripts, with Golly's functions. `docs/scripts.md` says what they can do.
//!
//! An [`Interpreter`] runs on the thread that made it. It reaches the cells with the requests that the
//! window sends, through a [`Host`], and shares the view with that in a [`Screen`].

mod access;
mod arrays;
mod cell_cache;
mod errors;
mod evolution;
mod functions;
mod hook;
mod host;
mod interpreter;
mod interruption;
mod program;
mod sandbox;
mod screen;
mod state;

pub use access::Access;
pub use host::{Host, PathKind, Question};
pub use interpreter::{Ending, Interpreter, Setup};
pub use interruption::STOP_TIMEOUT;
pub use program::{Program, is_script};
pub use sandbox::read_source;
pub use screen::{Cursor, Layer, Screen, SharedScreen};
