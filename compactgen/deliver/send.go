package deliver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"clamp/compactgen"
	"clamp/tags/home"
	"clamp/tmux"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Courier sends to the pane of one session.
type Courier struct {
	Server     *tmux.Server
	Dirs       home.Dirs
	Transcript string
}

// Refusal is a verdict that stopped Send before it typed anything.
type Refusal struct{ Verdict Verdict }

func (r Refusal) Error() string { return "not sent: " + string(r.Verdict) }

// CanSteer is an error for a session whose client takes no instruction from clamp. It says why, and what to do.
func (c Courier) CanSteer() error {
	if client := transcript.ClientOf(c.Transcript); !client.Steerable {
		return fmt.Errorf("%s's /compact takes no instruction, and clamp never types into its pane, where a key could approve a command. "+
			"Run /compact there yourself: the hooks then restore your pins and the recap", client.Title)
	}
	return nil
}

// Send types /compact with an instruction, using the user's own key bindings. It
// checks the screen after every step, and submits only on seeing the command in the box.
// With no pane, it sends through clamp's plugin.
func (c Courier) Send(pane, instruction string) (*Watch, error) {
	if err := c.CanSteer(); err != nil {
		return nil, err
	}
	if pane == "" {
		return c.sendByPlugin(instruction)
	}
	state, err := c.readPaneAndSettings(pane)
	if err != nil {
		return nil, err
	}
	verdict := state.verdict(transcript.IDOf(c.Transcript))
	if !verdict.Sendable() {
		return nil, Refusal{Verdict: verdict}
	}
	t := &typist{courier: c, pane: pane}
	if verdict == Draft {
		if err := t.stash(state.keys.stash); err != nil {
			return nil, err
		}
	}
	var watch *Watch
	err = t.typeCommand(pasteable(instruction), state.vimHidden)
	if err == nil {
		watch, err = t.submit(state.keys.submit)
	}
	if err != nil && verdict == Draft {
		return nil, fmt.Errorf("%w; in an empty box, %s brings your draft back", err, state.keys.stash)
	}
	return watch, err
}

// typist takes a pane through the steps of sending.
type typist struct {
	courier Courier
	pane    string
	box     inputBox // as it was after the last step
}

func (t *typist) press(keys chord) error {
	for _, key := range keys {
		if err := t.courier.Server.Press(t.pane, key); err != nil {
			return err
		}
	}
	return nil
}

func (t *typist) stash(keys chord) error {
	if err := t.press(keys); err != nil {
		return err
	}
	otherwise := fmt.Sprintf("the pane does not say that %s stashed your draft; if its box is empty, %[1]s brings the draft back", keys)
	return t.expect(otherwise, func(b inputBox) bool { return b.empty() && b.hasStash() })
}

const notShown = "the input box does not show what was typed"

// typeText types, and waits for the box to hold one of the results.
func (t *typist) typeText(text string, results ...string) error {
	if err := t.courier.Server.Type(t.pane, text); err != nil {
		return err
	}
	return t.expect(notShown, func(b inputBox) bool {
		// The client may add a dim completion after the cursor.
		return !b.atStart && slices.ContainsFunc(results, func(result string) bool { return strings.HasPrefix(b.typed(), result) })
	})
}

// enterInsertMode leaves the box empty and in insert mode, whichever of vim's modes it was in.
func (t *typist) enterInsertMode() error {
	// In normal mode the "i" is a command, and only the dot arrives.
	if err := t.typeText("i.", ".", "i."); err != nil {
		return err
	}
	for range t.box.typed() {
		if err := t.press(chord{"BSpace"}); err != nil {
			return err
		}
	}
	return t.expect("the input box did not clear", inputBox.empty)
}

func (t *typist) typeCommand(instruction string, vimHidden bool) error {
	if vimHidden {
		if err := t.enterInsertMode(); err != nil {
			return err
		}
	}
	// One harmless key first: if it does not arrive as text, the rest would run as commands.
	if err := t.typeText("/", "/"); err != nil {
		return err
	}
	if err := t.typeText(compactgen.Command[1:], "/compact"); err != nil {
		return err
	}
	if instruction == "" {
		return nil
	}
	// The client runs no command that is inside a long paste, so only the rest is pasted.
	if err := t.courier.Server.Paste(t.pane, instruction); err != nil {
		return err
	}
	command := squash(compactgen.Command + instruction)
	return t.expect(notShown, func(b inputBox) bool { return shows(b, command) })
}

func (t *typist) submit(keys chord) (*Watch, error) {
	watch := &Watch{courier: t.courier, active: time.Now()}
	if info, err := os.Stat(t.courier.Transcript); err == nil {
		watch.offset = info.Size()
	}
	if err := t.press(keys); err != nil {
		return nil, err
	}
	return watch, t.await(keys.String()+" did not submit the command, which is still in the input box", func(s paneState) (bool, error) {
		b, _ := s.inputBox()
		// A stashed draft comes back at once, and may read just like the command.
		left := b.typed() != t.box.typed() || b.hasStash() != t.box.hasStash()
		return left || s.busy(), nil
	})
}

// expect waits for the input box to show that a step has worked.
func (t *typist) expect(otherwise string, worked func(inputBox) bool) error {
	return t.await(otherwise, func(s paneState) (bool, error) {
		if s.pane.InMode || s.status() == statusWaiting {
			return false, errors.New("stopped before submitting: a dialog or copy mode opened in the pane")
		}
		b, found := s.inputBox()
		t.box = b
		return found && worked(b), nil
	})
}

func (t *typist) await(otherwise string, done func(paneState) (bool, error)) error {
	const (
		patience = 3 * time.Second
		pause    = 20 * time.Millisecond
	)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		s, err := t.courier.readPane(t.pane)
		if err != nil {
			return err
		}
		finished, err := done(s)
		if finished || err != nil {
			return err
		}
	}
	return errors.New("stopped: " + otherwise)
}

// SendWhenIdle is Send once Claude has finished, and the user has stopped typing.
func (c Courier) SendWhenIdle(ctx context.Context, pane, instruction string) (*Watch, error) {
	if err := c.CanSteer(); err != nil {
		return nil, err
	}
	if pane == "" {
		return c.sendByPluginWhenIdle(ctx, instruction)
	}
	const pollsOfRest = 10
	var last tmux.Pane
	for resting := 0; ctx.Err() == nil; time.Sleep(pollEvery) {
		s, err := c.readPane(pane)
		if err != nil {
			return nil, err
		}
		resting++
		if s.pane != last {
			last = s.pane
			resting = 0
		}
		switch verdict := s.screenVerdict(transcript.IDOf(c.Transcript)); {
		case verdict == NotClaude, verdict == OtherSession:
			return nil, Refusal{Verdict: verdict}
		case verdict == Ready, verdict == Draft && resting >= pollsOfRest:
			watch, err := c.Send(pane, instruction)
			if !errors.Is(err, Refusal{Verdict: Busy}) {
				return watch, err
			}
		}
	}
	return nil, ctx.Err()
}

var placeholder = plain.Pattern(`^/compact\[Pastedtext#\d+[^\]]*\]$`)

// shows reports whether the box holds the whole command. A small box shows only its end.
func shows(b inputBox, command string) bool {
	const enough = 20
	typed := b.typed()
	scrolled := len(typed) >= enough && len(typed) < len(command)-len("/compact") && strings.HasSuffix(command, typed)
	return typed == command || placeholder().MatchString(typed) || scrolled
}

// pasteable keeps a last backslash from turning Enter into a new line.
func pasteable(instruction string) string {
	instruction = plain.Line(instruction)
	if strings.HasSuffix(instruction, `\`) {
		return instruction + " ."
	}
	return instruction
}
