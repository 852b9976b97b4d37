#!/usr/bin/env bash
# The example machine is proved, and its faulty version fails with a trace.
# shellcheck source=tests/checker/command/common.sh
source "$(dirname "$0")/common.sh"

machine=$checkout/examples/browser/machine.cpp
exits 0 verify "$machine" --check-unsigned-wrap --timeout 120
says '24 proved'
exits 1 verify "$machine" --check-unsigned-wrap --filter ui_move_down -- -DBROWSER_WITH_FAULT
says 'Pager({index = 18446744073709551615, last = 18446744073709551615})'
exits 1 verify "$machine" --check-unsigned-wrap --timeout 120 --trace 3 --filter trace -- -DBROWSER_WITH_FAULT
[[ $(grep -o 'step: .*' output | xargs) == 'step: launch step: show_page step: move_down' ]] ||
    complain 'this is not the shortest trace'
