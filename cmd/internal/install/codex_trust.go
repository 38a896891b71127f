package install

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
)

// Trust is what the user has told Codex of clamp's hooks. clamp only ever reads it.
type Trust struct {
	Trusted  int
	Waiting  int       // new, or changed since they were trusted
	Disabled int       // switched off, one by one
	HooksOff bool      // Codex runs no hook at all
	Since    time.Time // it has been so since then, or longer
}

// codexConfig is the part of config.toml that decides whether a hook runs.
type codexConfig struct {
	Features struct {
		Hooks *bool `toml:"hooks"`
	} `toml:"features"`
	Hooks struct {
		State map[string]hookState `toml:"state"`
	} `toml:"hooks"`
}

type hookState struct {
	Hash    string `toml:"trusted_hash"`
	Enabled *bool  `toml:"enabled"`
}

func isOff(setting *bool) bool { return setting != nil && !*setting }

// Trust compares the scope's hooks with what Codex has recorded in the user's config.toml.
func (s Scope) Trust() (Trust, error) {
	path := filepath.Join(s.Dirs.Codex, "config.toml")
	data, err := read(path)
	if err != nil {
		return Trust{}, err
	}
	var config codexConfig
	if err := toml.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &config); err != nil {
		return Trust{}, fmt.Errorf("cannot read %s: %w", path, err)
	}
	trust := Trust{HooksOff: isOff(config.Features.Hooks)}
	if info, err := os.Stat(path); err == nil {
		trust.Since = info.ModTime()
	}
	for _, hook := range s.hooks() {
		switch state := config.stateOf(s.Path(), hook); {
		case isOff(state.Enabled):
			trust.Disabled++
		case state.Hash == hook.hash():
			trust.Trusted++
		default:
			trust.Waiting++
		}
	}
	return trust, nil
}

// stateOf looks for "FILE:EVENT:GROUP:INDEX". Codex may have spelled the file's path with its links followed.
func (c codexConfig) stateOf(path string, hook installed) hookState {
	position := fmt.Sprintf(":%s:%d:%d", snakeCase(hook.event), hook.group, hook.index)
	if state, found := c.Hooks.State[path+position]; found {
		return state
	}
	for key, state := range c.Hooks.State {
		if file, found := strings.CutSuffix(key, position); found && SameFile(file, path) {
			return state
		}
	}
	return hookState{}
}

func snakeCase(event string) string {
	return strings.ToLower(regexp.MustCompile(`(.)([A-Z])`).ReplaceAllString(event, "${1}_$2"))
}

// trustedGroup and trustedHandler are a hook as Codex hashes it: alone in its
// group, with its defaults filled in, and with the members in alphabetical order.
type trustedGroup struct {
	Event   string           `json:"event_name"`
	Hooks   []trustedHandler `json:"hooks"`
	Matcher string           `json:"matcher,omitempty"`
}

type trustedHandler struct {
	ContextLimit  int    `json:"additionalContextLimit,omitzero"`
	Async         bool   `json:"async"`
	Command       string `json:"command"`
	StatusMessage string `json:"statusMessage,omitempty"`
	Timeout       int    `json:"timeout"`
	Type          string `json:"type"`
}

func (h installed) hash() string {
	usualTimeout := 600
	if h.event == "SessionEnd" {
		usualTimeout = 1
	}
	field := func(name string) *hujson.Value { return member(h.handler.value, name) }
	handler := trustedHandler{
		ContextLimit:  numberOf(field("additionalContextLimit")),
		Async:         spelling(field("async")) == "true",
		Command:       textOf(field("command")),
		StatusMessage: textOf(field(markField)),
		Timeout:       cmp.Or(numberOf(field("timeout")), usualTimeout),
		Type:          "command",
	}
	// Text that is not UTF-8 fails, and Codex would not have read it either.
	data, _ := json.Marshal(trustedGroup{Event: snakeCase(h.event), Hooks: []trustedHandler{handler}, Matcher: h.matcher})
	return fmt.Sprintf("sha256:%x", sha256.Sum256(data))
}

func spelling(v *hujson.Value) string {
	if v == nil {
		return ""
	}
	literal, _ := v.Value.(hujson.Literal)
	return string(literal)
}

func numberOf(v *hujson.Value) int {
	number, _ := strconv.Atoi(spelling(v))
	return number
}
