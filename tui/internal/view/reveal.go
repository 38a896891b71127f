package view

// Revealer is a view that can put its cursor on any row of the session.
type Revealer interface {
	// Reveal reports false while the view's list is not ready for that. The caller asks again after the next Sync.
	Reveal(rowID string) bool
}

// Reveal clears whatever could hide the row: a filter, a search, a zoom or a fold.
func (t *turns) Reveal(rowID string) bool {
	t.filter = t.unfiltered()
	t.finder.clear()
	t.Zoomed = false
	t.EndRange()
	if t.filtering || t.applied != t.filter || t.listed != t.Index() {
		return false
	}
	if t.Count > 0 {
		t.finder.show(t.rowNumber(rowID))
	}
	return true
}
