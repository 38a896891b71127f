package lines

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Needle finds a word in raw bytes, in any case. It may find too much, but never too little.
type Needle struct {
	want   []byte // with the ignored bits set
	ignore []byte // the bits in which the cases of each letter differ
	first  probe  // the two rarest bytes, which are compared first
	second probe
}

// NewNeedle prepares the search for a word.
func NewNeedle(word string) Needle {
	var n Needle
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

func (n *Needle) rarestBut(taken int) int {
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

// Index is where the needle first is in data, or -1.
func (n *Needle) Index(data []byte) int {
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

func (n *Needle) probeAt(place int) probe {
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

func (n *Needle) isAt(data []byte) bool {
	for i, want := range n.want {
		if data[i]|n.ignore[i] != want {
			return false
		}
	}
	return true
}

// IsIn reports whether the needle is in data.
func (n *Needle) IsIn(data []byte) bool { return n.Index(data) >= 0 }

// Len is the needle's length in bytes.
func (n *Needle) Len() int { return len(n.want) }

// NewOpeningNeedle is NewNeedle for a word whose first two bytes are rare together, though each is common.
func NewOpeningNeedle(word string) Needle {
	n := NewNeedle(word)
	n.first = n.probeAt(0)
	n.second = n.probeAt(1)
	return n
}
