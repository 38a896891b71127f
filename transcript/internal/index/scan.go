package index

import (
	"bytes"
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// maxWorkers bounds how many chunks are decoded at once.
const maxWorkers = 8

// batch is a run of whole lines, decoded.
type batch struct {
	data       []byte
	records    []row.Record
	damaged    int
	end        int64 // where the next read starts
	unfinished bool  // a last line, with no line end, that is not yet a whole record
	err        error
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// scan decodes the lines in [from, to) on several cores, and hands them to take in order
// until that returns false. A batch is valid only until take returns.
func scan(client row.Client, file io.ReaderAt, from, to int64, take func(*batch) bool) error {
	var stopped atomic.Bool
	queue := make(chan chan *batch, min(runtime.GOMAXPROCS(0), maxWorkers))
	go func() {
		defer close(queue)
		for from < to && !stopped.Load() {
			decoded := make(chan *batch, 1)
			queue <- decoded
			b := batches.Get().(*batch)
			*b = batch{data: b.data, records: b.records[:0], end: from}
			switch from, b.err = lines.Fill(file, &b.data, from, to); {
			case b.err != nil:
				decoded <- b
				return
			case len(b.data) == 0:
				b.damaged = 1
				b.end = from
				decoded <- b
			default:
				go func() { decoded <- b.decode(client) }()
			}
		}
	}()
	var err error
	for decoded := range queue {
		b := <-decoded
		err = b.err
		if err == nil && !stopped.Load() {
			stopped.Store(!take(b))
		}
		clear(b.records)
		if cap(b.data) <= 4*lines.ChunkSize {
			batches.Put(b)
		}
	}
	return err
}

// EachRecord visits what can be read of the records in [from, to) of a file.
func EachRecord(path string, from, to int64, visit func(*row.Record)) {
	client := clients.For(path)
	file, err := client.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	_ = scan(client, file, from, min(file.Size, to), func(b *batch) bool {
		for i := range b.records {
			visit(&b.records[i])
		}
		return true
	})
}

// decode reads the batch's lines, which start at its end, and moves that past them.
func (b *batch) decode(client row.Client) *batch {
	for line := range bytes.Lines(b.data) {
		if len(bytes.TrimSpace(bytes.TrimPrefix(line, lines.ByteOrderMark))) > 0 {
			switch rec, ok := client.Decode(line, b.end); {
			case ok:
				b.records = append(b.records, rec)
			case line[len(line)-1] != '\n':
				b.unfinished = true
				return b
			default:
				b.damaged++
			}
		}
		b.end += int64(len(line))
	}
	return b
}
