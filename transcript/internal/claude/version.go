package claude

import (
	"strconv"
	"strings"
)

// Older reports whether a client version comes before another. An unknown version is old.
func Older(version, than string) bool {
	for version != "" && than != "" {
		var a, b string
		a, version, _ = strings.Cut(version, ".")
		b, than, _ = strings.Cut(than, ".")
		first, _ := strconv.Atoi(a)
		second, _ := strconv.Atoi(b)
		if first != second {
			return first < second
		}
	}
	return than != ""
}
