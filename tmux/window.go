package tmux

import "strings"

// NewWindow runs a program in a new window, and turns to it. Variables are NAME=value.
// The command must have an argument, or tmux would hand it to a shell.
func (s *Server) NewWindow(folder string, variables, command []string) error {
	// tmux expands formats in the folder, and a format can run a command.
	args := []string{"new-window", "-P", "-F", "#{window_id}", "-c", literal(strings.ReplaceAll(folder, "#", "##"))}
	for _, variable := range variables {
		args = append(args, "-e", literal(variable))
	}
	args = append(args, "--")
	for _, word := range command {
		args = append(args, literal(word))
	}
	window, err := s.run("", args...)
	if err != nil {
		return err
	}
	// This keeps the message of a program that fails on screen. Before 3.2 tmux lacks it, and the window just closes.
	_, _ = s.run("", "set-option", "-w", "-t", strings.TrimSpace(window), "remain-on-exit", "failed")
	return nil
}

// literal escapes a last semicolon, which tmux would take for the end of its command.
func literal(word string) string {
	if rest, found := strings.CutSuffix(word, ";"); found {
		return rest + `\;`
	}
	return word
}

// Show turns to a pane, in whichever window and session it is.
func (s *Server) Show(pane string) error {
	_, err := s.run("", "select-window", "-t", pane, ";", "select-pane", "-t", pane)
	if err == nil {
		_, _ = s.run("", "switch-client", "-t", pane) // it fails if no terminal is attached
	}
	return err
}
