# Types a line and a tab into an interactive zsh, and prints the line's last word. Usage: press_tab.zsh FOLDER LINE
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -d ${(q)PWD}/zsh.dump"
zpty -w shell 'show() { print -r -- ${${=BUFFER}[-1]} >word; exit }; zle -N show; bindkey "^B" show'
zpty -w shell 'print ready$((1 + 1))'
zpty -r shell seen '*ready2*'
zpty -wn shell "$2"$'\t\C-b'
while zpty -r shell seen; do :; done
cat word && rm word
