#!/bin/sh
# Makes docs/demo.svg from the demo, in a tmux server of its own. Run it from the repository's root.
set -eu
dir=$(mktemp -d)
trap 'terminal kill-server; rm -rf "$dir"' EXIT
terminal() { env -i HOME="$dir" PATH="$PATH" LANG=C.UTF-8 tmux -u -f /dev/null -S "$dir/socket" "$@"; }
await() { until terminal capture-pane -p | grep -q "$1"; do sleep 0.1; done; }

go build -o "$dir/clamp" ./cmd/clamp
terminal new-session -d -x 120 -y 24 "$dir/clamp demo --speed 4 --loop"
await 'nearly full'
terminal send-keys / 'got 401' Enter d / 'Root cause' Enter
await 'with root cause'
terminal capture-pane -p -e -N | tail -n +2 >"$dir/screens"
printf '\033[0m\n' >>"$dir/screens"
await 'returns with the next prompt'
await 'nearly full'
terminal send-keys 2
await Heaviest
terminal capture-pane -p -e -N | sed -n '2,22p' >>"$dir/screens"
go run ./cmd/internal/picture <"$dir/screens" >docs/demo.svg
