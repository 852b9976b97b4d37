#!/usr/bin/env bash
# What `assay auto` selects, shows, writes and replays. Its verdicts are tested in ../auto.
# shellcheck disable=SC2016 # The backticks are text.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

mkdir library system
cat >library/shared.hpp <<'END'
inline int halve(int a) { return a / 2; }
template <class T> T same(T a) { return a; }
int elsewhere(int a);
END
echo 'inline int hidden(int a) { return -a; }' >system/hidden.hpp
cat >one.cpp <<'END'
#include "library/shared.hpp"
#include <hidden.hpp>
int calls_another_file(short a) { return elsewhere(a); }
int first(const int* value) { return value != nullptr ? *value : 0; }
void move(unsigned& from, unsigned& to) { to = 1; from = 0; if (to != 1) __builtin_abort(); }
int last(const char* text, unsigned long length) { return text[length - 1]; }
int main() {}
END
printf '\xef\xbb\xbf#include "library/shared.hpp"\r\nint elsewhere(int a) { return same(a) + 1; }\r\nint main() {} // end' >two.cpp
flags=(-- -isystem system -std=c++11)

exits 0 auto one.cpp two.cpp --list "${flags[@]}"
says '6 with a harness, 3 skipped'
says '`text` needs a pointer with a length, whose size has no limit; add --bounded-arguments'
never_says hidden
never_says instantiates
exits 0 auto one.cpp --list "${flags[@]}"
says 'a template that no file instantiates'
exits 1 auto one.cpp --include-path system "${flags[@]}"
says '1 harness in'
says 'failed      hidden'
exits 0 auto one.cpp two.cpp --list --exclude-path library --exclude 'm*e' --exclude main "${flags[@]}"
says '3 with a harness, 1 skipped'
exits 2 auto one.cpp --include absent "${flags[@]}"
says 'no function with a body is selected'
echo 'int broken() { return missing; }' >broken.cpp
exits 2 auto broken.cpp
says "use of undeclared identifier 'missing'"

exits 1 auto one.cpp two.cpp --bounded-arguments --max-elements 3 --json results.json --csv results.csv "${flags[@]}"
says 'proved      calls_another_file'
says 'value = one past the end of an object'
says 'to rule this out: ASSAY_ASSUME(ASSAY_CAN_READ(value))'
says 'to = the same object as `from`'
says 'assume that &to != &from'
says 'containers of up to 3 elements'
grep -qE '^last +auto +failed \(bounded\)$' output || complain 'the table does not mark the bound'
grep -qE ',last,FAILED,.*,failed,true,' results.csv || complain 'the CSV does not mark the bound'
! grep -q ',main,' results.csv || complain 'the CSV has a row for a skipped function'
[[ $(jq -c '[.results[] | select(.name == "last" or .name == "main") | [.kind, .verdict, .bounded]]' results.json) == \
    '[["auto","failed",true],["auto","skipped",false],["auto","skipped",false]]' ]] || complain "wrong JSON: $(cat results.json)"

exits 1 auto one.cpp --harness first --replay replays "${flags[@]}"
replays heap-buffer-overflow

# The harness that is written out gives the same verdict, and one that was edited is not overwritten.
exits 0 auto one.cpp --filter move --write kept "${flags[@]}"
exits 1 verify kept/one_harnesses.cpp --replay replays "${flags[@]}"
says 'to = the same object as `from`'
replays 'ABRT'
sed -i 's/^    auto_move_call(/    __assay_assume(from != to);\n&/' kept/one_harnesses.cpp
exits 2 auto one.cpp --filter move --write kept "${flags[@]}"
says 'is there already'
exits 0 verify kept/one_harnesses.cpp "${flags[@]}"

for program in functions.cpp sequences.cpp plain.c; do
    exits 0 auto "$checkout/tests/checker/auto/$program" --bounded-arguments --write all
    ! grep -qF 'No code can name' all/* || complain "a harness of $program is left out"
done
exits 0 list all/functions_harnesses.cpp all/sequences_harnesses.cpp all/plain_harnesses.c -- -fno-access-control
says 'Ratio::squared'

cat >plain.c <<'END'
#include <assay/preconditions.h>
int word(const unsigned char* bytes, unsigned long size) { return size < 4 ? 0 : *(const int*)bytes; }
int front(const int* values, unsigned long size) { return values != 0 ? values[0] : (int)size; }
static int callee(int a) { ASSAY_ASSUME(a > 0); return 1 / a; }
int caller(int a) { return callee(a); }
END
for fault in word:misaligned front:AddressSanitizer 'caller:a precondition is false'; do
    exits 1 auto plain.c --bounded-arguments --harness "${fault%:*}" --replay replays
    replays "${fault#*:}"
done

echo 'void clears(unsigned char& byte, int& word) { byte = word = 0; }' >bytes.cpp
exits 0 auto bytes.cpp
says 'trusts: that no bytes lie within an argument of another type'

echo 'int refuses(int a) { if (a < 0) throw a; return a; }' >throws.cpp
exits 1 auto throws.cpp
exits 0 auto throws.cpp --allow-exceptions
