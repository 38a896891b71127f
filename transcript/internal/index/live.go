package index

import (
	"slices"

	"clamp/transcript/internal/row"
)

// view is the part of the index that an appended line can still change: the
// rows since the last compaction, and those kept through it.
type view struct {
	start   int        // rows before this one stand in file order
	rows    []*row.Row // the rest, in the model's order
	places  []int32
	divider int
	live    []*row.Row
	pending int // how many of the last live rows no request has counted yet
}

// resolve works out which rows the model sees, and their sizes. Its cost
// follows the size of the context, not that of the file.
func (x *Index) resolve() {
	first := int32(0)
	kept := []int32(nil)
	last := x.LastCompaction()
	if last != nil {
		first = last.node
		kept = x.keptNodes(last)
	}
	live, exit := x.chain(first)
	x.addBranches(first, live)
	for _, r := range x.view.live {
		if last != nil && row.Number(r) < last.firstRow {
			r.State = row.Compacted
			r.LeftAt = len(x.Compactions)
		} else {
			r.State = row.Rewound
			r.LeftAt = 0
		}
	}
	// A chain that leads into the kept messages was rewound to that point. All
	// that the model had behind them is gone, the hooks' output too.
	if i := x.placeAmong(kept, exit); i >= 0 && !live[0] {
		for _, n := range kept[i+1:] {
			for _, r := range x.rowsOf(n) {
				r.State = row.Rewound
				r.LeftAt = 0
			}
		}
		kept = kept[:i+1]
	}
	if last != nil && x.summaryLeads(last) {
		for n := last.summaryNode; n >= first; n = x.nodes[n].parent {
			live[n-first] = true
		}
	}
	x.arrange(first, live, kept)
	x.measure(first, live)
}

// chain marks the nodes from first on that the newest turn descends from, and
// returns the node through which the walk left them.
func (x *Index) chain(first int32) (live []bool, exit int32) {
	live = make([]bool, int32(len(x.nodes))-first)
	leaf := int32(len(x.nodes)) - 1
	for i := leaf; i >= first; i-- {
		if x.nodes[i].turn {
			leaf = i
			break
		}
	}
	for exit = leaf; exit >= first; exit = x.nodes[exit].parent {
		live[exit-first] = true
		// A repeated line stands for its original, but revives nothing that was compacted.
		if original := x.nodes[exit].original; original >= first {
			live[original-first] = true
		}
	}
	for i := leaf + 1; i < int32(len(x.nodes)); i++ {
		parent := x.nodes[i].parent
		live[i-first] = parent < first || live[parent-first]
	}
	return live, exit
}

// addBranches adds what parallel calls leave off the chain: the other lines of
// a live reply, and what is attached to live lines.
func (x *Index) addBranches(first int32, live []bool) {
	nodes := x.nodes[first:]
	firstCall := int32(len(x.calls))
	for _, n := range nodes {
		if n.call != none {
			firstCall = min(firstCall, n.call)
		}
	}
	liveCalls := make([]bool, len(x.calls[firstCall:]))
	for i, n := range nodes {
		if live[i] && n.call != none {
			liveCalls[n.call-firstCall] = true
		}
	}
	for i, n := range nodes {
		hangsOn := n.result || (n.attachment && !n.turn)
		follows := hangsOn && n.parent >= first && live[n.parent-first]
		sharesCall := n.call != none && liveCalls[n.call-firstCall]
		live[i] = live[i] || follows || sharesCall
	}
}

// keptNodes are the lines above the boundary that the compaction kept.
func (x *Index) keptNodes(k *Compaction) (kept []int32) {
	for _, uuid := range k.kept {
		if i, found := x.byUUID.get(uuid); found && x.nodes[i].original < k.node {
			kept = append(kept, x.nodes[i].original)
		}
	}
	if k.kept != nil {
		return kept
	}
	head, hasHead := x.byUUID.get(k.keptHead)
	i, hasTail := x.byUUID.get(k.keptTail)
	if !hasHead || !hasTail {
		return nil
	}
	for head = x.nodes[head].original; i >= head; i = x.nodes[i].parent {
		if original := x.nodes[i].original; original >= head && original < k.node {
			kept = append(kept, original)
		}
	}
	slices.Reverse(kept)
	return kept
}

// summaryLeads reports whether the model has a compaction's summary before the kept messages.
func (x *Index) summaryLeads(k *Compaction) bool {
	anchor, found := x.byUUID.get(k.anchor)
	return k.Summary != nil && (!found || anchor != k.node)
}

func (x *Index) rowsOf(n int32) []*row.Row {
	end := int32(len(x.rows))
	if int(n)+1 < len(x.nodes) {
		end = x.nodes[n+1].firstRow
	}
	return x.rows[x.nodes[n].firstRow:end:end]
}

// arrange sets the rows' states, and puts those from above the boundary where the model has them.
func (x *Index) arrange(first int32, live []bool, kept []int32) {
	boundary := 0
	anchor := first // the node that the kept rows stand before
	if last := x.LastCompaction(); last != nil {
		boundary = int(last.firstRow)
		if x.summaryLeads(last) {
			anchor = last.summaryNode + 1
		}
	}
	if x.isAllInOrder(first, live, kept) {
		// The live rows can then share the list of all rows, which for a million spares 8 MB.
		for _, r := range x.rows[boundary:] {
			r.State = row.Live
		}
		x.view = view{start: len(x.rows), divider: boundary, live: slices.Clip(x.rows[boundary:])}
		return
	}
	x.rearrange(first, live, kept, boundary, anchor)
}

// isAllInOrder reports whether the model has every row from node first on, and no other.
func (x *Index) isAllInOrder(first int32, live []bool, kept []int32) bool {
	return len(kept) == 0 && !slices.Contains(live, false) && !slices.ContainsFunc(x.nodes[first:], func(n node) bool { return n.isCopy })
}

func (x *Index) rearrange(first int32, live []bool, kept []int32, boundary int, anchor int32) {
	start := boundary
	after := make([]*row.Row, 0, len(x.rows)-boundary)
	bringBack := func(rows []*row.Row) {
		for _, r := range rows {
			if r.State != row.Live {
				r.State = row.Live
				r.LeftAt = 0
				after = append(after, r)
				start = min(start, int(row.Number(r)))
			}
		}
	}
	for n := first; n <= int32(len(x.nodes)); n++ {
		if n == anchor {
			for _, keptNode := range kept {
				bringBack(x.rowsOf(keptNode))
			}
		}
		switch {
		case n == int32(len(x.nodes)):
		case live[n-first]:
			bringBack(x.rowsCopiedBy(n, first))
			for _, r := range x.rowsOf(n) {
				r.State = row.Live
			}
			after = append(after, x.rowsOf(n)...)
		default:
			markRewound(x.rowsCopiedBy(n, first))
			after = append(after, x.rowsOf(n)...)
		}
	}
	if start == boundary || x.LastCompaction().scattered {
		// Nothing was moved, so all rows stand in file order.
		x.view = view{start: len(x.rows), divider: boundary, live: slices.DeleteFunc(after, isOut)}
		return
	}
	left := slices.DeleteFunc(slices.Clone(x.rows[start:boundary]), func(r *row.Row) bool { return r.State == row.Live })
	x.view = newView(start, left, after)
}

func markRewound(rows []*row.Row) {
	for _, r := range rows {
		if r.State != row.Live {
			r.State = row.Rewound
			r.LeftAt = 0
		}
	}
}

// newView is the view of the rows from start on: those left above the last boundary, and those after it.
func newView(start int, left, after []*row.Row) view {
	v := view{start: start, divider: start + len(left), rows: after}
	if len(left) > 0 {
		v.rows = slices.Concat(left, after)
	}
	v.places = make([]int32, len(v.rows))
	for place, r := range v.rows {
		v.places[int(row.Number(r))-start] = int32(place)
	}
	v.live = slices.DeleteFunc(slices.Clone(after), isOut)
	return v
}

func isOut(r *row.Row) bool { return r.State != row.Live }
