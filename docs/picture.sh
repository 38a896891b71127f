#!/bin/sh
# Makes docs/demo.svg, an animation of the demo, in a tmux server of its own. Run it from the repository's root.
set -eu
dir=$(mktemp -d)
trap 'terminal kill-server; rm -rf "$dir"' EXIT
terminal() { env -i HOME="$dir" PATH="$PATH" LANG=C.UTF-8 tmux -u -f /dev/null -S "$dir/socket" "$@"; }
press() { terminal send-keys "$@"; }

# await waits up to a minute for a text.
await() {
	tries=600
	until terminal capture-pane -p | grep -q "$1"; do
		tries=$((tries - 1))
		[ "$tries" -gt 0 ] || { echo "The demo did not show: $1" >&2 && terminal capture-pane -p >&2 && exit 1; }
		sleep 0.1
	done
}

# frame adds the screen to the animation, for some seconds.
frame() {
	sleep 0.6
	terminal capture-pane -p -e -N >>"$dir/frames"
	printf '\f%s\n' "$1" >>"$dir/frames"
}

go build -o "$dir/clamp" ./cmd/clamp
terminal new-session -d -x 104 -y 23 "$dir/clamp demo"

await 'pin?'
frame 3
press k k k k k k k k
await 'PIN  *Claude'
frame 3
press j
await 'DROP  *Claude'
frame 3.5

await 'tool output fills'
press End 2
frame 1.5
sleep 4
for _ in 1 2; do
	sleep 3
	frame 0.7
done
await 'nearly full'
sleep 2
frame 3
await 'clamp pruned'
await 'Nothing is missing'
frame 4.5

await 'nobody tagged'
press 1 / 'Root cause: Rotate' Enter
await '1 row with'
press Space
press Escape
frame 4.5

await 'now a handoff'
press End
frame 2.5
await 'clamp carried'
await 'I have it'
frame 4
press 3
await 'PIN  *session'
press j j j
frame 4.5

go run ./cmd/internal/picture <"$dir/frames" >docs/demo.svg
