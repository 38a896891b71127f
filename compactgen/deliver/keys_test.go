package deliver

import "testing"

func TestKeyMapFollowsTheUsersBindings(t *testing.T) {
	in := func(context, bindings string) string {
		return `{"bindings": [{"context": "` + context + `", "bindings": {` + bindings + `}}]}`
	}
	for file, want := range map[string]string{
		"":        "Enter, Ctrl-S",
		"{broken": ", ",
		in("Chat", `"ctrl+s": "chat:submit", "enter": "chat:newline"`):   "Ctrl-S, ",
		in("Chat", `"ctrl+s": "chat:submit", "enter": "chat:stash"`):     "Ctrl-S, ",
		in("Chat", `"Control+S": null, "Meta+s": "chat:stash"`):          "Enter, Alt-S",
		in("Chat", `"ctrl+s x": "app:redraw", "ctrl+x s": "chat:stash"`): "Enter, Ctrl-X S",
		in("Chat", `"return": null, "alt+enter": "chat:submit"`):         ", Ctrl-S",
		in("Chat", `"enter": null, "ctrl+c": "chat:submit"`):             ", Ctrl-S",
		in("Global", `"ctrl+s": "app:toggleTodos"`):                      "Enter, ",
		in("Settings", `"enter": null`):                                  "Enter, Ctrl-S",
		"\ufeff" + in("Chat", `"ctrl+s": null, /* mine */`):              "Enter, ",
	} {
		keys := parseKeyMap([]byte(file))
		if got := keys.submit.String() + ", " + keys.stash.String(); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
