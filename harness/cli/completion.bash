# shellcheck shell=bash disable=SC2154
# `epconform help --bash-completion` puts three tables in front of this file: _epconform_operands
# (by command), _epconform_options (the name of the value, by "COMMAND --OPTION") and
# _epconform_targets. When nothing is offered, bash completes file names.

# Prints the next word of each table key that starts with $1.
_epconform_next_words() {
    local prefix=$1 key
    shift
    for key; do
        [[ $key == "$prefix"* ]] || continue
        key=${key#"$prefix"}
        echo "${key%% *}"
    done
}

# Prints the words that can stand for a value or operand called $1.
_epconform_values() {
    case $1 in
    *SCENARIO*) "${COMP_WORDS[0]}" list subjects --names 2>/dev/null ;;&
    *SCENARIO*) "${COMP_WORDS[0]}" list --names 2>/dev/null ;;&
    *TARGET*) echo "$_epconform_targets" ;;
    *COMMAND*) _epconform_next_words "" "${!_epconform_operands[@]}" ;;
    esac
}

_epconform_candidates() {
    local current=$1 previous=$2 command=${COMP_WORDS[1]}
    if ((COMP_CWORD == 1)); then
        _epconform_values COMMAND
        echo --help --version
        return
    fi
    if [[ -z ${_epconform_operands[$command]+known} ]]; then
        if ((COMP_CWORD == 2)); then
            _epconform_next_words "$command " "${!_epconform_operands[@]}"
            return
        fi
        command+=" ${COMP_WORDS[2]}"
    fi
    if [[ -n ${_epconform_options[$command $previous]:-} ]]; then
        _epconform_values "${_epconform_options[$command $previous]}"
    elif [[ $current == -* ]]; then
        _epconform_next_words "$command " "${!_epconform_options[@]}"
        echo --help
    elif [[ $previous != : ]]; then
        _epconform_values "${_epconform_operands[$command]:-}"
    fi
}

_epconform() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} word words
    COMPREPLY=()
    # Not `compgen -W`, which would expand what a scenario's name holds.
    read -r -d '' -a words < <(_epconform_candidates "$current" "$previous") || true
    for word in "${words[@]}"; do
        [[ $word != "$current"* ]] || COMPREPLY+=("$(printf %q "$word")")
    done
}

complete -o default -F _epconform epconform
