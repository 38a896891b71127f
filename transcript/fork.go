package transcript

import (
	"bytes"
	"path/filepath"
	"slices"
	"sort"
	"time"
)

// Fork says which session another was copied from.
type Fork struct {
	Parent string
	Time   time.Time // of the fork's first record of its own; zero if it has none
}

// FindFork looks for the session that the one at path is a fork of. Searching
// files is slow, so it gives up unless the session has a relative for which
// matters is true.
func FindFork(path string, matters func(session string) bool) (Fork, bool) {
	child := headOf(path)
	named := Fork{Parent: child.forkedFrom}
	if child.firstUUID == "" {
		return named, false
	}
	const clockSlack = 24 * time.Hour
	siblings := slices.DeleteFunc(filesIn(filepath.Dir(path)), func(f File) bool {
		return f.ID() == IDOf(path) || f.Modified.Add(clockSlack).Before(child.firstTime)
	})
	if !slices.ContainsFunc(siblings, func(f File) bool { return matters(f.ID()) && holds(f.Path, child.firstUUID) }) {
		return named, named.Parent != ""
	}

	links := linksOf(path)
	best := File{}
	bestShared := 0
	for _, f := range siblings {
		if !holds(f.Path, child.firstUUID) {
			continue
		}
		shared := sort.Search(len(links), func(i int) bool { return !holds(f.Path, links[i].uuid) })
		if f.ID() != named.Parent && !precedes(f.Path, path, shared < len(links)) {
			continue
		}
		if shared > bestShared || (shared == bestShared && best.ID() != named.Parent && precedes(f.Path, best.Path, f.ID() == named.Parent)) {
			best = f
			bestShared = shared
		}
	}
	if bestShared == 0 {
		return named, named.Parent != ""
	}
	fork := Fork{Parent: best.ID()}
	if bestShared < len(links) {
		fork.Time = links[bestShared].time
	}
	return fork, true
}

// precedes reports whether session a existed before b, given that both hold
// b's first record. Where the files do not tell, it answers otherwise.
func precedes(a, b string, otherwise bool) bool {
	first := headOf(a)
	second := headOf(b)
	switch {
	case first.firstUUID != second.firstUUID:
		return holds(a, second.firstUUID)
	case first.forkedFrom == IDOf(b):
		return false
	case second.forkedFrom == IDOf(a):
		return true
	}
	began := beganAt(a)
	otherBegan := beganAt(b)
	if began.Equal(otherBegan) {
		return otherwise
	}
	return otherBegan.IsZero() || (!began.IsZero() && began.Before(otherBegan))
}

type link struct {
	uuid string
	time time.Time
}

// longestCopy is more than one context's worth of records, which is the most that a fork starts with.
const longestCopy = 64 << 20

func linksOf(path string) (links []link) {
	eachRecord(path, 0, longestCopy, func(r *record) {
		if r.uuid != "" && !r.sidechain {
			links = append(links, link{uuid: r.uuid, time: r.time})
		}
	})
	return links
}

// beganAt is the time of the first dated bookkeeping record. Forks copy none of those.
func beganAt(path string) (began time.Time) {
	eachRecord(path, 0, longestHead, func(r *record) {
		if r.uuid == "" && began.IsZero() {
			began = r.time
		}
	})
	return began
}

// holds searches from the end, where a parent has the records that a fork copied.
// The bare closing quote keeps a uuid that is only quoted in some text from matching.
func holds(path, uuid string) bool {
	file, info, err := openRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	needle := []byte(`"` + uuid + `"`)
	var data []byte
	for end := info.Size(); end > 0; end -= chunkSize {
		start := max(0, end-chunkSize)
		data, err = readAt(file, data, start, min(end+int64(len(needle)), info.Size())-start)
		if err != nil {
			return false
		}
		if bytes.Contains(data, needle) {
			return true
		}
	}
	return false
}
