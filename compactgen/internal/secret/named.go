package secret

import (
	"strings"
	"unicode"
)

// value is what follows a name or a flag.
type value struct {
	text   string
	start  int // in the whole text
	quoted bool
}

func (v value) span() span { return spanOf(v.start, v.text) }

// afterName finds the secret that a telling name introduces.
func (s *scanner) afterName(n name) span {
	if n.hint == noHint {
		return span{}
	}
	ahead := s.ahead(s.at)
	tie, rest := readLink(ahead)
	if tie == unlinked {
		return span{}
	}
	if n.isFlag && tie == beside {
		tie = labelled
	}
	start := s.at + len(ahead) - len(rest)
	v := s.valueAt(start)
	if n.hint >= ownSecret && isPassword(n, tie, v) {
		return v.span()
	}
	if v.quoted && isKeyWithSymbols(v.text) && n.hint != maybeKey {
		return v.span()
	}
	return s.keyAt(v.start, n, tie)
}

// keyAt finds a generated string, also behind a scheme such as "Bearer".
func (s *scanner) keyAt(start int, n name, tie link) span {
	const shortest = 16
	ahead := s.ahead(start)
	scheme := wordBytes.leading(ahead)
	if isAmong(scheme, " basic bearer token bot apikey base64 ") && hasAnyPrefix(ahead[len(scheme):], " ", ":") {
		start += len(scheme) + 1
		ahead = s.ahead(start)
	}
	token := tokenBytes.token(ahead)
	isCode := hasAnyPrefix(ahead[len(token):], "(", "[") || strings.Contains(strings.TrimRight(token, "="), "=")
	if len(token) < shortest || isCode || isPath(token) || !looksGenerated(token) {
		return span{}
	}
	// Resources and ids are named like "shop-db-7f9c8d6b5" and "session_01H8".
	if (tie < stated || n.hint == maybeKey) && !n.isSetting && startsWithAWord(token) {
		return span{}
	}
	// Hashes and uuids are everywhere, so they need a surer name and link than other strings do.
	isWeak := n.hint == maybeKey || n.hint == maybePass
	if isHashLike(token) && (isWeak || (tie < stated && !n.isSetting && isCommitOrUUID(token))) {
		return span{}
	}
	return spanOf(start, tokenBytes.token(s.text[start:]))
}

// valueAt reads up to the closing quote, or else to the end of the word.
func (s *scanner) valueAt(start int) value {
	ahead := s.ahead(start)
	opening := len(ahead) - len(strings.TrimLeft(ahead, `\`))
	if hasAnyPrefix(ahead, `b"`, `b'`, `r"`, `r'`) {
		opening = 1
	}
	if opening >= len(ahead) || !quotes[ahead[opening]] {
		return s.bareValueAt(start)
	}
	closing := strings.TrimLeft(ahead[:opening+1], "br")
	start += opening + 1
	inside, _, closed := strings.Cut(ahead[opening+1:], closing)
	if !closed || strings.Contains(inside, "\n") {
		return s.bareValueAt(start)
	}
	return value{text: inside, start: start, quoted: true}
}

// bareValueAt leaves out the next parameter of a URL, and the punctuation of a sentence.
func (s *scanner) bareValueAt(start int) value {
	text := bareBytes.leading(s.ahead(start))
	if len(text) == judgedBytes {
		return value{start: start} // no password is so long
	}
	for at := range len(text) {
		if text[at] == '&' && at+1 < len(text) && lowers[text[at+1]] && strings.HasPrefix(skip(wordBytes, text[at+1:]), "=") {
			text = text[:at]
			break
		}
	}
	text = strings.TrimSuffix(strings.TrimRight(text, ".:"), "**")
	if !strings.ContainsAny(text, "([{") {
		text = strings.TrimRight(text, ")]}")
	}
	return value{text: text, start: start}
}

// isPassword judges a value that a person may have made up. The surer the
// name and the link, the more it may look like an ordinary word.
func isPassword(n name, tie link, v value) bool {
	const shortest, shortestInProse = 4, 6
	if len(v.text) < shortest || isStandIn(v.text) || isPath(v.text) || (!v.quoted && isExpression(v.text)) {
		return false
	}
	if tie < stated && !n.isSetting && n.hint != password && startsWithAWord(v.text) {
		return false
	}
	isSure := n.hint == password && (tie >= labelled || (tie == beside && n.isSetting))
	if strings.ContainsFunc(v.text, func(r rune) bool { return r <= ' ' || r > unicode.MaxLatin1 }) {
		return isSure && isPassphrase(v.text)
	}
	isLiteral := v.quoted || n.isFlag || (n.isSetting && tie >= labelled && lowers.count(v.text) > 0)
	if isSure && isLiteral {
		return !isCommonWord(v.text)
	}
	if len(v.text) < shortestInProse || !looksMadeUp(v.text) {
		return false
	}
	if isSure || (n.hint == ownSecret && n.isSetting && tie >= labelled) {
		return true
	}
	return !isTechnicalWord(v.text) && (n.hint == password || looksGenerated(v.text))
}

// pin finds the digits after "PIN". A pin of a chip has fewer.
func (s *scanner) pin() span {
	const shortest, longest = 4, 8
	ahead := s.ahead(s.at)
	tie, rest := readLink(ahead)
	number := wordBytes.leading(rest)
	if tie < stated || !digits.hasAll(number) || len(number) < shortest || len(number) > longest {
		return span{}
	}
	return spanOf(s.at+len(ahead)-len(rest), number)
}

// beforeName finds the secret in "use VALUE as the password". Start is that of the word just passed.
func (s *scanner) beforeName(start int) span {
	if s.previous != "use" && s.previous != "Use" && s.previous != "try" && s.previous != "Try" {
		return span{}
	}
	v := s.bareValueAt(start)
	rest, found := strings.CutPrefix(skip(quotes, s.ahead(start+len(v.text))), " as ")
	words := strings.Fields(rest)
	if !found || len(words) == 0 {
		return span{}
	}
	for _, word := range words[:min(len(words), 3)] {
		n := readName("", wordBytes.leading(word))
		if n.hint == password && isPassword(n, distant, v) {
			return v.span()
		}
		if n.hint != noHint {
			return s.keyAt(start, n, distant)
		}
	}
	return span{}
}
