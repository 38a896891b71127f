#!/bin/sh
# Makes docs/demo.svg from the demo, in a tmux server of its own. Run it from the repository's root.
set -eu
dir=$(mktemp -d)
trap 'terminal kill-server; rm -rf "$dir"' EXIT
terminal() { env -i HOME="$dir" PATH="$PATH" LANG=C.UTF-8 tmux -u -f /dev/null -S "$dir/socket" "$@"; }
await() { until terminal capture-pane -p | grep -q "$1"; do sleep 0.1; done; }

go build -o "$dir/clamp" ./cmd/clamp
# screen adds the screen to the picture, without the line on which the demo explains itself.
screen() {
	terminal capture-pane -p -e -N | tail -n +2 >>"$dir/screens"
	printf '\033[0m' >>"$dir/screens"
}

terminal new-session -d -x 120 -y 24 "$dir/clamp demo --speed 2"
await 'nearly full'
terminal send-keys / 'Root cause' Tab
await 'PIN  Claude'
screen
echo >>"$dir/screens"
await 'Demo: compacted'
terminal send-keys 5
await 'clamp restored'
screen
go run ./cmd/internal/picture <"$dir/screens" >docs/demo.svg
