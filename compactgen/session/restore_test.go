package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
)

// files describes all that clamp has stored.
func (m *machine) files() (listing string) {
	_ = filepath.WalkDir(m.dirs.File(), func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path)
		listing += path + " " + transcript.NewID(string(data), 0) + "\n"
		return nil
	})
	return listing
}

func TestReadingWritesNothing(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Pin)
	c.overflow()
	fork := c.fork("shop")
	fork.say("Go on.")
	before := c.files()
	fork.with(func(s *Session) {
		equal(t, len(s.Pins()), 1)
		_, planErr := s.Plan()
		_, auditErr := s.Audit()
		_, _, wordsErr := s.AuditWords()
		must(t, errors.Join(planErr, auditErr, wordsErr))
	})
	equal(t, c.files(), before)
}

func TestACopyOfATranscriptChangesNothing(t *testing.T) {
	for _, place := range []string{"elsewhere", "beside it"} {
		c, _ := withPinnedReply(t, tags.Pin)
		fork := c.fork("shop")
		fork.say("Go on.")
		copied := c.folder(fork.id + ".jsonl")
		if place == "beside it" {
			copied = filepath.Join(filepath.Dir(fork.path), "0-backup.jsonl")
		}
		data, _ := os.ReadFile(fork.path)
		must(t, os.WriteFile(copied, data, 0o600))
		w := c.workspace("")
		s, err := w.Open(copied, nil)
		must(t, err)
		must(t, s.Mark(Edit{Kind: tags.Bug}, s.Index.At(0)))
		must(t, w.Store.Close())

		fork.pin("No ORM", false)
		grandchild := fork.fork("shop")
		grandchild.say("Go on.")
		c.once(grandchild.overflow(), rule, "No ORM")
	}
}

func TestAForkFindsItsParent(t *testing.T) {
	for name, before := range map[string]func(*conversation){
		"behind a huge first line": func(c *conversation) { c.say(strings.Repeat("A", 2<<20)) },
		"with a clock that was fast": func(c *conversation) {
			c.clock = c.clock.Add(time.Hour)
			c.say("Go on.")
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newMachine(t).launch("shop")
			truth := c.clock
			before(c)
			c.pin(rule, false)
			c.clock = truth.Add(time.Minute)
			fork := c.fork("blog")
			fork.say("Go on.")
			c.pin("after the fork", false)
			fork.overflow()
			c.once(fork.has(), rule)
			c.never(fork.has(), "after the fork")
		})
	}
}

func TestAForkWithoutItsParentSaysSo(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Pin)
	fork := c.fork("shop")
	must(t, os.Remove(c.path))
	for range 3 {
		fork.say("Go on.")
	}
	c.once(fork.told, "could not find the session that this one was forked from")
}

func TestASnapshotIsFoundByItsSession(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Pin)
	c.save("Ship it")
	c.move("blog")
	c.once(c.clear().given, rule, "Goal: Ship it")
}

func TestAnOpenSessionFollowsItsFile(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Pin)
	c.with(func(s *Session) {
		left := c.path
		c.move("shop-fix")
		must(t, os.WriteFile(left, []byte(`{"type":"file-history-snapshot"}`+"\n"), 0o600))
		row := c.reply("After the move")
		_, err := s.Follow()
		must(t, err)
		equal(t, s.Index.Find(row) != nil, true)
		equal(t, s.Project(), c.folder("shop-fix"))
	})
}

func TestAnOpenSessionWritesToTheStoreThatIsThereNow(t *testing.T) {
	c, row := withPinnedReply(t, tags.Arch)
	c.with(func(s *Session) {
		must(t, os.RemoveAll(c.dirs.File()))
		must(t, s.Mark(Edit{Kind: tags.Pin}, s.Index.Find(row)))
		c.once(c.overflow(), rule)
	})
}

func TestASnapshotFromTagsFollowsThem(t *testing.T) {
	c, pinned := withPinnedReply(t, tags.Pin)
	c.tag(tags.Arch, c.reply("Use a queue."))
	dropped := c.reply("Use a mutex.")
	c.tag(tags.Arch, dropped)
	c.with(func(s *Session) {
		_, err := s.SaveFromTags()
		must(t, err)
	})
	c.once(c.overflow(), rule, "Use a queue.", "Use a mutex.")
	c.tag(tags.None, pinned)
	c.tag(tags.Drop, dropped)
	heir := c.clear()
	heir.never(heir.given, "Use a mutex.")
	// A reply that is no longer pinned is still a part of the conversation, but not of the snapshot.
	for _, text := range heir.unwritten {
		if strings.HasPrefix(text, "clamp snapshot:") {
			heir.once(text, "Use a queue.")
			heir.never(text, rule)
			return
		}
	}
	t.Error("no snapshot was given")
}

func TestARestoreThatFailsComesWithTheNextPrompt(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Pin)
	c.save("Ship it")
	c.damaged(func() {
		c.overflow()
		c.say("Go on.")
	})
	c.times(2, c.told, "is damaged") // for the first prompt and the restore, not for each hook and prompt
	c.once(c.say("Go on.")+c.say("Go on."), rule, "Goal: Ship it")
}

func TestAnAnswerThatCannotBeSentStaysOwed(t *testing.T) {
	c := newMachine(t).launch("shop")
	c.say("Go on.")
	c.pin(rule, false)
	w := c.workspace(c.cwd)
	defer w.Store.Close()
	event := Event{Name: "UserPromptSubmit", Session: c.id, Transcript: c.path, Cwd: c.cwd}
	if w.Handle(event, func(Answer) error { return os.ErrClosed }) == nil {
		t.Error("the failure was not reported")
	}
	c.once(c.say("Go on."), rule)
}

func TestAClientThatRecordsNoHookOutputGetsAllOnce(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Pin)
	c.oldClient = true
	c.say("Keep the old API up.")
	for round := range 3 {
		c.crashed = round == 1
		c.overflow()
		c.crashed = false
		c.say("Go on.")
		c.say("Go on.")
		c.once(c.has(), rule, "Keep the old API up.")
	}
}

func TestTheAuditClaimsOnlyWhatTheModelHas(t *testing.T) {
	c, row := withPinnedReply(t, tags.Pin)
	outcome := func() (outcome compactgen.Outcome) {
		c.with(func(s *Session) {
			findings, err := s.Audit()
			must(t, err)
			outcome = findings[0].Outcome
		})
		return outcome
	}
	c.mark(Edit{Kind: tags.Pin, Excerpt: new("Prices")}, row)
	c.overflow()
	equal(t, outcome(), compactgen.Restored)
	c.mark(Edit{Kind: tags.Pin, Excerpt: new("whole cents")}, row)
	equal(t, outcome(), compactgen.Missing)

	c.tag(tags.None, row)
	c.tag(tags.API, c.call("Bash", "command", "psql", "ledger_v2"))
	call := fmt.Sprintf("call%05d", c.count-3)
	c.compact("auto")
	equal(t, outcome(), compactgen.Kept)
	c.add(record{members: `"type":"system","subtype":"microcompact_boundary","microcompactMetadata":{"compactedToolIds":["` + call + `"]}`})
	equal(t, outcome(), compactgen.Missing)
	c.once(c.say("Go on."), "ledger_v2")
}

func TestOnlyAManualCompactionIsToldToCutTheRest(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Arch)
	auto := c.fire(Event{Name: "PreCompact", Trigger: "auto"})
	c.once(auto, rule)
	c.never(auto, "aggressiv")
	c.once(c.fire(Event{Name: "PreCompact", Trigger: "manual"}), "aggressively")
}

func TestFocusRowsComeWithEachCompaction(t *testing.T) {
	c, _ := withPinnedReply(t, tags.Arch)
	long := c.reply(strings.Repeat("I looked at one more handler. ", 100) + "Root cause: RotateToken deletes first.")
	c.tag(tags.Bug, long)
	for range 2 {
		given := c.overflow()
		c.once(given, rule, "Root cause: RotateToken deletes first.", "`clamp show "+long)
		c.never(c.say("Go on."), "clamp")
	}
}

func TestOldSessionsAreForgottenWhenOneEnds(t *testing.T) {
	old, _ := withPinnedReply(t, tags.Pin)
	old.pin("for good", true)
	old.clock = time.Now().Add(100 * 24 * time.Hour)
	next := old.launch("shop")
	next.fire(Event{Name: "SessionEnd", Reason: "other"})
	equal(t, old.pinTexts(), "for good true;")
	old.never(old.files(), old.id)
}

func TestARunWithNoPromptsKeepsOnlyTheLastDeliveries(t *testing.T) {
	m := newMachine(t)
	c := m.launch("shop")
	c.say("Keep money in cents.")
	c.pin("Ship on Tuesdays", false)
	for range 5 {
		c.call("Bash", "command", "true", "")
		c.compact("auto")
	}
	c.with(func(s *Session) {
		if kept := s.set.Ledger().Deliveries(); len(kept) != 2 {
			t.Errorf("got %d deliveries, want one of pins and one of words", len(kept))
		}
	})
	c.reply("Done.")
	c.say("Go on.")
	m.once(c.has(), "Keep money in cents.", "Ship on Tuesdays")
}
