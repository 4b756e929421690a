#!/usr/bin/env bash
# Times Lifescope beside Golly, whole process, best of three, and checks that they agree on the population.
# Needs bgolly and its patterns (Debian: apt install golly), and `cargo build --release --no-default-features`.
# With FILE and LOG2_OF_GENERATIONS it races that pattern alone, against Golly's HashLife.
set -euo pipefail
lifescope=${LIFESCOPE:-target/release/lifescope}
patterns=${GOLLY_PATTERNS:-/usr/share/golly/Patterns}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# soup SIDE RULE: writes a half-full random square, and prints its path.
soup() {
  awk -v side="$1" -v rule="$2" 'BEGIN {
    srand(1)
    printf "x = %d, y = %d, rule = %s\n", side, side, rule
    for (y = 0; y < side; y++) {
      alive = rand() < 0.5
      for (x = 0; x < side; x += run) {
        for (run = 1; x + run < side && rand() < 0.5; run++);
        printf "%s%s", (run > 1 ? run : ""), (alive ? "o" : "b")
        alive = !alive
      }
      print "$"
    }
    print "!"
  }' >"$scratch/soup.rle"
  echo "$scratch/soup.rle"
}

# best COMMAND...: prints the shortest time in seconds, and leaves the output in $scratch/out.
best() {
  local TIMEFORMAT=%R
  for _ in 1 2 3; do { time "$@" >"$scratch/out" 2>/dev/null; } 2>&1; done | sort -n | head -1
}

# race NAME FILE LOG2_OF_GENERATIONS GOLLY_ENGINE
race() {
  local ours golly population
  ours=$(best "$lifescope" run "$2" --gens "2^$3" --json)
  population=$(sed 's/.*"population":"\([0-9]*\)".*/\1/' "$scratch/out")
  golly=$(best bgolly -a "$4" -M 4096 -m "$((1 << $3))" "$2")
  if [ "$(tail -1 "$scratch/out" | sed 's/.* //; s/,//g')" != "$population" ]; then
    echo "$1: the populations differ" >&2
    exit 1
  fi
  awk -v name="$1" -v ours="$ours" -v golly="$golly" \
    'BEGIN { printf "%-18s Lifescope %6.2f s   Golly %6.2f s   %5.1fx\n", name, ours, golly, golly / ours }'
}

if [ $# = 2 ]; then
  race "$(basename "$1")" "$1" "$2" HashLife
  exit
fi

race "Soup" "$(soup 4096 B3/S23)" 12 QuickLife
race "Ash" "$(soup 1024 B3/S23)" 17 QuickLife
race "Day & Night" "$(soup 2048 B3678/S34678)" 13 QuickLife
race "Hensel rule" "$(soup 2048 B3-y4i/S235i)" 11 QuickLife
race "Star Wars" "$(soup 512 345/2/4)" 9 Generations
race "Metapixel galaxy" "$patterns/HashLife/metapixel-galaxy.mc.gz" 21 HashLife
race "Turing machine" "$patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle" 22 HashLife
race "Twin primes" "$patterns/Life/Miscellaneous/twinprimes.rle" 19 HashLife
race "Unlimited novelty" "$patterns/HashLife/unlimited-novelty.mc" 18 HashLife
