package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A link is how a value is tied to the name before it. The later ones are surer.
type link int

const (
	unlinked link = iota
	distant       // the token for staging is VALUE
	beside        // token VALUE
	stated        // the token is VALUE
	labelled      // token: VALUE, or token = VALUE
	assigned      // token=VALUE
)

var (
	closers = setOf(quoteList + `\]*`)
	spacing = setOf(" \t*")
)

// linkWords stand for a colon in a sentence.
var linkWords = []string{
	"is now ", "is ", "is:", "was ", "to ", "as ", "ist ", "lautet ", "es ", "est ", "é ", "это ", "是", "为", "為", "は", "는", "은",
	"— ", "– ", "- ", "-> ", "→", "| ",
}

// readLink reads from the end of a name to the start of its value, and returns the rest of the text.
func readLink(text string) (link, string) {
	closed := closers.leading(text)
	rest := skip(spacing, text[len(closed):])
	if tie, value := readSign(rest); tie != unlinked {
		if len(rest) < len(text)-len(closed) {
			tie = labelled
		}
		return tie, value
	}
	if value, found := cutValueField(rest); found {
		return labelled, value
	}
	if value, found := cutArgument(closed, rest); found {
		return labelled, value
	}
	if value, found := cutLinkWord(rest); found {
		return stated, value
	}
	if value, found := cutAside(rest); found {
		return distant, value
	}
	if below := strings.TrimLeft(rest, "\r\n"); below != rest {
		return distant, skip(blanks, below)
	}
	if len(rest) < len(text) && closed == "" {
		return beside, rest
	}
	return unlinked, text
}

func skip(set *byteSet, text string) string { return text[len(set.leading(text)):] }

// readSign reads "=", ":" and their like.
func readSign(text string) (link, string) {
	if hasAnyPrefix(text, "==", "::") {
		return unlinked, text
	}
	for _, sign := range []string{":=", "=>", "=", ":", "：", "＝"} {
		rest, found := strings.CutPrefix(text, sign)
		if !found {
			continue
		}
		if sign == "=" && !hasAnyPrefix(rest, " ", "\t") {
			return assigned, rest
		}
		rest = skip(spacing, rest)
		if sign == ":" {
			rest = skipType(rest)
		}
		if below := strings.TrimLeft(rest, "\r\n`"); sign != "=" && hasAnyPrefix(rest, "\n", "\r") {
			return distant, skip(blanks, below)
		}
		return labelled, rest
	}
	// An XML element.
	if rest, found := strings.CutPrefix(text, ">"); found && strings.HasPrefix(skip(bareBytes, rest), "</") {
		return labelled, rest
	}
	return unlinked, text
}

// skipType passes the "string = " of a declaration.
func skipType(text string) string {
	rest, found := strings.CutPrefix(skip(letters, strings.TrimPrefix(text, "&")), " = ")
	if found {
		return rest
	}
	return text
}

// cutValueField reads the rest of `name: TOKEN value: ` and of `key="Token" value=`.
func cutValueField(text string) (string, bool) {
	rest, found := strings.CutPrefix(strings.TrimLeft(text, ", \t\r\n\""), "value")
	if !found {
		return text, false
	}
	tie, value := readSign(skip(closers, rest))
	return value, tie >= labelled
}

// cutArgument reads up to the last argument in `setToken("…")` and in `set("TOKEN", "…")`.
func cutArgument(closed, text string) (string, bool) {
	opening := "("
	if closed != "" {
		opening = ","
	}
	rest, found := strings.CutPrefix(text, opening)
	rest = skip(blanks, rest)
	if !found || rest == "" || !quotes[rest[0]] {
		return text, false
	}
	_, after, _ := strings.Cut(rest[1:], rest[:1])
	return rest, strings.HasPrefix(after, ")")
}

func cutLinkWord(text string) (string, bool) {
	for _, word := range linkWords {
		if rest, found := strings.CutPrefix(text, word); found {
			return skip(spacing, strings.TrimLeft(rest, ":")), true
		}
	}
	return text, false
}

// cutAside passes a few words that say what a secret is for: "for the staging box is ".
func cutAside(text string) (string, bool) {
	const mostWords = 5
	if !hasAnyPrefix(text, "for ", "of ", "on ", "für ", "для ", "от ", "(") {
		return text, false
	}
	for range mostWords {
		end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ':' })
		if end <= 0 || text[end] == '\n' || text[end] >= utf8.RuneSelf || text[end-1] == '.' {
			break
		}
		text = skip(blanks, text[end:])
		if hasAnyPrefix(text, ": ", "is ", "= ", "ist ") {
			_, value, _ := strings.Cut(text, " ")
			return value, true
		}
	}
	return text, false
}
