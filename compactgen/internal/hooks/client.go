package hooks

import "clamp/compactgen/internal/restore"

// Client is how a coding client differs from others, as far as the rules go.
type Client struct {
	restore.Recipient
	// RecordsCompactionFirst says that a compaction is in the transcript when its
	// hooks run. Otherwise they must predict what it keeps.
	RecordsCompactionFirst bool
	// WritesHookTextFrom is the first version known to put all that hooks give the model into the transcript.
	WritesHookTextFrom string
}

// ClaudeCode is the client that clamp was first made for.
var ClaudeCode = Client{Recipient: restore.Claude, WritesHookTextFrom: "2.1.328"}
