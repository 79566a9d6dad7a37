local -a names flags
local name command=$words[2]
if ((CURRENT == 2)); then
    for name in $commands_of_reel; do
        names+=("${${name%%:*}%% *}:${name#*:}")
    done
    _describe command names
    return
fi
if ((CURRENT > 3)) && _reel_flags "$words[2] $words[3]"; then
    shift words
    ((CURRENT--))
elif ((CURRENT == 3)); then
    names=(${${(M)commands_of_reel:#$command *}#* })
    _describe command names
    _reel_flags $command || return
else
    _reel_flags $command || return
fi
shift words
((CURRENT--))
_arguments $flags '--help[list the flags]' '*:file:_files'
