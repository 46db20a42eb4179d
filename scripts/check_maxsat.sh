#!/usr/bin/env bash
# Checks in every game that an outside MaxSAT solver finds the optimum of `solve --optimal` and `solve --best`.
#
#     scripts/check_maxsat.sh SOLSAT    (needs clasp and jq on the PATH)
set -euo pipefail

solsat=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The first argument has the flags of `encode`, and the rest are for `deal`.
agrees() {
    local -a encode
    read -ra encode <<<"$1"
    shift
    for seed in 1 2; do
        "$solsat" deal "$@" --seed "$seed" --winnable >"$work/deal" 2>/dev/null
        least=$("$solsat" solve "$work/deal" --optimal --json 2>/dev/null | jq -e 'select(.optimal).cost')
        "$solsat" encode "$work/deal" --wcnf "${encode[@]}" -o "$work/wcnf" 2>/dev/null
        # clasp prints each better model, and exits with 30 once the last is optimal.
        clasp "$work/wcnf" >"$work/answer" || [[ $? == 30 ]]
        claimed=$(sed -n 's/^o //p' "$work/answer" | tail -n 1)
        replayed=$("$solsat" decode "$work/wcnf" "$work/answer" --json | jq .cost)
        echo "$*: least cost $least, clasp's $claimed, and its moves cost $replayed"
        [[ $claimed == "$least" && $replayed == "$least" ]]
    done
}

agrees '' scorpion --ranks 5 --suits 2 --columns 3 --stock 2
agrees '' klondike --ranks 4 --suits 2 --columns 3 --draw 1
agrees '' freecell --ranks 4 --suits 2 --columns 3 --cells 1
agrees '' canfield --ranks 4 --suits 2 --columns 2 --draw 1
agrees '' golf --ranks 5 --suits 3 --columns 3 --cells 1
agrees '--encoding moves' golf --ranks 5 --suits 2 --columns 3
agrees '' tripeaks --ranks 6
agrees '' pyramid --ranks 5
agrees '--encoding moves' pyramid --ranks 5 --suits 2
agrees '' accordion --cards 7
agrees '' gaps-basic-variant --ranks 4 --suits 3
agrees '' peg --board triangle-4 --vacate a2 --finish any
agrees '' peg --board triangle-5 --vacate a1 --finish dead-end
agrees '' uno --mode cooperative --skip --cards 5 --colours 3 --numbers 4
agrees '' stacking --cards 6

# In a lost deal, the optimum is the best line of `solve --best`.
agrees_on_the_best() {
    "$solsat" deal "$@" --seed 1 --unwinnable >"$work/deal" 2>/dev/null
    most=$("$solsat" solve "$work/deal" --best --json | jq -e 'select(.best.optimal).best.cards')
    "$solsat" encode "$work/deal" --best -o "$work/wcnf" 2>/dev/null
    clasp "$work/wcnf" >"$work/answer" || [[ $? == 30 ]]
    # A line that does not win leaves the verdict unknown.
    "$solsat" decode "$work/wcnf" "$work/answer" --json >"$work/line" || [[ $? == 3 ]]
    echo "$*: at most $most cards, and clasp's line has $(jq .best.cards "$work/line")"
    [[ $(jq .best.cards "$work/line") == "$most" ]]
}

agrees_on_the_best vegas --no-worry-back
agrees_on_the_best freecell --ranks 5 --suits 2 --columns 2 --cells 1
agrees_on_the_best golf --ranks 7
agrees_on_the_best pyramid --ranks 7
agrees_on_the_best accordion --cards 9
