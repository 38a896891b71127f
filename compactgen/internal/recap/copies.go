package recap

// isCopy reports whether a prune has written the row at a position again, and the
// index lacks its original. It then stands among rows that it has nothing to do with.
func (r reader) isCopy(position int) bool {
	for _, k := range r.index.Compactions {
		if !k.Pruned() {
			continue
		}
		// Copies follow a note of the prune's own, and originals do not.
		i := position
		for i >= 0 && k.Kept(r.rows[i].UUID) {
			i--
		}
		if i >= 0 && i < position && k.Precedes(r.rows[i]) {
			return true
		}
	}
	return false
}
