package secret

import (
	"slices"
	"strings"
)

// A program takes a password behind a flag that means something else to other programs.
type program struct {
	flags  []string // the password is the next argument
	joined string   // the password follows this flag with no space
	logins []string // the next argument is "user:password"
}

var (
	smallP   = &program{flags: []string{"-p"}}
	capitalP = &program{flags: []string{"-P"}}
	joinedP  = &program{joined: "-p"}
	sshpass  = &program{flags: []string{"-p"}, joined: "-p"}
	curl     = &program{logins: []string{"-u", "-U", "--user", "--proxy-user"}}
	httpie   = &program{logins: []string{"-a", "--auth"}}
	samba    = &program{logins: []string{"-U", "--user"}}
	redis    = &program{flags: []string{"-a"}}
	ldap     = &program{flags: []string{"-w"}}
	ghSecret = &program{flags: []string{"-b", "--body"}}
)

// programNamed returns nil for most words.
func programNamed(previous, word string) *program {
	switch word {
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "mariadb-dump", "7z", "7za", "unrar":
		return joinedP
	case "login", "mongo", "mongosh", "mongodump", "mongorestore", "mongoexport", "mongoimport", "cqlsh", "twine":
		return smallP
	case "sqlcmd", "bcp", "zip", "unzip", "mosquitto_pub", "mosquitto_sub", "ipmitool": //nolint:misspell // the broker is spelled so
		return capitalP
	case "sshpass":
		return sshpass
	case "curl", "lftp":
		return curl
	case "http", "https", "xh":
		return httpie
	case "smbclient", "rpcclient":
		return samba
	case "redis-cli", "valkey-cli":
		return redis
	case "ldapsearch", "ldapadd", "ldapmodify", "ldapwhoami":
		return ldap
	case "set":
		if previous == "secret" {
			return ghSecret
		}
	}
	return nil
}

// inCommand finds a password by its place in a command line, or in SQL.
func (s *scanner) inCommand(word string) span {
	switch word {
	case "echo", "printf":
		return s.piped()
	case "htpasswd":
		return s.lastArgument()
	case "ConvertTo-SecureString":
		if strings.Contains(s.ahead(s.at), "-AsPlainText") {
			return s.argumentAt(s.at + len(blanks.leading(s.ahead(s.at))))
		}
	case "sqlplus":
		return s.oracleLogin()
	case "PIN":
		return s.pin()
	case "user":
		if s.previous == "net" {
			return s.secondArgument()
		}
	case "BY", "by":
		if strings.EqualFold(s.previous, "identified") && strings.HasPrefix(s.text[s.at:], " '") {
			return s.argumentAt(s.at + 1)
		}
	case "pass":
		if hasAnyPrefix(s.previous, "-pass") && strings.HasPrefix(s.text[s.at:], ":") { // OpenSSL
			return s.argumentAt(s.at + 1)
		}
	}
	if word[0] == '-' && s.program != nil {
		return s.afterFlag(word)
	}
	// "mysql -u login -p…" is still mysql's command.
	if named := programNamed(s.previous, word); named != nil && !strings.HasPrefix(s.previous, "-u") && !strings.HasPrefix(s.text[s.at:], ":") {
		s.program = named
	}
	return span{}
}

func (s *scanner) afterFlag(flag string) span {
	p := s.program
	gap := len(blanks.leading(s.ahead(s.at)))
	if strings.HasPrefix(s.text[s.at:], "=") {
		gap = 1
	}
	isGrouped := p == curl && letters.hasAll(flag[1:]) && strings.HasSuffix(flag, "u") // as in -sSu
	var found span
	switch {
	case gap > 0 && slices.Contains(p.flags, flag):
		found = s.argumentAt(s.at + gap)
	case gap > 0 && (isGrouped || slices.Contains(p.logins, flag)):
		found = s.loginAt(s.at + gap)
	case p.joined != "" && strings.HasPrefix(flag, p.joined):
		found = s.argumentAt(s.at - len(flag) + len(p.joined))
	default:
		return span{}
	}
	s.program = nil // in "sshpass -p … ssh -p 22" the second is a port
	return found
}

func (s *scanner) argumentAt(start int) span {
	v := s.valueAt(start)
	isPort := digits.hasAll(strings.ReplaceAll(v.text, ":", "")) && (len(v.text) < 6 || strings.Contains(v.text, ":"))
	if isPort || isStandIn(v.text) {
		return span{}
	}
	return v.span()
}

// loginAt reads "user:password", Samba's "user%password", and "key:" with no password.
func (s *scanner) loginAt(start int) span {
	v := s.valueAt(start)
	end := strings.IndexAny(v.text, ":%")
	if end < 0 || end == len(v.text)-1 {
		user := strings.TrimSuffix(v.text, ":")
		if looksGenerated(user) && !isStandIn(user) {
			return spanOf(v.start, user)
		}
		return span{}
	}
	if isStandIn(v.text[end+1:]) {
		return span{}
	}
	return spanOf(v.start+end+1, v.text[end+1:])
}

// piped finds what is echoed into a program that reads a password.
func (s *scanner) piped() span {
	line, _, _ := strings.Cut(s.ahead(s.at), "\n")
	echoed, reader, found := strings.Cut(line, "|")
	if !found || strings.ContainsAny(strings.TrimSpace(echoed), " ") && !strings.HasPrefix(echoed, " -n ") {
		return span{}
	}
	for _, sign := range []string{"sudo -S", "--password-stdin", "--with-token", "chpasswd", "secret put", "secret set"} {
		if strings.Contains(reader, sign) {
			return s.argumentAt(s.at + len(echoed) - len(strings.TrimPrefix(skip(blanks, echoed), "-n ")))
		}
	}
	return span{}
}

// secondArgument finds the password of "net user NAME PASSWORD".
func (s *scanner) secondArgument() span {
	ahead := s.ahead(s.at)
	rest := skip(blanks, skip(dottedBytes, skip(blanks, ahead)))
	v := s.valueAt(s.at + len(ahead) - len(rest))
	if !isPassword(name{hint: password}, beside, v) {
		return span{}
	}
	return v.span()
}

// lastArgument finds the password of "htpasswd -b FILE USER PASSWORD".
func (s *scanner) lastArgument() span {
	line := s.ahead(s.at)
	if end := strings.IndexAny(line, "\n|;>`"); end >= 0 {
		line = line[:end]
	}
	line, _, _ = strings.Cut(line, " &&")
	line = strings.TrimRight(line, " \r")
	arguments := strings.Fields(line)
	if len(arguments) < 3 || arguments[0][0] != '-' || !strings.Contains(arguments[0], "b") || strings.Contains(line, placeholder) {
		return span{}
	}
	return s.argumentAt(s.at + strings.LastIndexByte(line, ' ') + 1)
}
