package deliver

import (
	"errors"
	"io"
	"strings"
	"time"

	"github.com/atotto/clipboard"
	"github.com/charmbracelet/x/ansi"

	"clamp/compactgen"
	"clamp/tmux"
	"clamp/transcript/plain"
)

// pasteLimit is the longest paste in which the client still runs a command.
const pasteLimit = 800

// Clipboard is the ways to reach the user's clipboard.
type Clipboard struct {
	Getenv   func(string) string
	Terminal io.Writer // nil if there is none
}

// Copied says what is on the clipboard, and what to do with it.
type Copied struct {
	Text   string
	Advice string
}

// Copy puts on the clipboard what will work when pasted. With byHook, a
// PreCompact hook will supply this very instruction to a plain /compact.
func (c Clipboard) Copy(instruction string, byHook bool) Copied {
	instruction = pasteable(instruction)
	copied := Copied{Text: compactgen.Command + instruction, Advice: "Paste it into Claude Code."}
	switch {
	case plain.Units(copied.Text) <= pasteLimit:
	case byHook:
		copied = Copied{Text: "/compact", Advice: "Too long to paste, but the hooks pass it on: a plain /compact does the same."}
	default:
		copied = Copied{Text: instruction, Advice: `Too long to paste as a command: type "/compact " first, then paste.`}
	}
	copied.Advice = c.write(copied.Text) + " " + copied.Advice
	return copied
}

// write tries each way in turn, and says where the text is.
func (c Clipboard) write(text string) string {
	if err := c.writeByProgram(text); err == nil {
		return "Copied."
	}
	err := c.writeByTerminal(text)
	switch {
	case err == nil:
		return "Sent to the terminal's clipboard, unconfirmed."
	case errors.Is(err, tmux.ErrBufferOnly):
		return "In tmux's buffer only (prefix ] pastes it): " + err.Error() + "."
	}
	return "No clipboard: copy the text yourself."
}

// Available reports whether a program can take text for the user's own clipboard.
func (c Clipboard) Available() bool {
	// Over SSH a program would fill the clipboard of the wrong machine.
	remote := c.Getenv("SSH_CONNECTION") != "" && c.Getenv("DISPLAY") == ""
	return !clipboard.Unsupported && !remote
}

func (c Clipboard) writeByProgram(text string) error {
	mangled := c.Getenv("WSL_DISTRO_NAME") != "" && strings.ContainsFunc(text, func(r rune) bool { return r > 0x7f })
	if !c.Available() || mangled {
		return errors.ErrUnsupported
	}
	done := make(chan error, 1)
	go func() { done <- clipboard.WriteAll(text) }()
	select {
	case err := <-done:
		return err
	case <-time.After(2 * time.Second):
		return errors.New("the clipboard program does not answer")
	}
}

func (c Clipboard) writeByTerminal(text string) error {
	// tmux ignores the sequence from an application, but sends it for its own buffers.
	if server := tmux.Find(c.Getenv); server != nil {
		err := server.Copy(text)
		if err == nil || errors.Is(err, tmux.ErrBufferOnly) {
			return err
		}
	}
	if c.Terminal == nil {
		return errors.ErrUnsupported
	}
	_, err := io.WriteString(c.Terminal, ansi.SetSystemClipboard(text))
	return err
}
