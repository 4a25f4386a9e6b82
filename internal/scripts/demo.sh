#!/bin/sh
# Applies a reply to a scratch copy of a small project, then shows a question and undo.
set -eu
top=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R testdata/demo/project testdata/demo/reply.md testdata/demo/ambiguous.md "$scratch"
cd "$scratch"
export EDITBLOCK_STATE_DIR="$scratch/state" PATH="$top/bin:$PATH"

show() {
	printf '\n$ %s\n' "$*"
	"$@" 2>&1
}

show editblock parse reply.md
show editblock diff -C project reply.md
show editblock apply -C project reply.md
code=0
show editblock apply -C project ambiguous.md || code=$?
echo "(exit code $code)"
test "$code" = 1
show editblock undo -C project
diff -r project "$top/testdata/demo/project"
