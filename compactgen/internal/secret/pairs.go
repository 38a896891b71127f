package secret

import "strings"

var userBytes = setOf(wordList + ".@+")

// inPair finds a password that follows a user's name: "creds: bob:…", "log in with bob / …", `auth=("bob", "…")`.
func (s *scanner) inPair(word string) span {
	switch word {
	case "auth", "login", "Login", "creds", "Creds", "credentials", "Credentials", "NetworkCredential", "HTTPBasicAuth", "SetBasicAuth":
	case "with", "as":
		if s.previous != "in" && s.previous != "login" {
			return span{}
		}
	default:
		return span{}
	}
	ahead := s.ahead(s.at)
	opened := strings.TrimLeft(ahead, " =:(`\"'")
	user := userBytes.leading(opened)
	if user == "" || len(opened) == len(ahead) {
		return span{}
	}
	for _, between := range []string{":", " / ", `", `, `', `} {
		rest, found := strings.CutPrefix(opened[len(user):], between)
		v := s.valueAt(s.at + len(ahead) - len(rest))
		if found && !strings.HasPrefix(rest, "//") && isPassword(name{hint: password}, distant, v) {
			return v.span()
		}
	}
	return span{}
}

// oracleLogin finds the password of "sqlplus user/password@host".
func (s *scanner) oracleLogin() span {
	ahead := s.ahead(s.at)
	rest, found := strings.CutPrefix(skip(wordBytes, skip(blanks, ahead)), "/")
	secret, _, _ := strings.Cut(bareBytes.leading(rest), "@")
	if !found || isStandIn(secret) {
		return span{}
	}
	return spanOf(s.at+len(ahead)-len(rest), secret)
}
