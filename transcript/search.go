package transcript

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Search returns the rows whose body or label holds query, in any case, in file order.
func (x *Index) Search(ctx context.Context, query string) ([]*Row, error) {
	file, err := os.Open(x.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	workers := min(runtime.GOMAXPROCS(0), maxWorkers)
	found, failures := make([][]*Row, workers), make([]error, workers)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			s := newSearch(x, file, query)
			for _, row := range x.rows[w*len(x.rows)/workers : (w+1)*len(x.rows)/workers] {
				hit, err := s.matches(row)
				if failures[w] = errors.Join(err, ctx.Err()); failures[w] != nil {
					return
				}
				if hit {
					found[w] = append(found[w], row)
				}
			}
		})
	}
	group.Wait()
	return slices.Concat(found...), errors.Join(failures...)
}

// Fold lowers the case of text without moving any character, so that a match
// in the result is a match at the same offset in the original.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
			return lower
		}
		return r
	}, text)
}

type search struct {
	index  *Index
	file   readAhead
	query  string
	word   []byte // the query's longest run that JSON spells as it is
	folded []byte
}

var plainWord = regexp.MustCompile(`[a-z0-9_]+`)

func newSearch(x *Index, file io.ReaderAt, query string) *search {
	s := &search{index: x, file: readAhead{file: file}, query: Fold(query)}
	for _, word := range plainWord.FindAllString(s.query, -1) {
		if len(word) > len(s.word) {
			s.word = []byte(word)
		}
	}
	return s
}

func (s *search) matches(row *Row) (bool, error) {
	if s.mayHold([]byte(row.Label)) && strings.Contains(Fold(row.Label), s.query) {
		return true, nil
	}
	if !row.sideFile && !s.spanMayHold(row.own) && !s.spanMayHold(row.result) {
		return false, nil
	}
	body, err := s.index.readBody(&s.file, row)
	return strings.Contains(Fold(body.Text()), s.query), err
}

func (s *search) spanMayHold(at span) bool {
	raw, err := s.file.peek(at.offset, int(at.length))
	return err != nil || s.mayHold(raw)
}

// mayHold rules raw JSON out without decoding it. An escape could spell any
// character, or be a colour code inside the word, so it rules nothing out.
func (s *search) mayHold(raw []byte) bool {
	s.folded = foldLetters(s.folded, raw)
	return bytes.Contains(s.folded, s.word) || bytes.Contains(raw, []byte(`\u`))
}

// foldLetters lowers ASCII letters, eight bytes at a time.
func foldLetters(into, text []byte) []byte {
	const each, high = 0x0101010101010101, 0x8080808080808080
	into = append(append(into[:0], text...), make([]byte, 7)...)
	for i := 0; i < len(text); i += 8 {
		word := binary.LittleEndian.Uint64(into[i:])
		low := word &^ high
		upper := (low + each*(0x80-'A')) &^ (low + each*(0x80-'Z'-1)) &^ word & high
		binary.LittleEndian.PutUint64(into[i:], word|upper>>2)
	}
	return into[:len(text)]
}

// readAhead serves many small reads, mostly in order, from few large ones.
type readAhead struct {
	file   io.ReaderAt
	data   []byte
	offset int64
}

func (r *readAhead) peek(offset int64, length int) ([]byte, error) {
	if length == 0 {
		return nil, nil
	}
	if offset < r.offset || offset+int64(length) > r.offset+int64(len(r.data)) {
		size := max(length, 128<<10)
		r.data = slices.Grow(r.data[:0], size)[:size]
		n, err := r.file.ReadAt(r.data, offset)
		if r.data, r.offset = r.data[:n], offset; n < length {
			return nil, err
		}
	}
	return r.data[offset-r.offset:][:length], nil
}

func (r *readAhead) ReadAt(into []byte, offset int64) (int, error) {
	data, err := r.peek(offset, len(into))
	return copy(into, data), err
}
