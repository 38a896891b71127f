package transcript

import (
	"strings"
	"testing"
)

// copied is a record written again under its uuid with a mark added.
func copied(record, uuid, mark string) string {
	return strings.Replace(record, `"uuid":"`+uuid+`"`, `"uuid":"`+uuid+mark+`","copyOf":"`+uuid+`"`, 1)
}

func byMod(record string) string { return strings.Replace(record, "{", `{"rowSource":"hook",`, 1) }

var (
	longResult  = `"` + strings.Repeat("x", 3100) + `"`
	beforePrune = prompt("u1", "") + use("c1", "u1", "m1", 100) + answer("r1", "c1", longResult) + prompt("u2", "r1") +
		use("c2", "u2", "m2", 1200) + answer("r2", "c2", `"new"`) + reply("a2", "r2", 1300)
	// The prune drops u2, stubs the first result and adds text. Results name their call above the boundary.
	prune = boundary("b", "") + copied(prompt("u1", "b"), "u1", "'") + copied(use("c1", "u1'", "m1", 2), "c1", "'") +
		byMod(answer("stub", "c1", `"gone"`)) + copied(use("c2", "stub", "m2", 2), "c2", "'") +
		copied(answer("r2", "c2", `"new"`), "r2", "'") + copied(reply("a2", "r2'", 2), "a2", "'") + byMod(prompt("added", "a2'"))
)

func TestCopiesAreTheSameRows(t *testing.T) {
	again := boundary("b2", "") + summary("s", "b2") + copied(use("c2", "s", "m2", 2), "c2", "''") + copied(answer("r2", "c2", `"new"`), "r2", "''")
	for name, c := range map[string]struct {
		file, want string
		context    int
	}{
		"a prune":             {want: "(u2) u1 c1 · result cleared c2 a2 added"},
		"and a turn":          {file: prompt("u3", "added") + reply("a3", "u3", 300), want: "(u2) u1 c1 · result cleared c2 a2 added u3 a3", context: 300},
		"a rewind into it":    {file: prompt("u3", "stub"), want: "(u2) [c2] [a2] u1 c1 · result cleared [added] u3"},
		"a rewind past it":    {file: prompt("u3", "r1"), want: "u1 c1 [u2] [c2] [a2] [added] u3", context: 100},
		"a summary with some": {file: again, want: "(u1) (c1 · result cleared) (u2) (a2) (added) s c2"},
	} {
		x := indexOf(t, beforePrune, prune, c.file)
		equal(t, name, sketch(x), c.want)
		equal(t, name+": context", x.Context, c.context)
		checkInvariants(t, x)
	}
}

func TestAStubLeavesTheBodyWhole(t *testing.T) {
	x := indexOf(t, beforePrune, prune)
	row := x.RowsOf("c1'")[0]
	equal(t, "id", row.ID, NewID("c1", 0))
	equal(t, "it has the stub's size", row.Tokens < 100, true)
	equal(t, "body", textOf(t, x, row), "$ c1\n\n"+strings.Repeat("x", 3100))
	equal(t, "as the model has it", textOf(t, x, row.Stubbed()), "$ c1\n\ngone")
	equal(t, "added text is from a hook", x.RowsOf("added")[0].FromHook(), true)
	equal(t, "words", saidIn(t, x), "u2|u1")
	equal(t, "kept", [2]bool{x.LastCompaction().Kept("u1"), x.LastCompaction().Kept("u2")}, [2]bool{true, false})
	equal(t, "described", strings.Fields(x.LastCompaction().Describe())[0], "pruned")
}

func TestAForkOfAPruneKeepsTheIDs(t *testing.T) {
	x := indexOf(t, prune)
	equal(t, "rows", sketch(x), "u1 c1 · result cleared c2 a2 added")
	equal(t, "id", x.At(0).ID, NewID("u1", 0))
}
