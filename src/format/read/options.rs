//! The choices that steer a reader.

use crate::progress::Progress;
use crate::rule::{Rule, RuleFinder};

/// Which of a picture's colours stands for a live cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alive {
    /// The darker colour.
    Dark,
    /// The lighter colour.
    Light,
}

/// How to read a file.
#[derive(Clone, Default)]
pub struct ReadOptions {
    /// If given, the file's own rule need not make sense.
    pub rule: Option<Rule>,
    /// If not given, a picture must make its background plain.
    pub alive: Option<Alive>,
    pub rules: RuleFinder,
    pub progress: Progress,
}
