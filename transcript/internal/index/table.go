package index

import "hash/maphash"

// table finds the position of an item by a string. It keeps only a 64-bit hash
// of each key, seeded anew for each run, and so takes a quarter of the room of a map:
// 14 MB for a million keys against 56, as BenchmarkTables shows.
// Among a million keys, two share a hash once in thirty million runs.
type table struct {
	slots []slot
	used  int
}

// slot has no 64-bit field, which would pad it to 16 bytes.
type slot struct {
	hash [2]uint32
	next int32 // the position plus one; 0 in a free slot
}

var hashSeed = maphash.MakeSeed()

func hashKey(key string) [2]uint32 {
	hash := maphash.String(hashSeed, key)
	return [2]uint32{uint32(hash), uint32(hash >> 32)}
}

// slotFor is the slot that holds a hash, or else the free one where it belongs.
func (t *table) slotFor(hash [2]uint32) *slot {
	i := int(uint64(hash[0]) * uint64(len(t.slots)) >> 32)
	for t.slots[i].next != 0 && t.slots[i].hash != hash {
		i++
		if i == len(t.slots) {
			i = 0
		}
	}
	return &t.slots[i]
}

func (t *table) get(key string) (position int32, found bool) {
	if t.used == 0 {
		return none, false
	}
	position = t.slotFor(hashKey(key)).next - 1
	return position, position >= 0
}

func (t *table) set(key string, position int32) {
	if 6*(t.used+1) > 5*len(t.slots) { // a search ends only at a free slot
		t.reserve(max(2*t.used, 4))
	}
	hash := hashKey(key)
	found := t.slotFor(hash)
	if found.next == 0 {
		t.used++
	}
	*found = slot{hash: hash, next: position + 1}
}

// reserve makes room for count keys in all.
func (t *table) reserve(count int) {
	size := count*6/5 + 2
	if size <= len(t.slots) {
		return
	}
	old := t.slots
	t.slots = make([]slot, size)
	for _, moved := range old {
		if moved.next != 0 {
			*t.slotFor(moved.hash) = moved
		}
	}
}
