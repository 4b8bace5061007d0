//! Writes out the WGSL loops that are marked `// Unrolled.`
//!
//! Drivers do not unroll a loop that wgpu has put its guard in, and then whatever the loop indexes
//! lives in memory and not in registers.

const MARK: &str = "++) { // Unrolled.";

pub fn unroll(source: &str) -> String {
    let mut unrolled = String::new();
    unroll_lines(&source.lines().collect::<Vec<_>>(), source, &mut unrolled);
    unrolled
}

fn unroll_lines(mut lines: &[&str], source: &str, unrolled: &mut String) {
    while let [line, rest @ ..] = lines {
        lines = rest;
        let Some(head) = line.strip_suffix(MARK) else {
            unrolled.extend([line, "\n"]);
            continue;
        };
        let (name, turns) = parse_head(head, source).expect("a test validates every shader");
        let indent = &line[..line.len() - line.trim_start().len()];
        let body = rest.split(|line| line.strip_prefix(indent) == Some("}")).next().unwrap_or(rest);
        for turn in turns {
            unrolled.push_str(&format!("{indent}{{ let {name} = {turn}u;\n"));
            unroll_lines(body, source, unrolled);
            unrolled.extend([indent, "}\n"]);
        }
        lines = &rest[body.len() + 1..];
    }
}

/// From `for (var name = 0u; name < END; name`, where END is a number or a constant.
fn parse_head<'a>(head: &'a str, source: &str) -> Option<(&'a str, std::ops::Range<u32>)> {
    let ["for", "(var", name, "=", first, _, "<", end, _] =
        head.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let number = |text: &str| text.split_once("u;")?.0.parse().ok();
    let constant = || number(source.split_once(&format!("const {} = ", end.strip_suffix(';')?))?.1);
    Some((name, number(first)?..number(end).or_else(constant)?))
}
