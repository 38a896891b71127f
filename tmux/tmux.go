// Package tmux lists, reads and types into the panes of one tmux server.
package tmux

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const patience = 5 * time.Second

// Server is the tmux server that clamp runs in.
type Server struct {
	Socket  string
	OwnPane string
}

// Find returns the server that the environment names, or nil outside tmux.
func Find(getenv func(string) string) *Server {
	// TMUX is "socket,pid,session", and the socket's path may hold commas.
	parts := strings.Split(getenv("TMUX"), ",")
	socket := strings.Join(parts[:max(1, len(parts)-2)], ",")
	if socket == "" {
		return nil
	}
	return &Server{Socket: socket, OwnPane: getenv("TMUX_PANE")}
}

// Pane is a pane's state at one moment.
type Pane struct {
	ID       string
	Window   string
	Place    string // session:window.pane
	Command  string
	PID      int
	CursorX  int
	CursorY  int
	InMode   bool // copy mode, or another of tmux's own
	Mirrored bool // synchronize-panes would send its keys to other panes too
}

const paneFormat = "#{pane_id} #{window_id} #{pane_pid} #{cursor_x} #{cursor_y} #{pane_in_mode} #{pane_synchronized} " +
	"#{session_name}:#{window_index}.#{pane_index}\t#{pane_current_command}"

func parsePane(line string) (p Pane, ok bool) {
	const count = 8
	fields := strings.SplitN(line, " ", count)
	if len(fields) < count {
		return p, false
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(fields[i]) // a format that this tmux lacks is empty
		return n
	}
	p = Pane{
		ID:       fields[0],
		Window:   fields[1],
		PID:      number(2),
		CursorX:  number(3),
		CursorY:  number(4),
		InMode:   number(5) > 0,
		Mirrored: number(6) > 0,
	}
	p.Place, p.Command, _ = strings.Cut(fields[7], "\t")
	return p, true
}

// Panes lists every pane of the server once, even if its window is in several sessions.
func (s *Server) Panes() (panes []Pane, err error) {
	out, err := s.run("", "list-panes", "-a", "-F", paneFormat)
	seen := map[string]bool{}
	for line := range strings.SplitSeq(out, "\n") {
		if pane, ok := parsePane(line); ok && !seen[pane.ID] {
			panes = append(panes, pane)
			seen[pane.ID] = true
		}
	}
	return panes, err
}

// Capture returns a pane's state with its screen, colour codes included.
func (s *Server) Capture(target string) (Pane, string, error) {
	// One call, so that the cursor belongs to this very screen.
	out, err := s.run("", "display-message", "-p", "-t", target, paneFormat, ";", "capture-pane", "-p", "-e", "-t", target)
	first, screen, _ := strings.Cut(out, "\n")
	pane, ok := parsePane(first)
	if err == nil && !ok {
		err = fmt.Errorf("tmux has no pane %s", target)
	}
	return pane, screen, err
}

// Type sends fixed text as keys. Foreign text goes through Paste, which tmux does not parse.
func (s *Server) Type(pane, text string) error {
	_, err := s.run("", "send-keys", "-t", pane, "-l", "--", text)
	return err
}

// Press sends one key by its tmux name.
func (s *Server) Press(pane, key string) error {
	_, err := s.run("", "send-keys", "-t", pane, key)
	return err
}

// Paste sends text as a bracketed paste, and leaves the user's buffers alone.
func (s *Server) Paste(pane, text string) error {
	buffer := "clamp-" + strconv.Itoa(os.Getpid())
	_, err := s.run(text, "load-buffer", "-b", buffer, "-", ";", "paste-buffer", "-p", "-r", "-d", "-b", buffer, "-t", pane)
	return err
}

// ErrBufferOnly is Copy's error when the text has reached tmux's buffer, but no further.
var ErrBufferOnly = errors.New("the clipboard needs tmux 3.2")

// Copy puts text in tmux's buffer, and asks the terminal to put it on its clipboard.
func (s *Server) Copy(text string) error {
	_, err := s.run(text, "load-buffer", "-w", "-")
	if err == nil {
		return nil
	}
	_, err = s.run(text, "load-buffer", "-")
	if err != nil {
		return err
	}
	return ErrBufferOnly
}

func (s *Server) run(input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	// Without -u, tmux in a C locale would print "_" for each non-ASCII character.
	command := exec.CommandContext(ctx, "tmux", append([]string{"-u", "-S", s.Socket}, args...)...)
	var complaint bytes.Buffer
	command.Stdin = strings.NewReader(input)
	command.Stderr = &complaint
	command.WaitDelay = time.Second
	out, err := command.Output()
	switch {
	case err != nil && complaint.Len() > 0:
		return "", fmt.Errorf("tmux: %s", strings.TrimSpace(complaint.String()))
	case err != nil:
		return "", fmt.Errorf("tmux: %w", err)
	}
	return string(out), nil
}
