package project

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"clamp/transcript"
	"clamp/transcript/fake"
)

func reading(folder, name string, lines int) fake.Call {
	return fake.Call{Tool: "Read", Input: []string{"file_path", folder + "/" + name}, Output: strings.Repeat("a line of code\n", lines)}
}

func running(command, output string) fake.Call {
	return fake.Call{Tool: "Bash", Input: []string{"command", command}, Output: output}
}

func TestWeightsAddUpOverSessionsAndCountAForksRowsOnce(t *testing.T) {
	w := newWorkspace(t)
	older := write(t, w, "/shop", "older", func(s *fake.Session) {
		s.Prompt("Look at the cart.")
		s.Use(reading("/shop", "cart.go", 900))
		s.Compact("auto", "A summary.")
		s.Use(reading("/shop", "cart.go", 900))
		s.Use(reading("/shop", "tax.go", 100))
		s.Use(running("go test ./cart", strings.Repeat("ok\n", 500)))
		s.Reply("Done.")
	})
	newer := write(t, w, "/shop-worktree", "newer", func(s *fake.Session) {
		s.Prompt("And here.")
		s.Use(reading("/shop-worktree", "cart.go", 900))
		s.Use(running("cd tax && go test -v .", strings.Repeat("ok\n", 2000)))
		s.Reply("Done.")
	})
	data, err := os.ReadFile(older.Path)
	must(t, err)
	fork := transcript.File{Path: strings.Replace(older.Path, "older", "fork", 1), Size: older.Size}
	must(t, os.WriteFile(fork.Path, data, 0o600))
	missing := transcript.File{Path: older.Path + ".gone", Size: 100}

	var shares []float64
	got := Weigh(context.Background(), []transcript.File{missing, fork, newer, older}, func(share float64) { shares = append(shares, share) })

	cart := got.Files[0]
	if len(got.Files) != 2 || cart.Name != "cart.go" || cart.Count != 3 || len(cart.Shares) != 2 || cart.Shares[0].Session != older {
		t.Errorf("the files are %+v", got.Files)
	}
	want := tokensOf(t, older, "cart.go") + tokensOf(t, newer, "cart.go")
	if cart.Tokens != want {
		t.Errorf("cart.go weighs %d, and its rows %d", cart.Tokens, want)
	}
	tests := got.Commands[0]
	if len(got.Commands) != 1 || tests.Name != "go test" || tests.Count != 2 || tests.Example != "cd tax && go test -v ." {
		t.Errorf("the commands are %+v", got.Commands)
	}
	if len(got.Overhead) == 0 || got.Overhead[0].Tokens > got.Overhead[0].Shares[0].Tokens {
		t.Errorf("the overhead is no mean of %+v", got.Overhead)
	}
	if !slices.IsSorted(shares) || shares[len(shares)-1] < 0.999 {
		t.Errorf("the progress went %v", shares)
	}
}

func tokensOf(t *testing.T, file transcript.File, label string) (tokens int) {
	index, err := transcript.Open(file.Path, nil)
	must(t, err)
	for row := range index.All() {
		if row.Label == label {
			tokens += row.Tokens
		}
	}
	return tokens
}
