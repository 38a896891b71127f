package secret

import "strings"

// inAddress finds the secret before the "@" of a URL, or of "user:password@tcp(host)". The scanner is at a colon.
func (s *scanner) inAddress() span {
	if strings.HasPrefix(s.text[s.at:], "://") {
		return s.inURL(s.at + len("://"))
	}
	secret, _, found := strings.Cut(bareBytes.leading(s.ahead(s.at+1)), "@tcp(")
	if !found || isStandIn(secret) {
		return span{}
	}
	return spanOf(s.at+1, secret)
}

// inURL takes a password as people write it, with "/" or "@" not escaped.
func (s *scanner) inURL(start int) span {
	const shortestToken = 20
	// A long token is read whole. It has no slash, so no other URL starts inside it.
	end := start + len(loginBytes.leading(s.text[start:]))
	address := bareBytes.leading(s.text[start : end+len(s.ahead(end))])
	first := strings.IndexByte(address, '@')
	if first < 0 {
		return span{}
	}
	host, _, _ := strings.Cut(address[first:], "/")
	host, _, _ = strings.Cut(host, "?")
	user, secret, _ := strings.Cut(address[:first+strings.LastIndexByte(host, '@')], ":")
	if strings.ContainsAny(user, "/?#[") || isPortAndPath(secret) {
		return span{}
	}
	if len(user) >= shortestToken && looksGenerated(user) && (secret == "" || secret == "x-oauth-basic") {
		return spanOf(start, user)
	}
	if isStandIn(secret) {
		return span{}
	}
	return spanOf(start+len(user)+1, secret)
}

// isPortAndPath finds the "3000/users/" of "localhost:3000/users/@me".
func isPortAndPath(text string) bool {
	const longestPort = 5
	port := digits.leading(text)
	if strings.HasPrefix(text, "$") {
		port = text[:1+len(portVariable.leading(text[1:]))]
	} else if len(port) > longestPort {
		return false
	}
	return port != "" && hasAnyPrefix(text[len(port):], "/", "?", "#")
}

var (
	loginBytes   = setOf(wordList + ".:%")
	portVariable = setOf(upperList + "_{}")
)
