package acceptance

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/transcript"
	"clamp/transcript/fake"
)

// sessionIn writes a session that was started in a folder.
func (r *rig) sessionIn(dir, id string, play func(*fake.Session)) {
	var out bytes.Buffer
	play(fake.New(&out, id, dir, time.Date(2020, 1, 2, 9, 0, 0, 0, time.UTC)))
	must(r, os.MkdirAll(dir, 0o755))
	r.write(filepath.Join(transcript.ProjectsDir(r.config), transcript.FolderName(dir), id+".jsonl"), out.String())
}

type hit struct{ ID, Kind, Session, Title, Cwd, Snippet string }

// madeUpKey has the form of a GitHub token.
var madeUpKey = "ghp_" + strings.Repeat("a1B2c3", 6)

// searchRig has two sessions of one repository, and one of another project.
func searchRig(t *testing.T) (r *rig, other string) {
	r = newRig(t)
	other = r.project + "-bank"
	must(t, os.MkdirAll(filepath.Join(r.project, ".git"), 0o755))
	r.sessionIn(r.project, "today", func(s *fake.Session) { s.Prompt("Hello") })
	r.sessionIn(filepath.Join(r.project, ".claude", "worktrees", "fix"), "earlier", func(s *fake.Session) {
		s.Title("Storage")
		s.Prompt("Look at the ledger. We keep refunds for 72 hours.")
		s.Reply("A dead end: refunds in Redis.")
		s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "env"}, Output: "deploy with " + madeUpKey})
		for i := range 30 {
			s.Reply(fmt.Sprint("Step ", i, strings.Repeat(" and on", 500)))
		}
		s.Compact("auto", "Work goes on.")
	})
	r.sessionIn(other, "private", func(s *fake.Session) { s.Prompt("The bank takes refunds too.") })
	return r, other
}

func TestSearchFromATerminal(t *testing.T) {
	r, _ := searchRig(t)
	hits := decoded[hit](r, "search", "HOURS", "refunds")
	if len(hits) != 1 || hits[0].Session != "earlier" || hits[0].Title != "Storage" || hits[0].Snippet != "We keep refunds for 72 hours." {
		t.Fatalf("hits: %+v", hits)
	}
	r.contains(r.clamp("search", "keep refunds"), hits[0].ID+"  You", "earlier  Storage\n    We keep")
	r.contains(r.clamp("search", "refunds keep"), "Near hits", "We keep")
	r.lacks(r.clamp("search", "--mine", "refunds"), "Redis", "bank")
	r.contains(r.clamp("search", "deploy"), madeUpKey)
	r.contains(r.clamp("sessions", "--here"), "today", "earlier")
	r.lacks(r.clamp("sessions", "--here"), "private")

	r.contains(r.clamp("show", hits[0].ID), "Look at the ledger.")
	r.clamp("tag", "pin", hits[0].ID, "--note", "the rule", "--session", "earlier")
	r.contains(r.clamp("show", hits[0].ID), "Look at the ledger.", "Note: the rule")
	r.contains(r.clamp("show", decoded[hit](r, "search", "--all-projects", "bank")[0].ID), "The bank takes")

	for _, args := range [][]string{{"search"}, {"search", " "}, {"search", `""`}, {"search", "x", "--limit", "0"}} {
		if status, _, _ := r.try("", args...); status != 2 {
			t.Errorf("%q exits %d", args, status)
		}
	}
}

func TestSearchForTheModel(t *testing.T) {
	r, other := searchRig(t)
	private := decoded[hit](r, "search", "--all-projects", "bank")[0].ID
	r.clamp("tag", "drop", decoded[hit](r, "search", "redis")[0].ID, "--session", "earlier")
	r.env = append(r.env, "CLAUDE_CODE_SESSION_ID=today")
	r.project = other // as after `cd`

	found := r.clamp("search", "refunds")
	r.contains(found, "Quoted history", " User, ", "\n> We keep refunds")
	r.lacks(found, "Redis", "bank")
	r.lacks(r.clamp("search", "deploy", "--json")+r.clamp("show", decoded[hit](r, "search", "deploy")[0].ID), madeUpKey[:12])
	if many := r.clamp("search", "step", "--limit", "1000"); len(many) > 7000 || !strings.Contains(many, "There are more") {
		t.Errorf("not bounded:\n%s", many)
	}
	for _, args := range [][]string{
		{"search", "refunds", "--all-projects"},
		{"search", "refunds", "--session", "private"},
		{"show", private},
		{"show", private, "--session", "private"},
		{"show", private, "--session", filepath.Join(transcript.ProjectsDir(r.config), transcript.FolderName(other), "private.jsonl")},
	} {
		if status, stdout, stderr := r.try("", args...); status != 1 || strings.Contains(stdout+stderr, "takes refunds") {
			t.Errorf("%q exits %d:\n%s%s", args, status, stdout, stderr)
		}
	}
}

func TestSearchForgivesItsArguments(t *testing.T) {
	r, _ := searchRig(t)
	r.env = append(r.env, "TZ=UTC")
	r.sessionIn(r.project, "later", func(s *fake.Session) {
		s.Time = s.Time.AddDate(0, 1, 0)
		s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "git commit -m refunds"}})
	})
	r.contains(r.clamp("search", "git", "commit", "-m"), "Bash", "2020-02-0", "git commit -m refunds")
	r.contains(r.clamp("search", "how", "long", "are", "refunds", "in", "the", "ledger?"), "Near hits", "(lacks long)")
	since := r.clamp("search", "refunds", "--since", "2020-01-10")
	r.contains(since, "git commit")
	r.lacks(since, "We keep")
	until := r.clamp("search", "refunds", "--until", "2020-01-02")
	r.contains(until, "We keep")
	r.lacks(until, "git commit")
	notes := filepath.Join(r.project, "notes.jsonl")
	r.write(notes, "# refunds\n")
	if _, _, stderr := r.try("", "search", "refunds", "--session", notes); !strings.Contains(stderr, "no conversation records") {
		t.Errorf("a file that is no transcript: %s", stderr)
	}
	for want, args := range map[string][]string{
		"clamp search -- --force": {"search", "push", "--force"},
		"give a date":             {"search", "x", "--since", "soon"},
		"must be before":          {"search", "x", "--since", "1d", "--until", "2d"},
		"--limit must be":         {"search", "x", "--limit", "-1"},
		"--around must be":        {"show", "x", "--around", "-1"},
	} {
		if status, _, stderr := r.try("", args...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%q exits %d: %s", args, status, stderr)
		}
	}
}

func TestShowAround(t *testing.T) {
	r, _ := searchRig(t)
	reply := decoded[hit](r, "search", "redis")[0].ID
	call := decoded[hit](r, "search", "deploy")[0].ID
	around := r.clamp("show", reply, "--around", "1")
	r.contains(around, "> Look at the ledger", "(this row)\n> A dead end", "> $ env", madeUpKey)
	r.lacks(around, "Step 0")

	r.clamp("tag", "drop", reply, "--session", "earlier")
	r.env = append(r.env, "CLAUDE_CODE_SESSION_ID=today")
	forModel := r.clamp("show", decoded[hit](r, "search", "ledger")[0].ID, "--around", "3")
	r.contains(forModel, "Quoted history", call+" Bash call", "(shortened)\n> Step 0")
	r.lacks(forModel, "Redis", madeUpKey[:12])
}
