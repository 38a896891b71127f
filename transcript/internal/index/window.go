package index

import (
	"cmp"
	"slices"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

const (
	// LongestContext is more than the records of one context take.
	LongestContext = 64 << 20
	// farthestRewind bounds the search for the record that a rewind went back to.
	farthestRewind = 2 * LongestContext
)

// Window is the index of a part of a transcript. It lets a hook read only what it needs of a large file.
type Window struct {
	*Index
	Start, End int64
	Boundary   int64 // from OpenContext: where the last compaction's record is; 0 if there is none
}

// OpenContext indexes what the model has now: all from the last compaction on,
// with the messages that it kept.
//
// Turn is the id of a prompt that is being submitted, or "". If the prompt
// before it is unanswered and of another turn, the user has taken that one back
// with Esc, which writes nothing. Its rows are then marked Rewound.
func OpenContext(path, turn string) (*Window, error) {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	floor := max(0, file.Size-farthestRewind)
	newest := lastBoundary(client, file, max(floor, file.Size-LongestContext), file.Size)
	for start := newest; ; start = lastBoundary(client, file, max(floor, start.offset-LongestContext), start.offset) {
		w, err := openWindow(file, startOfLinks(client, file, start.offset, file.Size, start.kept), file.Size)
		if err != nil {
			return nil, err
		}
		// A rewind can undo a compaction, and then the context begins further back.
		if start.uuid != "" && start.offset > floor && !w.compactedSince(start.uuid) {
			continue
		}
		if w.LastCompaction() != nil {
			w.Boundary = newest.offset
		}
		w.markUnwritten(turn)
		w.view.live = slices.DeleteFunc(slices.Clone(w.view.live), isOut)
		return w, nil
	}
}

// compactedSince reports whether a compaction at or after a record still stands.
func (w *Window) compactedSince(uuid string) bool {
	node, found := w.byUUID.get(uuid)
	last := w.LastCompaction()
	return found && last != nil && last.node >= node
}

// OpenWindow indexes the lines in [from, to), and as many before them as it
// takes to tell what a rewind among them has taken back.
func OpenWindow(path string, from, to int64) (*Window, error) {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	to = min(to, file.Size)
	from = min(from, to)
	if from > 0 {
		from, err = lines.Next(file, from-1, to)
		if err != nil {
			return nil, err
		}
	}
	return openWindow(file, startOfLinks(client, file, from, to, nil), to)
}

func openWindow(file *lines.File, from, to int64) (*Window, error) {
	x := newIndex(file.Path)
	x.Partial = true
	x.file.next = from
	if from > 0 {
		x.Cwd = readHead(x.client, file).cwd
	}
	shortened := *file
	shortened.Size = to
	if err := x.read(&shortened, nil); err != nil {
		return nil, err
	}
	return &Window{Index: x, Start: from, End: x.file.next}, nil
}

// contextStart is a compaction's record, or else just a line.
type contextStart struct {
	offset int64
	uuid   string
	kept   []string
}

// lastBoundary finds the last compaction in [from, to). If there is none, it returns the first line there.
func lastBoundary(client row.Client, file *lines.File, from, to int64) contextStart {
	start := contextStart{offset: to}
	for offset, line := range lines.Backward(file, from, to) {
		start.offset = offset
		if rec := boundaryIn(client, line, offset); rec != nil {
			start.uuid = rec.UUID
			if !rec.Boundary.Scattered { // those could lie anywhere, so a window does without their rows
				start.kept = append(rec.Boundary.Kept, rec.Boundary.KeptHead)
			}
			break
		}
	}
	return start
}

// boundaryIn is a line's record if that marks a compaction, or else nil.
func boundaryIn(client row.Client, line []byte, offset int64) *row.Record {
	if !client.MayCompact(line) {
		return nil
	}
	rec, _ := client.Decode(line, offset)
	if rec.Boundary == nil || rec.Sidechain {
		return nil
	}
	return &rec
}

// startOfLinks is the earliest line that the lines in [from, to) name as their
// parent, or that has one of the wanted uuids.
func startOfLinks(client row.Client, file *lines.File, from, to int64, wanted []string) int64 {
	if from == 0 {
		return 0
	}
	missing := map[string]bool{}
	for _, uuid := range wanted {
		missing[uuid] = true
	}
	seen := map[string]bool{}
	prunable, _ := client.(row.Prunable)
	for _, line := range lines.Forward(file, from, to) {
		// A copied result names its call above the boundary, however old, but that was copied with it.
		if parent, _ := client.Parent(line); !seen[parent] && (prunable == nil || !prunable.IsCopy(line)) {
			missing[parent] = true
		}
		for uuid := range client.UUIDs(line) {
			seen[uuid] = true
			delete(missing, uuid)
		}
	}
	delete(missing, "")
	start := from
	if len(missing) == 0 {
		return start
	}
	for offset, line := range lines.Backward(file, max(0, from-farthestRewind), from) {
		for uuid := range client.UUIDs(line) {
			if missing[uuid] {
				delete(missing, uuid)
				start = offset
			}
		}
		if len(missing) == 0 {
			break
		}
	}
	return start
}

// LastReply is where the model last wrote anything, or the window's start.
func (w *Window) LastReply() int64 {
	for _, r := range slices.Backward(w.rows) {
		if r.Kind == row.Reply || r.Kind == row.Tool || r.Kind == row.Thinking {
			return r.Offset()
		}
	}
	return w.Start
}

// markUnwritten marks as Rewound what has left the context with no record that says so.
func (w *Window) markUnwritten(turn string) {
	w.markBypassed()
	w.markTakenBack(turn)
}

// markBypassed finds the hooks' output that hangs from a live record, while a
// later prompt hangs from that same record. The prompt has gone back to before it.
func (w *Window) markBypassed() {
	lastPrompt := map[int32]int32{} // by its parent
	for i, n := range w.nodes {
		if slices.ContainsFunc(w.rowsOf(int32(i)), func(r *row.Row) bool { return row.OpensTurn(r) && r.State == row.Live }) {
			lastPrompt[n.parent] = int32(i)
		}
	}
	bypassed := map[int32]bool{}
	for i, n := range w.nodes {
		self := int32(i)
		if !n.attachment || n.turn || (lastPrompt[n.parent] <= self && !bypassed[n.parent]) {
			continue
		}
		bypassed[self] = true
		for _, r := range w.rowsOf(self) {
			if r.FromHook() && r.State == row.Live {
				r.State = row.Rewound
			}
		}
	}
}

func (w *Window) markTakenBack(turn string) {
	if turn == "" {
		return
	}
	var unanswered []*row.Row
	waiting := false // for the answer to a prompt
	lastTurn := ""
	EachRecord(w.Path, w.LastReply(), w.End, func(rec *row.Record) {
		switch {
		case rec.Sidechain:
			return
		case rec.Role == row.ModelRole:
			waiting = false
		case rec.Boundary != nil:
			waiting = rec.Boundary.Auto // the prompt that set it off may not be written
		case rec.Holds(row.Summary):
			lastTurn = cmp.Or(rec.TurnID, lastTurn)
			return
		case rec.Role == row.UserRole && rec.Results == nil:
			waiting = rec.Holds(row.Prompt)
			lastTurn = rec.TurnID
			unanswered = nil
		}
		if waiting {
			unanswered = append(unanswered, w.RowsOf(rec.UUID)...)
		} else {
			unanswered = nil
		}
	})
	// A prompt that is queued behind a running turn has that turn's id.
	if lastTurn == "" || lastTurn == turn {
		return
	}
	for _, r := range unanswered {
		r.State = row.Rewound
	}
}
