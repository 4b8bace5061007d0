// A square's counts follow from those of the row above.

fn right_edge(place: vec2i, down: i32) -> Edge {
    return edge_at(place + vec2(margin.y + 1, down));
}

fn left_edge(place: vec2i, down: i32) -> Edge {
    return edge_at(place + vec2(-margin.y, down));
}

// All but the last row of the first square.
fn begin_strip(start: vec2i) {
    var down = -margin.y;
    loop {
        include(right_edge(start, down), left_edge(start, down), right_edge(start, down + 1), left_edge(start, down + 1));
        down += 2;
        continuing {
            break if down == margin.y;
        }
    }
}

fn verdicts_at(place: vec2i, is_first: bool) -> Verdicts {
    let leaving = i32(is_first) - margin.y - 1;
    let left = left_edge(place, leaving);
    let right = select(right_edge(place, leaving), left, is_first);
    include(right_edge(place, margin.y), left_edge(place, margin.y), left, right);
    return verdicts_by_steps();
}
