#!/usr/bin/env bash
# The body of action.yml. Its inputs come in the environment, and are only ever quoted.
set -euo pipefail
work=$(mktemp -d "${RUNNER_TEMP:-/tmp}/editblock.XXXXXX")

reply=${INPUT_REPLY_FILE:-}
if [ -z "$reply" ]; then
	reply=$work/reply
	printf '%s\n' "${INPUT_REPLY:-}" >"$reply"
fi

allow_no_edits=${INPUT_ALLOW_NO_EDITS:-false}
if [[ $allow_no_edits != true && $allow_no_edits != false ]]; then
	echo "editblock: allow-no-edits must be true or false" >&2
	exit 2
fi

flags=("--directory=${INPUT_ROOT:-.}" "--check=${INPUT_CHECK:-true}")
for flag in allow-omissions allow-private base choice diff dry-run encoding file format match \
	max-edits max-file-bytes max-reply-bytes no-sync partial pr-diff strict verify verify-timeout; do
	input=INPUT_$(tr a-z- A-Z_ <<<"$flag")
	if [ -n "${!input:-}" ]; then flags+=("--$flag=${!input}"); fi
done
if [ -n "${INPUT_PR_DIFF:-}" ]; then flags+=("--save-report=suggestions=$work/review.json"); fi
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
add_each --expect "${INPUT_EXPECT:-}"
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
	if [ -s "$work/review.json" ]; then echo "suggestions-file=$work/review.json"; fi
} >>"${GITHUB_OUTPUT:-/dev/null}"
# A reply with code that found no file, or with an edit in another format, does not say that no change is needed.
lost='"unplaced":true|format, which was not asked for'
if [[ $code == 3 && $allow_no_edits == true ]] && ! grep -Eq "$lost" "$work/report.json"; then code=0; fi
exit "$code"
