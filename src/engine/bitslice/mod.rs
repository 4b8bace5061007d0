//! *Bit-slicing* on the CPU, in which a word holds one bit of many cells and the rule is a Boolean
//! circuit (Biham, "A fast new DES implementation in software", 1997). The CPU engine and HashLife
//! share it.

mod ageing;
mod bitmap_stepper;
mod block;
mod block_stepper;
mod jit;
mod lookup;
mod method;
mod program;
mod state_circuit;
mod walk;

pub use ageing::{age, alive};
pub use bitmap_stepper::BitmapStepper;
pub use block::{BLOCK_HALO, Block};
pub use block_stepper::{BlockStepper, Workroom};
pub use jit::ColumnKernel;
pub use lookup::PlaneRows;
pub use method::Method;
pub use program::{Program, compiled};
#[cfg(feature = "app")]
pub use state_circuit::Stage;
pub use state_circuit::StateCircuit;
pub use walk::{CellWalk, SumWalk, Walk};
