package secret

import "strings"

// The functions here judge a value by its looks alone.

// firstSyllable is the first run of digits, of capitals, or of small letters with the capital before them.
// Any other byte stands alone.
func firstSyllable(text string) string {
	switch {
	case digits[text[0]]:
		return digits.leading(text)
	case lowers[text[0]]:
		return lowers.leading(text)
	case !uppers[text[0]]:
		return text[:1]
	}
	capitals := len(uppers.leading(text))
	small := len(lowers.leading(text[capitals:]))
	switch {
	case small == 0:
		return text[:capitals]
	case capitals == 1:
		return text[:1+small]
	}
	return text[:capitals-1]
}

// isPronounceable reports whether letters could be a word.
func isPronounceable(syllable string) bool {
	const shortest, longest = 3, 15
	mostConsonants := max(3, len(syllable)/2) // as in "transcript"
	consonants := 0
	for i := range len(syllable) {
		consonants++
		if vowels[syllable[i]] {
			consonants = 0
		}
		if consonants > mostConsonants {
			return false
		}
	}
	return len(syllable) >= shortest && len(syllable) <= longest && vowels.count(syllable)*6 >= len(syllable)
}

// looksGenerated tells a random string from words and numbers that are joined, as in a name or a date.
func looksGenerated(text string) bool {
	const fewestOdd, fewestDifferent = 6, 3
	// Many words have few vowels, so small letters alone count only in one long run.
	const shortestRun = 20
	isWords := digits.count(text) == 0 && uppers.count(text) < 2 && len(letters.leading(text)) < shortestRun
	if isWords || countDifferent(text) < fewestDifferent {
		return false
	}
	inWords, odd := 0, 0
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("-_./", r) }) {
		const longestPlain = 4 // as in "v2", "db" and "2024"
		if len(part) <= longestPlain && !isPronounceable(part) {
			continue
		}
		for part != "" {
			syllable := firstSyllable(part)
			if isPronounceable(syllable) {
				inWords += len(syllable)
			} else {
				odd += len(syllable)
			}
			part = part[len(syllable):]
		}
	}
	return odd >= fewestOdd && odd*2 > inWords && !isCamelCase(text)
}

func countDifferent(text string) int {
	var seen byteSet
	different := 0
	for i := range len(text) {
		if !seen[text[i]] {
			seen[text[i]] = true
			different++
		}
	}
	return different
}

// isCamelCase finds a name of three or more words, such as TestGetGitDirInWorktree.
func isCamelCase(text string) bool {
	const fewestWords = 3
	words, inWords := 0, 0
	for rest := text; rest != ""; {
		syllable := firstSyllable(rest)
		if isPronounceable(syllable) && lowers.count(syllable) > 0 {
			words++
			inWords += len(syllable)
		}
		rest = rest[len(syllable):]
	}
	return words >= fewestWords && inWords*5 >= len(text)*3 && digits.count(text) == 0
}

// looksMadeUp finds the digit or symbol that a password has and a word has not.
func looksMadeUp(text string) bool {
	return digits.count(text) > 0 || strings.ContainsAny(strings.TrimRight(text, "!"), "!@#%^&$") || looksGenerated(text)
}

// isKeyWithSymbols knows keys such as Django's, which draw on all of the keyboard.
func isKeyWithSymbols(text string) bool {
	const shortest = 20
	isOneWord := !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' })
	isTemplate := strings.Contains(text, "${") || strings.Contains(text, "://")
	return len(text) >= shortest && isOneWord && !isTemplate && !tokenBytes.hasAll(text) && !isStandIn(text) && looksGenerated(text)
}

// isHashLike finds a hash or a uuid, also at the end of a name such as "deps-linux-4be19c7…".
func isHashLike(text string) bool {
	return hexBytes.hasAll(text[strings.LastIndexAny(text, "-_/")+1:])
}

func startsWithAWord(text string) bool {
	word := lowers.leading(text)
	return isPronounceable(word) && hasAnyPrefix(text[len(word):], "-", "_")
}

func isCommitOrUUID(text string) bool {
	const commitLength = 40
	return len(text) == commitLength || strings.Contains(text, "-")
}

// isTechnicalWord finds what a sentence about a password may go on with: "SHA-256", "argon2id", "8-64", a commit.
func isTechnicalWord(text string) bool {
	hasOneCase := uppers.count(text) == 0 || lowers.count(text) == 0
	isCompound := strings.ContainsAny(text, "-_./") && tokenBytes.hasAll(text) && !looksGenerated(text)
	isHash := hexBytes.hasAll(text) && hasOneCase
	isAlgorithm := hasAnyPrefix(strings.ToLower(text), "sha", "md5", "argon2", "pbkdf2", "base64", "aes", "utf", "oauth", "1password")
	return isCompound || isHash || isAlgorithm || letters.count(text) == 0
}

// isPath finds a file's name or a URL.
func isPath(text string) bool {
	const longestExtension = 5
	if hasAnyPrefix(text, "./", "../", "~/", "http://", "https://") || strings.HasPrefix(text[min(1, len(text)):], `:\`) {
		return true
	}
	folder, _, hasFolder := strings.Cut(strings.TrimPrefix(text, "/"), "/")
	if hasFolder && text[0] == '/' && lowers.hasAll(strings.TrimPrefix(folder, "U")) && len(folder) > 2 {
		return true
	}
	extension := text[strings.LastIndexByte(text, '.')+1:]
	hasExtension := extension != text && len(extension) > 1 && len(extension) <= longestExtension && lowers.hasAll(extension)
	return hasExtension && tokenBytes.hasAll(text)
}

// isExpression finds code that computes a value: a call, an element, a field or a pointer.
func isExpression(text string) bool {
	if strings.Contains(text, "()") {
		return true
	}
	operand := strings.TrimLeft(text, "&*!:@")
	head := dottedBytes.leading(operand)
	if head == "" || digits[head[0]] || looksGenerated(operand) {
		return false
	}
	rest := operand[len(head):]
	_, member, _ := strings.Cut(head, ".")
	isField := letters.leading(member) != ""
	return hasAnyPrefix(rest, "(", "[", "{", "::", "?.", "!(") || (rest == "" && (isField || operand != text))
}

// isStandIn finds a variable or a placeholder, which only says where the secret goes.
func isStandIn(text string) bool {
	const fewestDifferent = 3
	if hasAnyPrefix(text, "${", "$(", "{", "<", "[", "%(", "#{", "-", "...", "…") || countDifferent(text) < fewestDifferent {
		return !looksGenerated(text) || hasAnyPrefix(text, "${", "$(", "{{")
	}
	variable := strings.Trim(text, "$%")
	if hasAnyPrefix(text, "$", "%") && dottedBytes.hasAll(strings.TrimPrefix(variable, "env:")) && !looksGenerated(variable) {
		return true
	}
	// "password2" is a form's field, and "password123" is somebody's password.
	if !dottedBytes.hasAll(text) || digits.count(text) > 1 {
		return false
	}
	for _, part := range partsOf(text) {
		if isAmong(part, " password passwd pass pwd secret token your here example placeholder redacted xxx xxxx ") {
			return true
		}
	}
	return false
}

// isCommonWord finds a type, a constant, or the word that follows a flag's name in a sentence.
func isCommonWord(text string) bool {
	return isAmong(text, " true false null none undefined string text required optional empty flag option argument"+
		" with from when will must that instead hidden include omit same-origin ")
}

// isPassphrase tells a few words in small letters from a message about a password.
func isPassphrase(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if !lowers.hasAll(word) || isAmong(word, " password is the a your must not be too ") {
			return false
		}
	}
	return !strings.HasPrefix(text, " ")
}
