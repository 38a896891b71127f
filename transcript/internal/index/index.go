// Package index turns the records of one transcript into rows, and follows the file as it grows.
//
// A file passes through scan (lines), its client (records), ingest (rows), live (what the model
// still sees) and size (tokens). A row holds offsets, and body reads its text on demand.
//
// Package transcript aliases the types here, so their exported methods and fields are public for good.
package index

import (
	"iter"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// Index is the rows of one file. Its readers may run together, but not beside Update.
type Index struct {
	Path        string
	Cwd         string
	Model       string
	Version     string // of the client
	Compactions []*Compaction
	Trail       []Point // every request, in order
	Context     int     // tokens in the last request; 0 before one, and after a compaction
	Peak        int     // the largest context seen
	Partial     bool    // only the end of the file was read
	Subagent    bool    // the file is a subagent's, whose records are all sidechain

	file   fileState
	client row.Client
	recent *lines.Recent
	follow func(*row.Record) // see row.Extras.Sequence

	title      row.Title
	window     int
	rowLimit   int
	damaged    int
	recognised bool

	rows     []*row.Row
	byID     rowTable
	byCall   rowTable
	nodes    []node
	byUUID   table // the latest line with each uuid
	calls    []row.Usage
	callIDs  [interleaved]row.TextHash // of the latest calls, as a ring
	turnsEnd int32                     // the node after the newest turn
	queue    queue
	view     view
}

// Point is the size of the context at one request.
type Point struct {
	Tokens      int
	Compactions int // how many came before it
}

const none = -1

// node is one link in the parent chain.
type node struct {
	parent     int32
	original   int32 // the first line with this uuid
	call       int32
	firstRow   int32 // its rows end where the next node's start
	turn       bool  // a prompt, reply, result or summary
	attachment bool
	result     bool
	isCopy     bool // a compaction wrote it again
}

// SessionID is the id of the session, which names its file.
func (x *Index) SessionID() string { return x.client.SessionID(x.Path) }

// LimitOf is the limit that a transcript states, if its client writes one.
func LimitOf(x *Index) row.Limit { return ClientOf(x).Limit(x.Path, x.window) }

// Title is the custom title, else the generated one, else the first prompt.
func (x *Index) Title() string { return x.title.Text }

// Skipped counts the damaged lines, with a last one that is still unfinished.
func (x *Index) Skipped() int {
	if x.file.unfinished {
		return x.damaged + 1
	}
	return x.damaged
}

// Find returns the row with an id, or nil.
func (x *Index) Find(id string) *row.Row { return x.byID.get(id, x.rows, idKey) }

// callRow returns the call with a tool use id, or nil.
func (x *Index) callRow(id string) *row.Row { return x.byCall.get(id, x.rows, callKey) }

// Len is the number of rows.
func (x *Index) Len() int { return len(x.rows) }

// At returns the row at a position. Rows are in file order, except that those
// kept through the last compaction stand where the model has them.
func (x *Index) At(position int) *row.Row {
	if position < x.view.start {
		return x.rows[position]
	}
	return x.view.rows[position-x.view.start]
}

// Position is the inverse of At.
func (x *Index) Position(r *row.Row) int {
	if int(row.Number(r)) < x.view.start {
		return int(row.Number(r))
	}
	return x.view.start + int(x.view.places[int(row.Number(r))-x.view.start])
}

// All yields every row, by position.
func (x *Index) All() iter.Seq[*row.Row] {
	return func(yield func(*row.Row) bool) {
		for i := range x.Len() {
			if !yield(x.At(i)) {
				return
			}
		}
	}
}

// Live returns the rows that the model sees, in its order. Callers must not change the slice.
func (x *Index) Live() []*row.Row { return x.view.live }
