# Completion for hence. Load it with: hence completion fish | source
function __hence_words
    set -l before (commandline -opc)
    set -l last (commandline -ct)
    set -l found (command $before[1] complete -- $before[2..] "$last" 2>/dev/null)
    test (count $found) -gt 0; and printf '%s\n' $found
end
complete -c hence -n '__hence_words >/dev/null' -f -a '(__hence_words)'
