package render

import (
	"slices"
	"testing"
)

func TestFirstLinesShowsThatThereAreMore(t *testing.T) {
	lines := []string{"one", "three", "five"}
	for count, want := range map[int][]string{
		-1: nil,
		0:  nil,
		1:  {"one…"},
		2:  {"one", "thre…"},
		3:  {"one", "three", "five"},
		4:  {"one", "three", "five"},
	} {
		if got := FirstLines(lines, count, 5); !slices.Equal(got, want) {
			t.Errorf("%d lines are %q, want %q", count, got, want)
		}
	}
}
