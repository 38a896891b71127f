package transcript

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Older reports whether a client version comes before another. An unknown version is old.
func Older(version, than string) bool {
	return slices.CompareFunc(strings.Split(version, "."), strings.Split(than, "."), func(a, b string) int {
		first, _ := strconv.Atoi(a)
		second, _ := strconv.Atoi(b)
		return cmp.Compare(first, second)
	}) < 0
}
