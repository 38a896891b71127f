package transcript

import (
	"cmp"
)

// call is one request to the model. Every line of its reply repeats it.
type call struct {
	id      string
	model   string
	context int
	output  int
}

type usage struct {
	kind            string
	context, output int
}

// readUsage prefers the last ordinary pass, since the top level adds all passes up.
func (c *cursor) readUsage() usage {
	var total, lastPass usage
	for name := range c.members() {
		switch string(name) {
		case "type":
			total.kind = c.text()
		case "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens":
			total.context += c.count()
		case "output_tokens":
			total.output = c.count()
		case "iterations":
			for range c.items() {
				if pass := c.readUsage(); pass.kind == "message" && pass.context > 0 {
					lastPass = pass
				}
			}
		}
	}
	return cmp.Or(lastPass, total)
}

// noteCall counts a request once, however many lines its reply takes.
func (x *Index) noteCall(r *record) int32 {
	if r.kind != "assistant" || r.call == (call{}) && len(r.rows) > 0 && r.rows[0].Kind == Context {
		return none
	}
	const interleaved = 8 // how many requests back a reply's next line can turn up
	for i := len(x.calls) - 1; i >= max(0, len(x.calls)-interleaved) && r.call.id != ""; i-- {
		if known := &x.calls[i]; known.id == r.call.id {
			known.output = max(known.output, r.call.output)
			known.context = cmp.Or(r.call.context, known.context)
			return int32(i)
		}
	}
	if last := x.LastCompaction(); last != nil && last.Kept(r.uuid) {
		r.call.context = 0 // a fork's copy of a kept reply: its usage is from before the compaction
	}
	x.calls = append(x.calls, call{id: r.call.id, context: r.call.context, output: r.call.output})
	if tokens := r.call.context; tokens > 0 {
		x.Trail = append(x.Trail, Point{tokens, len(x.Compactions)})
		x.Peak = max(x.Peak, tokens)
		if last := x.LastCompaction(); last != nil {
			last.After = cmp.Or(last.After, tokens)
		}
	}
	return int32(len(x.calls) - 1)
}
