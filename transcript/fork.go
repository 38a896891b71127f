package transcript

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Fork says which session another was copied from.
type Fork struct {
	Parent string
	Time   time.Time // of the fork's first record of its own; zero if it has none
}

const (
	// longestCopy is the most that a fork starts with.
	longestCopy = longestContext
	// searchPatience is how long sessions are searched that nothing points to.
	searchPatience = 700 * time.Millisecond
	clockSlack     = 24 * time.Hour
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
	File
	shared int // how many of the fork's first records it has
}

// FindFork looks for the session that the one at path is a fork of, in every
// project. Unless the fork names its parent or starts with a compaction, it
// gives up if the session has no relative for which matters is true.
func FindFork(path string, matters func(session string) bool) (Fork, bool) {
	first := firstRecordOf(path)
	if first.uuid == "" {
		return Fork{}, false
	}
	files := relativesOf(path, first, matters)
	certain := first.isBoundary || first.forkedFrom != ""
	if !certain && !slices.ContainsFunc(files, func(f File) bool { return matters(f.ID()) }) {
		return Fork{}, false
	}
	links := linksOf(path)
	var best relative
	for _, file := range files {
		candidate := relative{File: file, shared: sharedRecords(file.Path, links)}
		isNamed := file.ID() == first.forkedFrom
		if !isNamed && !precedes(file.Path, path, candidate.shared < len(links)) {
			continue
		}
		if isNamed {
			best = candidate
			break
		}
		winsTie := candidate.shared == best.shared && precedes(file.Path, best.Path, false)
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
func relativesOf(path string, first firstRecord, matters func(session string) bool) (relatives []File) {
	deadline := time.Now().Add(searchPatience)
	for _, file := range candidatesFor(path, first, matters) {
		if file.ID() == first.forkedFrom {
			return []File{file}
		}
		// The sessions that matter come first, and are searched however long that takes.
		late := time.Now().After(deadline)
		hopeless := len(relatives) == 0 && !first.isBoundary && first.forkedFrom == ""
		if !matters(file.ID()) && (late || hopeless) {
			break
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

// candidatesFor lists the sessions that could be a fork's parent, the likeliest first.
func candidatesFor(path string, first firstRecord, matters func(session string) bool) []File {
	folder := filepath.Dir(path)
	var files []File
	if projects := filepath.Dir(folder); filepath.Base(projects) == "projects" {
		files = Files(filepath.Dir(projects))
	} else {
		files = newestFirst(filesIn(folder))
	}
	files = slices.DeleteFunc(files, func(f File) bool {
		return f.ID() == IDOf(path) || f.Modified.Add(clockSlack).Before(first.time)
	})
	ranks := make(map[string]int, len(files))
	for _, f := range files {
		ranks[f.Path] = slices.Index([]bool{f.ID() == first.forkedFrom, matters(f.ID()), filepath.Dir(f.Path) == folder, true}, true)
	}
	// Among equals the small go first, so that a few huge files cannot use up the time.
	slices.SortStableFunc(files, func(a, b File) int {
		return cmp.Or(cmp.Compare(ranks[a.Path], ranks[b.Path]), cmp.Compare(a.Size/chunkSize/32, b.Size/chunkSize/32))
	})
	return files
}

// isCopy reports whether a file is another session's under a new name, such as a backup.
func isCopy(f File) bool {
	file, info, err := openRegular(f.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	for _, line := range linesBefore(file, 0, info.Size()) {
		if _, linked := parentIn(line); linked {
			id := newCursor(line).field("sessionId")
			return id != "" && id != f.ID()
		}
	}
	return false
}

// firstRecordOf reads lines of any length, since a first prompt may hold a large image.
func firstRecordOf(path string) (first firstRecord) {
	file, info, err := openRegular(path)
	if err != nil {
		return first
	}
	defer file.Close()
	// Most files have it within a few lines, and thousands may be looked at.
	for _, limit := range []int64{16 << 10, maxLine} {
		for _, line := range linesBetween(file, 0, min(limit, info.Size())) {
			if !bytes.Contains(line, uuidMember) {
				continue
			}
			if r, whole := new(cursor).decode(line, 0); whole && r.uuid != "" && !r.sidechain {
				return firstRecord{uuid: r.uuid, time: r.time, forkedFrom: r.forkedFrom, isBoundary: r.boundary != nil}
			}
		}
	}
	return first
}

// precedes reports whether session a existed before b, given that both hold
// b's first record. Where the files do not tell, it answers otherwise.
func precedes(a, b string, otherwise bool) bool {
	first := firstRecordOf(a)
	second := firstRecordOf(b)
	switch {
	case first.uuid != second.uuid:
		return offsetOf(a, second.uuid) >= 0
	case first.forkedFrom == IDOf(b):
		return false
	case second.forkedFrom == IDOf(a):
		return true
	}
	began := beganAt(a)
	otherBegan := beganAt(b)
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
	eachRecord(path, 0, longestCopy, func(r *record) {
		if r.uuid != "" && !r.sidechain {
			links = append(links, link{uuid: r.uuid, time: r.time})
		}
	})
	return links
}

// sharedRecords counts how many of a fork's first records a file has too.
func sharedRecords(path string, links []link) int {
	file, info, err := openRegular(path)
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
	for _, line := range linesBetween(file, max(0, from-longestCopy/4), min(info.Size(), from+longestCopy)) {
		for uuid := range uuidsIn(line) {
			has[uuid] = true
		}
	}
	if i := slices.IndexFunc(links, func(l link) bool { return !has[l.uuid] }); i >= 0 {
		return i
	}
	return len(links)
}

// beganAt is the time of the first dated bookkeeping record. Forks copy none of those.
func beganAt(path string) time.Time {
	file, info, err := openRegular(path)
	if err != nil {
		return time.Time{}
	}
	defer file.Close()
	for _, line := range linesBetween(file, 0, min(info.Size(), longestCopy/4)) {
		// Most lines are links of the conversation, and say so at once.
		if bytes.HasPrefix(line, []byte(`{"parentUuid":`)) {
			continue
		}
		if r, whole := new(cursor).decode(line, 0); whole && r.uuid == "" && !r.time.IsZero() {
			return r.time
		}
	}
	return time.Time{}
}

// offsetOf is about where a file has a record, or -1. It searches from the end,
// where a parent has the records that a fork copied.
func offsetOf(path, uuid string) int64 {
	file, err := os.Open(path)
	if err != nil {
		return -1
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return -1
	}
	// The bare closing quote keeps a uuid that is only quoted in some text from matching.
	needle := []byte(uuid + `"`)
	var data []byte
	for end := info.Size(); end > 0; end -= chunkSize {
		start := max(0, end-chunkSize)
		data, err = readAt(file, data, start, min(end+int64(len(needle)), info.Size())-start)
		if err != nil {
			return -1
		}
		if i := bytes.Index(data, needle); i >= 0 {
			return start + int64(i)
		}
	}
	return -1
}
