package main

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestAnAnimationDrawsEachLineOnceAndEachFrameInTurn(t *testing.T) {
	frames, err := readFrames("╭─ \x1b[1m<same>\x1b[0m\none\n\f1\n╭─ \x1b[1m<same>\x1b[0m\n  two 宽\n\f3\n")
	if err != nil {
		t.Fatal(err)
	}
	svg := drawSVG(frames, dark)
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`<g class="c7 b"><text x="27" y="14" textLength="54">&lt;same&gt;</text>`,
		`<text x="18" y="14" textLength="27">two</text>`,
		"#f1{animation:f1 4s",
		"25.00%{visibility:visible}100.00%",
	} {
		if strings.Count(svg, want) != 1 {
			t.Errorf("want %s once in\n%s", want, svg)
		}
	}
}

func TestAFrameNeedsItsSeconds(t *testing.T) {
	if _, err := readFrames("one\n\fsoon\n"); err == nil {
		t.Error("no error")
	}
}
