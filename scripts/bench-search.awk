# The report of scripts/bench-search. A line of its log is bgolly's seconds and Zivot's soups a second.

NR == 1 || $1 < seconds { seconds = $1 }
$2 > rate { rate = $2 }

END {
    peer = 6500 * 2.8 / seconds
    printf "soups a second: Zivot %.0f; apgluxe about %.0f, since bgolly took %.2f s\n", rate, peer, seconds
    goal("search against apgluxe", rate / peer, 1.5)
    exit missed > 0
}
