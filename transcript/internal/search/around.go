package search

import (
	"cmp"
	"slices"

	"clamp/transcript/internal/index"
	"clamp/transcript/internal/row"
)

// Around returns up to n rows before the hit's and n after it, with the hit itself
// between them. It leaves out the client's notices, and thinking that has no text.
// Only the hit has a snippet. The file is read near the row, however large it is.
func (h Hit) Around(n int) ([]Hit, error) {
	const nearest, farthest = 128 << 10, 32 << 20
	offset := h.Row.Offset()
	for distance := int64(nearest); ; distance *= 4 {
		w, err := index.OpenWindow(h.index.Path, max(0, offset-distance), offset+distance)
		if err != nil {
			return nil, err
		}
		before, after := h.neighboursIn(w.Index)
		hasAllBefore := len(before) >= n || w.Start == 0
		// One more shows that the last has its result.
		hasAllAfter := len(after) > n || index.EndOf(w.Path).Offset <= offset+distance
		if (hasAllBefore && hasAllAfter) || distance >= farthest {
			return slices.Concat(before[max(0, len(before)-n):], []Hit{h}, after[:min(len(after), n)]), nil
		}
	}
}

// neighboursIn lists the rows that an index has on each side of the hit's, in file order.
func (h Hit) neighboursIn(x *index.Index) (before, after []Hit) {
	rows := slices.SortedFunc(x.All(), func(a, b *row.Row) int { return cmp.Compare(row.Number(a), row.Number(b)) })
	for _, r := range rows {
		if r.ID == h.Row.ID || r.IsBlank() || row.IsNotice(r) {
			continue
		}
		neighbour := Hit{Row: r, Session: h.Session, Subagent: h.Subagent, Title: h.Title, Project: h.Project, index: x}
		if r.Offset() < h.Row.Offset() {
			before = append(before, neighbour)
		} else {
			after = append(after, neighbour)
		}
	}
	return before, after
}
