package transcript

import (
	"io"
	"os"
	"sync"
)

// recentSize is how much is read at once for a small row.
const recentSize = 64 << 10

// recentBytes keeps the part of a file that was read last. Rows are mostly read
// in order, and opening the file for each would take longer than decoding it.
type recentBytes struct {
	mutex  sync.Mutex
	data   []byte
	offset int64
}

// recentReader reads a file through its recent bytes.
type recentReader struct {
	path   string
	recent *recentBytes
}

func (x *Index) reader() io.ReaderAt { return recentReader{path: x.Path, recent: x.recent} }

func (r recentReader) ReadAt(into []byte, offset int64) (int, error) {
	if len(into) > recentSize/2 || r.recent == nil {
		return readFileAt(r.path, into, offset)
	}
	recent := r.recent
	recent.mutex.Lock()
	defer recent.mutex.Unlock()
	start := offset - recent.offset
	if start >= 0 && start+int64(len(into)) <= int64(len(recent.data)) {
		return copy(into, recent.data[start:]), nil
	}
	if recent.data == nil {
		recent.data = make([]byte, recentSize)
	}
	var before int64
	if start < 0 {
		before = min(offset, recentSize/2) // a reader that goes backwards will want those next
	}
	n, err := readFileAt(r.path, recent.data[:recentSize], offset-before)
	recent.data = recent.data[:n]
	recent.offset = offset - before
	copied := copy(into, recent.data[min(int64(n), before):])
	if copied == len(into) {
		err = nil
	}
	return copied, err
}

func readFileAt(path string, into []byte, offset int64) (int, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(into, offset)
}
