package index

import "slices"

// undoCompactions forgets the compactions that a new prompt was rewound past.
// The client then goes back to the conversation as it was before them.
func (x *Index) undoCompactions(parent int32) {
	for last := x.LastCompaction(); last != nil && x.bypasses(parent, last); last = x.LastCompaction() {
		number := len(x.Compactions)
		x.Compactions = x.Compactions[:number-1]
		x.Trail = slices.DeleteFunc(x.Trail, func(p Point) bool { return p.Compactions == number })
		for _, r := range last.stubbed {
			r.Cleared = false
		}
		// The next resolve decides anew about all that it finds in the view.
		x.view.live = slices.Clip(x.view.live)
		for _, r := range x.rows {
			if r.LeftAt == number {
				x.view.live = append(x.view.live, r)
			}
		}
	}
}

// bypasses reports whether a line follows a turn that is neither after a compaction nor kept by it.
func (x *Index) bypasses(n int32, k *Compaction) bool {
	for ; n > k.node; n = x.nodes[n].parent {
		if x.nodes[n].turn || x.nodes[n].original != n {
			return false
		}
	}
	return n != k.node && x.placeAmong(x.keptNodes(k), n) < 0
}

// placeAmong is where in kept a line stands, or the bookkeeping after one; else -1.
func (x *Index) placeAmong(kept []int32, n int32) int {
	for ; n != none; n = x.nodes[n].parent {
		if i := slices.Index(kept, x.nodes[n].original); i >= 0 || x.nodes[n].turn {
			return i
		}
	}
	return -1
}
