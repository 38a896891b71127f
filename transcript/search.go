package transcript

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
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
	found := make([][]*Row, workers)
	failures := make([]error, workers)
	var group sync.WaitGroup
	for w := range workers {
		group.Go(func() {
			s := newSearch(x, file, query)
			for _, row := range x.rows[w*len(x.rows)/workers : (w+1)*len(x.rows)/workers] {
				hit, err := s.matches(row)
				failures[w] = errors.Join(err, ctx.Err())
				if failures[w] != nil {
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
	if !utf8.ValidString(text) {
		return strings.Map(foldRune, text)
	}
	folded := foldLetters(nil, []byte(text))
	for i := 0; i < len(folded); {
		switch {
		case i+8 <= len(folded) && binary.LittleEndian.Uint64(folded[i:])&highBits == 0:
			i += 8
		case folded[i] < utf8.RuneSelf:
			i++
		default:
			r, _ := utf8.DecodeRune(folded[i:])
			i += utf8.EncodeRune(folded[i:], foldRune(r))
		}
	}
	return string(folded)
}

func foldRune(r rune) rune {
	if lower := unicode.ToLower(r); utf8.RuneLen(lower) == utf8.RuneLen(r) {
		return lower
	}
	return r
}

// search answers from a row's raw JSON where it can, and decodes the body only where it cannot.
type search struct {
	index   *Index
	file    readAhead
	query   string
	word    []byte // the query's longest run that JSON spells as it is, and that needs no folding beyond ASCII
	literal bool   // the whole query is ASCII that JSON spells as it is
	cases   []rune // of the query's first letter that needs folding beyond ASCII
	folded  []byte
}

func newSearch(x *Index, file io.ReaderAt, query string) *search {
	s := &search{index: x, file: readAhead{file: file}, query: Fold(query)}
	s.literal = !strings.ContainsFunc(s.query, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' })
	for word := range strings.FieldsFuncSeq(s.query, func(r rune) bool {
		return r != '_' && !unicode.IsDigit(r) && (!unicode.IsLetter(r) || casedBeyondASCII(r))
	}) {
		if len(word) > len(s.word) {
			s.word = []byte(word)
		}
	}
	if i := strings.IndexFunc(s.query, casedBeyondASCII); i >= 0 {
		for r, _ := utf8.DecodeRuneInString(s.query[i:]); !slices.Contains(s.cases, r); r = unicode.SimpleFold(r) {
			s.cases = append(s.cases, r)
		}
	}
	return s
}

func casedBeyondASCII(r rune) bool { return r >= utf8.RuneSelf && unicode.SimpleFold(r) != r }

type verdict int

const (
	absent verdict = iota
	unsure
	present
)

func (s *search) matches(row *Row) (bool, error) {
	if s.judge([]byte(row.Label)) != absent && strings.Contains(Fold(row.Label), s.query) {
		return true, nil
	}
	// A side file, which is shown in place of the result, must be read to know.
	if !row.sideFile {
		if found := max(s.judgeSpan(row.own), s.judgeSpan(row.result)); found != unsure {
			return found == present, nil
		}
	}
	body, err := s.index.readBody(&s.file, row)
	return strings.Contains(Fold(body.Text()), s.query), err
}

func (s *search) judgeSpan(at span) verdict {
	raw, err := s.file.peek(at.offset, int(at.length))
	if err != nil {
		return unsure
	}
	return s.judge(raw)
}

func (s *search) judge(raw []byte) verdict {
	// Such an escape could spell any character, or start a colour code in or around the match.
	if bytes.Contains(raw, []byte(`\u`)) {
		return unsure
	}
	if s.cases != nil && !slices.ContainsFunc(s.cases, func(r rune) bool { return bytes.ContainsRune(raw, r) }) {
		return absent
	}
	s.folded = foldLetters(s.folded, raw)
	if !bytes.Contains(s.folded, s.word) {
		return absent
	}
	// In a bare string a match is in the text, unless it starts in an escape: "name" in "\name".
	if i := bytes.Index(s.folded, []byte(s.query)); s.literal && i > 0 && raw[0] == '"' && raw[i-1] != '\\' {
		return present
	}
	return unsure
}

// foldLetters lowers ASCII letters, eight bytes at a time.
func foldLetters(into, text []byte) []byte {
	into = append(slices.Grow(into[:0], len(text)+7), text...)[:len(text)+7]
	for i := 0; i < len(text); i += 8 {
		word := binary.LittleEndian.Uint64(into[i:])
		low := word &^ highBits
		upper := (low + eachByte*(0x80-'A')) &^ (low + eachByte*(0x80-'Z'-1)) &^ word & highBits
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
		r.data = r.data[:n]
		r.offset = offset
		if n < length {
			return nil, err
		}
	}
	return r.data[offset-r.offset:][:length], nil
}

func (r *readAhead) ReadAt(into []byte, offset int64) (int, error) {
	data, err := r.peek(offset, len(into))
	return copy(into, data), err
}
