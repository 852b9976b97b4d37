#!/usr/bin/env bash
# Shares, and amounts as arguments and lines. Usage: split_test.sh PROGRAM
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# expect_input TEXT STATUS OUTPUT MESSAGE_PART splits the text 70:30.
expect_input() { expect "$2" "$3" "$4" split --shares 7000,3000 < <(printf '%b' "$1"); }

expect 0 '33,33,34' '' split --shares 3333,3333,3334 100
expect 0 '-33,-33,-34\n0,0,0\n0,0,1' '' split --shares 3333,3333,3334 -100 0 +1
expect 0 '50,50' '' split 100 --shares '5000, 5000'
expect 0 '5,5' '' split --shares 5000,5000 010
expect 0 "$greatest\n$least" '' split --shares 10000 $greatest $least

expect 1 '' 'amount 2: "12.50" is not a whole number' split --shares 10000 1 12.50
expect 1 '' 'outside the range' split --shares 10000 ${greatest%7}8
expect 1 '' 'outside the range' split --shares 10000 ${least%8}9
for bad in '' + +-1 0x10 1e3 1,000 '1 000' 5- '[1,2]'; do
    expect 1 '' 'is not a whole number' split --shares 10000 "$bad"
done

expect 1 '' '--shares: the shares do not sum to 10000 (2 given, with a sum of 9999)' split --shares 5000,4999 1
expect 1 '' '0.01% too little' split --shares 5000,4999 1
expect 1 '' 'the share 0 is not between' split --shares 10000,0 1
expect 1 '' 'the share -1 is not between' split --shares 10000,-1,1 1
expect 1 '' 'the share 4294977296 is not between' split --shares 4294977296 1
expect 1 '' '"50%" is not a whole number' split --shares 50%,50% 1
expect 1 '' 'has an empty entry' split --shares 5000,,5000 1
expect 1 '' 'more than 32 shares' split --shares "$(printf '1,%.0s' {1..32})9968" 1

expect 2 '' 'subcommand'
expect 2 '' 'split or refund' splt
expect 2 '' 'aliquot: --refunded is required; see aliquot refund --help' refund --paid 1 1
expect 0 '30\n100' 'join several with commas' split --weights 70 30 100
touch export.csv
expect 1 '' 'give a table to --input' split --shares 10000 export.csv
expect 2 '' '--shares' split 100
expect 2 '' '--shares' split --shares 10000 --shares 10000 1
expect 2 '' '--wrong' split --shares 10000 --wrong 1

for text in '10\n-20\n' '10\n-20' '10\r\n-20\r\n' '10\r-20\r' '\xef\xbb\xbf10\n-20\n' '\n 10\t\n \n-20\xc2\xa0\n\n'; do
    expect_input "$text" 0 '7,3\n-14,-6' ''
done
expect_input '' 0 '' ''
expect_input '10\r\n\r\nten\r\n20\r\n' 1 '7,3' 'line 3: "ten" is not a whole number'
expect_input '\x1b[2J\n' 1 '' 'line 1: "\x1b[2J"'
expect_input '\xff\xfe1\x000\x00\r\x00\n\x00' 0 '7,3' ''
expect_input '1\x00\n\x00' 1 '' 'UTF-16 without a byte-order mark'
expect_input '\xff' 1 '' 'is not a whole number'
expect 1 '' 'line 1: is longer than 1024 bytes' split --shares 10000 < <(yes 1 | tr -d '\n')
expect 1 '' 'cannot read the input' split --shares 10000 <"$work"

for count in 1 100000; do
    seq $count | "$program" split --shares 10000 >/dev/full 2>err
    [[ $? == 1 && $(<err) == *'cannot write'* ]] || fail "a full disk went unreported after $count lines"
done
yes 1 | "$program" split --shares 10000 2>err | head -n 1 >/dev/null
[[ ${PIPESTATUS[1]} == 1 && $(<err) == *'Broken pipe'* ]] || fail 'a closed pipe went unreported'

# Another program can wait for each answer before it sends the next amount.
coproc "$program" split --shares 7000,3000
echo 10 >&"${COPROC[1]}"
read -r -t 60 answer <&"${COPROC[0]}"
[[ $answer == 7,3 ]] || fail 'the parts were held back'

finish
