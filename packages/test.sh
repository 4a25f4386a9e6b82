#!/bin/sh
# Installs the archives of dist/ into a fresh folder outside the checkout, and runs a script there.
# "test" runs the tests of both packages, and "bench" their benchmarks. PYTHON names the interpreter.
set -eu
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

export FIXTURES="$work/fixtures.json" EDITBLOCK_STATE_DIR="$work/state"
go run ./packages/internal/fixtures >"$FIXTURES"

# From here on, any use of Go fails.
mkdir "$work/bin" "$work/js" "$work/python"
printf '#!/bin/sh\necho "the packages must not need Go" >&2\nexit 127\n' >"$work/bin/go"
chmod +x "$work/bin/go"
PATH="$work/bin:$PATH"
unset EDITBLOCK_BINARY

cd "$work/js"
echo '{"private": true, "type": "module"}' >package.json
npm install --silent --offline --ignore-scripts --no-audit --no-fund "$checkout"/dist/npm/*.tgz
for tool in @types ai openai typescript vite; do
	ln -s "$checkout/packages/js/node_modules/$tool" node_modules/
done
cp -R "$checkout/packages/js/test" "$checkout/packages/js/examples" "$checkout/packages/js/bench.js" .

cd "$work/python"
# The environment borrows pip and the provider's SDK from the interpreter that makes it.
"${PYTHON:=python3}" -m venv --without-pip --system-site-packages venv
site='import sysconfig; print(sysconfig.get_path("purelib"))'
"$PYTHON" -c "$site" >"$(venv/bin/python -c "$site")/borrowed.pth"
venv/bin/python -m pip install --quiet --no-index --ignore-installed --disable-pip-version-check \
	--find-links "$checkout/dist/python" editblock
cp -R "$checkout/packages/python/tests" "$checkout/packages/python/examples" "$checkout/packages/python/bench.py" .

if [ "${1:-test}" = bench ]; then
	venv/bin/python bench.py
	node ../js/bench.js
	exit
fi
venv/bin/python -W error::ResourceWarning -m unittest discover --start-directory tests --top-level-directory .
cd "$work/js"
node node_modules/typescript/bin/tsc --strict --skipLibCheck --module nodenext --target es2022 --types node examples/*.ts
node --test --test-reporter=dot test/*.test.js
