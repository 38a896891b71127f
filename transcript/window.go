package transcript

import (
	"cmp"
	"io/fs"
	"os"
	"slices"
)

const (
	// longestContext is more than the records of one context take.
	longestContext = 64 << 20
	// farthestRewind bounds the search for the record that a rewind went back to.
	farthestRewind = 2 * longestContext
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
	file, info, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	floor := max(0, info.Size()-farthestRewind)
	newest := lastBoundary(file, max(floor, info.Size()-longestContext), info.Size())
	for start := newest; ; start = lastBoundary(file, max(floor, start.offset-longestContext), start.offset) {
		w, err := openWindow(file, info, startOfLinks(file, start.offset, info.Size(), start.kept), info.Size())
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
		w.markBypassed()
		w.markTakenBack(turn)
		w.view.live = slices.DeleteFunc(w.view.live, func(row *Row) bool { return row.State != Live })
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
	file, info, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	to = min(to, info.Size())
	from = min(from, to)
	if from > 0 {
		from, err = nextLine(file, from-1, to)
		if err != nil {
			return nil, err
		}
	}
	return openWindow(file, info, startOfLinks(file, from, to, nil), to)
}

// shortened describes a file as if it ended sooner.
type shortened struct {
	fs.FileInfo
	size int64
}

func (s shortened) Size() int64 { return s.size }

func openWindow(file *os.File, info fs.FileInfo, from, to int64) (*Window, error) {
	x := newIndex(file.Name())
	x.Partial = true
	x.file.next = from
	if from > 0 {
		x.Cwd = readHead(file, info.Size()).cwd
	}
	if err := x.read(file, shortened{FileInfo: info, size: to}, nil); err != nil {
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
func lastBoundary(file *os.File, from, to int64) contextStart {
	start := contextStart{offset: to}
	for offset, line := range linesBefore(file, from, to) {
		start.offset = offset
		if k := boundaryIn(line); k != nil {
			start.uuid = newCursor(line).field("uuid")
			start.kept = append(k.kept, k.keptHead)
			break
		}
	}
	return start
}

// startOfLinks is the earliest line that the lines in [from, to) name as their
// parent, or that has one of the wanted uuids.
func startOfLinks(file *os.File, from, to int64, wanted []string) int64 {
	if from == 0 {
		return 0
	}
	missing := map[string]bool{}
	for _, uuid := range wanted {
		missing[uuid] = true
	}
	seen := map[string]bool{}
	for _, line := range linesBetween(file, from, to) {
		if parent, _ := parentIn(line); !seen[parent] {
			missing[parent] = true
		}
		for uuid := range uuidsIn(line) {
			seen[uuid] = true
			delete(missing, uuid)
		}
	}
	delete(missing, "")
	start := from
	if len(missing) == 0 {
		return start
	}
	for offset, line := range linesBefore(file, max(0, from-farthestRewind), from) {
		for uuid := range uuidsIn(line) {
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
	for _, row := range slices.Backward(w.rows) {
		if row.Kind == Reply || row.Kind == Tool || row.Kind == Thinking {
			return row.Offset()
		}
	}
	return w.Start
}

// markBypassed finds the hooks' output that hangs from a live record, while a
// later prompt hangs from that same record. The prompt has gone back to before it.
func (w *Window) markBypassed() {
	lastPrompt := map[int32]int32{} // by its parent
	for i, n := range w.nodes {
		if slices.ContainsFunc(w.rowsOf(int32(i)), func(row *Row) bool { return row.opensTurn && row.State == Live }) {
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
		for _, row := range w.rowsOf(self) {
			if row.FromHook() && row.State == Live {
				row.State = Rewound
			}
		}
	}
}

func (w *Window) markTakenBack(turn string) {
	if turn == "" {
		return
	}
	var unanswered []*Row
	waiting := false // for the answer to a prompt
	lastTurn := ""
	eachRecord(w.Path, w.LastReply(), w.End, func(r *record) {
		switch {
		case r.sidechain:
			return
		case r.kind == "assistant":
			waiting = false
		case r.boundary != nil:
			waiting = r.boundary.Auto // the prompt that set it off may not be written
		case r.holds(Summary):
			lastTurn = cmp.Or(r.turnID, lastTurn)
			return
		case r.kind == "user" && r.results == nil:
			waiting = r.holds(Prompt)
			lastTurn = r.turnID
			unanswered = nil
		}
		if waiting {
			unanswered = append(unanswered, w.RowsOf(r.uuid)...)
		} else {
			unanswered = nil
		}
	})
	// A prompt that is queued behind a running turn has that turn's id.
	if lastTurn == "" || lastTurn == turn {
		return
	}
	for _, row := range unanswered {
		row.State = Rewound
	}
}
