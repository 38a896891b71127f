package index

import "clamp/transcript/internal/row"

// rowTable finds a row by one of its fields. The rows have the keys, so a slot
// needs only 4 bytes: a byte of the key's hash, and the row's number plus one.
type rowTable struct {
	slots []uint32 // 0 in a free slot
	used  int
}

// keyFunc gives a row's key in a table, and reports whether the row belongs there.
type keyFunc func(*row.Row) (string, bool)

func idKey(r *row.Row) (string, bool)   { return r.ID, true }
func callKey(r *row.Row) (string, bool) { return r.ToolUseID, r.Kind == row.Tool }

const (
	numberMask = 1<<24 - 1
	// vacated marks a slot whose row has gone. It stays in use, so that the keys behind it are still found.
	vacated = 1 << 24
)

// slotFor is the slot that holds a key, or else the free one where it belongs. Mark is the key's byte.
func (t *rowTable) slotFor(key string, rows []*row.Row, keyOf keyFunc) (slot *uint32, mark uint32) {
	hash := hashKey(key)
	mark = hash[1] &^ numberMask
	for i := int(uint64(hash[0]) * uint64(len(t.slots)) >> 32); ; i++ {
		if i == len(t.slots) {
			i = 0
		}
		slot = &t.slots[i]
		if *slot == 0 {
			return slot, mark
		}
		if number := *slot & numberMask; number > 0 && *slot&^numberMask == mark {
			if held, _ := keyOf(rows[number-1]); held == key {
				return slot, mark
			}
		}
	}
}

func (t *rowTable) get(key string, rows []*row.Row, keyOf keyFunc) *row.Row {
	if t.used == 0 {
		return nil
	}
	if slot, _ := t.slotFor(key, rows, keyOf); *slot != 0 {
		return rows[*slot&numberMask-1]
	}
	return nil
}

// add enters one of the rows. Of several with one key, the last counts.
func (t *rowTable) add(r *row.Row, rows []*row.Row, keyOf keyFunc) {
	key, belongs := keyOf(r)
	if !belongs {
		return
	}
	if 6*(t.used+1) > 5*len(t.slots) { // a search ends only at a free slot
		t.rebuild(max(2*t.used, 4), rows[:row.Number(r)], keyOf)
	}
	slot, mark := t.slotFor(key, rows, keyOf)
	if *slot == 0 {
		t.used++
	}
	*slot = mark | uint32(row.Number(r)+1)
}

func (t *rowTable) remove(r *row.Row, rows []*row.Row, keyOf keyFunc) {
	if key, belongs := keyOf(r); belongs {
		if slot, _ := t.slotFor(key, rows, keyOf); *slot != 0 {
			*slot = vacated
		}
	}
}

// rebuild enters the rows anew, with room for count keys in all.
func (t *rowTable) rebuild(count int, rows []*row.Row, keyOf keyFunc) {
	*t = rowTable{slots: make([]uint32, count*5/4+2)}
	for _, r := range rows {
		t.add(r, rows, keyOf)
	}
}
