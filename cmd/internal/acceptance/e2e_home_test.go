//go:build e2e

package acceptance

import "testing"

func TestRealHomeResumesAndCarries(t *testing.T) {
	const conclusion = "The database clock runs nine seconds ahead."
	l := newLab(t, "{}")
	first := l.start()
	first.say("why are users signed out", answer{text: conclusion})
	id := first.process().Session
	first.submit("/exit")
	first.shows("exited 0")
	first.enter("clamp --all-sessions")
	first.shows("why are users signed out", conclusion)

	first.press("C-n")
	first.shows("A new tmux window")
	heir := &claude{&pane{l.rig, l.tmux("display-message", "-p", "#{pane_id}")}, l.api}
	heir.shows("clamp carried")
	heir.until("idle")
	if heir.process().Session == id {
		t.Errorf("the old session is on screen:\n%s", heir.screen())
	}
	l.contains(heir.say("go on"), conclusion)

	first.press("-l", id)
	first.shows("1 session ·")
	first.press("C-r")
	first.shows("resumes the session")
	resumed := &claude{&pane{l.rig, l.tmux("display-message", "-p", "#{pane_id}")}, l.api}
	resumed.waitFor("the old session", func() bool { return resumed.process().Session == id })
	resumed.shows(conclusion)
	first.shows("idle")
}
