//! *Bit-slicing* on the CPU, in which a word holds one bit of many cells and the rule is a Boolean
//! circuit (Biham, "A fast new DES implementation in software", 1997). The CPU engine and HashLife
//! share it.

mod ageing;
mod block;
mod block_stepper;
mod jit;
mod program;
mod walk;

pub use ageing::{age, alive};
pub use block::{BLOCK_HALO, Block};
pub use block_stepper::BlockStepper;
pub use jit::{ColumnKernel, SpillArea};
pub use program::{Program, compiled};
pub use walk::{CellWalk, SumWalk, Walk};
