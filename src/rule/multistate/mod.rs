//! Rules in which every state can act in its own way.

pub mod tree;
