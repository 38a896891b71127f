package row

import "strings"

// CarryCommand reports whether a prompt starts with "carry:", and returns the rest of that line.
func CarryCommand(prompt string) (words string, isCommand bool) {
	line, _, _ := strings.Cut(strings.TrimSpace(prompt), "\n")
	verb, words, found := strings.Cut(strings.Replace(line, "：", ":", 1), ":")
	if !found || !strings.EqualFold(strings.TrimSpace(verb), "carry") {
		return "", false
	}
	return strings.TrimSpace(words), true
}
