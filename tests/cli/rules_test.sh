#!/usr/bin/env bash
# Weights, rules, streams, refunds, steps, plans and their explanations. Usage: rules_test.sh PROGRAM
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

expect 0 '33,33,34' '' split --weights 1,1,1 100
expect 0 '33,33,33,1' '' split --weights 1,1,1 --rule separate 100
expect 0 '0,2,2,1' '' split --weights 0,1,1,1 --rule round-robin 5
expect 0 '1,6,3' '' split --weights 1,4,2 --rule largest-weight 10
expect 0 '2,3,5\n-2,-3,-5' '' split --weights 15,33,52 --rule largest-remainder 10 -10
expect 0 '34,33,33' '' split --weights 1,1,1 --rule monotone 100
expect 0 '34,33,33' '' split --shares 3333,3333,3334 --rule round-robin 100
expect 0 "1,1,$(printf '0,%.0s' {1..97})0" '' split --weights "$(printf '1,%.0s' {1..99})1" --rule round-robin 2
expect 2 '' '"fair" is not a rule; use one of last, separate' split --weights 1 --rule fair 1

expect 0 '3333,6667' '' split --weights 33.33%,66.67% 10000
expect 0 '33333,66667' '' split --weights '33.333 %, 66.6670%' 100000
expect 0 '50,25,100' '' split --weights 0.5,.25,1 175
expect 0 '1500,1' '' split --weights 1.500,0.001 1501
expect 0 '18446744073709551614,1' '' split --weights 18446744073709551614,1 18446744073709551615
expect 0 '0,0' '' split --weights 0,0 0
expect 1 '' 'cannot split 1: the weights are all zero' split --weights 0,0 1
expect 1 '' 'sum to 99.99%, which is 0.01% too little' split --weights 33.33%,33.33%,33.33% 1
expect 1 '' 'sum to 110%, which is 10% too much' split --weights 60%,50% 1
expect 1 '' '"0.5" is not of the same kind' split --weights 50%,0.5 1
expect 1 '' '"-1" is negative' split --weights 2,-1 1
expect 1 '' 'too many digits' split --weights 18446744073709551616 1
expect 1 '' 'too many digits' split --weights 0.00000000000000000001 1
expect 1 '' 'sum to 18446744073709551616, past the limit' split --weights 18446744073709551615,1 1
expect 1 '' 'past the limit' split --weights 18446744073709551615,0.0000000000000000001 1
expect 1 '' 'without spaces' split --weights 1, 2 100
for bad in x 1/3 1e2 '1 000' 1.000.000 "\$5"; do
    expect 1 '' 'is not a weight' split --weights "1,$bad" 1
done
expect 1 '' 'names some recipients and not others' split --weights a=33,5,b=66,5 1
expect 1 '' 'two parts have the name "a"' split --weights a=1,a=2 1
expect 2 '' 'excludes' split --weights 1 --shares 10000 1

expect 0 '69,25,5\n70,24,5' 'next time: --total 198' split --weights 70,25,5 --running --total 0 99 99
expect 0 '70,24,5' '--total 198' split --shares 7000,2500,500 --running --total 99 <<<99
expect 1 '69,25,5' 'next time: --total 99' split --weights 70,25,5 --running --total 0 <<<$'99\n-1'
expect 1 '' 'amount 2: -1 is negative' split --weights 1,1 --running --total 0 1 -1
[[ $(<err) != *'next time'* ]] || fail 'a total was given for parts that were not printed'
expect 1 '' 'the new total does not fit' split --weights 1,1 --running --total $greatest 1
expect 1 '' '--total: -1 is negative' split --weights 1,1 --running --total -1 1
expect 2 '' '--running needs --total' split --weights 1,1 --running 1
expect 2 '' '--total requires --running' split --weights 1,1 --total 0 1
expect 2 '' 'needs the monotone rule' split --weights 1,1 --running --total 0 --rule last 1

expect 0 '150,150,33\n150,149,34\n150,150,33\n0,1,0' '--refunded 1000' refund --paid 450,450,100 --refunded 0 333 333 333 1
expect 0 '0,1,0' '--refunded 1000' refund --paid 450,450,100 --refunded 999 <<<1
expect 0 "${greatest%7}6,1" "--refunded $greatest" refund --paid ${greatest%7}6,1 --refunded 0 $greatest
expect 1 '' 'a refund of 5 is 2 too much: 10 was paid and 7 refunded, so at most 3' refund --paid 7,3 --refunded 0 7 5
expect 1 '' '11 is 1 more than the 10 that was paid' refund --paid 7,3 --refunded 11 0
expect 1 '' '-1 is negative' refund --paid 7,3 --refunded 0 -1
expect 1 '' '--paid: -3 is negative' refund --paid 7,-3 --refunded 0 1
expect 1 '' '--paid: the sum' refund --paid $greatest,1 --refunded 0 1
expect 2 '' '--refunded is required' refund --paid 7,3 1

expect 0 '30,30,40,3\n-30,-30,-40,-3' '' split --weights 1,1,1 --step 5 103 -103
expect 0 '35,38,30' '' split --weights a=1,b=1,c=1 --rule round-robin --step 5 --leftover b 103
expect 0 '33,30,30,10' '' split --weights 1,1,1 --rule separate --step 5 --leftover 1 103
expect 1 '' 'there is no recipient 3' split --weights 1,1 --step 5 --leftover 3 1
expect 1 '' "give a recipient's name" split --weights 1,1 --step 5 --leftover zed 1
expect 1 '' 'the step 0 is not between' split --weights 1,1 --step 0 1

expect 0 '{"amount":"10","parts":[{"name":"a\\"","amount":"7"},{"name":"b","amount":"3"}]}' '' \
    split --shares 'a"=7000,b=3000' --json 10
expect 0 '{"amount":"1","parts":[{"name":"part_1","amount":"1"}],"refunded":"3"}' '--refunded 3' \
    refund --paid 5 --refunded 2 --json 1

explains() {
    local line=$1
    shift
    "$program" "$@" --explain 2>err | tr -s ' ' | grep -qF -- "$line" || fail "aliquot $* did not explain: $line"
}
explains 'b 3 + 1/3 3 4 +1 of dust: it is the last' split --weights a=2,b=1,c=0 10
explains 'c 0 0 0 its weight is zero' split --weights a=2,b=1,c=0 10
explains 'a -6 - 2/3 -6 -7 -1 of dust: its fraction is the largest' split --weights a=2,b=1 --rule largest-remainder -10
explains 'b 1 + 2/3 1 2 +1 of dust: it is among the 2 first' split --weights a=1,b=1,c=1 --rule round-robin 5
explains 'dust 2 what the floors leave' split --weights 1,1,1 --rule separate 5
explains 'a 34 + 1/3 30 33 rounded toward zero in steps of 5; +3 that is below' \
    split --weights a=1,b=1,c=1 --step 5 --leftover a 103
explains 'a 138 + 3/5 138 70 is due 139 of the total of 198, and had 69' \
    split --weights a=70,b=25,c=5 --running --total 99 99
explains 'owes 7 of the 10 refunded, having got 7, and had returned 4' refund --paid 7,3 --refunded 5 5
explains "owes 1 of the 1 refunded, having got $greatest" refund --paid $greatest --refunded 0 1
explains '"exact":"6 + 2/3","floor":"6","part":"6"' split --weights 2,1 --json 10

cat >plan.json <<'EOF'
{"fees": [{"name": "card", "fixed": 30, "percent": "2.9"},
          {"name": "tax", "basis_points": 100, "minimum": "20", "cap": 500}],
 "recipients": [{"name": "label", "weight": "15%", "rule": "separate",
                 "recipients": [{"name": "ann", "weight": 2}, {"weight": 1}]},
                {"name": "seller", "weight": "85%", "fees": [{"fixed": 5}]}]}
EOF
expect 0 '320,96,958,479,0,5,8142\n-32,-20,-4,-2,-1,-5,-36\n10,0,0,0,0,0,0' '' split --plan plan.json 10000 -100 10
expect 0 'amount,card,tax,label/ann,label/part_2,label/leftover,seller/fee_1,seller' '' \
    split --plan plan.json --input - --decimals 2 --quiet <<<amount
explains 'card 320 fee: 30 + 2.90% of 10000, rounded' split --plan plan.json 10000
explains 'tax 20 fee: 0 + 1.00% of 68, raised to its minimum' split --plan plan.json 100
explains 'held to its cap' split --plan plan.json 1000000
explains 'held to all that was left' split --plan plan.json 10
explains 'label/ann 4 + 2/3 4 4 rounded' split --plan plan.json 100
explains 'seller 36 what the fees leave' split --plan plan.json 100
expect 0 '3,97' '' split --plan - 100 <<<$'\xef\xbb\xbf{"fees": [{"percent": 3}]}\r\n'
expect 0 '50,50,3' '' split --plan - 103 <<<'{"step": 5, "recipients": [{"weight": 1}, {"weight": 1}]}'
expect 2 '' 'standard input cannot hold both' split --plan -

refuses_plan() { expect 1 '' "$2" split --plan - 1 <<<"$1"; }
refuses_plan '{"fees": [' 'is not JSON'
refuses_plan '[]' 'the top level: is array'
refuses_plan '{}' 'has no "fees" and no "recipients"'
refuses_plan '{"fees": [{"percent": 2.9}]}' 'write the number "2.9" in quotes'
refuses_plan '{"fees": [{"percent": "2.955"}]}' '/fees/0: "percent": "2.955" is not a rate'
refuses_plan '{"fees": [{"percent": 101}]}' 'is not a rate'
refuses_plan '{"fees": [{"percent": 1, "basis_points": 1}]}' 'has both'
refuses_plan '{"fees": [{"fixed": -1}]}' '-1 is negative'
refuses_plan '{"fees": [{"fixed": 1, "fixed": 2}]}' 'the key "fixed" twice'
refuses_plan '{"fees": [{"max": 1}]}' 'unknown key "max"'
refuses_plan '{"recipients": [{"name": "a"}]}' '/recipients/0: has no "weight"'
refuses_plan '{"recipients": [{"weight": 1, "step": 5}]}' 'but no "recipients"'
refuses_plan '{"recipients": [{"weight": 1, "recipients": [{"weight": 0}]}]}' '/recipients/0: the weights are all zero'
refuses_plan '{"recipients": [{"weight": "60%"}, {"weight": "30%"}]}' '10% too little'
nest() { echo "{$(printf '"recipients": [{"weight": 1, %.0s' $(seq "$1"))\"name\": \"x\"$(printf '}]%.0s' $(seq "$1"))}"; }
expect 0 1 '' split --plan - 1 <<<"$(nest 16)"
refuses_plan "$(nest 17)" 'more than 16 levels'
expect 1 '' 'longer than 1000000 bytes' split --plan - 1 < <(yes ' ')
expect 1 '' 'cannot read missing.json' split --plan missing.json 1

printf '\xef\xbb\xbfRoyalties\r\nName;Share\r\n"Ann; Jr";66,667%%\r\n\r\nBob;33,333 %%\r\n' >people.csv
expect 0 'amount,Ann; Jr,Bob\n1000,666.67,333.33' '' split --recipients people.csv --input - --decimals 2 --quiet <<<$'amount\n1000'
expect 1 '' 'row 2, column "weight": "1.500" may have' split --recipients - 1 <<<$'weight\n1.500\n500'
expect 0 '3,1' '' split --recipients - --decimal-mark comma 4 <<<$'weight\n1.500\n500'
expect 1 '' 'row 4, column "weight": "3" is labelled as a total' split --recipients - 1 <<<$'name,weight\na,1\nb,2\nTotal,3'
expect 1 '' 'row 2, column "weight": is empty' split --recipients - 1 <<<$'name,weight\na,'
expect 1 '' 'has no rows under its header' split --recipients - 1 <<<'name,weight'
(echo weight && seq 100000) >many.csv
expect 0 "$(seq -s , 100000)" '' split --recipients many.csv --rule largest-remainder 5000050000

finish
