# Draws each measured ratio beside its target. Usage: gnuplot -c plot.gp POINTS.tsv OUTPUT.svg
set terminal svg size 980,560 font "sans-serif,13" noenhanced background "white"
set output ARG2
set datafile separator tab

set logscale x
set autoscale xfix
set offsets graph 0.03, graph 0.03, 0.7, 0.7
set autoscale yfix
set yrange [*:*] reverse
set xtics nomirror (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
set format x "%gx"
set xlabel "Times faster than the alternative"
set ytics scale 0
set grid xtics ytics linetype 1 linecolor "#e4e4e4"
set border 1
set lmargin at screen 0.35
set key above center horizontal samplen 1 width -5

plot ARG1 using ($5 == 1 ? $4 : NaN):1 with points pointtype 7 pointsize 0.7 linecolor "#0072b2" title "A case that meets it", \
     "" using ($5 == 1 ? NaN : $4):1 with points pointtype 2 pointsize 0.8 linewidth 2 linecolor "#d55e00" title "One that misses", \
     "" using 3:($1 - 0.38):(0):(0.76) with vectors nohead linewidth 2 linecolor "black" title "Target", \
     "" using 3:1:ytic(2) with dots linecolor "black" notitle
