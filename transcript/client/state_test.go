package client

import (
	"maps"
	"testing"
)

func TestStates(t *testing.T) {
	got := States([]Process{
		{Session: "asks", Status: "waiting"},
		{Session: "asks", Status: "idle"},
		{Session: "works", Status: "busy"},
		{Session: "serves", Status: "shell"},
		{Session: "old"},
	})
	want := map[string]State{"asks": NeedsYou, "works": Working, "serves": Idle, "old": "running"}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
