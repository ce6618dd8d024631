//! The `game-math-lab` command.

fn main() {}
