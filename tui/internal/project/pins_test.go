package project

import (
	"fmt"
	"strings"
	"testing"

	"clamp/transcript"
)

func TestPinsComeOnceAndStayFlaggedUntilOneGoes(t *testing.T) {
	const (
		thirty = "Refresh tokens last thirty days"
		ninety = "Refresh tokens last ninety days"
		cents  = "Money is in cents"
	)
	w := newWorkspace(t)
	files := []transcript.File{write(t, w, "/shop", "b", greeting), write(t, w, "/shop", "a", greeting)}
	pin := func(file transcript.File, text string) {
		s, err := w.Open(file.Path, nil)
		must(t, err)
		_, err = s.PinText(text)
		must(t, err)
	}
	pin(files[0], ninety)
	pin(files[0], cents)
	pin(files[1], cents)
	pin(files[1], thirty)
	pin(write(t, w, "/blog", "c", greeting), "Refresh tokens last two days")
	listed := func(want ...string) []Pin {
		t.Helper()
		pins, err := Pins(w, "/shop", files)
		must(t, err)
		var got []string
		for _, p := range pins {
			got = append(got, fmt.Sprint(p.Words, " ", p.Stored.ForProject, len(p.Sessions), p.Alike))
		}
		if strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Fatalf("got\n%s", strings.Join(got, "\n"))
		}
		return pins
	}

	pins := listed(ninety+" false 1 [2]", cents+" false 2 []", thirty+" false 1 [0]")
	must(t, pins[1].Promote(w))
	pins = listed(cents+" true 1 []", ninety+" false 1 [2]", thirty+" false 1 [1]")
	must(t, pins[0].Remove(w))
	must(t, pins[2].Remove(w))
	listed(ninety + " false 1 []")
}
