package secret

import "strings"

// margins are what may stand between two lines of a key in a diff, a quotation, a listing or a string.
var margins = setOf(" \t\r\n-+>#\"',")

// privateKey finds the PEM block at start. One that was cut short ends with its last line of base64.
func (s *scanner) privateKey(start int) span {
	const dashes, longestBlock = "-----", 16 << 10
	title, _, closed := strings.Cut(s.ahead(start+len(dashes)), dashes)
	if !closed || !strings.Contains(title, "PRIVATE KEY") || strings.Contains(title, "\n") {
		return span{}
	}
	body := start + len(title) + 2*len(dashes)
	block, _, _ := strings.Cut(s.text[body:min(len(s.text), body+longestBlock)], dashes+"BEGIN")
	footer := dashes + strings.Replace(title, "BEGIN", "END", 1) + dashes
	if inside, _, found := strings.Cut(block, footer); found && hasKeyLine(inside) {
		return span{start: start, end: body + len(inside) + len(footer)}
	}
	length := keyLinesLength(block)
	if length == 0 {
		return span{}
	}
	return span{start: start, end: body + length}
}

const shortestKeyLine = 16

// hasKeyLine is false for prose or code that names both the header and the footer.
func hasKeyLine(text string) bool {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > '~' || !tokenBytes[r] }) {
		if len(line) >= shortestKeyLine && looksGenerated(line) {
			return true
		}
	}
	return false
}

func keyLinesLength(block string) int {
	length := 0
	for rest := block; ; {
		rest = skip(margins, rest)
		if hasAnyPrefix(rest, `\n`, `\r`) {
			rest = rest[2:]
			continue
		}
		line := tokenBytes.leading(rest)
		rest = rest[len(line):]
		isLineNumber := line != "" && digits.hasAll(line)
		switch {
		case isLineNumber:
			rest = strings.TrimPrefix(rest, "→")
		case len(line) < shortestKeyLine:
			return length
		default:
			length = len(block) - len(rest)
		}
	}
}
