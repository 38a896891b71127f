package deliver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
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

var placeholder = regexp.MustCompile(`^/compact\[Pastedtext#\d+[^\]]*\]$`)

// Send types /compact with an instruction. It checks the screen after every
// step, and presses Enter only on seeing the command in the box.
func (c Courier) Send(pane, instruction string) (*Watch, error) {
	instruction = pasteable(instruction)
	verdict, err := c.Check(pane)
	if err != nil {
		return nil, err
	}
	if !verdict.Sendable() {
		return nil, Refusal{Verdict: verdict}
	}
	command := squash(compactgen.Command + instruction)
	steps := []struct {
		needed bool
		act    func() error
		took   func(box) bool
	}{
		{needed: verdict == Draft, act: func() error { return c.Server.Press(pane, "C-s") }, took: box.empty},
		// One harmless key first: if it does not arrive as text, the rest would run as commands.
		{
			needed: true,
			act:    func() error { return c.Server.Type(pane, "/") },
			took:   func(b box) bool { return !b.atStart && strings.HasPrefix(b.typed(), "/") },
		},
		{
			needed: true,
			act:    func() error { return c.Server.Type(pane, compactgen.Command[1:]) },
			took:   func(b box) bool { return strings.HasPrefix(b.typed(), "/compact") },
		},
		// The client runs no command that is inside a long paste, so only the rest is pasted.
		{
			needed: instruction != "",
			act:    func() error { return c.Server.Paste(pane, instruction) },
			took:   func(b box) bool { return shows(b, command) },
		},
	}
	for _, step := range steps {
		if !step.needed {
			continue
		}
		err = step.act()
		if err == nil {
			err = c.await(pane, step.took)
		}
		if err != nil && verdict == Draft {
			return nil, fmt.Errorf("%w; Ctrl-S there brings your draft back", err)
		} else if err != nil {
			return nil, err
		}
	}
	watch := &Watch{courier: c, active: time.Now()}
	if info, err := os.Stat(c.Transcript); err == nil {
		watch.offset = info.Size()
	}
	return watch, c.Server.Press(pane, "Enter")
}

// SendWhenIdle is Send once Claude has finished, and the user has stopped typing.
func (c Courier) SendWhenIdle(ctx context.Context, pane, instruction string) (*Watch, error) {
	const pollsOfRest = 10
	var last tmux.Pane
	for resting := 0; ctx.Err() == nil; time.Sleep(pollEvery) {
		s, err := c.look(pane)
		if err != nil {
			return nil, err
		}
		resting++
		if s.pane != last {
			last = s.pane
			resting = 0
		}
		switch verdict := s.verdict(transcript.IDOf(c.Transcript)); {
		case verdict == NotClaude, verdict == OtherSession:
			return nil, Refusal{Verdict: verdict}
		case verdict == Ready, verdict == Draft && resting >= pollsOfRest:
			if watch, err := c.Send(pane, instruction); !errors.Is(err, Refusal{Verdict: Busy}) {
				return watch, err
			}
		}
	}
	return nil, ctx.Err()
}

// shows reports whether the box holds the whole command. A small box shows only its end.
func shows(b box, command string) bool {
	const enough = 20
	typed := b.typed()
	scrolled := len(typed) >= enough && len(typed) < len(command)-len("/compact") && strings.HasSuffix(command, typed)
	return typed == command || placeholder.MatchString(typed) || scrolled
}

// pasteable keeps a last backslash from turning Enter into a new line.
func pasteable(instruction string) string {
	instruction = plain.Line(instruction)
	if strings.HasSuffix(instruction, `\`) {
		return instruction + " ."
	}
	return instruction
}

func (c Courier) await(pane string, took func(box) bool) error {
	const patience, pause = 3 * time.Second, 20 * time.Millisecond
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		s, err := c.look(pane)
		if err != nil {
			return err
		}
		if s.pane.InMode || (s.process != nil && s.process.Status == "waiting") {
			return errors.New("stopped before Enter: a dialog or copy mode opened in the pane")
		}
		if b, found := s.box(); found && took(b) {
			return nil
		}
	}
	return errors.New("stopped before Enter: the input box does not show what was typed")
}
