package hooks

import (
	"slices"

	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/tagset"
	"clamp/transcript"
)

// Client is how a coding client differs from others, as far as the rules go.
type Client struct {
	restore.Recipient
	// Install is the command that adds its hooks.
	Install string
	// RecordsCompactionFirst says that a compaction is in the transcript when its
	// hooks run. Otherwise they must predict what it keeps.
	RecordsCompactionFirst bool
	// KeptTokens is how much of the user's newest messages it keeps through a compaction by itself.
	KeptTokens int
	// WritesHookTextFrom is the first version known to put all that hooks give the model
	// into the transcript. It is "" if every version does.
	WritesHookTextFrom string
	// SubagentsInherit says that a subagent may start with its parent's context.
	SubagentsInherit bool
}

// clients go by their names in package transcript.
var clients = map[string]Client{
	"claude": {Recipient: restore.Claude, Install: "clamp install", WritesHookTextFrom: "2.1.328"},
	"codex": {
		Recipient:              restore.Recipient{Agent: "Codex", Room: 9900, Size: func(text string) int { return len(text) }},
		Install:                "clamp install --codex",
		RecordsCompactionFirst: true,
		KeptTokens:             64_000, // 20,000 with another provider than OpenAI
		SubagentsInherit:       true,
	},
}

// ClientNamed describes one of transcript.Clients.
func ClientNamed(name string) Client { return clients[name] }

func clientOf(path string) Client { return clients[transcript.ClientOf(path).Name] }

// Foresee is what the model would have left if the session were compacted now, as far as that can be told.
func (c Client) Foresee(set *tagset.Set) restore.Context {
	if c.KeptTokens == 0 {
		return restore.Context{}
	}
	kept := map[string]bool{}
	context := restore.Context{Live: map[string]bool{}, Kept: func(uuid string) bool { return kept[uuid] }}
	room := c.KeptTokens
	for _, row := range slices.Backward(set.Index.Live()) {
		// An answer is mostly a tool's result, and goes.
		words, question, _ := set.Index.Said(row)
		if words == "" || question != "" {
			continue
		}
		if room -= transcript.Estimate(words); room < 0 {
			break
		}
		kept[row.UUID] = true
		kept[row.ID] = true
	}
	addKeptTags(&context, set)
	return context
}
