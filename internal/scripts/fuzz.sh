#!/bin/sh
# Runs each fuzz target for the given time; go test takes only one at once.
set -eu
for package in $(go list ./...); do
	for target in $(go test -list '^Fuzz' "$package" | grep '^Fuzz'); do
		go test -run '^$' -fuzz "^$target\$" -fuzztime "$1" "$package"
	done
done
