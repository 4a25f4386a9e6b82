#!/usr/bin/env bash
# The body of action.yml. Its inputs come in the environment, and are only ever quoted.
set -euo pipefail
work=$(mktemp -d "${RUNNER_TEMP:-/tmp}/editblock.XXXXXX")

reply=${INPUT_REPLY_FILE:-}
if [ -z "$reply" ]; then
	reply=$work/reply
	printf '%s\n' "${INPUT_REPLY:-}" >"$reply"
fi

flags=("--directory=${INPUT_ROOT:-.}" "--verify=${INPUT_VERIFY:-}" "--check=${INPUT_CHECK:-true}" "--dry-run=${INPUT_DRY_RUN:-false}")
flags+=("--strict=${INPUT_STRICT:-false}")
if [ -n "${INPUT_BASE:-}" ]; then flags+=("--base=$INPUT_BASE"); fi
add_each() {
	while read -r value; do
		value=${value%$'\r'}
		if [[ -n $value && $value != '#'* ]]; then flags+=("$1=$value"); fi
	done <<<"$2"
}
add_each --allow "${INPUT_ALLOW:-}"
# The last line that matches wins, so only those that name .github may follow its own.
names_github='^[[:space:]]*!?/?\.github(/|[[:space:]]*$)'
add_each --deny "$(grep -Ev "$names_github" <<<"${INPUT_DENY:-}")"
flags+=("--deny=.github/**")
add_each --deny "$(grep -E "$names_github" <<<"${INPUT_DENY:-}")"
add_each --answer "${INPUT_ANSWERS:-}"

code=0
editblock apply "${flags[@]}" --report github --save-report "markdown=$work/comment.md" --save-report "json=$work/report.json" -- "$reply" || code=$?
if [ ! -s "$work/report.json" ]; then
	exit "$code"
fi

cat "$work/comment.md" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
{
	sed -E 's/^\{"status":"([a-z-]+)".*/status=\1/' "$work/report.json"
	echo "comment-file=$work/comment.md"
	echo "report-file=$work/report.json"
} >>"${GITHUB_OUTPUT:-/dev/null}"
exit "$code"
