package transcript

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// needle finds a word in raw bytes, in any case. It may find too much, but never too little.
type needle struct {
	want   []byte // with the ignored bits set
	ignore []byte // the bits in which the cases of each letter differ
	first  probe  // the two rarest bytes, which are compared first
	second probe
}

func newNeedle(word string) needle {
	var n needle
	for _, r := range word {
		spelled := utf8.AppendRune(nil, r)
		differ := make([]byte, len(spelled))
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if utf8.RuneLen(other) != len(spelled) {
				continue // Fold keeps these apart too
			}
			for i, b := range utf8.AppendRune(nil, other) {
				differ[i] |= b ^ spelled[i]
			}
		}
		for i := range spelled {
			n.want = append(n.want, spelled[i]|differ[i])
		}
		n.ignore = append(n.ignore, differ...)
	}
	n.first = n.probeAt(n.rarestBut(-1))
	n.second = n.probeAt(n.rarestBut(n.first.place))
	return n
}

// commonBytes are those that transcripts hold most of, the commonest last.
const commonBytes = `zqjxkvwyb_-2103g.hmf:,pudcl\"oirsante`

func (n *needle) rarestBut(taken int) int {
	best := 0
	lowest := len(commonBytes) + 1
	for i, b := range n.want {
		commonness := strings.IndexByte(commonBytes, b)
		if b >= 0xc0 {
			commonness = len(commonBytes) - 1 // a whole alphabet shares a few first bytes
		}
		if taken >= 0 && (i == taken-1 || i == taken+1) {
			commonness = min(commonness+len(commonBytes)/4, len(commonBytes)) // neighbours often go together
		}
		if i != taken && commonness < lowest {
			best = i
			lowest = commonness
		}
	}
	return best
}

const (
	eachByte = 0x0101010101010101
	highBits = 0x8080808080808080
	stride   = 64
)

// index is where the needle first is in data, or -1.
func (n *needle) index(data []byte) int {
	starts := len(data) - len(n.want) + 1
	at := 0
	for at+stride <= starts {
		at += skip(data[at+n.first.place:starts+n.first.place], data[at+n.second.place:], n.first, n.second)
		for end := min(at+stride, starts); at+8 <= end; at += 8 {
			differ := n.first.differ(data[at+n.first.place:]) | n.second.differ(data[at+n.second.place:])
			for found := (differ - eachByte) & highBits; found != 0; found &= found - 1 {
				if i := at + bits.TrailingZeros64(found)/8; n.isAt(data[i:]) {
					return i
				}
			}
		}
	}
	for ; at < starts; at++ {
		if n.isAt(data[at:]) {
			return at
		}
	}
	return -1
}

// probe compares one byte of a needle with eight bytes of data at once.
// It ignores the high bit, so that a subtraction can use that to mark a zero.
type probe struct {
	place  int
	ignore uint64
	want   uint64
}

func (n *needle) probeAt(place int) probe {
	return probe{place: place, ignore: eachByte*uint64(n.ignore[place]) | highBits, want: eachByte*uint64(n.want[place]) | highBits}
}

// differ has a zero for each of the first eight bytes that fits.
func (p probe) differ(data []byte) uint64 {
	return (binary.LittleEndian.Uint64(data) | p.ignore) ^ p.want
}

// skip passes over the strides in which two probes never both fit. A search spends most of its time here.
func skip(first, second []byte, p, q probe) int {
	second = second[:len(first)]
	at := 0
	for ; at <= len(first)-stride; at += stride {
		a := (*[stride]byte)(first[at : at+stride])
		b := (*[stride]byte)(second[at : at+stride])
		zeros := (p.differ(a[:]) | q.differ(b[:])) - eachByte
		zeros |= (p.differ(a[8:]) | q.differ(b[8:])) - eachByte
		zeros |= (p.differ(a[16:]) | q.differ(b[16:])) - eachByte
		zeros |= (p.differ(a[24:]) | q.differ(b[24:])) - eachByte
		zeros |= (p.differ(a[32:]) | q.differ(b[32:])) - eachByte
		zeros |= (p.differ(a[40:]) | q.differ(b[40:])) - eachByte
		zeros |= (p.differ(a[48:]) | q.differ(b[48:])) - eachByte
		zeros |= (p.differ(a[56:]) | q.differ(b[56:])) - eachByte
		if zeros&highBits != 0 {
			break
		}
	}
	return at
}

func (n *needle) isAt(data []byte) bool {
	for i, want := range n.want {
		if data[i]|n.ignore[i] != want {
			return false
		}
	}
	return true
}

func (n *needle) isIn(data []byte) bool { return n.index(data) >= 0 }

// sieve tells from raw JSON whether the text that it spells could match a query.
// It belongs to one goroutine.
type sieve struct {
	needles   []needle // the one that last ruled something out comes first
	escape    needle   // the start of an escape that could hide one of them
	unescaped []byte
}

func newSieve(terms []term) *sieve {
	s := &sieve{escape: newNeedle(`\u00`)}
	for _, t := range terms {
		for _, word := range t {
			for run := range strings.FieldsFuncSeq(word, mayBeRespelled) {
				s.needles = append(s.needles, newNeedle(run))
				if utf8.RuneCountInString(run) < len(run) {
					s.escape = newNeedle(`\u`)
				}
			}
		}
	}
	// Zeros are common, and a backslash before a "u" is not.
	s.escape.first = s.escape.probeAt(0)
	s.escape.second = s.escape.probeAt(1)
	return s
}

// mayBeRespelled reports whether shown text can have a character where the JSON has something else.
func mayBeRespelled(r rune) bool { return strings.ContainsRune("\"\\/[]:\ufffd", r) }

// mayHoldAll reports whether each needle could be in one of two pieces of JSON. The second may be empty.
func (s *sieve) mayHoldAll(one, other []byte) bool {
	for i := range s.needles {
		n := &s.needles[i]
		if n.isIn(one) || n.isIn(other) || s.mayHide(one, n) || s.mayHide(other, n) {
			continue
		}
		s.needles[0], s.needles[i] = s.needles[i], s.needles[0]
		return false
	}
	return true
}

// mayHoldAny reports whether some needle could be in a piece of JSON.
func (s *sieve) mayHoldAny(raw []byte) bool {
	for i := range s.needles {
		if s.needles[i].isIn(raw) {
			return true
		}
	}
	return len(s.needles) == 0 || s.escape.isIn(raw)
}

// mayHide reports whether a needle could be spelled with \u escapes, or be split by a colour code.
func (s *sieve) mayHide(raw []byte, n *needle) bool {
	if !s.escape.isIn(raw) {
		return false
	}
	s.unescaped = s.unescaped[:0]
	for {
		before, after, found := bytes.Cut(raw, []byte{'\\'})
		s.unescaped = append(s.unescaped, before...)
		if !found || len(after) == 0 {
			return n.isIn(s.unescaped)
		}
		var r rune
		r, raw = readEscape(after)
		if r != '\x1b' {
			s.unescaped = utf8.AppendRune(s.unescaped, r)
			continue
		}
		raw, found = cutColourCode(raw)
		if !found {
			return true // only decoding tells how much it removes
		}
	}
}

// readEscape reads what follows a backslash. No needle holds what the short escapes spell, so they read as a space.
func readEscape(raw []byte) (r rune, rest []byte) {
	const length = len("u0000")
	if raw[0] != 'u' || len(raw) < length {
		return ' ', raw[1:]
	}
	unit, _ := strconv.ParseUint(string(raw[1:length]), 16, 16) // a damaged line is dropped later
	r = rune(unit)
	rest = raw[length:]
	if utf16.IsSurrogate(r) && len(rest) > length && bytes.HasPrefix(rest, []byte(`\u`)) {
		low, _ := strconv.ParseUint(string(rest[2:1+length]), 16, 16)
		if pair := utf16.DecodeRune(r, rune(low)); pair != utf8.RuneError {
			return pair, rest[1+length:]
		}
	}
	return r, rest
}

// cutColourCode removes the rest of an ordinary terminal sequence, such as "[1;31m".
func cutColourCode(raw []byte) (rest []byte, found bool) {
	rest, found = bytes.CutPrefix(raw, []byte("["))
	for len(rest) > 0 && rest[0] >= '0' && rest[0] <= '?' {
		rest = rest[1:]
	}
	if !found || len(rest) == 0 || rest[0]|0x20 < 'a' || rest[0]|0x20 > 'z' {
		return nil, false
	}
	return rest[1:], true
}
