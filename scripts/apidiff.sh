#!/usr/bin/env bash
# Fails if a Go program that was written against a release would no longer build.
# Usage: scripts/apidiff.sh COMMIT
set -euo pipefail
cd "$(dirname "$0")/.."
release=$1
go=${GO:-go}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
GOBIN=$work "$go" install golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5

mkdir "$work/release"
git archive "$release" | tar -x -C "$work/release"
module=$("$go" list -m)
(cd "$work/release" && "$work/apidiff" -m -w "$work/release.api" "$module")
"$work/apidiff" -m -w "$work/now.api" "$module"

# apidiff exits with 0 whatever it finds, and lists the internal packages that it passes over.
broken=$("$work/apidiff" -m -incompatible "$work/release.api" "$work/now.api" 2>&1 | sed '/^Ignoring internal package/d')
if [ -n "$broken" ]; then
	printf 'The API is not compatible with %s:\n%s\n' "$release" "$broken" >&2
	exit 1
fi
echo "The API is compatible with $release."
