package jsonscan

import (
	"encoding/binary"
	"math/bits"
)

// Most bytes of a transcript are in values that clamp only has to pass over.
// These functions check such a value and find its end, without decoding it.
// Each takes the position at which a value starts, and returns the one after
// it, or invalid. A test holds them equal to jsontext.

const (
	invalid  = -1
	maxDepth = 10_000

	eachByte = 0x0101010101010101
	highBits = 0x8080808080808080
)

func skipSpace(data []byte, i int) int {
	for i < len(data) && data[i] <= ' ' && (data[i] == ' ' || data[i] == '\n' || data[i] == '\r' || data[i] == '\t') {
		i++
	}
	return i
}

// byteAt is 0 past the end.
func byteAt(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

func skipValue(data []byte, i, depth int) int {
	switch byteAt(data, i) {
	case '"':
		return skipString(data, i)
	case '{':
		return skipContainer(data, i, depth+1, '}')
	case '[':
		return skipContainer(data, i, depth+1, ']')
	case 't':
		return skipLiteral(data, i, "true")
	case 'f':
		return skipLiteral(data, i, "false")
	case 'n':
		return skipLiteral(data, i, "null")
	}
	return skipNumber(data, i)
}

func skipContainer(data []byte, i, depth int, closer byte) int {
	if depth > maxDepth {
		return invalid
	}
	i = skipSpace(data, i+1)
	if byteAt(data, i) == closer {
		return i + 1
	}
	for {
		if closer == '}' {
			_, i = skipName(data, i)
		}
		i = skipValue(data, i, depth)
		if i == invalid {
			return invalid
		}
		i = skipSpace(data, i)
		switch byteAt(data, i) {
		case closer:
			return i + 1
		case ',':
			i = skipSpace(data, i+1)
		default:
			return invalid
		}
	}
}

// skipName returns where a member's name ends, and where its value starts.
func skipName(data []byte, i int) (end, value int) {
	if byteAt(data, i) != '"' {
		return invalid, invalid
	}
	end = skipString(data, i)
	if end == invalid {
		return invalid, invalid
	}
	colon := skipSpace(data, end)
	if byteAt(data, colon) != ':' {
		return invalid, invalid
	}
	return end, skipSpace(data, colon+1)
}

func skipLiteral(data []byte, i int, literal string) int {
	end := i + len(literal)
	if end > len(data) || string(data[i:end]) != literal {
		return invalid
	}
	return end
}

func skipNumber(data []byte, i int) int {
	if byteAt(data, i) == '-' {
		i++
	}
	if byteAt(data, i) == '0' {
		i++
	} else {
		i = skipDigits(data, i)
	}
	if byteAt(data, i) == '.' {
		i = skipDigits(data, i+1)
	}
	if b := byteAt(data, i); b == 'e' || b == 'E' {
		i++
		if sign := byteAt(data, i); sign == '+' || sign == '-' {
			i++
		}
		i = skipDigits(data, i)
	}
	return i
}

func skipDigits(data []byte, start int) int {
	i := start
	for byteAt(data, i)-'0' <= 9 {
		i++
	}
	if i == start {
		return invalid
	}
	return i
}

// bytesBelow sets the high bit of the first byte of word that is less than limit, and perhaps of later ones.
func bytesBelow(word, limit uint64) uint64 { return (word - eachByte*limit) &^ word & highBits }

func skipString(data []byte, i int) int {
	for i++; i+8 <= len(data); i += 8 {
		word := binary.LittleEndian.Uint64(data[i:])
		special := bytesBelow(word^eachByte*'"', 1) | bytesBelow(word^eachByte*'\\', 1) | bytesBelow(word, ' ')
		if special == 0 {
			continue
		}
		i += bits.TrailingZeros64(special) / 8
		if data[i] == '"' {
			return i + 1
		}
		break
	}
	return skipEscapedText(data, i)
}

// Code and logs have an escape every few bytes, and a branch for each would
// often be mispredicted. So such text runs through a state machine with no
// branch: stringSteps[b] holds the next state for every state, six bits each,
// and a state is the position of its own six bits.
const (
	stringBroken = 6 * iota
	stringClosed
	inText
	afterBackslash
	needsFourDigits
	needsThreeDigits
	needsTwoDigits
	needsOneDigit

	stateMask = 63
)

var stringSteps = makeStringSteps()

func makeStringSteps() (steps [256]uint64) {
	for b := range steps {
		steps[b] = stringClosed << stringClosed
		switch {
		case b == '"':
			steps[b] |= stringClosed << inText
		case b == '\\':
			steps[b] |= afterBackslash << inText
		case b >= ' ':
			steps[b] |= inText << inText
		}
	}
	for _, b := range `"\/bfnrt` {
		steps[b] |= inText << afterBackslash
	}
	steps['u'] |= needsFourDigits << afterBackslash
	for _, b := range "0123456789abcdefABCDEF" {
		steps[b] |= needsThreeDigits<<needsFourDigits | needsTwoDigits<<needsThreeDigits | needsOneDigit<<needsTwoDigits | inText<<needsOneDigit
	}
	return steps
}

// skipEscapedText finds the end of a string from a position within it.
func skipEscapedText(data []byte, i int) int {
	steps := &stringSteps
	state := uint64(inText)
	for ; i+8 <= len(data); i += 8 {
		run := (*[8]byte)(data[i:])
		next := steps[run[0]] >> (state & stateMask)
		next = steps[run[1]] >> (next & stateMask)
		next = steps[run[2]] >> (next & stateMask)
		next = steps[run[3]] >> (next & stateMask)
		next = steps[run[4]] >> (next & stateMask)
		next = steps[run[5]] >> (next & stateMask)
		next = steps[run[6]] >> (next & stateMask)
		next = steps[run[7]] >> (next & stateMask)
		if next&stateMask <= stringClosed {
			break // the loop below finds the very byte
		}
		state = next
	}
	for ; i < len(data); i++ {
		state = steps[data[i]] >> (state & stateMask)
		switch state & stateMask {
		case stringClosed:
			return i + 1
		case stringBroken:
			return invalid
		}
	}
	return invalid
}
