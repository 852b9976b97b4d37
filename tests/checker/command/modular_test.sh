#!/usr/bin/env bash
# Contracts, invariants and machines as the command shows them.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

cat >half.hpp <<'EOF'
inline int half(int value) { return value / 2; }
EOF
cat >uses.cpp <<'EOF'
#include "half.hpp"
#include <assay/contracts.hpp>
long now();
ASSAY_CONTRACT(halving, &half, int value) {
    call.expects(value >= 0);
    call.ensures(call() <= value);
}
ASSAY_PROOF(caller) {
    assay::use<halving>();
    assay::stub<&now>();
    assay::check(half(int(now() & 7)) <= 7);
}
EOF
# The filter pulls the contract's proof in.
exits 0 verify uses.cpp --filter caller --cache-dir kept --json results.json
says 'proved      halving'
says 'the stub of now()'
says '"kind": "contract"' results.json
# A change to the function makes the kept proof stale.
sed -i 's|value / 2|value / 2 + 1|' half.hpp
exits 1 verify uses.cpp --filter caller --cache-dir kept --replay replays
says 'it rests on the contract halving, whose own verdict is failed'
says 'value (int) = 0'
replays 'a postcondition is false'

cat >circle.cpp <<'EOF'
#include <assay/contracts.hpp>
int odd(int value);
int even(int value) { return odd(value); }
int odd(int value) { return even(value); }
void use_oddness();
ASSAY_CONTRACT(evenness, &even, int) { use_oddness(); call.ensures(call() == 1); }
ASSAY_CONTRACT(oddness, &odd, int) { assay::use<evenness>(); call.ensures(call() == 1); }
void use_oddness() { assay::use<oddness>(); }
EOF
exits 2 verify circle.cpp
says 'a contract cannot rest on itself'

cat >loop.cpp <<'EOF'
#include <assay/loops.hpp>
void spin(int rounds) { for (int round = 0; round < rounds; ++round) {} }
ASSAY_LOOP(spinning, FUNCTION, NUMBER, VARIABLE) { loop.invariant(true); }
ASSAY_PROOF(spins) { assay::use<spinning>(); spin(assay::any<int>()); }
EOF
attaches() { exits "$1" verify loop.cpp -- "-DFUNCTION=\"$2\"" "-DNUMBER=$3" "-DVARIABLE=$4"; }
attaches 0 spin 1 'int& round'
attaches 2 spun 1 'int& round'
says 'names spun, which these files do not define'
attaches 2 spin 2 'int& round'
says 'names loop 2, but the function has 1'
attaches 2 spin 1 'int& turn'
says 'which is no variable'
attaches 2 spin 1 'long& round'
says 'another type'

cat >lamp.cpp <<'EOF'
#include <assay/machines.hpp>
#include <variant>
struct Off {};
struct Lit { int level; };
using Lamp = std::variant<Off, Lit>;
bool is_safe(const Lamp& lamp) { return lamp.index() == 0 || std::get<Lit>(lamp).level <= 9; }
Lamp unpack() { return Off{}; }
void light(Lamp& lamp) { lamp = Lit{8}; }
void brighten(Lamp& lamp, bool really) { if (auto* lit = std::get_if<Lit>(&lamp); lit && really && lit->level < LIMIT) ++lit->level; }
ASSAY_MACHINE(lamp, Lamp, &is_safe);
ASSAY_INITIAL(lamp, unpack, &unpack);
ASSAY_TRANSITION(lamp, light, &light);
ASSAY_TRANSITION(lamp, brighten, &brighten);
ASSAY_CONTRACT(lighting, &light, Lamp& lamp) { call.writes(lamp); call(); call.ensures(lamp.index() == 1); }
EOF
exits 1 verify lamp.cpp --each-variant --filter brighten -- -DLIMIT=10
says 'proved      lamp_brighten[0]'
says 'failed      lamp_brighten[1]'
says 'Lit({level = 9})'
exits 0 verify lamp.cpp --trace 2 --filter trace -- -DLIMIT=10
says 'traces of up to 2 steps'
exits 1 verify lamp.cpp --trace 5 --filter trace --replay replays -- -DLIMIT=10
[[ $(grep -o 'step: .*' output | xargs) == 'step: unpack step: light step: brighten step: brighten' ]] ||
    complain 'this is not the shortest trace'
replays "the machine's invariant is false"

exits 0 list lamp.cpp --json manifest.json --write-generated written.inc -- -DLIMIT=9
says '"kind": "transition"' manifest.json
says 'assay::assume(assay::is_valid<lamp>(the_lamp));' written.inc
says '// really: any bool' written.inc
exits 0 list lamp.cpp --check-generated written.inc -- -DLIMIT=9
exits 2 list lamp.cpp --write-generated lamp.cpp -- -DLIMIT=9
# What is written out is code, with the verdicts of the proofs that it shows.
cat lamp.cpp written.inc >both.cpp
exits 0 verify both.cpp --filter written_out -- -DLIMIT=9
says '4 proved'
exits 1 verify both.cpp --filter written_out -- -DLIMIT=10
says 'failed      lamp_brighten_written_out'
sed -i '/lamp, light,/d' lamp.cpp
exits 1 list lamp.cpp --check-generated written.inc -- -DLIMIT=9
says 'written.inc is out of date'
