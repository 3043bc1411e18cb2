# Bash completion for throng. It reads commands, options and choices from the program's own help, and
# leaves file names to the shell.

_throng() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 candidates
    if ((COMP_CWORD == 1)); then
        candidates=$("$program" --help 2>/dev/null | awk '/^  [a-z-]/ { print $1 }')
    elif [[ $word == -* ]]; then
        candidates=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | awk '/^  --/ { print $1 }')
    else
        candidates=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | awk -v wanted="$previous" '
            /^  --/ { option = $1 }
            option == wanted && sub(/^ +one of: /, "") { gsub(/,/, ""); print }')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$candidates" -- "$word")
}

complete -o default -F _throng throng
