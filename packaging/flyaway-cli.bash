# Bash completion for flyaway and flyaway-cli. The words come from --help, so they are never out of date.
_flyaway() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command=("$1") words=
    if [[ $1 == *-cli ]] && ((COMP_CWORD == 1)); then
        words=$("$1" --help | sed -n '/^Subcommands:/,$s/^  \([a-z]*\) .*/\1/p')
    else
        [[ $1 == *-cli ]] && command+=("${COMP_WORDS[1]}")
        if [[ $word == -* ]]; then
            words=$("${command[@]}" --help 2>/dev/null | grep -oE -- '--[a-z-]+')
        elif [[ $before =~ ^--[a-z-]+$ ]]; then
            words=$("${command[@]}" --help 2>/dev/null | sed -nE "s/^  $before ([a-z0-9]+(\|[a-z0-9]+)+).*/\1/p" | tr '|' ' ')
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _flyaway flyaway flyaway-cli
