#!/usr/bin/env bash
# A failure's inputs make the natively compiled harness fail.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

echo 'int halve(int x) { return 100 / x; }' >"it's apart.cpp"
harnesses faults.cpp <<'EOF'
int halve(int);
namespace shop {
enum class Tier : signed char { low, high };
struct Line { __int128 amount; bool is_paid; Tier tier; unsigned _BitInt(200) serial; double rate; };
ASSAY_PROOF(wide_inputs) {
    if (assay::any<bool>()) return (void)assay::any<long>();
    const auto line = assay::any<Line>();
    assay::check(line.amount != -(__int128(3) << 100) || !line.is_paid || int(line.tier) != -7 || line.serial >> 190 != 5);
}
}
ASSAY_PROOF(other_file) { halve(assay::any<int>() ^ 41); }
ASSAY_PROOF(dangling) {
    int* block = new int(1);
    if (assay::any<int>() == -9) delete block;
    assay::check(*block != 12345);
    delete block;
}
ASSAY_PROOF(unset) {
    int rate;
    if (assay::any<int>() != 5) rate = 1;
    assay::check(rate == 1);
}
ASSAY_PROOF(leak) {
    for (int round = assay::any<int>() == 4 ? 9 : 0; round > 0; --round) *new int = round;
}
EOF
for pair in 'wide_inputs:a check is false' 'other_file:division by zero' dangling:heap-use-after-free \
    unset:use-of-uninitialized-value 'leak:detected memory leaks'; do
    exits 1 verify faults.cpp "it's apart.cpp" --check-leaks --filter "${pair%%:*}" --replay 'my replays'
    replays "${pair#*:}"
done

# Once the fault is mended, the same replay passes.
command=$(sed -n 's/^ *replay: //p' output)
sed -i 's/\*new int = round/delete new int/' faults.cpp
bash -c "$command" >output 2>&1 || complain 'the replay of a mended harness failed'
