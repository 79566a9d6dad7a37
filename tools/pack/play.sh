#!/bin/sh
# Starts the game. `./play --help` lists its flags.
here=$(dirname -- "$(readlink -f -- "$0")")
lib=$here/lib
# The loader would misread these characters, but can find the folder itself.
case $lib in *[:\;\$]*) lib='$ORIGIN' ;; esac

# This machine's drivers need this machine's own desktop libraries, so the copies in lib/fallback
# come last.
system=/usr/lib/$(uname -m)-linux-gnu:/usr/lib64:/usr/lib
export LD_LIBRARY_PATH="$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}:$system:$lib/fallback"
exec "$here/lib/runtime" "$@"
