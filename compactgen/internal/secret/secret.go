// Package secret removes keys, tokens and passwords from text that will be
// stored or given to the model again. It reads a text once, word by word. It
// uses no regular expression, because every hook would pay for compiling it.
package secret

import (
	"strings"
	"unicode/utf8"
)

const placeholder = "[secret removed]"

// Mask replaces each secret by "[secret removed]". It knows a secret by a
// vendor's prefix, by a telling name before it, or by its place in a URL or a
// command. With none of those it cannot be told from a hash or an id, and stays.
func Mask(text string) string {
	var masked strings.Builder
	s := scanner{text: text}
	copied := 0
	for s.at < len(text) {
		found := s.step()
		if found.isEmpty() {
			continue
		}
		masked.WriteString(text[copied:found.start])
		masked.WriteString(placeholder)
		copied = found.end
		s.at = found.end
	}
	if copied == 0 {
		return text
	}
	return masked.String() + text[copied:]
}

// span is a secret's place in the whole text.
type span struct{ start, end int }

func spanOf(start int, value string) span { return span{start: start, end: start + len(value)} }

func (s span) isEmpty() bool { return s.end <= s.start }

// scanner is a place in a text, with the little that it remembers of the words before.
type scanner struct {
	text     string
	at       int
	previous string   // the last word
	program  *program // the command that is being read, if it takes a password
}

// judgedBytes is how far a rule looks ahead to decide, so that the work stays linear in the text.
const judgedBytes = 256

func (s *scanner) ahead(from int) string { return s.text[from:min(len(s.text), from+judgedBytes)] }

// step passes one word or character. It returns the secret that this begins or introduces, if any.
func (s *scanner) step() span {
	start := s.at
	b := s.text[start]
	if b >= utf8.RuneSelf {
		return s.stepForeign()
	}
	if !wordBytes[b] {
		s.passMark()
		return span{}
	}
	word := wordBytes.leading(s.text[start:])
	s.at += len(word)
	found := s.find(start, word)
	s.previous = word
	return found
}

// passMark passes punctuation or a space. An escape such as \n or %20 is no part of the next word.
func (s *scanner) passMark() {
	mark := s.text[s.at]
	s.at++
	rest := s.text[s.at:]
	switch mark {
	case '\\':
		isEscape := rest != "" && strings.IndexByte("nrt\n", rest[0]) >= 0
		if isEscape && !strings.HasPrefix(rest, "token") {
			s.at++
		}
	case '[':
		if strings.HasPrefix(rest, placeholder[1:]) {
			s.at += len(placeholder) - 1
		}
	case '%':
		if len(rest) > 2 && digits[rest[0]] && hexBytes[rest[1]] {
			s.at += 2
		}
	case '\n', '|', ';', '&', '`':
		s.program = nil
	}
}

// find tries each rule on a word. The scanner is already past the word.
func (s *scanner) find(start int, word string) span {
	if found := s.vendorKey(start, word); !found.isEmpty() {
		return found
	}
	if strings.HasSuffix(word, "-----BEGIN") {
		return s.privateKey(s.at - len("-----BEGIN"))
	}
	if strings.HasPrefix(s.text[s.at:], ":") {
		if found := s.inAddress(); !found.isEmpty() {
			return found
		}
	}
	if found := s.inCommand(word); !found.isEmpty() {
		return found
	}
	if found := s.inPair(word); !found.isEmpty() {
		return found
	}
	if found := s.beforeName(start); !found.isEmpty() {
		return found
	}
	return s.afterName(readName(s.previous, word))
}
