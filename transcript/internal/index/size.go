package index

import (
	"cmp"
	"iter"
	"slices"

	"clamp/transcript/internal/row"
)

// step is one request with the rows added before the next: its reply, and what came back.
type step struct {
	call        row.Usage
	rows        []*row.Row
	replyRows   int
	nextContext int32 // of the request that follows; 0 if there is none
}

// steps splits the live rows from node first on by request. The rows before the
// first request make a step with no call. A step's rows are valid until the next.
func (x *Index) steps(first int32, live []bool) iter.Seq[step] {
	return func(yield func(step) bool) {
		var s step
		current := int32(none)
		for i, n := range x.nodes[first:] {
			if !live[i] {
				continue
			}
			if !n.isCopy && n.call > current && x.calls[n.call].Context > 0 {
				current = n.call
				s.nextContext = x.calls[current].Context
				if !yield(s) {
					return
				}
				s = step{call: x.calls[current], rows: s.rows[:0]}
			}
			s.rows = append(s.rows, x.rowsOf(first+int32(i))...)
			if n.call == current && current != none {
				s.replyRows = len(s.rows)
			}
		}
		yield(s)
	}
}

// growth is how much the step added to the context, or 0 if that is not known.
func (s step) growth() int {
	if s.call.Context == 0 || s.nextContext == 0 {
		return 0
	}
	return int(s.nextContext - s.call.Context)
}

// measure gives each row its share of the growth between two requests, or an
// estimate where that growth is unknown or not believable.
func (x *Index) measure(first int32, live []bool) {
	for i, isLive := range live {
		if isLive {
			continue
		}
		for _, r := range x.rowsOf(first + int32(i)) {
			r.Tokens = row.Estimated(r)
			r.Measured = false
		}
	}
	countsReply := x.client.CountsReply()
	for s := range x.steps(first, live) {
		if believable(s.growth(), s.estimate()) && !s.hasCleared() {
			share(s.rows, s.growth())
			for _, r := range s.rows {
				r.Measured = true
			}
		}
		x.Context = int(s.call.Context)
		x.view.pending = len(s.rows)
		if countsReply {
			x.Context += int(s.call.Output)
		}
	}
}

// believable rejects growth that dropped thinking or unlogged additions have distorted.
func believable(growth, estimate int) bool {
	return growth > 0 && growth*5 >= estimate*2-200 && growth <= estimate*2+400
}

func (s step) hasCleared() bool {
	return slices.ContainsFunc(s.rows, func(r *row.Row) bool { return r.Cleared })
}

// estimate sets each row's size from its text, and returns the sum. Newer
// clients leave thinking out of the file, but their output count is reliable.
func (s step) estimate() (total int) {
	written := 0
	hidden := (*row.Row)(nil)
	for i, r := range s.rows {
		r.Tokens = row.Estimated(r)
		r.Measured = false
		total += r.Tokens
		if i < s.replyRows {
			written += row.OwnEstimate(r)
			if r.Kind == row.Thinking && row.OwnEstimate(r) == 0 {
				hidden = r
			}
		}
	}
	if unseen := int(s.call.Output) - written; unseen > 0 && s.replyRows > 0 {
		cmp.Or(hidden, s.rows[0]).Tokens += unseen
		total += unseen
	}
	return total
}

// share scales the rows' sizes so that they add up to exactly total.
func share(rows []*row.Row, total int) {
	const usual = 16 // so many need no allocation
	sizes := make([]int, 0, usual)
	for _, r := range rows {
		sizes = append(sizes, r.Tokens)
	}
	for i, size := range scale(sizes, total) {
		rows[i].Tokens = size
	}
}

func scale(sizes []int, total int) []int {
	whole := 0
	for _, size := range sizes {
		whole += size
	}
	seen := 0
	given := 0
	for i, size := range sizes {
		seen += size
		if whole > 0 {
			sizes[i] = seen*total/whole - given
			given += sizes[i]
		}
	}
	return sizes
}
