# The report of scripts/bench-soups. A line of its log is a name, seconds and perhaps bytes.

!($1 in seconds) || $2 < seconds[$1] { seconds[$1] = $2; bytes[$1] = $3 }

# A short run can catch a quiet moment that a long one cannot, so the best of each would be no fair
# comparison. These are each compared with the plain torus just before, and the median counts.
$1 ~ / torus$/ { plain = $2 }
$1 ~ / (ragged|dead|large)$/ { ratios[$1, ++pairs[$1]] = plain / $2 }

# A family's name is the program, "family", its label and its generations.
match($1, / family /) {
    split(substr($1, RSTART + RLENGTH), part, " ")
    if (!is_listed[part[1]]++) families[++family_count] = part[1]
    program = $1 ~ /^(gpu|cpu|auto) / ? substr($1, 1, RSTART - 1) : "golly"
    family_rate[program, part[1]] = 2048 * 2048 * part[2] / seconds[$1] / 1e9
}

function against(label, program, other) {
    return family_rate["gpu", label] / family_rate[program, other ? other : label]
}

function against_plain(name, cells,    i, j, below) {
    for (i = 1; i <= pairs[name]; i++) {
        below = 0
        for (j = 1; j <= pairs[name]; j++) below += ratios[name, j] < ratios[name, i]
        if (below == int(pairs[name] / 2)) return ratios[name, i] * cells / medium
    }
}

function rate(name, cells) {
    return (name in seconds) ? cells * generations / seconds[name] / 1e9 : 0
}

function rates(title, label, cells) {
    printf "%-34s %8.1f %8.1f", title, rate("gpu " label, cells), rate("cpu " label, cells)
    if (("QuickLife " label) in seconds) printf " %10.1f", rate("QuickLife " label, cells)
    print ""
}

function slowest_rule(engine,    name, slowest) {
    slowest = engine " rule Life"
    for (name in seconds) if (index(name, engine " rule ") == 1 && seconds[name] > seconds[slowest]) slowest = name
    return substr(slowest, length(engine) + 2)
}

END {
    medium = 4096 * 4096
    printf "%-34s %8s %8s %10s\n", "billion cell updates a CPU-second", "gpu", "cpu", "QuickLife"
    rates("4096 torus", "torus", medium)
    rates("4096 soup on the open plane", "open", medium)
    rates("4099x4093 torus", "ragged", 4099 * 4093)
    rates("4096 with dead edges", "dead", medium)
    rates("16384 torus", "large", 16 * medium)
    rates(slowest_rule("gpu"), slowest_rule("gpu"), medium)
    rates(slowest_rule("cpu"), slowest_rule("cpu"), medium)
    rates("the longest circuit", "hardest", medium)

    printf "\n%-34s %8s %8s %10s\n", "families, on a 2048 torus", "gpu", "cpu", "Golly"
    for (i = 1; i <= family_count; i++) {
        name = families[i]
        printf "%-34s %8.2f %8.2f %10.3f\n", name, family_rate["gpu", name], family_rate["cpu", name], family_rate["golly", name]
    }

    life = seconds["gpu torus"]
    golly = seconds["QuickLife torus"]
    print ""
    goal("gpu against QuickLife", golly / life, 15)
    goal("gpu, slowest named rule against Life", life / seconds["gpu " slowest_rule("gpu")], 0.5)
    goal("gpu, 4099x4093 against 4096", against_plain("gpu ragged", 4099 * 4093), 0.8)
    goal("gpu, dead edges against the torus", against_plain("gpu dead", medium), 0.8)
    for (i = 2; i <= family_count; i++) {
        name = families[i]
        if (name ~ /hexagonal|neumann/) goal("gpu, " name " against Life", against(name, "gpu", "life"), 0.7)
        else if (name ~ /brain|wars/) goal("gpu, " name " against Life", against(name, "gpu", "life"), 0.4)
        else if (name == "history") goal("gpu, " name " against Life", against(name, "gpu", "life"), 0.25)
        else goal("gpu, " name " against Golly", against(name, "golly"), name == "wireworld" ? 50 : name ~ /friends|tlife/ ? 3 : name == "square5" ? 2 : 1)
    }
    goal("cpu against QuickLife", golly / seconds["cpu torus"], 25)
    goal("cpu, slowest named rule against Life", seconds["cpu rule Life"] / seconds["cpu " slowest_rule("cpu")], 0.7)
    goal("cpu, the longest circuit against Life", seconds["cpu rule Life"] / seconds["cpu hardest"], 0.7)
    for (i = 1; i <= family_count; i++) {
        name = families[i]
        share = family_rate["cpu", name] / family_rate["cpu", "life"]
        if (name ~ /friends|tlife|map/) goal("cpu, " name " against Life", share, name == "map" ? 0.12 : 0.4)
        if (name == "history") goal("cpu, " name " against Life", share, 0.25)
        if (name == "wireworld") goal("cpu, " name " against Golly", family_rate["cpu", name] / family_rate["golly", name], 50)
        if (name ~ /square|diamond|circle/) goal("cpu, " name " against Golly", family_rate["cpu", name] / family_rate["golly", name], name == "square5" ? 4 : 1)
        best = family_rate["gpu", name] > family_rate["cpu", name] ? "gpu" : "cpu"
        goal("auto, " name " against the " best " engine", family_rate["auto", name] / family_rate[best, name], 0.8)
    }
    goal("auto, the torus against the best engine", lesser(seconds["cpu torus"], seconds["gpu torus"]) / seconds["auto torus"], 0.8)
    goal("auto, the open plane against the best engine", lesser(seconds["cpu open"], seconds["gpu open"]) / seconds["auto open"], 0.8)
    for (turn = 0; turn < 2; turn++) {
        engine = turn ? "cpu" : "gpu"
        goal(engine ", 16384 against 4096", against_plain(engine " large", 16 * medium), 0.8)
        goal(engine ", generations of acorn against soup on 16384", 5206 / seconds[engine " sleepy"] / (generations / seconds[engine " large"]), 50)
        goal(engine ", seconds for a million of acorn", seconds[engine " acorn"], 0, 60)
        goal(engine ", MiB for a million of acorn", bytes[engine " acorn"] / 2 ^ 20, 0, 100)
    }
    exit missed > 0
}
