# shellcheck shell=bash
# Completion for floatspec. The words come from the command's own --help and lists.

# _floatspec_choices FLOATSPEC COMMAND OPTION: the values in a help text such as "a, b or c".
_floatspec_choices() {
    "$1" "$2" --help | grep -e " $3=" |
        sed 's/.*  //; s/ ([^)]*)//g; s/.* is //; s/.*: //; s/ or /,/' | tr -s ', ' '\n'
}

_floatspec_rules_and_causes() {
    "$1" explain | cut -d: -f1
    "$1" list pitfalls | cut -f1
}

# _floatspec_words FLOATSPEC COMMAND PREVIOUS CURRENT: nothing where a file name belongs.
_floatspec_words() {
    case $3 in
    --profile) "$1" list profiles ;;
    --route) "$1" list routes | cut -f1 ;;
    --pitfall) "$1" list pitfalls | cut -f1 ;;
    --waive) _floatspec_rules_and_causes "$1" ;;
    --area) "$1" list areas ;;
    --only | --skip)
        { "$1" list areas && "$1" list operations; } | cut -f1
        "$1" list "$([[ $2 == sweep ]] && echo families || echo groups)" | cut -f1
        ;;
    --node | --compiler | --format | --engine | --exhaustive | --operands)
        _floatspec_choices "$1" "$2" "$3"
        ;;
    --python | --cpython | --oracle) compgen -c -- "$4" ;;
    *)
        if [[ $4 == -* ]]; then
            "$1" "$2" --help | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p'
        elif [[ $3 == explain ]]; then
            _floatspec_rules_and_causes "$1"
        elif [[ $3 == list ]]; then
            "$1" list --help | sed -n '2s/.*\[//p' | tr '|]' '\n'
        elif [[ $2 == unpack && $3 != --into ]]; then
            "$1" unpack --help | sed -n 's/^  \([a-z]*\)  .*/\1/p'
        fi
        ;;
    esac
}

_floatspec() {
    local program=${1/#\~/$HOME} current=${COMP_WORDS[COMP_CWORD]} words
    local previous=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash splits --option=value into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if ((COMP_CWORD == 1)); then
        words="--help --version $("$program" --help |
            sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')"
    elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " != *" -- "* ]]; then
        words=$(_floatspec_words "$program" "${COMP_WORDS[1]}" "$previous" "$current" 2>/dev/null)
    fi
    # Not compgen -W, which would expand a command name found on PATH.
    mapfile -t COMPREPLY < <(tr ' ' '\n' <<<"${words-}" |
        prefix=$current awk '$0 != "" && index($0, ENVIRON["prefix"]) == 1')
}

complete -o default -F _floatspec floatspec
