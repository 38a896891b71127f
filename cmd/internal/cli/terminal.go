package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/plain"
)

// progress shows on a terminal how far a slow read has come.
func (e *env) progress() func(float64) {
	if !isTerminal(e.stderr) {
		return nil
	}
	start := e.now()
	shown := -1
	return func(share float64) {
		if percent := int(share * 100); percent != shown && e.now().Sub(start) > 300*time.Millisecond {
			fmt.Fprintf(e.stderr, "\rreading %d%%", percent)
			shown = percent
		}
		if share >= 1 && shown >= 0 {
			fmt.Fprint(e.stderr, "\r"+ansi.EraseEntireLine)
		}
	}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

func (e *env) write(text string) {
	_, err := e.stdout.WriteString(text)
	e.outErr = cmp.Or(e.outErr, err)
}

// print is the way to stdout for anything that may hold foreign text.
func (e *env) print(lines ...string) {
	for _, line := range lines {
		e.write(strings.TrimSuffix(plain.Text(line), "\n") + "\n")
	}
}

func (e *env) printf(format string, args ...any) { e.print(fmt.Sprintf(format, args...)) }

// row prints one line of a listing, which on a terminal must not wrap.
func (e *env) row(format string, args ...any) {
	line := strings.TrimRight(plain.Text(fmt.Sprintf(format, args...)), " ")
	if width, _, err := term.GetSize(e.stdout.Fd()); err == nil && width > 0 {
		line = ansi.Truncate(line, width, "…")
	}
	e.print(line)
}

// paragraph prints text after a heading. On a terminal it breaks the lines between words, and keeps them clear of the heading.
func (e *env) paragraph(heading, text string) {
	const leastRoom = 20
	text = plain.Text(text)
	width, _, _ := term.GetSize(e.stdout.Fd()) // 0 for a pipe, which wraps nothing
	if room := width - len(heading); room >= leastRoom {
		text = ansi.Wrap(text, room, "")
		text = strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", len(heading)))
	}
	e.print(heading + text)
}

func (e *env) warn(message string) {
	if message != "" {
		fmt.Fprintln(e.stderr, "clamp: "+plain.Text(message))
	}
}

func printJSON[T any](e *env, values []T) error {
	data, err := json.Marshal(values, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), jsontext.EscapeForJS(true))
	if err == nil {
		e.print(string(data))
	}
	return err
}

// confirm asks a question whose answer is no unless the user says otherwise.
func (e *env) confirm(question string, yes bool) error {
	switch {
	case yes:
		return nil
	case !isTerminal(e.stdin):
		return errors.New("nothing was changed: there is no terminal to ask on, so add --yes")
	case !e.ask(question):
		return errors.New("nothing was changed")
	}
	return nil
}

func (e *env) ask(question string) bool {
	fmt.Fprint(e.stderr, question+" [y/N] ")
	answer, _ := bufio.NewReader(e.stdin).ReadString('\n') // no answer is no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// offer asks a question that a bare Enter answers with yes. The end of the input is no answer, and so no.
func (e *env) offer(question string) bool {
	fmt.Fprint(e.stderr, question+" [Y/n] ")
	answer, err := bufio.NewReader(e.stdin).ReadString('\n')
	answer = strings.ToLower(strings.TrimSpace(answer))
	return err == nil && (answer == "" || answer == "y" || answer == "yes")
}

// orNull makes an unknown count null in JSON.
func orNull(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}
