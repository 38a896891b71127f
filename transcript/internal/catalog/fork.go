package catalog

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// Fork says which session another was copied from.
type Fork struct {
	Parent string
	Time   time.Time // of the fork's first record of its own; zero if it has none
}

const (
	// longestCopy is the most that a fork starts with.
	longestCopy = index.LongestContext
	// searchPatience is how long sessions are searched that nothing points to.
	searchPatience = 700 * time.Millisecond
	// clockSlack is how far two times may disagree before a clock is taken to be wrong.
	clockSlack = 10 * time.Minute
)

// firstRecord is a file's first linked record.
type firstRecord struct {
	uuid       string
	time       time.Time
	forkedFrom string
	isBoundary bool
}

// relative is a session that has the first record of a fork.
type relative struct {
	index.File
	shared int // how many of the fork's first records it has
}

// FindFork looks for the session that the one at path is a fork of, in every
// project. Unless the fork names its parent or starts with a compaction, it
// gives up if the session has no relative for which matters is true.
func FindFork(path string, matters func(session string) bool) (Fork, bool) {
	if parent, at, known := clients.For(path).ForkOf(path); known {
		return Fork{Parent: parent, Time: at}, parent != ""
	}
	first := firstRecordOf(path)
	if first.uuid == "" {
		return Fork{}, false
	}
	files := relativesOf(path, first, matters)
	certain := first.isBoundary || first.forkedFrom != ""
	if !certain && !slices.ContainsFunc(files, func(f index.File) bool { return matters(f.ID()) }) {
		return Fork{}, false
	}
	links := linksOf(path)
	var best relative
	for _, file := range files {
		candidate := relative{File: file, shared: sharedRecords(file.Path, links)}
		isNamed := file.ID() == first.forkedFrom
		if !isNamed && !Precedes(file.Path, path, candidate.shared < len(links)) {
			continue
		}
		if isNamed {
			best = candidate
			break
		}
		winsTie := candidate.shared == best.shared && Precedes(file.Path, best.Path, false)
		if candidate.shared > best.shared || winsTie {
			best = candidate
		}
	}
	if best.shared == 0 {
		return Fork{Parent: first.forkedFrom}, first.forkedFrom != ""
	}
	fork := Fork{Parent: best.ID()}
	if best.shared < len(links) {
		fork.Time = links[best.shared].time
	}
	return fork, true
}

// relativesOf finds the other sessions that have a fork's first record.
func relativesOf(path string, first firstRecord, matters func(session string) bool) (relatives []index.File) {
	deadline := time.Now().Add(searchPatience)
	for _, file := range candidatesFor(path, first, matters) {
		if file.ID() == first.forkedFrom {
			return []index.File{file}
		}
		// The sessions that matter come first, and are searched however long that takes.
		late := time.Now().After(deadline)
		hopeless := len(relatives) == 0 && !first.isBoundary && first.forkedFrom == ""
		if first.isNewerThan(file) && (late || len(relatives) > 0) {
			break
		}
		if !matters(file.ID()) && (late || hopeless) {
			continue
		}
		if late && len(relatives) > 0 {
			break
		}
		// A fork that does not start with a compaction starts where its parent does.
		related := firstRecordOf(file.Path).uuid == first.uuid
		if !related && first.isBoundary {
			related = offsetOf(file.Path, first.uuid) >= 0
		}
		if related && !isCopy(file) {
			relatives = append(relatives, file)
		}
	}
	return relatives
}

func idOf(path string) string { return index.File{Path: path}.ID() }

// candidatesFor lists the sessions that could be a fork's parent, the likeliest first.
// Those that seem too old come last, and are not left out: the clock may have been ahead.
func candidatesFor(path string, first firstRecord, matters func(session string) bool) []index.File {
	var named, important, beside, others []index.File
	own := idOf(path)
	for _, f := range filesOf(clients.For(path).Neighbours(path)) {
		switch id := f.ID(); {
		case id == own:
		case id == first.forkedFrom:
			named = append(named, f)
		case matters(id):
			important = append(important, f)
		case filepath.Dir(f.Path) == filepath.Dir(path):
			beside = append(beside, f)
		default:
			others = append(others, f)
		}
	}
	var recent, old []index.File
	for _, f := range slices.Concat(smallFirst(important), smallFirst(beside), smallFirst(others)) {
		if first.isNewerThan(f) {
			old = append(old, f)
		} else {
			recent = append(recent, f)
		}
	}
	return slices.Concat(named, recent, old)
}

// isNewerThan reports whether a file was last written before the record, and so seems unable to hold it.
func (first firstRecord) isNewerThan(f index.File) bool {
	return f.Modified.Add(clockSlack).Before(first.time)
}

// smallFirst moves the huge files to the end, so that a few of them cannot use up the time.
func smallFirst(files []index.File) []index.File {
	const huge = 16 << 20
	slices.SortStableFunc(files, func(a, b index.File) int { return cmp.Compare(a.Size/huge, b.Size/huge) })
	return files
}

// isCopy reports whether a file is another session's under a new name, such as a backup.
func isCopy(f index.File) bool {
	client := clients.For(f.Path)
	file, err := client.Open(f.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	for offset, line := range lines.Backward(file, 0, file.Size) {
		if rec, _ := client.Decode(line, offset); rec.UUID != "" {
			return rec.Session != "" && rec.Session != f.ID()
		}
	}
	return false
}

// firstRecordOf reads lines of any length, since a first prompt may hold a large image.
func firstRecordOf(path string) (first firstRecord) {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return first
	}
	defer file.Close()
	for offset, line := range lines.Forward(file, 0, min(lines.MaxLine, file.Size)) {
		if rec, _ := client.Decode(line, offset); rec.UUID != "" && !rec.Sidechain {
			return firstRecord{uuid: rec.UUID, time: rec.Time, forkedFrom: rec.ForkedFrom, isBoundary: rec.Boundary != nil}
		}
	}
	return first
}

// Precedes reports whether session a existed before b, given that both hold
// b's first record. Where the files do not tell, it answers otherwise.
func Precedes(a, b string, otherwise bool) bool {
	_, firstBegan, knowsFirst := clients.For(a).ForkOf(a)
	if _, secondBegan, knowsSecond := clients.For(b).ForkOf(b); knowsFirst && knowsSecond {
		return firstBegan.Before(secondBegan)
	}
	first := firstRecordOf(a)
	second := firstRecordOf(b)
	switch {
	case first.uuid != second.uuid:
		return offsetOf(a, second.uuid) >= 0
	case first.forkedFrom == idOf(b):
		return false
	case second.forkedFrom == idOf(a):
		return true
	}
	began := beganAt(a, first)
	otherBegan := beganAt(b, second)
	switch {
	case began.Equal(otherBegan):
		return otherwise
	case began.IsZero() || otherBegan.IsZero():
		return otherBegan.IsZero()
	}
	return began.Before(otherBegan)
}

type link struct {
	uuid string
	time time.Time
}

func linksOf(path string) (links []link) {
	index.EachRecord(path, 0, longestCopy, func(rec *row.Record) {
		if rec.UUID != "" && !rec.Sidechain {
			links = append(links, link{uuid: rec.UUID, time: rec.Time})
		}
	})
	return links
}

// sharedRecords counts how many of a fork's first records a file has too.
func sharedRecords(path string, links []link) int {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil || len(links) == 0 {
		return 0
	}
	defer file.Close()
	var from int64
	if firstRecordOf(path).uuid != links[0].uuid {
		from = offsetOf(path, links[0].uuid)
	}
	has := map[string]bool{}
	// The messages that a compaction kept lie before its record.
	for _, line := range lines.Forward(file, max(0, from-longestCopy/4), min(file.Size, from+longestCopy)) {
		for uuid := range client.UUIDs(line) {
			has[uuid] = true
		}
	}
	if i := slices.IndexFunc(links, func(l link) bool { return !has[l.uuid] }); i >= 0 {
		return i
	}
	return len(links)
}

// beganAt is the time of the first dated bookkeeping record. Forks copy none of those.
func beganAt(path string, first firstRecord) time.Time {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return time.Time{}
	}
	defer file.Close()
	for offset, line := range lines.Forward(file, 0, min(file.Size, longestCopy/4)) {
		// Most lines are links of the conversation, and say so at once.
		if _, linked := client.Parent(line); linked {
			continue
		}
		if rec, whole := client.Decode(line, offset); whole && rec.UUID == "" && !rec.Time.IsZero() {
			if rec.Time.Add(clockSlack).Before(first.time) && file.Info.ModTime().Before(first.time) {
				// The first record was copied from a session whose clock was ahead, so this one began later.
				return rec.Time.AddDate(100, 0, 0)
			}
			return rec.Time
		}
	}
	return time.Time{}
}

// offsetOf is about where a file has a record, or -1. It searches from the end,
// where a parent has the records that a fork copied.
func offsetOf(path, uuid string) int64 {
	file, err := clients.For(path).Open(path)
	if err != nil {
		return -1
	}
	defer file.Close()
	// The bare closing quote keeps a uuid that is only quoted in some text from matching.
	needle := []byte(uuid + `"`)
	var data []byte
	for end := file.Size; end > 0; end -= lines.ChunkSize {
		start := max(0, end-lines.ChunkSize)
		data, err = lines.ReadAt(file, data, start, min(end+int64(len(needle)), file.Size)-start)
		if err != nil {
			return -1
		}
		if i := bytes.Index(data, needle); i >= 0 {
			return start + int64(i)
		}
	}
	return -1
}
