package secret

import "strings"

// MaskLabel is Mask for a label or a title, which has been cut already. The word
// in which a long one was cut goes too, since the start of a key has no shape to be known by.
func MaskLabel(label string) string {
	const shortestCut = 60 // bytes
	label = Mask(label)
	start, isCut := strings.CutSuffix(label, "…")
	if !isCut || len(start) < shortestCut {
		return label
	}
	isKeyLetter := func(r rune) bool {
		return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || strings.ContainsRune("_-+", r)
	}
	return strings.TrimRight(strings.TrimRightFunc(start, isKeyLetter), " ") + "…"
}
