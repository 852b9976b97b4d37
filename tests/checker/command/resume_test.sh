#!/usr/bin/env bash
# A run that is interrupted or killed keeps what it finished, leaves no worker, and resumes.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

harnesses proofs.cpp <<'EOF'
ASSAY_PROOF(first) { assay::check(assay::any<unsigned>() % 3 < 3); }
ASSAY_PROOF(second) { assay::check(assay::any<unsigned>() % 5 < 5); }
ASSAY_PROOF(wrong) { assay::check(assay::any<unsigned>() != 5); }
ASSAY_PROOF(waits) { for (volatile bool stay = STAYS; stay;) {} }
EOF
run=(verify proofs.cpp --no-cache --jobs 2 --csv out.csv --json out.json)
rows() { "$python" -c 'import csv; print(*sorted(r["Harness"] + ":" + r["Status"] for r in csv.DictReader(open("out.csv"))))'; }
reused() { jq -r '[.results[] | select(.reused) | .name] | join(" ")' out.json; }
eventually() {
    for _ in {1..600}; do
        if "$@"; then return; fi
        sleep 0.05
    done
    complain "never true: $*"
}
has_three_rows() { [[ -f out.csv && $(wc -l <out.csv) == 4 ]]; }
is_gone() { [[ $(ps -o state= -p "$1") != [RSD] ]]; }

for signal in INT KILL; do
    rm -f out.csv
    "$assay" "${run[@]}" -- -DSTAYS=true >output 2>&1 &
    runner=$!
    eventually has_three_rows
    eventually pgrep -P $runner >workers
    kill -$signal $runner
    status=0
    wait $runner 2>/dev/null || status=$?
    ((status == 128 + $(kill -l $signal))) || complain "$signal gave $status"
    while read -r worker; do eventually is_gone "$worker"; done <workers
    [[ $(rows) == 'first:SUCCESS second:SUCCESS wrong:FAILED' ]] || complain "after $signal: $(rows)"
    if [[ $signal == INT ]]; then
        exits 1 report out.json
        says '2 proved, 1 failed'
        says 'incomplete: interrupted with 1 of 4 harnesses left'
    else
        exits 3 report out.json
        says 'incomplete: the run did not finish'
    fi
    exits 1 "${run[@]}" --resume --timeout 30 -- -DSTAYS=false
    [[ $(reused) == 'first second' ]] || complain "resumed: $(reused)"
    [[ $(rows) == 'first:SUCCESS second:SUCCESS waits:SUCCESS wrong:FAILED' ]] || complain "resumed: $(rows)"
done
[[ $(head -1 out.csv) == Module,Harness,Status,Time_Seconds,Timestamp,Error_Message,Verdict,Bounded,Hash ]] || complain heading
resume=("${run[@]}" --resume -- -DSTAYS=false)

# A narrower run keeps the other rows, and so does one that does not compile.
exits 0 "${run[@]}" --resume --filter first -- -DSTAYS=false
exits 2 "${run[@]}" --resume
[[ $(rows) == 'first:SUCCESS second:SUCCESS waits:SUCCESS wrong:FAILED' ]] || complain "lost rows: $(rows)"

# As a spreadsheet saves it.
{ printf '\xEF\xBB\xBF' && tr , ';' <out.csv | sed 's/false/FALSE/; s/$/\r/' && printf '\r\n;;;\r\n'; } >saved.csv
mv saved.csv out.csv
exits 1 "${resume[@]}"
[[ $(reused) == 'first second waits' ]] || complain "from a spreadsheet: $(reused)"
never_says bounded

# A row that is cut short, or half edited, is no pass.
grep -v ',second,' out.csv | sed 's/,wrong,FAILED,/,wrong,SUCCESS,/' >cut.csv
grep ',second,' out.csv | head -c -5 >>cut.csv
mv cut.csv out.csv
exits 1 "${resume[@]}"
[[ $(reused) == 'first waits' ]] || complain "from damaged rows: $(reused)"

echo 'name,amount' >out.csv
exits 2 "${resume[@]}"
says 'not a table of results'
says 'name,amount' out.csv
exits 2 verify proofs.cpp --resume
says 'needs the --csv'
exits 2 verify proofs.cpp --csv same --json same
