//go:build unix

package main

import (
	"clamp/cmd/internal/demo"
	"clamp/transcript/fake"
)

// prune times clamp's part of a prune, with a context as large as the default model's gets.
func (b *bench) prune() {
	const fullContext = 367_000
	var event []byte
	b.write(b.sessionPath(2_000_000), func(s *fake.Session) {
		for n := 0; s.Tokens < fullContext; n++ {
			demo.Work(s, n)
		}
		event = demo.CompactEvent(s, "manual", "clamp prune")
	})
	b.milliseconds("a prune of 367,000 tokens", 200, 11, b.answering("clamp pruned this conversation", string(event), "plugin"))
}
