#!/usr/bin/env bash
# Other programs read each format, and find names and source text unchanged. Released files still open.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

export source_file=$'=a <b> & \x22c\x22.cpp'
harnesses "$source_file" <<'EOF'
inline int share(int x) {
    if (x < 0) {
        return 0; // </code><script>document.title = "ran"</script>
    }
    return 100 / x; // <img src=x> ]]> &amp; {0} [link](1)
}
inline int unused(int x) { return x; }
ASSAY_PROOF(holds) {
    const auto x = assay::any<int>();
    assay::assume(x > 0);
    assay::check(share(x) <= 100);
}
ASSAY_PROOF(breaks) { share(assay::any<unsigned char>()); }
void elsewhere();
ASSAY_PROOF(calls_out) { elsewhere(); }
EOF
printf '// \xff \x1b[2J\n' >>"$source_file"
exits 1 verify "$source_file" --json out.json --csv out.csv --junit out.xml --sarif out.sarif --html out.html

reads() { "$python" -c "$1" >output 2>&1 || complain 'the reader disagrees'; }
reads '
import csv, os
rows = {row["Harness"]: row for row in csv.DictReader(open("out.csv"))}
assert {name: row["Status"] for name, row in rows.items()} == {"holds": "SUCCESS", "breaks": "FAILED", "calls_out": "ERROR"}
assert rows["holds"]["Module"] == chr(39) + os.environ["source_file"]'
reads '
import junitparser, os
(suite,) = junitparser.JUnitXml.fromfile("out.xml")
cases = {case.name: case for case in suite}
assert (suite.tests, suite.failures, suite.errors) == (3, 1, 1) and cases["holds"].is_passed
assert cases["holds"].classname == os.environ["source_file"]
assert isinstance(cases["calls_out"].result[0], junitparser.Error)
assert isinstance(cases["breaks"].result[0], junitparser.Failure)
assert "<img src=x> ]]> &amp; {0}" in cases["breaks"].result[0].text'
# These classes are generated from the schema, and refuse a property that is unknown or missing.
reads '
import attr, json, os, sarif_om as om, urllib.parse
kinds = dict(runs=om.Run, tool=om.Tool, driver=om.ToolComponent, rules=om.ReportingDescriptor, results=om.Result,
             shortDescription=om.MultiformatMessageString, invocations=om.Invocation, message=om.Message,
             toolExecutionNotifications=om.Notification, locations=om.Location, location=om.Location, region=om.Region,
             physicalLocation=om.PhysicalLocation, artifactLocation=om.ArtifactLocation, stacks=om.Stack, frames=om.StackFrame)
def load(kind, value):
    if kind is None: return value
    if isinstance(value, list): return [load(kind, each) for each in value]
    names = {field.metadata["schema_property_name"]: field.name for field in attr.fields(kind)}
    return kind(**{names[key]: load(kinds.get(key), each) for key, each in value.items()})
log = load(om.SarifLog, json.load(open("out.sarif")))
failure, gap = log.runs[0].results
place = failure.locations[0].physical_location
assert (log.version, failure.level, gap.rule_id, place.region.start_line) == ("2.1.0", "error", "unsupported", 6)
assert urllib.parse.unquote(place.artifact_location.uri) == os.environ["source_file"] and " " not in place.artifact_location.uri
assert "{{0}} \\[link\\](1)" in failure.message.text'

browser=(chromium --headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update
    --disable-sync "--user-data-dir=$work/browser")
((EUID != 0)) || browser+=(--no-sandbox)
"${browser[@]}" --dump-dom "file://$work/out.html" >page 2>output
says '<title>assay results</title>' page
says '&lt;/code&gt;&lt;script&gt;' page
! grep -qE '<(script|img|link|iframe)' page || complain 'text became markup'
[[ $(grep -o 'id="f0-[0-9]*" class="unreached"' page | tr -dc '0-9\n' | xargs) == '04 08' ]] || complain "unreached: $(grep unreached page)"
says 'a division is by zero' page

# `report` gives the same files, from the same results.
exits 1 report out.json --junit again.xml --sarif again.sarif --html again.html
for format in xml sarif html; do cmp out.$format again.$format; done
exits 1 report out.csv --failed
says 'a division is by zero, or overflows at =a <b> & "c".cpp:6'

# A run that stops early leaves no pass in any format.
exits 2 verify "$source_file" --csv out.csv --junit out.xml --sarif out.sarif --html out.html -- -Dshare=
! grep -q holds out.{csv,xml,sarif,html} || complain 'an old result is left'
says 'errors="1"' out.xml

released=$checkout/tests/checker/command/released_results.json
exits 1 report "$released" --failed --json new.json
says '1 proved, 1 failed, 1 vacuous, 1 unknown, 1 unsupported'
says 'order (Order) = {-41, 0}'
jq -e --slurpfile old "$released" '. as $new | $old[0] | [paths(scalars != null) as $path | getpath($path) == ($new | getpath($path))] | all' new.json >output ||
    complain 'something of the released file is lost'
echo '{"version": 1, "dropped_flags": [], "results": []}' >other.json
exits 3 report other.json
echo '{"mutants": [{"name": "round-up", "outcome": "caught", "by": "a_proof"}]}' >other.json
exits 0 report other.json
says '1 caught'
echo '{"version": 2, "results": []}' >other.json
exits 2 report other.json
says 'needs a newer assay'
head -c 200 "$released" >other.json
exits 2 report other.json
exits 2 report out.json --json out.json
