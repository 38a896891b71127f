package search

import (
	"context"
	"iter"
	"sync"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
	"clamp/transcript/parallel"
)

// partsOf lists the sessions' transcripts, each followed by those of its subagents.
func partsOf(sessions []index.File) (parts []row.Part) {
	for _, client := range clients.Readers {
		var own []disk.Entry
		for _, session := range sessions {
			if clients.For(session.Path) == client {
				own = append(own, disk.Entry(session))
			}
		}
		parts = append(parts, client.Parts(own)...)
	}
	return parts
}

// segment is the lines that start in [from, to), counted from the first of a file's own.
type segment struct {
	origin *row.Part
	from   int64
	to     int64
}

// visitor is given a line, which is valid until it returns.
type visitor func(line []byte, offset int64)

var readers = sync.Pool{New: func() any { return new(lineReader) }}

// eachLine hands every line of the files to a visitor, of which each segment has its
// own. The newest lines come first, roughly. It passes over what cannot be
// read, since a client may move or delete a file at any time.
func eachLine(ctx context.Context, parts []row.Part, newVisitor func(*lineReader) visitor) {
	const segmentSize = 8 * lines.ChunkSize
	const anyLength = 1 << 60 // a file may have grown, or be packed
	var segments []segment
	for i, part := range parts {
		to := int64(anyLength)
		for from := part.Size - segmentSize; to > 0; from -= segmentSize {
			segments = append(segments, segment{origin: &parts[i], from: max(0, from), to: to})
			to = from
		}
	}
	parallel.Each(len(segments), func(i int) {
		if ctx.Err() != nil {
			return
		}
		reader := readers.Get().(*lineReader)
		defer readers.Put(reader)
		reader.read(ctx, segments[i], newVisitor(reader))
	})
}

// sampleOf yields what is shown of the lines at some places that are evenly spread over the files.
func sampleOf(parts []row.Part) iter.Seq[[]byte] {
	const places, length = 48, 64 << 10
	var total int64
	for _, part := range parts {
		total += part.Size
	}
	step := max(total/places, length)
	return func(yield func([]byte) bool) {
		var next int64 // the next place, counted from the start of this file
		for _, part := range parts {
			for ; next < part.Size; next += step {
				if !sampleAt(part.Path, next, length, yield) {
					return
				}
			}
			next -= part.Size
		}
	}
}

func sampleAt(path string, from, length int64, yield func([]byte) bool) bool {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	from += file.Start
	for _, line := range lines.Forward(file, from, min(from+length, file.Size)) {
		if shown := client.Outline(line).Shown; len(shown) > 0 && !yield(shown) {
			return false
		}
	}
	return true
}
