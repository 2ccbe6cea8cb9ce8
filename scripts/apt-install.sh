#!/bin/sh
# Usage: apt-install.sh PROGRAM:PACKAGE[,PACKAGE]...
# Installs the Debian packages of each program that is not on the PATH.
set -eu
missing=
for pair; do
	command -v "${pair%:*}" >/dev/null || missing="$missing $(echo "${pair#*:}" | tr , ' ')"
done
[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
	echo "There is no apt-get here. Install what Debian calls$missing, and try again." >&2
	exit 1
fi
echo "Installing$missing with apt-get" >&2
set -- env DEBIAN_FRONTEND=noninteractive apt-get
[ "$(id -u)" = 0 ] || set -- sudo "$@"
"$@" update -qq
# shellcheck disable=SC2086 # One argument for each package.
"$@" install -y -qq --no-install-recommends $missing >/dev/null
