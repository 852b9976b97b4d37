#!/usr/bin/env bash
# Times assay on programs of two sizes, the second ten times the first.
# shellcheck source=bench/checker/timing.sh
source "$(dirname "$0")/timing.sh"

# A loop over an array of unknown values, which may not overflow in any round.
rounds() {
    cat <<EOF
#include <assay/assay.hpp>
ASSAY_PROOF(total) {
    long total = 0;
    for (const short value : assay::any<std::array<short, $1>>())
        if (value > 0) total += value;
    assay::check(total >= 0 && total <= 32767L * $1);
}
EOF
}

# A chain of functions, each with a branch, a structure in memory and a fault to rule out.
functions() {
    echo '#include <assay/assay.hpp>'
    echo 'struct Account { int balance, fees; };'
    for ((index = 1; index <= $1; ++index)); do
        echo "static void charge_$index(Account& account) {"
        echo "    const int fee = assay::any<unsigned char>() + $((index % 7));"
        echo "    if (fee <= account.balance) account.balance -= fee, account.fees += 1;"
        echo "}"
    done
    echo 'ASSAY_PROOF(charges) {'
    echo '    Account account{assay::any<unsigned short>(), 0};'
    for ((index = 1; index <= $1; ++index)); do echo "    charge_$index(account);"; done
    echo '    assay::check(account.balance >= 0);'
    echo '}'
}

# grow GENERATOR SIZE
grow() {
    local usual larger
    "$1" "$2" >"$work/usual.cpp"
    "$1" $((10 * $2)) >"$work/larger.cpp"
    usual=$(cold 3 "'$ASSAY' verify '$work/usual.cpp'")
    larger=$(cold 3 "'$ASSAY' verify '$work/larger.cpp'")
    record "growth-$1" "assay, from $2" "$larger / (10 * $2)" "$usual / $2"
}

grow rounds 200
grow functions 100
