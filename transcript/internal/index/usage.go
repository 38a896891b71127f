package index

import (
	"cmp"

	"clamp/transcript/internal/row"
)

// interleaved is how many requests back a reply's next line can turn up.
const interleaved = 8

// noteCall counts a request once, however many lines its reply takes.
func (x *Index) noteCall(rec *row.Record) int32 {
	if rec.Role != row.ModelRole || (rec.Request == (row.Request{}) && len(rec.Rows) > 0 && rec.Rows[0].Kind == row.Context) {
		return none
	}
	for i := len(x.calls) - 1; i >= max(0, len(x.calls)-interleaved) && rec.Request.ID != 0; i-- {
		if known := &x.calls[i]; x.callIDs[i%interleaved] == rec.Request.ID {
			known.Output = max(known.Output, rec.Request.Output)
			if known.Context == 0 {
				x.noteSize(int(rec.Request.Context)) // a client may write it only after the reply
			}
			known.Context = cmp.Or(rec.Request.Context, known.Context)
			return int32(i)
		}
	}
	if last := x.LastCompaction(); last != nil && !last.scattered && last.Kept(rec.UUID) {
		rec.Request.Context = 0 // a fork's copy of a kept reply: its usage is from before the compaction
	}
	x.callIDs[len(x.calls)%interleaved] = rec.Request.ID
	x.calls = append(x.calls, rec.Request.Usage)
	x.noteSize(int(rec.Request.Context))
	return int32(len(x.calls) - 1)
}

func (x *Index) noteSize(tokens int) {
	if tokens == 0 {
		return
	}
	x.Trail = append(x.Trail, Point{Tokens: tokens, Compactions: len(x.Compactions)})
	x.Peak = max(x.Peak, tokens)
	if last := x.LastCompaction(); last != nil {
		last.After = cmp.Or(last.After, tokens)
	}
}
