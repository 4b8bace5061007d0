// Any outline whose cells all weigh 1, two runs at a time.

fn begin_strip(start: vec2i) {}

fn verdicts_at(place: vec2i, is_first: bool) -> array<Verdicts, STRIP_WORDS> {
    first_count = 0u;
    steps[0] = array<u32, 16>();
    let run_count = counting.run_count;
    var index = 0u;
    loop {
        let one = runs[index];
        let other = runs[index + 1u];
        include(edge_at(place + one.zx), edge_at(place + one.yx), edge_at(place + other.zx), edge_at(place + other.yx));
        index += 2u;
        continuing {
            break if index >= run_count;
        }
    }
    return verdicts_by_steps();
}
