package deliver

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"clamp/tags/home"
	"clamp/transcript/plain"
)

// chord is the keys that make one binding, by their tmux names.
type chord []string

// keyMap is how the user has bound what sending needs. A chord is nil if no key that clamp can press does that.
type keyMap struct {
	submit chord
	stash  chord
}

const (
	submitAction = "chat:submit"
	stashAction  = "chat:stash"
)

type binding struct {
	keys   string // as normalKeys spells them
	action string // empty if the keys are unbound
}

type keybindingsFile struct {
	Blocks []struct {
		Context  string            `json:"context"`
		Bindings map[string]string `json:"bindings"`
	} `json:"bindings"`
}

// readKeyMap reads keybindings.json. If that cannot be understood, no key is safe to press.
func readKeyMap(claudeDir string) keyMap {
	const limit = 1 << 20
	data, err := home.ReadFile(filepath.Join(claudeDir, "keybindings.json"), limit)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return keyMap{}
	}
	return parseKeyMap(data)
}

func parseKeyMap(data []byte) keyMap {
	var file keybindingsFile
	if len(bytes.Trim(data, "\ufeff \t\r\n")) > 0 {
		text, err := home.EditedJSON(data)
		if err != nil || json.Unmarshal(text, &file) != nil {
			return keyMap{}
		}
	}
	bindings := []binding{
		{keys: "enter", action: submitAction},
		{keys: "ctrl+s", action: stashAction},
	}
	for _, block := range file.Blocks {
		// Only these two are active in the input box.
		if block.Context != "Chat" && block.Context != "Global" {
			continue
		}
		for _, keys := range slices.Sorted(maps.Keys(block.Bindings)) {
			bindings = rebind(bindings, binding{keys: normalKeys(keys), action: block.Bindings[keys]})
		}
	}
	submit := chordFor(bindings, submitAction)
	// A client that has not taken the file up would submit the draft on Enter.
	bindings = slices.DeleteFunc(bindings, func(b binding) bool { return slices.Contains(strings.Fields(b.keys), "enter") })
	return keyMap{submit: submit, stash: chordFor(bindings, stashAction)}
}

// rebind adds a binding, in place of those that have the same keys or start one another.
func rebind(bindings []binding, added binding) []binding {
	bindings = slices.DeleteFunc(bindings, func(old binding) bool {
		if added.action == "" {
			return old.keys == added.keys
		}
		return strings.HasPrefix(old.keys+" ", added.keys+" ") || strings.HasPrefix(added.keys, old.keys+" ")
	})
	return append(bindings, added)
}

var keySpellings = strings.NewReplacer("control+", "ctrl+", "meta+", "alt+", "option+", "alt+", "opt+", "alt+", "return", "enter")

func normalKeys(keys string) string {
	return keySpellings.Replace(strings.Join(strings.Fields(strings.ToLower(keys)), " "))
}

// pressable matches the bindings whose keys reach the client through any tmux. It leaves
// out Ctrl with C, D and Z, which stop the client, and with H, I, J and M, which are other
// keys to a terminal. The client takes Enter with a modifier for a new line.
var pressable = plain.Pattern(`^(enter|` + modifiedKey + `( (enter|[a-z]|` + modifiedKey + `))*)$`)

const modifiedKey = `(ctrl\+[abefgkln-y]|alt\+[a-z])`

var tmuxNames = strings.NewReplacer("ctrl+", "C-", "alt+", "M-", "enter", "Enter")

func chordFor(bindings []binding, action string) chord {
	for _, b := range bindings {
		if b.action == action && pressable().MatchString(b.keys) {
			return strings.Fields(tmuxNames.Replace(b.keys))
		}
	}
	return nil
}

var shownNames = strings.NewReplacer("C-", "Ctrl-", "M-", "Alt-")

func (c chord) String() string {
	var names []string
	for _, key := range c {
		if key != "Enter" {
			key = shownNames.Replace(strings.ToUpper(key))
		}
		names = append(names, key)
	}
	return strings.Join(names, " ")
}
