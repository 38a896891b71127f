package ledger

import (
	"os"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"clamp/compactgen/internal/restore"
	"clamp/tags/home"
	"clamp/transcript"
)

// How a session can begin.
const (
	Startup = "startup"
	Clear   = "clear"
	Fork    = "fork"
)

// LongestLineage bounds how many forks of forks are followed back.
const LongestLineage = 8

// Origin is how a session began.
type Origin struct {
	Source string    `json:"source"`         // Startup, Clear or Fork
	From   string    `json:"from,omitempty"` // the session that was cleared or forked, once known
	At     time.Time `json:"at"`
	Path   string    `json:"path,omitempty"` // where its transcript is to be written
}

// Origin is absent for a session that began before the hooks were installed.
func (l Ledger) Origin() Entry[Origin] { return In[Origin](l, "origin") }

// Launched is when a client last began to run the session.
func (l Ledger) Launched() Entry[time.Time] { return In[time.Time](l, "launched") }

// Checkpoint says that nothing was owed to the model at a place in the
// transcript. While it holds, a prompt's hook need not read the context.
type Checkpoint struct {
	transcript.Bookmark
	Wanted string `json:"wanted"` // a digest of all that the model should have
	// With a prompt unanswered, Esc could yet take something away. The
	// checkpoint then holds only within that turn, and until the file grows.
	Unanswered bool   `json:"unanswered,omitzero"`
	Turn       string `json:"turn,omitempty"`
}

// Checkpoint is the session's latest.
func (l Ledger) Checkpoint() Entry[Checkpoint] { return In[Checkpoint](l, "checkpoint") }

// Typing is the pins that were typed as prompts in one turn. The client writes those prompts only after their hooks.
type Typing struct {
	Turn string   `json:"turn"`
	Pins []string `json:"pins"`
}

// Typing is there until the next turn.
func (l Ledger) Typing() Entry[Typing] { return In[Typing](l, "typing") }

// Failure is there from when the user was told that the hooks fail, until they work again.
func (l Ledger) Failure() Entry[string] { return In[string](l, "failure") }

// Delivery is text that a hook has given the model. It stands in for the
// transcript until the client has written that text there, which old clients never do.
type Delivery struct {
	Name         string `json:"-"`
	Text         string `json:"text"`
	Offset       int64  `json:"offset"`           // the transcript's size at the time
	Thread       string `json:"thread,omitempty"` // the transcript's file name, which a client may change at a rewind
	Turn         string `json:"turn,omitempty"`
	WithPrompt   bool   `json:"with_prompt,omitzero"`   // it is lost if that prompt is not sent
	AtCompaction bool   `json:"at_compaction,omitzero"` // the compaction's own record comes after Offset,
	AfterRecord  bool   `json:"after_record,omitzero"`  // unless the client had written it already

	// What the tag database is to be told of it.
	Snapshot      string   `json:"snapshot,omitempty"` // the name of one that was given whole
	Queued        []string `json:"queued,omitempty"`   // the ids of rows from the queue
	StoreIsBehind bool     `json:"untold,omitzero"`    // telling it failed, and is still to be done
}

const deliveryPrefix = "delivery-"

// Deliveries lists those that have not been removed. Each has a file of its
// own, because the hooks of one event run at the same time.
func (l Ledger) Deliveries() (all []Delivery) {
	entries, _ := os.ReadDir(l.dir) // no folder means no deliveries
	for _, entry := range entries {
		name, isEntry := strings.CutSuffix(entry.Name(), ".json")
		if !isEntry || !strings.HasPrefix(name, deliveryPrefix) {
			continue
		}
		if d, found := In[Delivery](l, name).Load(); found {
			d.Name = name
			all = append(all, d)
		}
	}
	return all
}

// NameAtCompaction names the delivery of a kind of part. Each compaction's
// replaces the last one's, so that none pile up in a run with no prompts.
func NameAtCompaction(kind restore.Kind) string { return deliveryPrefix + string(kind) }

// SaveDelivery adds a delivery, or replaces one that has a name.
func (l Ledger) SaveDelivery(d Delivery) error {
	if d.Name == "" {
		d.Name = deliveryPrefix + randomName()
	}
	return In[Delivery](l, d.Name).Save(d)
}

// RemoveDelivery forgets a delivery.
func (l Ledger) RemoveDelivery(d Delivery) error { return In[Delivery](l, d.Name).Remove() }

// Last is the session that something was last about.
type Last struct {
	Session string    `json:"session"`
	At      time.Time `json:"at"`
}

// LastCleared is the session that a client process has last left with /clear.
func LastCleared(dirs home.Dirs, process string) Entry[Last] {
	return Entry[Last]{path: dirs.File("clients", transcript.NewID(process, 0)+".json")}
}

// LastActive is the session that was last worked in, of those of a project.
func LastActive(dirs home.Dirs, project string) Entry[Last] {
	return Entry[Last]{path: dirs.File("projects", transcript.NewID(project, 0)+".json")}
}

// Lock waits until no other process holds the lock of a name, which belongs to no session.
func Lock(dirs home.Dirs, name string) (unlock func(), err error) {
	if err := os.MkdirAll(dirs.File(), home.DirMode); err != nil {
		return nil, err
	}
	file, err := lockedfile.OpenFile(dirs.File(name+".lock"), os.O_RDWR|os.O_CREATE, home.FileMode)
	return func() { _ = file.Close() }, err
}
