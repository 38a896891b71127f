package lines

import (
	"io"
	"sync"
)

// recentSize is how much is read at once for a small row.
const recentSize = 64 << 10

// Recent reads a file that it does not keep open, and keeps the part that it read last. Rows are
// mostly read in order, and opening the file for each would take longer than decoding it.
type Recent struct {
	Open func() (*File, error)

	mutex  sync.Mutex
	data   []byte
	offset int64
}

// RecentOf is a Recent for a file that is open, and that its caller closes.
func RecentOf(file *File) *Recent {
	borrowed := *file
	borrowed.Closer = io.NopCloser(nil)
	return &Recent{Open: func() (*File, error) { return &borrowed, nil }}
}

// ReadAt implements io.ReaderAt.
func (r *Recent) ReadAt(into []byte, offset int64) (int, error) {
	if len(into) > recentSize/2 {
		return r.readFileAt(into, offset)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	start := offset - r.offset
	if start >= 0 && start+int64(len(into)) <= int64(len(r.data)) {
		return copy(into, r.data[start:]), nil
	}
	if r.data == nil {
		r.data = make([]byte, recentSize)
	}
	var before int64
	if start < 0 {
		before = min(offset, recentSize/2) // a reader that goes backwards will want those next
	}
	n, err := r.readFileAt(r.data[:recentSize], offset-before)
	r.data = r.data[:n]
	r.offset = offset - before
	copied := copy(into, r.data[min(int64(n), before):])
	if copied == len(into) {
		err = nil
	}
	return copied, err
}

func (r *Recent) readFileAt(into []byte, offset int64) (int, error) {
	file, err := r.Open()
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(into, offset)
}
