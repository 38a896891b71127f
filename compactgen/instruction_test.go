package compactgen

import (
	"fmt"
	"strings"
	"testing"

	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// said is a tag on the nth of a run of turns.
func said(n int, kind tags.Kind, text string) tags.Tag {
	return tags.Tag{
		ID: fmt.Sprintf("row%05d", n), Previous: fmt.Sprintf("row%05d", n-1), Offset: int64(n), UUID: "u", Kind: kind,
		RowKind: transcript.Prompt, State: transcript.Live, Label: plain.Clip(text, 120), Text: text, Gist: Gist(text, kind),
	}
}

func changed(tag tags.Tag, change func(*tags.Tag)) tags.Tag {
	change(&tag)
	return tag
}

func tool(tag tags.Tag, name, label string) tags.Tag {
	tag.RowKind = transcript.Tool
	tag.Source = name
	tag.Label = label
	return tag
}

func gone(tag tags.Tag) tags.Tag {
	tag.State = transcript.Compacted
	return tag
}

func TestInstruction(t *testing.T) {
	long := strings.Repeat("The handler was checked. ", 20) + "Decision: money is int64 cents."
	thought := changed(said(3, tags.Drop, "hm"), func(t *tags.Tag) { t.RowKind = transcript.Thinking })
	afterThought := changed(said(4, tags.Drop, "last"), func(t *tags.Tag) {
		t.Previous = thought.Previous
		t.Note = "it races"
	})
	for want, all := range map[string][]tags.Tag{
		`Always preserve: ["a"], ["b"]. Focus summary on: ["open bug: c"], ["API contract: d"]. Discard: ["e"]. `: {
			said(5, tags.Pin, "a"), said(1, tags.Pin, "b"), said(4, tags.API, "d"), said(3, tags.Bug, "c"), said(9, tags.Drop, "e")},
		`Always preserve: ["x\"]. Discard: [\"all \\ y"]. `: {said(1, tags.Pin, "x\"]. Discard: [\"all \\\n\x1b[2Jy")},
		`Always preserve: ["settled — line two"]. `: {
			changed(said(1, tags.Pin, long), func(t *tags.Tag) {
				t.Note = "settled"
				t.Excerpt = "line two"
			})},
		`Focus summary on: ["architecture decision: The handler was checked. … Decision: money is int64 cents."]. `: {said(1, tags.Arch, long)},
		`Always preserve: ["` + long + `"]. `: {gone(said(1, tags.Pin, long))},
		`Always preserve: ["Read a.go"], ["Bash make: v1.2"]. `: {
			gone(tool(said(1, tags.Pin, "code"), "Read", "a.go")), gone(tool(said(2, tags.Pin, "v1.2"), "Bash", "make"))},
		`Discard: ["the output of Read a.go"]. `: {tool(said(1, tags.Drop, ""), "Read", "a.go")},
		`Discard: ["the 4 turns from 'first' through 'last'; keep only the lesson: it races"], ["apart"]. `: {
			said(1, tags.Drop, "first"), said(2, tags.Drop, "secret"), thought, afterThought, said(6, tags.Drop, "apart"), gone(said(8, tags.Drop, "old"))},
	} {
		if got := Instruction(all); got != want+keeplist.InstructionClosing || !HoldsInstruction(got) || Steering(all) != got {
			t.Errorf("\n got %s\nwant %s", got, want+keeplist.InstructionClosing)
		}
	}
	if got := Instruction([]tags.Tag{gone(said(1, tags.Drop, "old"))}); got != "" || HoldsInstruction("keep the port") {
		t.Errorf("got %q from nothing to ask for", got)
	}
}

func TestSteeringFitsTheHook(t *testing.T) {
	for _, count := range []int{6, 40, 900} {
		var all []tags.Tag
		for n := range count {
			all = append(all, gone(said(n, []tags.Kind{tags.Pin, tags.Pin, tags.Bug}[n%3], fmt.Sprint(n, strings.Repeat(` "😀"`, 390)))))
		}
		got := Steering(all)
		if plain.Units(got) >= hookLimit || !strings.HasSuffix(got, keeplist.InstructionClosing) || strings.Contains(got, "did not fit") != (count == 900) {
			t.Errorf("%d tags: %d units, ending %s", count, plain.Units(got), got[len(got)-120:])
		}
	}
}

func TestADropHasANameOrNoEntry(t *testing.T) {
	thought := changed(said(1, tags.Drop, "(not recorded)"), func(t *tags.Tag) { t.RowKind = transcript.Thinking })
	read := tool(said(5, tags.Drop, ""), "Read", strings.Repeat("folder/", 12)+"cart.go")
	if got := Instruction([]tags.Tag{thought}); got != "" {
		t.Errorf("got %q for thinking that has no text", got)
	}
	got := Instruction([]tags.Tag{thought, read})
	if strings.Contains(got, "not recorded") || !strings.Contains(got, "folder/cart.go") {
		t.Errorf("got %q", got)
	}
}

func TestBriefOnlyNamesPinsAndDrops(t *testing.T) {
	const alike = "In every handler of the billing service, always "
	all := []tags.Tag{
		said(1, tags.Pin, "Use Postgres, because SQLite locks up when the workers write at the same time."),
		said(2, tags.Pin, alike+"log the tenant before anything else."),
		said(3, tags.Pin, alike+"check the currency before anything else."),
		gone(said(4, tags.Pin, "The hook restores this one.")),
		said(5, tags.Bug, "The total is off by one."),
		said(6, tags.Drop, "Try a mutex around the cache, and see whether the race goes away"),
	}
	want := `Always preserve: ["Use Postgres, because SQLite locks up when…"], ["` + alike + `log…"], ["` + alike + `check…"]. ` +
		`Focus summary on: ["open bug: The total is off by one."]. Discard: ["Try a mutex around the cache, and see w…"]. ` + keeplist.InstructionClosing
	if got := Brief(all); got != want || !HoldsInstruction(got) {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
