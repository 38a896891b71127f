package history

import (
	"sync"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
)

// Cache is the journal of a session whose whole transcript is indexed. The zero value is ready.
type Cache struct {
	mutex   sync.Mutex
	index   *transcript.Index
	journal recap.Journal
}

// Read reads only what is new since the last call. It may run beside other readers of the index.
// It has the replies whatever the settings say, since they are neither restored nor stored from here.
func (c *Cache) Read(w *workspace.Workspace, id string, index *transcript.Index) (recap.Journal, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	isNew := c.index != index
	journal := c.journal
	if isNew {
		journal = recap.Journal{}
	}
	var end int64
	if index.Len() > 0 {
		end = index.At(index.Len() - 1).Offset()
	}
	if err := journal.Read(index, 0, end); err != nil {
		return journal, err
	}
	if isNew && !index.Partial {
		inherit(w, &journal, id, index, ledger.LongestLineage)
	}
	c.index = index
	c.journal = journal
	return journal, nil
}
