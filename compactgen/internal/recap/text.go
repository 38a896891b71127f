package recap

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"clamp/compactgen/internal/secret"
	"clamp/transcript/plain"
)

// bothEnds cuts the middle out of a text that has more than limit units.
func bothEnds(text string, limit int) string {
	if len(text) <= limit || plain.Units(text) <= limit {
		return text
	}
	end := endOf(text, limit/3)
	return startOf(text, limit-plain.Units(end)-1) + " " + end
}

// longestWord is how far a cut moves to fall between two words, in bytes.
const longestWord = 20

// startOf is plain.Clip, but cuts no word.
func startOf(text string, limit int) string {
	start := plain.Clip(text, limit)
	space := strings.LastIndexAny(start, " \n")
	if start == text || space <= 0 || len(start)-space > longestWord {
		return start
	}
	return start[:space] + "…"
}

// endOf is lastUnits, but cuts no word.
func endOf(text string, limit int) string {
	end := lastUnits(text, limit)
	space := strings.IndexAny(end, " \n")
	if end == text || space < 0 || space > longestWord {
		return end
	}
	return end[space+1:]
}

// lastUnits is as much of a text's end as fits in a number of units.
func lastUnits(text string, units int) string {
	start := len(text)
	for start > 0 {
		r, size := utf8.DecodeLastRuneInString(text[:start])
		units -= utf16.RuneLen(r)
		if units < 0 {
			break
		}
		start -= size
	}
	return text[start:]
}

// quotable makes one short line of text from a tool. It masks before it cuts.
func quotable(text string) string {
	const lineUnits = 200
	return strings.Clone(plain.Clip(plain.Line(secret.Mask(text)), lineUnits))
}

// code marks a command so that nothing in it can end the mark.
func code(command string) string {
	if strings.Contains(command, "`") {
		return "`` " + command + " ``"
	}
	return "`" + command + "`"
}

// quoted marks text that a tool printed, or that the agent asked. Nothing in it can end the mark, and go on as the user.
func quoted(text string) string {
	text = strings.ReplaceAll(text, "“", `"`)
	return "“" + strings.ReplaceAll(text, "”", `"`) + "”"
}

// splitPath takes either separator, since the transcript may come from another system.
func splitPath(path string) (folder, name string) {
	i := strings.LastIndexAny(path, `/\`) + 1
	return path[:i], path[i:]
}

// RelativeTo takes a folder off the paths in a text.
func RelativeTo(root, text string) string {
	root = strings.TrimRight(root, `/\`)
	if len(root) < len("/a/b") || !strings.Contains(text, root) {
		return text // taking off "/" or "/app" would spoil other paths
	}
	var result strings.Builder
	for {
		before, after, found := strings.Cut(text, root)
		result.WriteString(before)
		if !found {
			return result.String()
		}
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, size := utf8.DecodeRuneInString(after)
		switch {
		case isNameRune(previous), isNameRune(next):
			result.WriteString(root) // part of another folder's name
		case next == '/' || next == '\\':
			after = after[size:]
		default:
			result.WriteString(".")
		}
		text = after
	}
}

func isNameRune(r rune) bool { return isWordRune(r) || r == '-' }
