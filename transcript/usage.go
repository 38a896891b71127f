package transcript

import (
	"cmp"
	"math"
)

// call is one request to the model. Every line of its reply repeats it.
type call struct {
	id    textHash
	model string
	usage
}

// usage is a request's size in tokens, and its reply's.
type usage struct{ context, output int32 }

// interleaved is how many requests back a reply's next line can turn up.
const interleaved = 8

// readUsage prefers the last ordinary pass, since the top level adds all passes up.
func (c *cursor) readUsage() (used usage, kind string) {
	var total, lastPass usage
	for name := range c.members() {
		switch string(name) {
		case "type":
			kind = c.word()
		case "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens":
			total.context = int32(min(int(total.context)+c.count(), math.MaxInt32))
		case "output_tokens":
			total.output = int32(c.count())
		case "iterations":
			for range c.items() {
				if pass, kind := c.readUsage(); kind == "message" && pass.context > 0 {
					lastPass = pass
				}
			}
		}
	}
	return cmp.Or(lastPass, total), kind
}

// noteCall counts a request once, however many lines its reply takes.
func (x *Index) noteCall(r *record) int32 {
	if r.kind != "assistant" || (r.call == (call{}) && len(r.rows) > 0 && r.rows[0].Kind == Context) {
		return none
	}
	for i := len(x.calls) - 1; i >= max(0, len(x.calls)-interleaved) && r.call.id != 0; i-- {
		if known := &x.calls[i]; x.callIDs[i%interleaved] == r.call.id {
			known.output = max(known.output, r.call.output)
			known.context = cmp.Or(r.call.context, known.context)
			return int32(i)
		}
	}
	if last := x.LastCompaction(); last != nil && last.Kept(r.uuid) {
		r.call.context = 0 // a fork's copy of a kept reply: its usage is from before the compaction
	}
	x.callIDs[len(x.calls)%interleaved] = r.call.id
	x.calls = append(x.calls, r.call.usage)
	if tokens := int(r.call.context); tokens > 0 {
		x.Trail = append(x.Trail, Point{Tokens: tokens, Compactions: len(x.Compactions)})
		x.Peak = max(x.Peak, tokens)
		if last := x.LastCompaction(); last != nil {
			last.After = cmp.Or(last.After, tokens)
		}
	}
	return int32(len(x.calls) - 1)
}
