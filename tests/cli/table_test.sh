#!/usr/bin/env bash
# Files as people save them. Usage: table_test.sh PROGRAM
# shellcheck disable=SC2016 # Dollar signs here are money.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

split=(split --shares 'a=7000,b=3000' --input)

# table TEXT STATUS OUTPUT MESSAGE_PART OPTIONS... splits a file 70:30, in hundredths unless there are options.
table() {
    local text=$1 status=$2 output=$3 message=$4
    shift 4
    (($#)) || set -- --decimals 2
    printf '%b' "$text" >in.csv
    [[ $status != 0 || -n $message ]] || set -- "$@" --quiet
    expect "$status" "$output" "$message" "${split[@]}" in.csv "$@"
}

# reads CELL PARTS OPTIONS...
reads() { table "id;amount\n1;$1\n" 0 "id;amount;a;b\n1;$1;$2" '' "${@:3}"; }
refuses() { table "id;amount\n1;$1\n" 1 '' "$2" "${@:3}"; }

for cell in 1234.57 1,234.57 "1'234.57" '1 234.57' 1234.5700 '$1,234.57' 'US$ 1234.57' '1234.57 USD' +01234.57 \
    '" 1234.57 "' Rs.1,234.57 "1234.57$(printf '0%.0s' {1..60})"; do
    reads "$cell" '864.19;370.38'
done
for cell in 1234,57 1.234,57 '1 234,57' '1\xc2\xa0234,57' '1\xe2\x80\xaf234,57\xc2\xa0€' '1234,57 zł'; do
    reads "$cell" '864,19;370,38'
done
for cell in -20 '($20.00)' '$(20.00)' '-$20' '$-20.0' 20.00- −20 –20 '( 20 )' -20.; do
    reads "$cell" '-14.00;-6.00'
done
reads .05 '0.03;0.02'
reads '$0.05' '0.03;0.02'
reads -.01 '0.00;-0.01'
reads -0.00 '0.00;0.00'
reads ' $-   ' '0.00;0.00'
reads ' -   € ' '0.00;0.00'
reads 1,000,000 '700000.00;300000.00'
reads 1.000.000 '700000,00;300000,00'
reads ₹10,00,000.00 '700000.00;300000.00'
reads 0.100 '0.07;0.03'
reads 1,000 '700.00;300.00' --decimals 2 --decimal-mark point
reads 1,000 '0,70;0,30' --decimals 2 --decimal-mark comma
reads 100.00 '70;30' --currency JPY
reads 0.01 '0.007;0.003' --currency kwd
reads -1701411834604692317316873037158841057.28 \
    '-1190988284223284622121811126011188740.09;-510423550381407695195061911147652317.19'

refuses 1,234 'row 2, column "amount": "1,234" may have a decimal comma or a separator'
refuses 1.234 '--decimal-mark point for the first' --decimals 3
refuses 0.005 '"0.005" has digits beyond 2 decimal places, and nothing is rounded; correct it, or give --decimals 3'
refuses 1.23457E+15 '"1.23457E+15" has an exponent'
refuses 1701411834604692317316873037158841057.28 'outside the range'
refuses '1\xa0234,57' '--encoding windows-1252'
refuses 5% 'is a percentage'
refuses '' '--allow-blank'
refuses ' -   ' '--allow-blank'
for cell in 12,- 'Fr. 12.-' '12,– €' -12,- 12.--; do
    refuses "$cell" 'may mean a round amount or a minus'
done
for cell in €5 'R$ 5' £5 '5 kr' '5 kr.' 'CA$5' 'A$5' 'NT$5' JP¥5 ₽5 '5 Kč'; do
    refuses "$cell" 'is not in USD' --currency USD
done
refuses '$5' 'is not in EUR' --currency EUR
reads '$5' '3.50;1.50' --currency CAD
for pair in 'USD US$' 'CAD CA$' 'AUD A$' 'TWD NT$' 'COP COL$' 'EGP E£' 'CNY CN¥' 'RUB ₽' 'PEN S/' 'PEN S/.' 'CHF CHF'; do
    reads "${pair#* }50" '35.00;15.00' --currency "${pair% *}"
done
reads '$.50' '0.35;0.15'
reads '5 kr' '3.50;1.50' --currency SEK
refuses '5.00 EUR' 'is not in USD' --currency USD
refuses 1.50 'needs a decimal point, but --decimal-mark sets a decimal comma' --decimals 2 --decimal-mark comma
for cell in n/a . '$' 1,23.45 12,34,56 1234,567.00 0,123.00 '1 23' 1.2.3 1,234,.5 --5 '(-5)' '(5' '5)' '5 CR' 5¢ 5k \
    '$5€' 1-2 12/3 '#VALUE!' INR.500 ₹.500; do
    refuses "$cell" 'is not a number'
done

# One decimal mark holds for the whole file, wherever it first shows.
table 'id;amount\n1;1,000\n2;10\n3;0.5\n' 0 'id;amount;a;b\n1;1,000;700.00;300.00\n2;10;7.00;3.00\n3;0.5;0.35;0.15' ''
table 'id;amount\n1;10\n2;1,000\n3;0,5\n' 0 'id;amount;a;b\n1;10;7,00;3,00\n2;1,000;0,70;0,30\n3;0,5;0,35;0,15' ''
table 'id;amount\n1;1.5\n2;1,5\n' 1 '*' 'row 3, column "amount": "1,5" needs a decimal comma, but "1.5" in row 2'
table 'id,amount\n1,1.000\n' 0 'id,amount,a,b\n1,1.000,0.700,0.300' '' --currency KWD
table 'id,amount\n1,"1,000"\n' 1 '*' '--decimal-mark' --currency KWD
(echo 'id;amount' && seq -f '%.0f;1.000' 200000 && echo '0;0,10') >late.csv
(echo 'id;amount;a;b' && seq -f '%.0f;1.000;700,00;300,00' 200000 && echo '0;0,10;0,07;0,03') >late.out
"$program" "${split[@]}" late.csv --decimals 2 --quiet | cmp - late.out || fail 'reading ahead in a file'
"$program" "${split[@]}" - --decimals 2 --quiet < <(cat late.csv) | cmp - late.out || fail 'reading ahead in a pipe'

# Rows of an odd length put each of their bytes at the end of some read.
rows() { yes "$1" | head -n "$2"; }
(printf 'x,amount\r\n' && rows $'"a""\r\nb",1.0\r\nc,1\r' 210000) >cut.csv
(printf 'x,amount,a,b\r\n' && rows $'"a""\r\nb",1.0,0.70,0.30\r\nc,1,0.70,0.30\r' 210000) >cut.out
"$program" "${split[@]}" cut.csv --decimals 2 --quiet | cmp - cut.out || fail 'rows across reads'
echo 'x,?' >>cut.csv
expect 1 '*' 'row 140002 (line 210002)' "${split[@]}" cut.csv --decimals 2

# The output keeps the dialect.
table '\xef\xbb\xbf"amount",id\r\n1.00,1\r\n' 0 '\xef\xbb\xbf"amount",id,a,b\r\n1.00,1,0.70,0.30\r' ''
table 'id\t AMOUNT \r\t1.00\r' 0 'id\t AMOUNT \ta\tb\r\t1.00\t0.70\t0.30\r' ''
table 'id,amount\n1,"1,00"' 0 'id,amount,a,b\n1,"1,00","0,70","0,30"' ''
table 'amount\n1\n1,5\n' 0 'amount;a;b\n1;0,70;0,30\n1,5;1,05;0,45' ''
table 'amount\n1,000.00\n' 0 'amount,a,b\n"1,000.00",700.00,300.00' ''
table 'x, amount\n "a, ""b""\r\nc" , 1\n5" disk,1\n\xe9,1' 0 \
    'x, amount,a,b\n "a, ""b""\r\nc" , 1,0.70,0.30\n5" disk,1,0.70,0.30\n\xe9,1,0.70,0.30' ''
table 'Name, first;СУММА net\nx;1\n' 0 'Name, first;СУММА net;a;b\nx;1;0.70;0.30' '' --decimals 2 --column сумма_net
table '"x","amount",""\n"a,b","1,000.00","=1"\n"",1,"c" ' 0 \
    '"x","amount","",a,b\n"a,b","1,000.00","'\''=1",700.00,300.00\n"",1,"c" ,0.70,0.30' ''
table 'id,amount,note\n1,1\n2,1.00,x,\n' 0 'id,amount,note,a,b\n1,1,,0.70,0.30\n2,1.00,x,0.70,0.30' ''
table 'sep=;\n"My bank, 2026\n;\n\nid;amount\n;\n \n1;1\n\n' 0 'id;amount;a;b\n1;1;0.70;0.30' '2 rows above the header'
table 'Amount\nid,amount\n1,1\n' 0 'id,amount,a,b\n1,1,0.70,0.30' '' --decimals 2 --header-row 2
table 'amount,net;fee\n1,50;2\n' 1 '' 'give --delimiter'
table 'id,amount\n' 0 'id,amount,a,b' '0 rows'

table '=h,amount,x,y,z\n=1+1,-1,"@a,b",-2.5E+3,-$5\n+x,1,\t=1,-,a=b\n' 0 \
    "'=h,amount,x,y,z,a,b\n'=1+1,-1,\"'@a,b\",-2.5E+3,-\$5,-0.70,-0.30\n'+x,1,'\t=1,'-,a=b,0.70,0.30" ''
expect 0 "amount,'@x,\"y\"\"\"" '' split --weights '@x=1,y"=1' --input - --decimals 2 --quiet <<<amount

table '' 1 '' 'has no rows'
table 'Title\nid,sum\n1,2\n' 1 '' 'has no column named "amount"; its columns seem to be "id", "sum"; name one with'
table 'Datum;Betrag\n1;2,50;x,y,z\n' 1 '' 'seem to be "Datum", "Betrag";'
table 'D\xe9bit\n' 1 '' '--encoding windows-1252'
table 'Amount,AMOUNT\n' 1 '' 'columns 1 and 2'
table 'PK\x03\x04\x14\x00' 1 '' 'as a workbook does'
table 'id,amount\n1,1,234.57\n' 1 '*' 'row 2: "1,1,234.57" has 3 cells where the header has 2'
table 'id,amount,note\n1,1,234.57,\n' 1 '*' 'put quotes around'
table 'id,amount,note\n1,1,x\n2,12' 1 '*' 'cut short'
table 'id,amount\nEnd of report\n' 1 '*' 'has 1 cell where'
table 'id,amount\n"a\nb",1\n"c"d",1\n' 1 '*' 'row 3 (line 4): has a stray quote'
table 'id,amount\n"a,1\nb,2\n' 1 '*' 'row 2: has a quote that is never closed'
table "id,amount\n$(printf '%131073s' x),1\n" 1 '*' 'longer than 131072 bytes'
for start in '' '"'; do
    expect 1 '*' 'row 2: is longer than 1000000 bytes' "${split[@]}" - --decimals 2 < <(
        printf 'id,amount\n%s' "$start" && yes x | tr '\n' "${start:+\\n} "
    )
done

table 'id,amount\n1,\n2,1\n' 0 'id,amount,a,b\n1,,,\n2,1,0.70,0.30' '1 row without an amount' --decimals 2 --allow-blank
table 'id,amount\n1,1\n2,2\nTotal:,3\n' 1 '*' 'row 4, column "amount": "3" is labelled as a total'
table 'id,amount,currency\n1,1,USD\n,,\nGrand Total,1.01,\n' 1 '*' 'is labelled as a total' --column amount
for label in SUB-TOTAL ' Zwischensumme:' 'Total Général' 合計; do
    table "id,amount\n1,1\n$label,2\n" 1 '*' 'is labelled as a total'
done
table 'day,who,amount\nMon,a,1\nMon,Total,1\n' 1 '*' 'is the total of the rows above'
table 'who,day,amount\nTotal,Mon,5\nTotal Wine,Tue,6\n' 0 '*' '2 rows'
table 'who,amount\nEast,10\nEast Total,10\nWest,20\nWest Total,20\nGrand Total,30\n' 0 \
    'who,amount,a,b\nEast,10,7,3\nWest,20,14,6' '3 rows of totals left out' --decimals 0 --totals-row skip
table 'who,amount\nA,10\nA Total,10\nEast Total,10\nB,5\nB Total,5\nC,7\nC Total,7\nWest Total,12\nGrand Total,22\n' 0 \
    'who,amount,a,b\nA,10,7,3\nB,5,3,2\nC,7,4,3' '' --decimals 0 --totals-row skip
table 'what,amount\nOrder total,9\nOrder total,9\nMay total,18\n' 1 '*' 'row 4, column "amount": "18" is the total'
table 'who,amount\nAnn,5\nSuma,7\n' 0 'who,amount,a,b\nAnn,5,3,2' 'row 3, column "amount": "7" is left out for its label' \
    --decimals 0 --totals-row skip --quiet
table 'who;amount\nAnn;999,5\nBob;0,5\nTotal;1.000\n' 0 '*' '' --decimals 2 --totals-row skip
table 'fee;amount\n -  € ;1\n' 0 'fee;amount;a;b\n -  € ;1;0.70;0.30' ''
table 'id,amount\n1,-\n' 0 "id,amount,a,b\n1,'-,," '' --decimals 2 --allow-blank
table 'a,amount\n1,10\n' 0 'a,amount,a,b\n1,10,7,3' 'two columns are now named "a"' --decimals 0
table 'id,amount\n1,10\nTotal,10\n' 0 'id,amount,a,b\n1,10,7,3' '1 row of totals left out' --decimals 0 --totals-row skip
table 'id,amount\n1,10\nTotal,10\n' 0 'id,amount,a,b\n1,10,7,3\nTotal,10,7,3' '' --decimals 0 --totals-row split

mixed='amount,Currency\n10,usd\n10,JPY\n-1,USD\n'
table "$mixed" 0 'amount,Currency,a,b\n10,usd,7.00,3.00\n10,JPY,7,3\n-1,USD,-0.70,-0.30' '1 row in JPY' --column amount
[[ $(tr -s ' ' <err) == $'2 rows in USD in out net\ntotal 10.00 -1.00 9.00\na 7.00 -0.70 6.30\nb 3.00 -0.30 2.70\n'* ]] ||
    fail 'the totals are wrong'
table "$mixed" 1 '*' 'row 3, column "Currency": "JPY" is not USD' --currency USD
table "$mixed" 1 '*' '"JPY" follows "usd"' --step 5
table "$mixed" 1 '*' '"JPY" follows "usd"' --decimals 2 --running --total 0
table 'amount,currency\n5,BTC\n5,btc\n' 0 '*' '--total 10' --decimals 0 --running --total 0
table 'amount,c\n1,XAU\n' 1 '*' '"XAU" is not an ISO 4217 currency' --currency-column c
table 'amount\n1\n' 2 '' 'needs --decimals' --column amount
table "amount\n$greatest\n$greatest\n$greatest\n" 0 '*' 510423550381407695195061911147652317181 --decimals 0
table 'amount\n0.01\n0.01\n' 0 'amount,a,b\n0.01,0.01,0.00\n0.01,0.00,0.01' '--total 2' --decimals 2 --running --total 0

numbered=(--decimals 0 --no-header --delimiter comma --column 2)
table '\n"a,b",10\nc,20' 0 '"a,b",10,7,3\nc,20,14,6' '' "${numbered[@]}"
table 'a\n' 1 '' 'a number from 1 to 1' "${numbered[@]}"
table '\n' 1 '' 'has no rows' "${numbered[@]}"
table 'a,1\nb,1,234\n' 1 '*' 'where the first row has 2' "${numbered[@]}"
table '12,50\n' 2 '' '--delimiter' --decimals 2 --no-header --column 1

# Other encodings come out as they came in.
table 'Empf\xe4nger;D\xe9bit\nZo\xeb;1\xa0234,57 \x80\n' 0 \
    'Empf\xe4nger;D\xe9bit;a;b\nZo\xeb;1\xa0234,57 \x80;864,19;370,38' '' \
    --currency EUR --column débit --encoding windows-1252
table '\xef\xbb\xbfé,amount\n' 0 '\xef\xbb\xbfé,amount,a,b' '' --decimals 2 --encoding windows-1252
table 'amount\n1\n\x81\n' 1 '*' 'is not windows-1252 text' --decimals 0 --encoding windows-1252
table 'amount,who\n10,Nam' 0 'amount,who,a,b\n10,Nam,7,3' '' --decimals 0 --encoding windows-1258
table '\xff\xfea\x00m' 1 '' 'is not UTF-16LE text'
for name in windows-1 ASCII//IGNORE; do
    table 'amount\n1\n' 2 '' 'is not known' --decimals 2 --encoding $name
done
expect 1 '*' 'rename that recipient' split --weights 山=1 --input in.csv --decimals 0 --encoding windows-1252
# These are longer than one read, have pairs of surrogates at every alignment, and show their mark last.
for name in UTF-16LE UTF-16BE; do
    wide() { (printf '\xef\xbb\xbf' && sed 's/^[0-9]/😀&/; s/$/\r/' "$1") | iconv -f UTF-8 -t $name; }
    wide late.csv >wide.csv
    "$program" "${split[@]}" wide.csv --decimals 2 --quiet | cmp - <(wide late.out) || fail "$name"
done

# --output replaces its file whole, or leaves it alone.
mkdir folder && echo old >folder/real.csv && chmod 640 folder/real.csv && ln -s folder/real.csv link.csv
is_untouched() { [[ $(<folder/real.csv) == old && $(ls -A folder) == real.csv ]] || fail "$1 left a trace"; }
table 'amount\n1\nx\n' 1 '' 'is not a number' --decimals 0 --output link.csv
is_untouched 'a refusal'
(ulimit -f 1 && "$program" "${split[@]}" late.csv --decimals 2 --output link.csv 2>err)
[[ $? == 1 && $(<err) == *'cannot write link.csv'* ]] || fail 'a failed write went unreported'
is_untouched 'a failed write'
mkfifo slow && exec 3<>slow
"$program" "${split[@]}" slow --decimals 2 --output link.csv &
head -c 200000 late.csv >&3 # More than a pipe holds, so the program is reading by the time this returns.
kill $! && wait $!
is_untouched 'a signal'
table 'amount\n10\n' 0 '' '' --decimals 0 --output link.csv
[[ -L link.csv && $(<link.csv) == $'amount,a,b\n10,7,3' && $(stat -c %a folder/real.csv) == 640 ]] || fail 'replacing'
table 'amount\n10\n' 0 '' '' --decimals 0 --output in.csv
cmp in.csv link.csv || fail 'replacing the input'
table 'amount\n10\n' 1 '' 'No space left' --decimals 0 --output /dev/full
table 'amount\n10\n' 1 '' 'cannot write nowhere/out.csv' --decimals 0 --output nowhere/out.csv

# Ten million rows take no more memory than a hundred thousand.
peak_kib() {
    (echo id,amount && yes '1,1234.57' | head -n "$1") |
        command time -f %M -o peak "$program" "${split[@]}" - --decimals 2 2>err | wc -l >lines
    cat peak
}
small=$(peak_kib 100000)
large=$(peak_kib 10000000)
((large <= small + 512 && $(<lines) == 10000001)) || fail "the peak grew from $small to $large KiB"
[[ $(<err) == *'9000000 rows so far'*12345700000.00* ]] || fail 'no progress or totals'

finish
