#!/usr/bin/env bash
# A counterexample shows a value as its source would write it.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

harnesses shapes.cpp <<'EOF'
#include <map>
#include <optional>
#include <string>
#include <vector>
namespace {
struct Band { long from; int rate; };
struct Tariff { long fixed; Band bands[2]; int grid[2][2]; bool waived; char code[1]; };
}
struct Base { int id; };
struct Token {};
struct Order : Base { Token token; std::optional<Band> cap; std::string note; std::vector<Band> bands; std::map<int, int> unused; };
struct Flags { unsigned low : 3; int high; };
ASSAY_PROOF(plain) {
    const auto tariff = assay::any<Tariff>();
    assay::check(tariff.bands[1].rate != 7 || tariff.grid[1][0] != -2);
}
ASSAY_PROOF(library) {
    const auto order = assay::any<Order>();
    assay::check(order.cap || order.note != "{=" || order.bands.size() != 1 || !order.unused.empty());
}
ASSAY_PROOF(local) {
    struct Local { int only; };
    const auto local = assay::any<Local>();
    const auto flags = assay::any<Flags>();
    assay::check(local.only != 3 || flags.high != 4);
}
EOF
exits 1 verify shapes.cpp --json results.json
says '= {fixed = 0, bands = {{from = 0, rate = 0}, {from = 0, rate = 7}}, grid = {0, 0, -2, 0}, waived = 0, code = {0}}'
says '= {Base = {id = 0}, token = {}, cap = nullopt, note = "{=", bands = [{from = 0, rate = 0}], unused = []}'
says 'local (Local) = {only = 3}'
says 'flags (Flags) = {0, 4}'
exits 1 verify shapes.cpp --filter plain --replay replays
replays 'a check is false'

echo 'struct Rate { int parts[2]; struct { int of; } whole; }; int f(struct Rate r) { return 1 / (r.whole.of ^ 5); }' >rate.c
exits 1 auto rate.c
says 'r = {parts = {0, 0}, whole = {of = 5}}'
