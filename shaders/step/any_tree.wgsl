// The rule's file for a tree that is read from a buffer, so that switching needs no compiling.
//
// src/engine/gpu/step/kernel_source.rs supplies ORDER, the places of the cells that the tree asks about,
// and TURNS, their number.

// The entries of a `RuleTree` in src/rule/multistate/tree.rs, after its root.
@group(2) @binding(2) var<storage, read> tree: array<u32>;

var<private> root: u32;

fn load_rule() {
    root = tree[0];
}

// Each cell's left neighbour, itself and its right neighbour.
alias RowWires = array<States, 3>;

fn row_wires(left: States, middle: States, right: States) -> RowWires {
    return RowWires(left, middle, right);
}

// Only the cells in `kept` can be in any state but 0.
fn next_states(above: RowWires, middle: RowWires, below: RowWires, kept: u32) -> States {
    let rows = array(above, middle, below);
    // Empty space stays empty.
    var pending = 0u;
    for (var turn = 0u; turn < TURNS; turn++) { // Unrolled.
        pending |= occupied(rows[ORDER[turn] / 3u][ORDER[turn] % 3u]) & kept;
    }
    var next: States;
    while pending != 0u {
        let cell = firstTrailingBit(pending);
        pending &= pending - 1u;
        var node = root;
        for (var turn = 0u; turn < TURNS; turn++) { // Unrolled.
            for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
                node += ((rows[ORDER[turn] / 3u][ORDER[turn] % 3u][plane] >> cell) & 1u) << plane;
            }
            node = tree[node + 1u];
        }
        for (var plane = 0u; plane < PLANES; plane++) { // Unrolled.
            next[plane] |= ((node >> plane) & 1u) << cell;
        }
    }
    return next;
}
