package transcript

import (
	"bytes"
	"iter"
	"os"
)

// This file reads how lines hang together without decoding them, which is many
// times faster. A quotation mark inside a JSON string is always escaped, so a
// member's name that is found in the bytes is never part of some text.

var (
	parentMember = []byte(`"parentUuid":`)
	uuidMember   = []byte(`"uuid":`)
	boundaryMark = []byte(`"compact_boundary"`)
)

// stringAt is the string that data starts with, which must have no escapes; else "".
func stringAt(data []byte) string {
	rest, isString := bytes.CutPrefix(bytes.TrimLeft(data, " \t"), []byte(`"`))
	if !isString {
		return ""
	}
	text, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(text)
}

// parentIn is the uuid of a line's parent, or "" for a null one. Bookkeeping lines are not linked at all.
func parentIn(line []byte) (parent string, linked bool) {
	_, rest, linked := bytes.Cut(line, parentMember)
	return stringAt(rest), linked
}

// uuidsIn yields a line's own uuid, and those of any records that it embeds.
func uuidsIn(line []byte) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			_, rest, found := bytes.Cut(line, uuidMember)
			if !found || !yield(stringAt(rest)) {
				return
			}
			line = rest
		}
	}
}

// linesBetween yields the lines that start in [from, to), with their offsets.
// Each is valid only until the next.
func linesBetween(file *os.File, from, to int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		var data []byte
		for from < to {
			end, err := readLines(file, &data, from, to)
			if err != nil {
				return
			}
			for line := range bytes.Lines(data) {
				if !yield(from, line) {
					return
				}
				from += int64(len(line))
			}
			from = end
		}
	}
}

// linesBefore yields the lines from the one that ends at to back to the one that
// starts at from, with their offsets. Each is valid only until the next.
func linesBefore(file *os.File, from, to int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		var data []byte
		var lines [][]byte
		for length := int64(32 << 10); to > from && length <= 2*maxLine; {
			start := max(from, to-length)
			var err error
			data, err = readAt(file, data, start, to-start)
			if err != nil {
				return
			}
			lines = lines[:0]
			for line := range bytes.Lines(data) {
				lines = append(lines, line)
			}
			first := 0
			if start > from {
				first = 1 // it may be only the end of a line
			}
			if len(lines) == first || length < chunkSize {
				length *= 2
			}
			for i := len(lines) - 1; i >= first; i-- {
				to -= int64(len(lines[i]))
				if !yield(to, lines[i]) {
					return
				}
			}
		}
	}
}

// boundaryIn is the compaction that a line records, or nil.
func boundaryIn(line []byte) *Compaction {
	if !bytes.Contains(line, boundaryMark) {
		return nil
	}
	r, whole := new(cursor).decode(line, 0)
	if !whole || r.sidechain {
		return nil
	}
	return r.boundary
}

// Bookmark is a place at which a transcript once ended.
type Bookmark struct {
	Offset int64  `json:"offset"`
	Last   string `json:"last"` // the uuid of the last linked record before it
}

// EndOf marks where a transcript ends now. One that is not written yet ends at 0.
func EndOf(path string) Bookmark {
	file, info, err := openRegular(path)
	if err != nil {
		return Bookmark{}
	}
	defer file.Close()
	end := Bookmark{Offset: info.Size()}
	for offset, line := range linesBefore(file, max(0, info.Size()-longestContext), info.Size()) {
		if !bytes.HasSuffix(line, []byte("\n")) {
			end.Offset = offset
		} else if _, linked := parentIn(line); linked {
			r, _ := new(cursor).decode(line, 0)
			end.Last = r.uuid
			break
		}
	}
	return end
}

// Continues reports whether the conversation has only gone on from the
// bookmark. It is false after a compaction, and after a rewind to before it.
func (b Bookmark) Continues(path string) bool {
	file, info, err := openRegular(path)
	if err != nil {
		return b.Offset == 0
	}
	defer file.Close()
	if info.Size() < b.Offset {
		return false
	}
	known := map[string]bool{b.Last: true}
	for _, line := range linesBetween(file, b.Offset, info.Size()) {
		parent, linked := parentIn(line)
		if !linked {
			continue
		}
		// Without its opening quote, the mark also fits a microcompact_boundary.
		isBoundary := bytes.Contains(line, boundaryMark[1:])
		if !known[parent] || isBoundary {
			return false
		}
		delete(known, "")
		for uuid := range uuidsIn(line) {
			if uuid != "" {
				known[uuid] = true
			}
		}
	}
	return true
}

// Compactions counts the compactions since the bookmark, up to most.
func (b Bookmark) Compactions(path string, most int) (count int) {
	file, info, err := openRegular(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	for _, line := range linesBetween(file, b.Offset, info.Size()) {
		if boundaryIn(line) != nil {
			count++
		}
		if count == most {
			break
		}
	}
	return count
}
