package acceptance

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/transcript/fake"
)

const (
	finding = "The database clock runs nine seconds ahead."
	day     = 24 * time.Hour
)

// runHook runs the main hook for a session of the rig's project, and returns what it printed.
func (r *rig) runHook(name, session, fields string) string {
	r.Helper()
	payload := fmt.Sprintf(`{"hook_event_name":%q,"session_id":%q,"transcript_path":%q,"cwd":%q%s}`, name, session, r.path(session), r.project, fields)
	_, out, _ := r.try(payload, "hook")
	if log, err := os.ReadFile(filepath.Join(r.config, "clamp", "hook.log")); err == nil && !bytes.Contains(log, []byte("config.json")) {
		r.Fatalf("a hook failed: %s", log)
	}
	return out
}

func (r *rig) launch(session string) string {
	r.Helper()
	return r.runHook("SessionStart", session, `,"source":"startup"`)
}

func (r *rig) exit(session string) { r.runHook("SessionEnd", session, `,"reason":"other"`) }

// work is a session with one exchange, which has not ended.
func (r *rig) work(session, answer string) {
	r.Helper()
	r.launch(session)
	r.runHook("UserPromptSubmit", session, `,"prompt":"Why are users signed out?"`)
	r.writeWork(session, answer)
}

func (r *rig) writeWork(session, answer string) {
	s := r.session(session)
	s.Prompt("Why are users signed out?")
	s.Title("Fix the sign-out")
	s.Use(fake.Call{Tool: "Read", Input: []string{"file_path", r.project + "/auth.go"}, Output: "package auth // Quokka"})
	s.Use(fake.Call{Tool: "Edit", Input: []string{"file_path", r.project + "/refresh.go"}, Output: "ok"})
	s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "git commit -am 'Allow skew'"}, Output: "[main 4be19c7] Allow skew"})
	s.Reply(answer)
}

func (r *rig) found(words ...string) string {
	_, out, _ := r.try("", append([]string{"search"}, words...)...)
	return out
}

// holders lists clamp's files that have a text in their name or content.
func (r *rig) holders(text string) (paths []string) {
	top := filepath.Join(r.config, "clamp")
	_ = filepath.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		if bytes.Contains(append(data, path[len(top):]...), []byte(text)) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func (r *rig) keepsNothingOf(texts ...string) {
	r.Helper()
	for _, text := range texts {
		if paths := r.holders(text); paths != nil {
			r.Errorf("%q is in %q", text, paths)
		}
	}
}

// age dates all files back, as if some time had passed.
func (r *rig) age(by time.Duration) {
	_ = filepath.WalkDir(r.config, func(path string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		must(r, err)
		return os.Chtimes(path, info.ModTime().Add(-by), info.ModTime().Add(-by))
	})
}

func TestASessionIsKeptHoweverItEnds(t *testing.T) {
	for name, play := range map[string]func(*rig){
		"it exits": func(r *rig) {
			r.work("first", finding)
			r.exit("first")
		},
		"it is killed": func(r *rig) {
			r.work("first", finding)
			r.launch("next")
		},
		"it is cleared": func(r *rig) {
			r.work("first", finding)
			r.runHook("SessionEnd", "first", `,"reason":"clear"`)
			r.runHook("SessionStart", "next", `,"source":"clear"`)
			r.exit("next")
		},
		"it is from before the install": func(r *rig) {
			r.writeWork("first", finding)
			r.age(20 * day)
			r.exit("next")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			play(r)
			id := r.rowWith("database clock", "--session=first")
			recap := r.clamp("recap", "--session=first")
			if hits := decoded[row](r, "search", "database", "clock"); len(hits) != 1 {
				t.Errorf("with its transcript there, the session gives %d hits", len(hits))
			}

			must(t, os.Remove(r.path("first")))
			r.contains(r.found("database", "clock"), id, "Fix the sign-out")
			r.contains(r.found("4be19c7"), "4be19c7")
			r.contains(r.clamp("show", id), finding)
			r.contains(r.clamp("sessions"), "Fix the sign-out")
			if kept := r.clamp("recap", "--session=first"); kept != recap {
				t.Errorf("the recap was:\n%s\nand is now:\n%s", recap, kept)
			}
			r.keepsNothingOf("Quokka")
		})
	}
}

func TestTheModelsSearchOfAKeptSessionPassesOverDropsAndOtherProjects(t *testing.T) {
	r := newRig(t)
	r.work("first", finding)
	r.clamp("tag", "drop", r.rowWith("signed out"))
	r.exit("first")
	shop := r.project
	r.project = filepath.Join(r.root, "blog")
	must(t, os.Mkdir(r.project, 0o700))
	r.work("foreign", "The database clock of the blog is right.")
	r.exit("foreign")
	must(t, os.RemoveAll(filepath.Join(r.config, "projects")))

	r.project = shop
	r.session("next").Prompt("Hello")
	r.env = append(r.env, "CLAUDE_CODE_SESSION_ID=next")
	r.contains(r.found("database", "clock"), "nine seconds")
	r.lacks(r.found("database", "clock")+r.found("users", "signed")+r.found("clock", "--session=foreign"), "blog", "Why are")
}

func TestHowLongASessionIsKept(t *testing.T) {
	for name, c := range map[string]struct {
		config, settings string
		days             int
		kept             bool
	}{
		"within the default":         {"{}", "{}", 89, true},
		"past the default":           {"{}", "{}", 91, false},
		"within a longer time":       {`{"keep_days":365}`, "{}", 200, true},
		"past a shorter time":        {`{"keep_days":10}`, "{}", 11, false},
		"switched off":               {`{"keep_days":0}`, "{}", 2, false},
		"the client's usual period":  {"{}", `{"cleanupPeriodDays":30}`, 60, true},
		"past a period that was cut": {"{}", `{"cleanupPeriodDays":7}`, 8, false},
		"with a typo in the config":  {`{"keep_days":365,"bear":true}`, "{}", 200, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.work("first", finding)
			r.exit("first")
			must(t, os.Remove(r.path("first")))
			r.write(filepath.Join(r.config, "clamp", "config.json"), c.config)
			r.write(filepath.Join(r.config, "settings.json"), c.settings)
			r.age(time.Duration(c.days) * day)
			r.launch("next")
			if paths := r.holders("database clock"); (paths != nil) != c.kept {
				t.Errorf("it is in %q", paths)
			}
		})
	}
}

func TestForgetLeavesNothingBehind(t *testing.T) {
	for _, transcript := range []string{"gone", "still there"} {
		t.Run(transcript, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.work("unwanted", finding)
			r.clamp("tag", "pin", r.rowWith("database clock"))
			r.clamp("pin", "An earlier Marzipan pin")
			r.clamp("pins", "remove", decoded[row](r, "pins", "list")[1].ID)
			r.clamp("pin", "--project", "Ship on Tuesdays")
			r.clamp("save", "--session=unwanted", `{"goal":"Mend the database clock"}`)
			r.runHook("SessionStart", "unwanted", `,"source":"compact"`)
			r.exit("unwanted")
			r.work("other", "Vouchers live in Valkey.")
			r.exit("other")
			if transcript == "gone" {
				must(t, os.Remove(r.path("unwanted")))
			}

			for _, args := range [][]string{{"unwanted"}, {"--yes", "unwanted", "nosuch"}, {"--yes", ""}} {
				if status, _, _ := r.try("", append([]string{"forget"}, args...)...); status == 0 || r.holders("database clock") == nil {
					t.Fatalf("forget %q went ahead", args)
				}
			}
			r.contains(r.clamp("forget", "--yes", "unw"), "Forgot 1 session")
			r.age(10 * day)
			r.exit("other")
			r.keepsNothingOf("database clock", "Marzipan", "unwanted")
			r.contains(r.clamp("pins", "list", "--project"), "Ship on Tuesdays")
			must(t, os.Remove(r.path("other")))
			r.contains(r.found("Valkey"), "Vouchers live")
		})
	}
}

func (r *rig) git(args ...string) {
	r.Helper()
	identity := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}
	if out, err := r.command("git", append(identity, args...)...).CombinedOutput(); err != nil {
		r.Fatalf("git %q: %v: %s", args, err, out)
	}
}

// in makes a folder of the home the rig's project.
func (r *rig) in(folder string) *rig {
	r.project = filepath.Join(r.root, folder)
	must(r, os.MkdirAll(r.project, 0o755))
	return r
}

// withPast is a repository with a pin, a snapshot, a session that has a transcript and one that is only kept.
func withPast(t *testing.T) *rig {
	t.Parallel()
	r := newRig(t)
	r.git("init")
	r.git("commit", "--allow-empty", "-m", "Start")
	r.work("kept", "Vouchers live in Valkey.")
	r.exit("kept")
	must(t, os.Remove(r.path("kept")))
	r.work("first", finding)
	r.clamp("pin", "--project", "Ship on Tuesdays")
	r.clamp("save", `{"goal":"Finish the checkout"}`)
	r.exit("first")
	r.age(time.Minute)
	return r
}

// past is all that the rig's project shows of that.
func (r *rig) past() (shown string) {
	for _, args := range [][]string{{"pins", "list", "--project"}, {"list"}, {"search", "Valkey"}, {"search", "database", "clock"}} {
		_, out, _ := r.try("", args...)
		shown += out
	}
	return shown
}

var wholePast = []string{"Ship on Tuesdays", "Finish the checkout", "Vouchers live", "nine seconds"}

func (r *rig) renameShop() {
	must(r, os.Rename(filepath.Join(r.root, "shop"), filepath.Join(r.root, "store")))
}

func TestPinsAndHistoryFollowAProject(t *testing.T) {
	r := withPast(t)
	r.renameShop()
	r.contains(r.in("store").past(), wholePast...)
	r.contains(r.launch("second"), "has moved from", "Ship on Tuesdays")
	r.lacks(r.launch("third"), "has moved")
	r.work("third", "Refunds take a Fortnight.")

	// A move to another disk is a copy, after which the original goes.
	must(t, r.command("cp", "-Rp", r.project, filepath.Join(r.root, "market")).Run())
	r.lacks(r.in("market").past(), wholePast...)
	must(t, os.RemoveAll(filepath.Join(r.root, "store")))
	r.contains(r.past(), wholePast...)
	r.session("fourth").Prompt("Hello")
	r.env = append(r.env, "CLAUDE_CODE_SESSION_ID=fourth")
	r.contains(r.past()+r.found("Fortnight"), append(wholePast, "Refunds take")...)
}

func TestAFolderThatIsNoRepositoryIsFollowedToo(t *testing.T) {
	r := newRig(t)
	r.work("first", finding)
	r.clamp("pin", "--project", "Ship on Tuesdays")
	r.renameShop()
	r.contains(r.in("store").past(), "Ship on Tuesdays", "nine seconds")
}

func TestANewRepositoryAtAnOldPathInheritsNothing(t *testing.T) {
	for _, first := range []string{"shop", "store"} {
		t.Run("the next session is in "+first, func(t *testing.T) {
			r := withPast(t)
			r.renameShop()
			r.in("shop").git("init")
			r.lacks(r.past(), wholePast...)
			r.in(first).launch("second")

			r.lacks(r.in("shop").launch("newcomer"), "Ship on Tuesdays", "last session")
			r.work("newcomer", "Refunds take a Fortnight.")
			r.clamp("pin", "--project", "Use tabs")
			r.lacks(r.past(), wholePast...)
			r.contains(r.past()+r.found("Fortnight")+r.clamp("turns"), "Use tabs", "Refunds take")
			r.contains(r.in("store").past(), wholePast...)
			r.lacks(r.past()+r.found("Fortnight"), "Use tabs", "Refunds take")
		})
	}
}

func TestAFreshCloneInItsPlaceIsTheSameProject(t *testing.T) {
	r := withPast(t)
	origin := filepath.Join(r.root, "origin.git")
	r.git("clone", "--bare", ".", origin)
	r.git("remote", "add", "origin", origin)
	r.launch("second")
	must(t, os.RemoveAll(r.project))
	r.in("shop").git("clone", origin, ".")
	r.contains(r.past(), wholePast...)
}

func TestTheSessionsOfARemovedWorktreeStay(t *testing.T) {
	r := withPast(t)
	r.git("worktree", "add", "../side")
	r.in("side").work("aside", "Refunds take a Fortnight.")
	r.age(time.Minute)
	r.in("shop").git("worktree", "remove", "../side")
	r.contains(r.found("Fortnight"), "Refunds take")
	r.contains(r.clamp("pins", "list", "--session=aside"), "Ship on Tuesdays")

	r.in("side").git("init")
	r.work("stranger", "The Fortnight is another project's.")
	r.lacks(r.found("Fortnight"), "Refunds take")
	r.in("shop").env = append(r.env, "CLAUDE_CODE_SESSION_ID=first")
	r.contains(r.found("Fortnight"), "Refunds take")
	r.lacks(r.found("Fortnight"), "another project's")
}

func TestADamagedListOfProjectsCostsNoPin(t *testing.T) {
	r := withPast(t)
	r.write(filepath.Join(r.config, "clamp", "projects.json"), `[{"key":`)
	r.contains(r.past(), wholePast...)
	r.contains(r.launch("second"), "Ship on Tuesdays")
	r.renameShop()
	r.contains(r.in("store").past(), wholePast...)
}

func TestACodexSessionIsKeptAsCodexs(t *testing.T) {
	const id = "019a0000-0000-7000-8000-00000000c0de"
	r := newRig(t)
	var lines bytes.Buffer
	rollout := fake.NewRollout(&lines, id, r.project, time.Now())
	rollout.Prompt("Why are users signed out?")
	rollout.Reply(finding)
	path := fake.RolloutPath(filepath.Join(r.root, ".codex"), id, time.Now())
	r.write(path, lines.String())
	// Codex runs no hook when it is quit.
	r.try(fmt.Sprintf(`{"hook_event_name":"UserPromptSubmit","session_id":%q,"transcript_path":%q,"cwd":%q,"prompt":"Why?"}`, id, path, r.project), "hook")
	r.launch("next")
	must(t, os.Remove(path))
	r.contains(r.clamp("search", "--json", "database", "clock"), `"client": "codex"`, "nine seconds")
	r.contains(r.clamp("recap", "--session", id), "Codex: "+finding)
}

func TestAKeptRecapThatIsDamagedGivesWhatIsLeft(t *testing.T) {
	r := newRig(t)
	r.work("first", finding)
	r.exit("first")
	must(t, os.Remove(r.path("first")))
	path := decoded[struct{ Path string }](r, "sessions")[0].Path
	whole, err := os.ReadFile(path)
	must(t, err)
	r.write(path, strings.Replace(string(whole), `"refresh.go"`, `"refr`, 1)+`{"row":"torn`)
	r.contains(r.clamp("recap", "--session=first"), finding, "Why are users signed out?")
	r.contains(r.found("database", "clock"), "nine seconds")
}

func TestAKeptSessionCanBeCarriedUntilItIsForgotten(t *testing.T) {
	r := newRig(t)
	r.work("unwanted", finding)
	r.exit("unwanted")
	must(t, os.Remove(r.path("unwanted")))
	r.launch("heir")
	r.contains(r.runHook("UserPromptSubmit", "heir", `,"prompt":"carry:"`), finding)

	r.clamp("forget", "--yes", "unwanted")
	r.keepsNothingOf("database clock", "unwanted")
}

func TestForgetTakesASessionsWordsOutOfItsFork(t *testing.T) {
	r := newRig(t)
	parent := r.session("unwanted")
	parent.Prompt("Why are users signed out?")
	parent.Reply(finding)
	before, err := os.ReadFile(r.path("unwanted"))
	must(t, err)
	parent.Compact("auto", "Work goes on.")
	parent.Prompt("Now cache the vouchers.")
	whole, err := os.ReadFile(r.path("unwanted"))
	must(t, err)
	r.runHook("SessionStart", "fork", `,"source":"fork"`)
	r.write(r.path("fork"), strings.ReplaceAll(string(whole[len(before):]), `"unwanted"`, `"fork"`))
	r.exit("fork")
	r.contains(r.clamp("recap", "--session=fork"), finding)
	must(t, os.Remove(r.path("fork")))

	r.clamp("forget", "--yes", "unwanted")
	r.keepsNothingOf("database clock")
	r.contains(r.clamp("recap", "--session=fork"), "Now cache the vouchers.")
}
