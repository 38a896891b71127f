package ledger

import (
	"os"
	"time"

	"clamp/compactgen/internal/restore"
)

// Plugin is the sign that clamp's plugin has loaded in the session.
type Plugin struct {
	Version string    `json:"version"` // of the client
	At      time.Time `json:"at"`
	// Skipped says that the last compaction ran without the plugin, as all do on some plans.
	Skipped    bool `json:"skipped,omitzero"`
	HasCommand bool `json:"has_command,omitzero"` // it offers /clamp-prune
}

// Plugin is there from the first time that the plugin has called clamp.
func (l Ledger) Plugin() Entry[Plugin] { return In[Plugin](l, "plugin") }

// LoadedPlugin is the plugin of the client that was last launched for the session.
func (l Ledger) LoadedPlugin() (Plugin, bool) {
	plugin, found := l.Plugin().Load()
	launched, _ := l.Launched().Load()
	// The client starts plugins and hooks in no fixed order.
	const slack = 10 * time.Second
	return plugin, found && plugin.At.After(launched.Add(-slack))
}

// Rewrite is what the plugin has done to the compaction that is running. The
// hooks of that compaction go by it, since the transcript shows it only after them.
type Rewrite struct {
	At       time.Time `json:"at"`
	ByPlugin bool      `json:"by_plugin"` // false if a hook found that the plugin had no part in it
	Steered  bool      `json:"steered,omitzero"`
	Pruned   bool      `json:"pruned,omitzero"`

	Removed []string `json:"removed,omitempty"` // the ids of the DROPs that were carried out
	Asked   []string `json:"asked,omitempty"`   // those that were left to the summariser

	Frees        int  `json:"frees,omitzero"`
	Context      int  `json:"context,omitzero"` // tokens, before
	Milliseconds int  `json:"milliseconds,omitzero"`
	Folded       bool `json:"folded,omitzero"`   // the oldest talk became a recap
	Pictured     int  `json:"pictured,omitzero"` // DROPs of lines that stayed, with their message's picture

	// WhyNoPrune is set if a prune was wanted, and a summary was written.
	WhyNoPrune string          `json:"why_no_prune,omitempty"`
	Left       restore.Context `json:"left,omitzero"` // after a prune
}

// Rewrite is the latest.
func (l Ledger) Rewrite() Entry[Rewrite] { return In[Rewrite](l, "rewrite") }

// Removed is the ids of all DROPs that the plugin has carried out, for the receipt.
func (l Ledger) Removed() Entry[[]string] { return In[[]string](l, "removed") }

// Rewind is what the model has after a /rewind, of which the client writes nothing until the next prompt.
type Rewind struct {
	Offset int64           `json:"offset"` // the transcript's size at the time
	Left   restore.Context `json:"left"`
}

// Rewind is the latest.
func (l Ledger) Rewind() Entry[Rewind] { return In[Rewind](l, "rewind") }

// Request is a /compact that waits for the plugin to run it.
type Request struct {
	Instruction string    `json:"instruction"`
	At          time.Time `json:"at"`
}

// RequestPatience is how long a request stands. The plugin looks twice a second.
const RequestPatience = 3 * time.Second

// Request is there until the plugin takes it.
func (l Ledger) Request() Entry[Request] { return In[Request](l, "request") }

// Path is the entry's file.
func (e Entry[T]) Path() string { return e.path }

// Take loads and removes an entry. Of two processes that try at once, only one finds it.
func (e Entry[T]) Take() (value T, found bool) {
	value, found = e.Load()
	return value, found && os.Remove(e.path) == nil
}
