# What both reports of scripts/bench use.

# Prints a figure beside the least that it should be, or else the most, and counts it if it is missed.
function goal(title, found, least, most,    is_met) {
    is_met = most ? found < most : found >= least
    printf "%-60s %8.2f  %s %-4s %s\n", title, found, most ? "< " : ">=", most ? most : least, is_met ? "" : "MISSED"
    missed += !is_met
}

function lesser(one, other) {
    return one < other ? one : other
}
