#compdef hence
# Completion for hence. Load it after compinit with: source <(hence completion zsh)
_hence() {
	local -a found
	found=(${(f)"$(command ${words[1]/#\~/$HOME} complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then
		compadd -a found
	else
		_files
	fi
}
if [[ $funcstack[1] == _hence ]]; then
	_hence "$@"
else
	compdef _hence hence
fi
