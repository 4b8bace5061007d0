//! Rules in which every state can act in its own way.

pub mod extension;
pub mod icon;
pub mod legend;
pub mod tree;
pub mod von_neumann;
