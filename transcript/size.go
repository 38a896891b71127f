package transcript

import (
	"cmp"
	"iter"
	"slices"
)

// step is one request with the rows added before the next: its reply, and what came back.
type step struct {
	call        usage
	rows        []*Row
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
			if !n.isCopy && n.call > current && x.calls[n.call].context > 0 {
				current = n.call
				s.nextContext = x.calls[current].context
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
	if s.call.context == 0 || s.nextContext == 0 {
		return 0
	}
	return int(s.nextContext - s.call.context)
}

// measure gives each row its share of the growth between two requests, or an
// estimate where that growth is unknown or not believable.
func (x *Index) measure(first int32, live []bool) {
	for i, isLive := range live {
		if isLive {
			continue
		}
		for _, row := range x.rowsOf(first + int32(i)) {
			row.Tokens = row.estimate()
			row.Measured = false
		}
	}
	trustOutput := x.trustsOutput()
	for s := range x.steps(first, live) {
		if believable(s.growth(), s.estimate(trustOutput)) && !s.hasCleared() {
			share(s.rows, s.growth())
			for _, row := range s.rows {
				row.Measured = true
			}
		}
		x.Context = int(s.call.context)
		x.view.pending = len(s.rows)
	}
}

// trustsOutput is false for the clients that often record a placeholder for a reply's size.
func (x *Index) trustsOutput() bool { return !Older(x.Version, "2.1.92") }

// believable rejects growth that dropped thinking or unlogged additions have distorted.
func believable(growth, estimate int) bool {
	return growth > 0 && growth*5 >= estimate*2-200 && growth <= estimate*2+400
}

func (s step) hasCleared() bool {
	return slices.ContainsFunc(s.rows, func(row *Row) bool { return row.Cleared })
}

// estimate sets each row's size from its text, and returns the sum. Newer
// clients leave thinking out of the file, but their output count is reliable.
func (s step) estimate(trustOutput bool) (total int) {
	written := 0
	hidden := (*Row)(nil)
	for i, row := range s.rows {
		row.Tokens = row.estimate()
		row.Measured = false
		total += row.Tokens
		if i < s.replyRows {
			written += int(row.ownEstimate)
			if row.Kind == Thinking && row.ownEstimate == 0 {
				hidden = row
			}
		}
	}
	if unseen := int(s.call.output) - written; trustOutput && unseen > 0 && s.replyRows > 0 {
		cmp.Or(hidden, s.rows[0]).Tokens += unseen
		total += unseen
	}
	return total
}

// share scales the rows' sizes so that they add up to exactly total.
func share(rows []*Row, total int) {
	const usual = 16 // so many need no allocation
	sizes := make([]int, 0, usual)
	for _, row := range rows {
		sizes = append(sizes, row.Tokens)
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
