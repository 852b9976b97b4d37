#!/usr/bin/env bash
# Order, progress, shards, comparisons, contracts as needs, and the project file.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

harnesses order.cpp <<'EOF'
ASSAY_PROOF(much_code) { int sum = 0; for (int x : {1, 2, 3}) sum += x * x - x / 2; assay::check(sum > 0 && sum < 99); }
ASSAY_PROOF(much_time) { for (volatile bool stay = true; stay;) {} }
EOF
exits 3 verify order.cpp --jobs 1 --timeout 0.3
[[ $(head -1 output) == *much_code* ]] || complain 'without times, the larger harness must go first'
! grep -q $'[\r\e]' output || complain 'a log holds control characters'
TERM=xterm script -qc "$(printf '%q ' "$assay") verify order.cpp --jobs 1 --timeout 0.3 --loop-limit 9" output >/dev/null </dev/null
says '[0/2] much_time ('
says '[1/2] 1 to look at; much_code ('

mkdir -p project/{proofs,slow,deep/down}
cat >project/half.hpp <<'EOF'
#include <assay/contracts.hpp>
inline int half(int x) { return x / DIVISOR; }
ASSAY_CONTRACT(halves, &half, int x) {
    call.expects(x >= 0);
    const int result = call();
    call.ensures(result >= 0 && result <= x / 2);
}
EOF
for name in one two; do
    echo "#include <half.hpp>
ASSAY_PROOF(uses_$name) { assay::use<halves>(); assay::check(half(8) <= 4); }
ASSAY_PROOF(alone_$name) {}" >project/proofs/$name.cpp
done
harnesses project/slow/spin.cpp <<<'ASSAY_PROOF(spins) { for (volatile bool stay = STAYS; stay;) {} }'
printf '\xEF\xBB\xBF' >project/assay.toml
sed 's/$/\r/' >>project/assay.toml <<'EOF'
flags = ["-I.", "-DDIVISOR=2"]
default-tier = "quick"
timeout = 30

[tiers.quick]
sources = ["proofs/*.cpp"]

[tiers.slow]
sources = "slow/spin.cpp"
flags = ["-DSTAYS=true"]
timeout = 0.1
check-leaks = true
EOF
cd project/deep/down
exits 0 verify --json all.json --csv all.csv
says '5 harnesses'
exits 0 verify --harness uses_two
says 'proved      halves'
says '2 harnesses'
exits 2 verify --harness uses
exits 0 verify --skip 'alone_*' --skip '*_one' --skip halves
says '2 harnesses'
exits 0 list --json manifest.json
[[ $(jq -c '.harnesses[] | select(.name == "uses_two") | [.kind, .file, .line, .needs]' manifest.json) == '["proof","proofs/two.cpp",2,["halves"]]' ]] || complain manifest
exits 3 verify --tier slow
exits 0 verify --tier slow --timeout 30 -- -USTAYS -DSTAYS=false
exits 2 verify --tier fast
says 'no tier named fast; it has: quick slow'

# The contract's proof breaks, and so does its wording. Neither leaves a pass that rests on it.
cp ../../half.hpp half.kept
for change in 's|x / DIVISOR|x|:unknown' 's|result <= x / 2|result <= x|:failed'; do
    sed "${change%:*}" half.kept >../../half.hpp
    cp all.csv resumed.csv
    for options in '--csv fresh.csv' '--no-cache --resume --csv resumed.csv'; do
        read -ra words <<<"$options"
        exits 1 verify "${words[@]}" --json changed.json
        [[ $(jq -r '.results[] | select(.name == "uses_one") | .verdict' changed.json) == "${change#*:}" ]] || complain "$change"
        says '(2 cached)'
    done
done
exits 1 report changed.json --since all.json --failed
says 'broken      uses_one: proved -> failed'
says 'since the earlier run: 2 broken'
says 'a check is false'
never_says alone_one
exits 0 report all.csv --since changed.json
says '2 mended'
exits 1 verify --shard 2/3 --json stale.json
cp half.kept ../../half.hpp

# One shard runs in another checkout.
cp -r ../.. "$work/elsewhere"
for shard in 1 2; do exits 0 verify --shard $shard/3 --json $shard.json; done
exits 0 verify --shard 3/3 --json 3.json --project "$work/elsewhere/assay.toml"
exits 0 report 1.json 2.json 3.json 3.json --since all.json --json merged.json
says '5 harnesses'
says 'no change'
exits 3 report 1.json 3.json --json merged.json
says 'incomplete: shard 2/3 is missing'
exits 3 report merged.json
exits 1 report 1.json stale.json 3.json
says 'shard 2/3 is missing, or was run on other code'
exits 0 verify --shard 9/9
says '0 harnesses'
for shard in 0/3 4/3 1 1/3x -1/3; do exits 2 verify --shard "$shard"; done

# bad LINE MESSAGE
bad() {
    printf 'sources = ["../../proofs/one.cpp"]\n%s\n' "$1" >bad.toml
    exits 2 verify --project bad.toml
    says "$2"
}
bad 'timeuot = 3' 'no key named timeuot'
bad 'timeout = "soon"' 'bad.toml: --timeout'
bad 'timeout = ' 'bad.toml:2:'
bad '[teirs.quick]' 'bad.toml:2: expected'
echo 'sources = ["*.cc"]' >bad.toml
exits 2 verify --project bad.toml
says 'no file matches *.cc'
cd "$work"
exits 2 verify
says 'assay.toml'
