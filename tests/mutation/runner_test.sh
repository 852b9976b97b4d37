#!/usr/bin/env bash
# The mutant runner passes only on the verdict `failed`. A stand-in for assay gives each verdict in turn.
# Usage: runner_test.sh SOURCE_FOLDER
set -euo pipefail
root=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat >"$work/assay" <<'EOF'
#!/usr/bin/env bash
# verify FILE --filter NAME --json RESULTS -- FLAGS...
[[ -z $VERDICT ]] || echo "{\"results\": [{\"name\": \"$4$SUFFIX\", \"verdict\": \"$VERDICT\"}]}" >"$6"
exit 1
EOF
chmod +x "$work/assay"

# expect STATUS REPORT_OR_MESSAGE_PART FIND VERDICT [NAME_SUFFIX]
expect() {
    echo "[{\"name\": \"m\", \"header\": \"shares.hpp\", \"find\": \"$3\", \"replace\": \"a; fault\",
            \"proofs\": \"p.cpp\", \"by\": \"proof_p\"}]" >"$work/mutants.json"
    local status=0
    VERDICT=$4 SUFFIX=${5-} cmake -DASSAY="$work/assay" -DMUTANTS="$work/mutants.json" -DWORK="$work" \
        -DREPORT="$work/report.json" -P "$root/mutation/run.cmake" >"$work/log" 2>&1 || status=$?
    if ((status != $1)) || ! grep -qsF "$2" "$work/report.json" "$work/log"; then
        echo "FAILED: $*"
        cat "$work/log"
        exit 1
    fi
}

once='sum += share;'
expect 0 '"caught"' "$once" failed
grep -q 'a; fault' "$work/m/include/aliquot/shares.hpp"
expect 1 '"survived"' "$once" proved
for verdict in vacuous unknown unsupported ''; do
    expect 1 '"unknown"' "$once" "$verdict"
done
expect 1 '"unknown"' "$once" failed _another
expect 1 'exactly once' 'no such text' failed
expect 1 'exactly once' 'return' failed
