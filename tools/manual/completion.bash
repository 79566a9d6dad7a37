_reel_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

# What the shell finds for itself, such as files, is offered when COMPREPLY stays empty.
_reel() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local command=${COMP_WORDS[1]} name names=
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        _reel_offer "${_reel_commands[*]%% *} --help --version" "$word"
        return
    fi
    for name in "${_reel_commands[@]}"; do
        [[ $name == "${COMP_WORDS[1]} "* ]] && names+=" ${name#* }"
        [[ $name == "${COMP_WORDS[1]} ${COMP_WORDS[2]}" ]] && command=$name
    done
    # The shell splits --flag=value into three words.
    [[ $word == = ]] && word=
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    if [[ $word == -* ]]; then
        _reel_offer "$(_reel_flags "$command") --help" "$word"
    elif ((COMP_CWORD == 2)) && [[ $names ]]; then
        _reel_offer "$names" "$word"
        [[ $(_reel_flags "${COMP_WORDS[1]}") ]] && compopt -o plusdirs 2>/dev/null
    else
        _reel_offer "$(_reel_choices "$command $before")" "$word"
    fi
    return 0
}

complete -o default -F _reel reel
