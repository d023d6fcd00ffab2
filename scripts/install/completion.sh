# shellcheck shell=bash
# Bash's completion for clothbake. The words come from the program's own help; all else is a file.

_clothbake() {
  local program=$1 word=$2 previous=$3 words
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$program" --help 2>/dev/null |
      sed -n '/^Subcommands:/I,/^$/s/^  \([a-z]\+\) .*/\1/p')"
  elif [[ $previous == --engine ]]; then
    words="three babylon godot unity unreal bevy filament blender"
  elif [[ $previous == --space ]]; then
    words="world local"
  elif [[ $previous == --output-units ]]; then
    words="m cm"
  elif [[ $word == -* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      grep -oE '^ {2,8}(-., *)?--[^ ]+' | tr ',' ' ')
  else
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -o bashdefault -F _clothbake clothbake
