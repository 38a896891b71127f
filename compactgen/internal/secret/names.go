package secret

import (
	"strings"
	"unicode/utf8"
)

// A hint is what a name says of the value after it.
type hint int

const (
	noHint    hint = iota
	maybeKey       // "key" or "session": as often a map's key or an id
	key            // a generated string
	ownSecret      // a generated string, or one that a person made up
	maybePass      // "pass": as often a test's result
	password
)

// name is a word that may introduce a secret.
type name struct {
	hint      hint
	isSetting bool // it is written like DB_PASSWORD
	isFlag    bool
}

const (
	keyOwners = " api access secret private priv auth account signing encryption license licence master client app" +
		" subscription service admin deploy shared consumer session "
	// harmlessOwners have keys and tokens that open nothing.
	harmlessOwners = " cache public pub publishable primary foreign partition sort idempotency object row storage" +
		" page next continuation dedup lock routing host gpg "
	// descriptions follow a telling word in the name of something else, such as TOKEN_URL.
	descriptions = " id ids name names file path dir url uri endpoint type kind length len min max size count limit ttl" +
		" timeout expiry expires at hash digest fingerprint address arn ref env var header field label error message" +
		" hint prompt placeholder policy pattern regex reset required enabled stdin input prefix version mode format" +
		" algorithm method provider command test source "
)

// readName judges a word such as API_KEY_PROD, dbPassword or --token. Previous may be the "API" of "API key".
func readName(previous, word string) name {
	const longest = 80
	if len(word) > longest || !hasStem(word) {
		return name{}
	}
	read := name{isSetting: lowers.count(word) == 0, isFlag: word[0] == '-'}
	parts := partsOf(word)
	owner := previous
	for _, part := range parts {
		found := hintOf(owner, part)
		switch {
		case found != noHint:
			read.hint = max(read.hint, found)
		case isAmong(part, descriptions):
			read.hint = noHint
		}
		owner = part
	}
	// MAPS_KEY and DB_PASS are secrets, where map_key and render_pass are not.
	if read.isSetting && len(parts) > 1 {
		switch {
		case read.hint == maybeKey && strings.Contains(word, "KEY"):
			read.hint = key
		case read.hint == maybePass && strings.HasSuffix(word, "PASS"):
			read.hint = password
		}
	}
	return read
}

func hintOf(owner, part string) hint {
	switch {
	case part == "password" && isAmong(owner, " forgot show hide enter invalid wrong "): // a text of a login form
		return maybePass
	case hasAnySuffix(part, "password", "passwd", "passphrase", "storepass", "keypass", "requirepass", "dbpass"),
		isAmong(part, " pw pwd psk sshpass passcode passwort kennwort wachtwoord senha contrasena "),
		part == "passe" && owner == "de":
		return password
	case part == "pass":
		return maybePass
	case strings.HasSuffix(part, "secret"):
		return ownSecret
	case isAmong(owner, harmlessOwners):
		return noHint
	case part == "key" && isAmong(owner, keyOwners),
		strings.HasSuffix(part, "key") && isAmong(strings.TrimSuffix(part, "key"), keyOwners),
		strings.HasSuffix(part, "token"),
		part == "signature" && owner == "amz",
		isAmong(part, " bearer authorization credential credentials creds jsessionid phpsessid salt pat "):
		return key
	case isAmong(part, " key auth cookie session sessionid sid sig signature "):
		return maybeKey
	}
	return noHint
}

// hasStem is a quick test that rules out most words. Each name that hintOf knows has one of these.
func hasStem(word string) bool {
	const lowerCase = 0x20
	var last [3]byte
	for i := range len(word) {
		last = [3]byte{last[1], last[2], word[i] | lowerCase}
		switch string(last[:]) {
		case "pas", "pwd", "psk", "key", "tok", "cre", "aut", "bea", "coo", "sid", "nid", "sig", "nwo", "two", "nha", "ase", "sal", "ses":
			return true
		}
	}
	return strings.EqualFold(word, "pw") || word == "PAT" || hasAnySuffix(word, "_PW", "_pw", "_PAT", "_pat")
}

// partsOf splits "myAPIKey_2" into "my", "api" and "key".
func partsOf(word string) []string {
	var parts []string
	for word != "" {
		part := firstSyllable(word)
		if letters[part[0]] {
			parts = append(parts, strings.ToLower(part))
		}
		word = word[len(part):]
	}
	return parts
}

// foreignNames have letters outside ASCII. Each starts at the first such letter that is the same in both cases.
var foreignNames = []struct {
	text string
	hint hint
}{
	{"密码", password}, {"密碼", password}, {"口令", password}, {"パスワード", password}, {"비밀번호", password}, {"암호", password},
	{"ароль", password}, {"АРОЛЬ", password}, {"ña", password}, {"ło", password}, {"ösenord", password},
	{"şifre", password}, {"Şifre", password}, {"ật khẩu", password},
	{"密钥", key}, {"秘钥", key}, {"金鑰", key}, {"令牌", key}, {"トークン", key}, {"토큰", key}, {"окен", key},
	{"üssel", maybeKey}, {"キー", maybeKey}, {"키", maybeKey}, {"люч", maybeKey},
}

// stepForeign passes a character outside ASCII, or the telling name that it starts.
func (s *scanner) stepForeign() span {
	rest := s.text[s.at:]
	for _, foreign := range foreignNames {
		if foreign.text[0] == rest[0] && strings.HasPrefix(rest, foreign.text) && s.completes(foreign.text) {
			s.at += len(foreign.text)
			return s.afterName(name{hint: foreign.hint})
		}
	}
	_, size := utf8.DecodeRuneInString(rest)
	s.at += size
	return span{}
}

// completes checks the start of "contraseña" and "hasło", whose ends are common.
func (s *scanner) completes(ending string) bool {
	switch ending {
	case "ña":
		return strings.EqualFold(s.previous, "contrase")
	case "ło":
		return strings.EqualFold(s.previous, "has")
	}
	return true
}
