package index

import (
	"bytes"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/lines"
)

// Bookmark is a place at which a transcript once ended.
type Bookmark struct {
	Offset int64  `json:"offset"`
	Last   string `json:"last"` // the uuid of the last linked record before it
}

// EndOf marks where a transcript ends now. One that is not written yet ends at 0.
func EndOf(path string) Bookmark {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return Bookmark{}
	}
	defer file.Close()
	end := Bookmark{Offset: file.Size}
	for offset, line := range lines.Backward(file, max(0, file.Size-LongestContext), file.Size) {
		if !bytes.HasSuffix(line, []byte("\n")) {
			end.Offset = offset
		} else if rec, _ := client.Decode(line, offset); rec.UUID != "" {
			end.Last = rec.UUID
			break
		}
	}
	return end
}

// Continues reports whether the conversation has only gone on from the
// bookmark. It is false after a compaction, and after a rewind to before it.
func (b Bookmark) Continues(path string) bool {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return b.Offset == 0
	}
	defer file.Close()
	if file.Size < b.Offset {
		return false
	}
	known := map[string]bool{b.Last: true}
	for offset, line := range lines.Forward(file, b.Offset, file.Size) {
		if client.MayCompact(line) {
			if rec, _ := client.Decode(line, offset); rec.Boundary != nil || rec.Cleared != nil || rec.Rewinds {
				return false
			}
		}
		parent, linked := client.Parent(line)
		if !linked {
			continue
		}
		if !known[parent] {
			return false
		}
		delete(known, "")
		for uuid := range client.UUIDs(line) {
			if uuid != "" {
				known[uuid] = true
			}
		}
	}
	return true
}

// Compactions counts the compactions since the bookmark, up to most.
func (b Bookmark) Compactions(path string, most int) (count int) {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	for offset, line := range lines.Forward(file, b.Offset, file.Size) {
		if boundaryIn(client, line, offset) != nil {
			count++
		}
		if count == most {
			break
		}
	}
	return count
}
