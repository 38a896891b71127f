package view

import (
	"time"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/widget"
)

// describeCompaction says when and how one ran: "auto-compacted Mar 2 14:02 · 168k → 21k".
func describeCompaction(k *transcript.Compaction, now time.Time) string {
	text := "compacted "
	if k.Pruned() {
		text = "pruned "
	}
	if k.Auto {
		text = "auto-" + text
	}
	text += widget.When(k.Time, now)
	switch {
	case k.Before == 0:
		return text
	case k.After == 0: // the new size is known only with the next reply
		return text + " · from " + plain.Tokens(k.Before)
	}
	return text + " · " + plain.Tokens(k.Before) + " → " + plain.Tokens(k.After)
}
