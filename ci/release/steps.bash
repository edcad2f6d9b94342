#!/bin/bash
# For scripts that try things in a scratch directory, which is removed at the end.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# step WHAT COMMAND...: shows the output only of a failure. Any command that fails in it fails it.
step() {
    local status
    set +e
    (
        set -e
        "${@:2}"
    ) >"$scratch/log" 2>&1
    status=$?
    set -e
    if ((status != 0)); then
        tail -n 40 "$scratch/log"
        echo "FAILED: $1"
        exit 1
    fi
    echo "ok: $1"
}
