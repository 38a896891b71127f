package transcript

import (
	"strings"
	"testing"
)

// keeps is the part of a boundary that lists the records which a compaction has kept.
func keeps(anchor, uuids string) string {
	return `,"preservedMessages":{"anchorUuid":"` + anchor + `","uuids":[` + uuids + `]}`
}

func twoExchanges() string {
	return prompt("u1", "") + reply("a1", "u1", 100) + prompt("u2", "a1") + reply("a2", "u2", 200)
}

type liveCases map[string]struct {
	file, rows                    string
	context, compactions, skipped int
}

func TestWhatTheModelSees(t *testing.T) {
	start := twoExchanges()
	sidechain := func(text string) string {
		return strings.ReplaceAll(text, `{"type":"assistant"`, `{"isSidechain":true,"type":"assistant"`)
	}
	checkLive(t, liveCases{
		"split-usage": {
			prompt("u1", "") + assistant("a1", "u1", "m", 100, `{"type":"text","text":"a1"}`) + use("c1", "a1", "m", 100), "u1 a1 c1", 100, 0, 0},
		"synthetic-zero": {
			start + line("assistant", "e", "a2", `"isApiErrorMessage":true,"message":{"model":"<synthetic>","content":"error","usage":{"input_tokens":0}}`),
			"u1 a1 u2 a2 error", 200, 0, 0},
		"stale-after-compact": {start + boundary("b", keeps("s", `"a2"`)) + summary("s", "b"), "(u1) (a1) (u2) s a2", 0, 1, 0},
		"summed-iterations": {
			prompt("u1", "") + line("assistant", "a", "u1", `"message":{"id":"m","content":"a","usage":{"input_tokens":900,"iterations":[`+
				`{"type":"message","input_tokens":400},{"type":"message","input_tokens":500},{"type":"advisor_message","input_tokens":7}]}}`),
			"u1 a", 500, 0, 0},
		"parallel-tools": {
			prompt("u1", "") + use("c1", "u1", "m", 100) + use("c2", "c1", "m", 100) + answer("r2", "c2", `"x"`) + answer("r1", "c1", `"y"`) +
				reply("a1", "r1", 300) + line("progress", "p", "c2", `"data":{}`), "u1 c1 c2 a1", 300, 0, 0},
		"rewind":               {start + prompt("u3", "a1"), "u1 a1 [u2] [a2] u3", 100, 0, 0},
		"rewind to the start":  {start + prompt("u3", ""), "[u1] [a1] [u2] [a2] u3", 0, 0, 0},
		"rewind, then compact": {start + prompt("u3", "a1") + boundary("b", "") + summary("s", "b"), "(u1) (a1) [u2] [a2] (u3) s", 0, 1, 0},
		"dangling-parent":      {start + prompt("u3", "never-written"), "u1 a1 u2 a2 u3", 200, 0, 0},
		"cyclic-chain": {
			prompt("u1", "") + line("progress", "h", "u1", `"n":1`) + reply("a1", "h", 100) + line("progress", "h", "a1", `"n":2`) + prompt("u2", "h") + prompt("me", "me"),
			"u1 a1 u2 me", 100, 0, 0},
		"replayed-duplicates": {
			start + boundary("b", "") + summary("s", "b") + start + boundary("b2", keeps("s2", `"a2"`)) + summary("s2", "b2") + reply("a3", "s2", 50),
			"(u1) (a1) (u2) (s) s2 a2 a3", 50, 2, 0},
		"recorded twice":  {start + start + prompt("u3", "a2"), "u1 a1 u2 a2 u3", 200, 0, 0},
		"subagent-mixup":  {start + sidechain(reply("side", "", 9999)) + prompt("u3", "lost"), "u1 a1 u2 a2 u3", 200, 0, 0},
		"queued-prompt":   {start + line("attachment", "q", "a2", `"attachment":{"type":"queued_command","prompt":"later"}`), "u1 a1 u2 a2 later", 200, 0, 0},
		"unknown records": {start + line("novelty", "n", "a2", `"message":{"content":"no"}`) + `{"type":"mode"}` + "\n" + prompt("u3", "n"), "u1 a1 u2 a2 u3", 200, 0, 0},
		"a mangled type":  {start + line("User ", "x", "a2", `"message":{"role":"user","content":"x"}`), "u1 a1 u2 a2", 200, 0, 1},
		"torn-line": {
			prompt("u1", "") + reply("a1", "u1", 100)[:40] + prompt("u2", "a1") + "\x00\x00\n\n" + reply("a2", "u2", 200) + prompt("u3", "a2")[:30],
			"u1 a2", 200, 0, 3},
		"a local command on an old parent": {
			start + line("user", "l", "u1", `"message":{"content":"<command-name>/cost</command-name>"}`), "u1 a1 u2 a2 /cost", 200, 0, 0},
	})
}

func TestWhatTheModelSeesAroundCompactions(t *testing.T) {
	start := twoExchanges()
	checkLive(t, liveCases{
		"summarize from here": {
			start + boundary("b", keeps("b", `"u1","a1"`)) + summary("s", "b") + prompt("u3", "s"), "(u2) (a2) u1 a1 s u3", 0, 1, 0},
		"a kept segment without a list": {
			start + boundary("b", `,"preservedSegment":{"headUuid":"u2","anchorUuid":"s","tailUuid":"a2"}`) + summary("s", "b"), "(u1) (a1) s u2 a2", 0, 1, 0},
		"a rewind into kept messages": {
			start + boundary("b", keeps("s", `"a1","u2","a2"`)) + summary("s", "b") + prompt("u3", "a1"), "(u1) [u2] [a2] s a1 u3", 0, 1, 0},
		"a rewind to the prompt that set off a compaction": {
			start + line("system", "d", "a2", `"subtype":"turn_duration"`) + prompt("u3", "d") + boundary("b", keeps("s", `"a2","u3"`)) +
				hook("date", "b") + summary("s", "date") + hook("pins", "s") + prompt("u4", "d"), "(u1) (a1) (u2) [u3] date s a2 [pins] u4", 0, 1, 0},
		"a rewind past a summary from here": {
			start + boundary("b", keeps("b", `"u1","a1"`)) + summary("s", "b") + prompt("u3", "a1"), "(u2) (a2) u1 a1 [s] u3", 0, 1, 0},
		"a rewind past a compaction": {
			start + boundary("b", keeps("s", `"a2"`)) + summary("s", "b") + reply("a3", "s", 50) + prompt("u3", "a1"), "u1 a1 [u2] [a2] [s] [a3] u3", 100, 0, 0},
		"a rewind past one compaction of two": {
			start + boundary("b", keeps("s", `"a2"`)) + summary("s", "b") + reply("a3", "s", 50) + prompt("u3", "a3") +
				boundary("b2", "") + summary("s2", "b2") + prompt("u4", "s2") + prompt("u5", "a3"), "(u1) (a1) (u2) s a2 a3 [u3] [s2] [u4] u5", 50, 1, 0},
		"a rewind past two compactions": {
			start + boundary("b", "") + summary("s", "b") + boundary("b2", "") + summary("s2", "b2") + prompt("u3", "a1"), "u1 a1 [u2] [a2] [s] [s2] u3", 100, 0, 0},
		"a fork's kept reply":     {boundary("b", keeps("s", `"a2"`)) + summary("s", "b") + reply("a2", "s", 200), "s a2", 0, 1, 0},
		"a damaged boundary line": {start + "{\"type\":\"sys\n" + summary("s", "b"), "(u1) (a1) (u2) (a2) s", 0, 1, 1},
		"microcompaction": {
			prompt("u1", "") + use("c1", "u1", "m", 100) + answer("r1", "c1", `"x"`) +
				line("system", "k", "r1", `"subtype":"microcompact_boundary","microcompactMetadata":{"compactedToolIds":["tc1"]}`),
			"u1 c1 · result cleared", 100, 0, 0},
	})
}

func checkLive(t *testing.T, cases liveCases) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			x := indexOf(t, c.file)
			equal(t, "rows", sketch(x), c.rows)
			equal(t, "context, compactions, skipped", [3]int{x.Context, len(x.Compactions), x.Skipped()}, [3]int{c.context, c.compactions, c.skipped})
		})
	}
}
