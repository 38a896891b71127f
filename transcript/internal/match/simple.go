package match

import (
	"encoding/binary"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Terms and text are compared in a simple spelling: in lower case, with no accents, and with
// one width and one Unicode form for each letter. Each character is simplified on its own.

// plainLetters are those whose stroke or shape Unicode does not count as an accent.
var plainLetters = strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ", "æ", "ae", "œ", "oe")

// symbolsStart is the first byte of U+2000 to U+2FFF: dashes, arrows, lines and ticks. The output
// of tools is full of them, so they stay as they are, and a scan need not stop at each.
const symbolsStart = 0xe2

func spellSimply(r rune) string {
	if string(r)[0] == symbolsStart {
		return string(r)
	}
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1 // an accent
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(string(r))))
}

const blockSize = 64

// spellings remembers spellSimply for the blocks of characters that have been met.
var spellings [(unicode.MaxRune + 1) / blockSize]atomic.Pointer[[blockSize]string]

func simpleRune(r rune) string {
	block := spellings[r/blockSize].Load()
	if block == nil {
		block = new([blockSize]string)
		for i := range rune(blockSize) {
			block[i] = spellSimply(r - r%blockSize + i)
		}
		spellings[r/blockSize].Store(block)
	}
	return block[r%blockSize]
}

// simplify gives a text in the simple spelling.
func simplify(text string) string {
	lowered := foldLetters(nil, []byte(text))
	at := nextForeign(lowered, 0)
	if at == len(lowered) {
		return string(lowered)
	}
	var simple strings.Builder
	simple.Grow(len(text))
	done := 0
	for ; at < len(lowered); at = nextForeign(lowered, done) {
		r, size := utf8.DecodeRune(lowered[at:])
		simple.Write(lowered[done:at])
		simple.WriteString(simpleRune(r))
		done = at + size
	}
	simple.Write(lowered[done:])
	return simple.String()
}

// nextForeign is the position of the first character from at on that is neither ASCII nor such a symbol, or len(data).
func nextForeign(data []byte, at int) int {
	const stride = 32
	isForeign := func(b byte) bool { return b >= 0xc0 && b != symbolsStart }
	if at < len(data) && isForeign(data[at]) {
		return at
	}
	for ; at+stride <= len(data); at += stride {
		run := (*[stride]byte)(data[at : at+stride])
		if (foreignIn(run[:])|foreignIn(run[8:])|foreignIn(run[16:])|foreignIn(run[24:]))&highBits != 0 {
			break
		}
	}
	for at < len(data) && !isForeign(data[at]) {
		at++
	}
	return at
}

// foreignIn sets the high bit of each of the first eight bytes that starts a foreign character.
func foreignIn(data []byte) uint64 {
	word := binary.LittleEndian.Uint64(data)
	differs := ((word ^ eachByte*symbolsStart) &^ highBits) + eachByte*0x7f
	return word & (word << 1) & differs
}

// extent is a part of a text, in bytes.
type extent struct {
	start int
	end   int
}

// inOriginal finds the part of a text that has become this part of its simple spelling.
func (e extent) inOriginal(text string) extent {
	found := extent{start: len(text), end: len(text)}
	passed := 0 // bytes of the simple spelling
	for at, r := range text {
		size := 1
		if r >= utf8.RuneSelf {
			size = len(simpleRune(r))
		}
		if size > 0 && passed >= e.end {
			found.end = at
			break
		}
		passed += size
		if passed > e.start {
			found.start = min(found.start, at)
		}
	}
	found.start = min(found.start, found.end)
	return found
}

// isUnspaced tells the scripts that put no spaces between words.
func isUnspaced(r rune) bool {
	const firstThai = 0xe00
	return r >= firstThai && (r == 'ー' || isVoicing(r) || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// isVoicing tells the marks that make が of か, and ぱ of は.
func isVoicing(r rune) bool { return r == '\u3099' || r == '\u309a' }

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// splitsWord reports whether a place lies between two letters or two digits. It goes
// by lower-case letters, because the scripts that have no case often have no spaces.
func splitsWord(simple string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(simple[:at])
	after, _ := utf8.DecodeRuneInString(simple[at:])
	return (unicode.IsLower(before) && unicode.IsLower(after)) || (unicode.IsDigit(before) && unicode.IsDigit(after))
}

// splitsCharacter reports whether a place lies within a kana or a Korean syllable that simplify has taken apart.
func splitsCharacter(simple string, at int) bool {
	after, _ := utf8.DecodeRuneInString(simple[at:])
	isFinalConsonant := after >= '\u11a8' && after <= '\u11ff'
	return isFinalConsonant || isVoicing(after)
}
