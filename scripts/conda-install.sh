#!/bin/sh
# Usage: conda-install.sh DIR PACKAGE=VERSION
# Installs one conda-forge package into DIR, unless it is there already.
set -eu
dir=$1 package=$2
case $dir in /*) ;; *) dir=$PWD/$dir ;; esac

# The stamp is written last, so that an interrupted install is done again.
stamp=$dir/.installed
if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$package" ]; then
	exit 0
fi
if [ -e "$dir" ] && [ ! -d "$dir/conda-meta" ]; then
	echo "$dir is in the way of installing $package: remove it" >&2
	exit 1
fi

for tool in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
	if [ -n "$tool" ] && command -v "$tool" >/dev/null; then
		echo "Installing $package from conda-forge into $dir" >&2
		rm -rf "$dir"
		"$tool" create --yes --quiet --prefix "$dir" --override-channels --channel conda-forge "$package" >&2
		echo "$package" >"$stamp"
		exit 0
	fi
done
echo "Installing $package needs micromamba, mamba or conda, and none is on the PATH." >&2
echo "See https://conda-forge.org/download/." >&2
exit 1
