# The report of scripts/bench-patterns. A line of its log is a kind, a file, a program, the user's and the
# system's seconds, and KiB.

!($2 in kinds) { kinds[$2] = $1; files[++count] = $2 }
!(($2, $3) in seconds) || $4 + $5 < seconds[$2, $3] { seconds[$2, $3] = $4 + $5; mebibytes[$2, $3] = $6 / 1024 }

function cell(file, program) {
    return ((file, program) in seconds) ? sprintf("%10.3f", seconds[file, program]) : sprintf("%10s", "")
}

function best(file, one, other) {
    return ((file, other) in seconds) ? lesser(seconds[file, one], seconds[file, other]) : seconds[file, one]
}

END {
    printf "%-30s%10s%10s%10s%10s%10s%10s%10s\n", "CPU-seconds", "auto", "hashlife", "cpu", "HashLife", "QuickLife", "MiB", "HashLife"
    for (i = 1; i <= count; i++) {
        file = files[i]
        printf "%-30s%s%s%s%s%s", file, cell(file, "auto"), cell(file, "hashlife"), cell(file, "cpu"), cell(file, "HashLife"), cell(file, "QuickLife")
        printf "%10d%10d\n", mebibytes[file, "auto"], mebibytes[file, "HashLife"]
    }
    print ""
    for (i = 1; i <= count; i++) {
        file = files[i]
        lead = best(file, "HashLife", "QuickLife") / seconds[file, "auto"]
        goal(file ", auto against Golly", lead, kinds[file] == "regular" ? 1.5 : kinds[file] == "multistate" ? 1 : 2)
        goal(file ", auto against the best engine", best(file, "hashlife", "cpu") / seconds[file, "auto"], 0.8)
        logarithms[kinds[file]] += log(lead)
        rows[kinds[file]]++
        if (kinds[file] == "regular") {
            goal(file ", memory against Golly's", mebibytes[file, "auto"] / mebibytes[file, "HashLife"], 0, 1)
        } else if (kinds[file] == "chaotic") {
            goal(file ", cpu against QuickLife", seconds[file, "QuickLife"] / seconds[file, "cpu"], 1)
        }
    }
    goal("regular patterns against Golly, geometric mean", exp(logarithms["regular"] / rows["regular"]), 4)
    goal("multi-state patterns against Golly, geometric mean", exp(logarithms["multistate"] / rows["multistate"]), 2)
    exit missed > 0
}
