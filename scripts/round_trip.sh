#!/usr/bin/env bash
# Checks solsat with real external solvers: encode, solve outside, decode and verify.
#
#     scripts/round_trip.sh SOLSAT    (needs cadical, minisat, clasp and z3 on the PATH)
set -euo pipefail

solsat=$1
instances=$(dirname "$0")/../instances
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Solvers exit with 10 for satisfiable and 20 for unsatisfiable.
decided() {
    "$@" || [[ $? == [12]0 ]]
}

expect() {
    local instance=$1 verdict=$2 route=$3
    [[ $(head -n 1 "$work/result") == "$verdict" ]] || { echo "$instance by $route: not $verdict" >&2; exit 1; }
    [[ $verdict != winnable ]] || "$solsat" verify "$instance" "$work/result" >/dev/null
    echo "$(basename "$instance") by $route: $verdict"
}

for name in scorpion.txt scorpion-lost.txt scorpion-deadlock.txt klondike.txt klondike-vegas.txt \
    peg-triangle.txt uno-solo.txt uno-cooperative.txt uno-competitive.txt stacking.txt \
    canfield-small.txt pyramid.txt accordion.txt gaps.txt; do
    instance=$instances/$name
    verdict=$(sed -n 's/^# Verdict: //p' "$instance")
    "$solsat" encode "$instance" -o "$work/formula.cnf"
    decided cadical "$work/formula.cnf" >"$work/cadical.out"
    decided minisat "$work/formula.cnf" "$work/minisat.out" >/dev/null
    for solver in cadical minisat; do
        "$solsat" decode "$work/formula.cnf" "$work/$solver.out" >"$work/result"
        expect "$instance" "$verdict" "encode, $solver, decode"
        "$solsat" solve "$instance" --solver-cmd "$solver" >"$work/result"
        expect "$instance" "$verdict" "--solver-cmd $solver"
    done
done

# The README's full deal of FreeCell, as it is written there, and a loss.
folder=$(cd "$(dirname "$solsat")" && pwd)
grep -F freecell.cnf "$instances/../README.md" | (cd "$work" && PATH=$folder:$PATH sh) >"$work/result"
"$solsat" deal freecell --microsoft 1 >"$work/freecell.txt"
expect "$work/freecell.txt" winnable "the README's commands"
"$solsat" deal russian --seed 1 --unwinnable >"$work/russian.txt"
"$solsat" encode "$work/russian.txt" --for loss -o "$work/formula.cnf"
decided cadical "$work/formula.cnf" | "$solsat" decode "$work/formula.cnf" - >"$work/result"
expect "$work/russian.txt" unwinnable "encode --for loss, cadical, decode"

for solver in clasp 'z3 -dimacs'; do
    for name in scorpion.txt scorpion-lost.txt; do
        "$solsat" solve "$instances/$name" --solver-cmd "$solver" >"$work/result"
        expect "$instances/$name" "$(sed -n 's/^# Verdict: //p' "$instances/$name")" "--solver-cmd $solver"
    done
done

# A solver that runs out of time leaves the deal undecided.
for solver in 'timeout 0.01 cadical' 'z3 -dimacs -T:1'; do
    status=0
    "$solsat" solve "$instances/klondike.txt" --encoding steps --horizon 150 --solver-cmd "$solver" || status=$?
    [[ $status == 3 ]]
done
