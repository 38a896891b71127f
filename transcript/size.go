package transcript

import (
	"cmp"
	"slices"
)

// step is one request with the rows added before the next: its reply, and what came back.
type step struct {
	call      usage
	rows      []*Row
	replyRows int
}

// steps splits the live rows from node first on by request. The rows before
// the first request make a step with no call.
func (x *Index) steps(first int32, live []bool) []step {
	steps := []step{{}}
	current := int32(none)
	for i, n := range x.nodes[first:] {
		rows := x.rowsOf(first + int32(i))
		if !live[i] {
			for _, row := range rows {
				row.Tokens = row.estimate()
				row.Measured = false
			}
			continue
		}
		if !n.isCopy && n.call > current && x.calls[n.call].context > 0 {
			current = n.call
			steps = append(steps, step{call: x.calls[current]})
		}
		s := &steps[len(steps)-1]
		s.rows = append(s.rows, rows...)
		if n.call == current && current != none {
			s.replyRows = len(s.rows)
		}
	}
	return steps
}

// measure gives each row its share of the growth between two requests, or an
// estimate where that growth is unknown or not believable.
func (x *Index) measure(first int32, live []bool) {
	steps := x.steps(first, live)
	trustOutput := x.trustsOutput()
	for i, s := range steps {
		estimate := s.estimate(trustOutput)
		if i == 0 || i == len(steps)-1 {
			continue
		}
		if growth := steps[i+1].call.context - s.call.context; believable(growth, estimate) && !s.hasCleared() {
			share(s.rows, growth)
			for _, row := range s.rows {
				row.Measured = true
			}
		}
	}
	last := steps[len(steps)-1]
	x.Context = last.call.context
	x.view.pending = len(last.rows)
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
	if unseen := s.call.output - written; trustOutput && unseen > 0 && s.replyRows > 0 {
		cmp.Or(hidden, s.rows[0]).Tokens += unseen
		total += unseen
	}
	return total
}

// share scales the rows' sizes so that they add up to exactly total.
func share(rows []*Row, total int) {
	sizes := make([]int, len(rows))
	for i, row := range rows {
		sizes[i] = row.Tokens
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
