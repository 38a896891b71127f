package secret

import (
	"slices"
	"strings"
)

// The functions here find a secret by the word before it. Each takes the text after that word.

// urlPassword finds the password in "://user:password@host".
func urlPassword(after string) span {
	const scheme = len("://")
	authority := leading(after[scheme:], noneOf("/\"'`<>"))
	at := strings.LastIndexByte(authority, '@')
	user, password, _ := strings.Cut(authority[:max(at, 0)], ":")
	if password == "" || isReference(password) {
		return span{}
	}
	return span{start: scheme + len(user) + 1, length: len(password)}
}

func bearerToken(after string) span {
	const shortest = 16
	start := len(leading(after, oneOf(" \t")))
	token := leadingValue(after[start:], isTokenByte)
	if start == 0 || len(token) < shortest || !looksGenerated(token) {
		return span{}
	}
	return span{start: start, length: len(token)}
}

// authorization finds the credentials of a header, behind its scheme if it names one.
func authorization(after string) span {
	const shortest = 8
	start := len(leading(after, oneOf("\"': =")))
	if !strings.ContainsAny(after[:start], ":=") {
		return span{}
	}
	scheme := leading(after[start:], isWordByte)
	if slices.Contains([]string{"basic", "bearer", "token", "bot", "apikey"}, strings.ToLower(scheme)) {
		start += len(scheme)
		start += len(leading(after[start:], oneOf(" ")))
	}
	token := leadingValue(after[start:], isTokenByte)
	if len(token) < shortest || !looksGenerated(token) {
		return span{}
	}
	return span{start: start, length: len(token)}
}

// assignedValue finds the value in NAME_KEY=value, "apiKey": "value" or --token value.
func assignedValue(name, after string) span {
	const shortestKey, shortestPassword = 16, 6
	separator := leading(after, oneOf("\"'` \t:="))
	isFlag := strings.HasPrefix(name, "--") && separator != ""
	if !isFlag && !strings.ContainsAny(separator, ":=") {
		return span{}
	}
	isPassword := endsWithAny(name, "password", "passwd", "passphrase", "_pass", "_pwd")
	if !isPassword && !namesKey(name) {
		return span{}
	}
	allows := isTokenByte
	if isPassword {
		allows = noneOf("\"'`,;")
	}
	rest := after[len(separator):]
	value := leadingValue(judgedPart(rest), allows)
	secret := len(value) >= shortestKey && looksGenerated(value)
	if isPassword {
		// After "password:" a plain word is more often a type or a sentence than a password.
		isSetting := strings.HasPrefix(separator, "=") && count(name, isLower) == 0
		hasSymbol := count(value, isDigit) > 0 || strings.ContainsAny(value, "!@#%^&")
		secret = len(value) >= shortestPassword && (isSetting || hasSymbol || looksGenerated(value))
	}
	isCall := strings.HasPrefix(rest[len(value):], "(")
	if !secret || isCall || isReference(value) {
		return span{}
	}
	return span{start: len(separator), length: len(leadingValue(rest, allows))}
}

// namesKey leaves out the keys of caches, maps and tables, which are written in lower case.
func namesKey(name string) bool {
	if strings.HasSuffix(name, "_KEY") {
		return !strings.HasSuffix(name, "PUBLIC_KEY")
	}
	if endsWithAny(name, "key") {
		owner := strings.TrimRight(name[:len(name)-len("key")], "_-")
		return endsWithAny(owner, "api", "access", "secret", "private", "auth", "account", "signing", "encryption", "license", "master")
	}
	return endsWithAny(name, "token", "secret", "credential", "credentials", "secret_key_base")
}

func endsWithAny(name string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool {
		return len(name) >= len(ending) && strings.EqualFold(name[len(name)-len(ending):], ending)
	})
}

// isReference reports whether a value only says where the secret is kept.
func isReference(value string) bool {
	starts := []string{"$", "<", "{", "[", "***", "./", "../", "~/", "/etc/", "/home/", "/Users/", "/run/", "/var/", "process.env", "os."}
	return strings.HasSuffix(value, "(") || strings.Contains(value, "()") || slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(value, start) })
}
