//! Steps the pattern on standard input, and prints its cells.
//!
//! `cargo run --example step -- 100 < assets/patterns/glider.rle`

use zivot::{Pattern, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let generations = std::env::args().nth(1).ok_or("say how many generations to step")?.parse()?;
    let pattern = Pattern::read(std::io::stdin())?;
    let mut world = World::new(&pattern, &pattern.rule())?;
    world.step(generations)?;
    println!("Generation {} under {}:", world.generation(), pattern.rule());
    for cell in world.cells()? {
        println!("{} {}", cell.x, cell.y);
    }
    Ok(())
}
