// The 3×3 cells around 32 cells at once: bit i of every word here belongs to cell i.

// Twin: `Inputs::Cells` in src/rule/circuit/mod.rs.
struct Inputs {
    nw: u32,
    n: u32,
    ne: u32,
    w: u32,
    alive: u32,
    e: u32,
    sw: u32,
    s: u32,
    se: u32,
}

// A stage's last inputs. Compilers keep only those that the circuit goes on to use.
var<private> memories: array<array<Inputs, 5>, DEPTH>;

fn inputs_for(stage: u32, word: u32, middle: u32, sw: u32, s: u32, se: u32) -> Inputs {
    let old = memories[stage][word];
    let inputs = Inputs(old.w, old.alive, old.e, old.sw, middle, old.se, sw, s, se);
    memories[stage][word] = inputs;
    return inputs;
}
