package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/plain"
)

// listing prints rows as they come, in large writes, so that a long list is never held in memory.
type listing struct {
	env     *env
	asJSON  bool
	width   int // of the terminal; 0 if there is none
	count   int
	pending bytes.Buffer
	row     rowJSON // the one being encoded, which as a local would be allocated each time
}

// rowOptions write a row as an item of an indented list.
var rowOptions = json.JoinOptions(
	jsontext.WithIndentPrefix("  "),
	jsontext.WithIndent("  "),
	jsontext.AllowInvalidUTF8(true),
	jsontext.EscapeForJS(true),
)

func (e *env) newListing(asJSON bool) *listing {
	l := &listing{env: e, asJSON: asJSON}
	if width, _, err := term.GetSize(e.stdout.Fd()); err == nil {
		l.width = width
	}
	return l
}

func (e *env) printRows(rows []rowJSON, asJSON bool, whenEmpty string) error {
	l := e.newListing(asJSON)
	for _, r := range rows {
		if err := l.add(r); err != nil {
			return err
		}
	}
	l.finish(whenEmpty)
	return nil
}

func (l *listing) add(r rowJSON) error {
	const largeWrite = 32 << 10
	if l.pending.Len() > largeWrite {
		l.flush()
	}
	l.count++
	if !l.asJSON {
		l.addText(r)
		return nil
	}
	separator := ",\n  "
	if l.count == 1 {
		separator = "[\n  "
	}
	l.pending.WriteString(separator)
	l.row = r
	return json.MarshalWrite(&l.pending, &l.row, rowOptions)
}

func (l *listing) addText(r rowJSON) {
	state := ""
	switch {
	case r.Rewound:
		state = "(rewound) "
	case !r.Live && r.UUID != "":
		state = "(out) "
	}
	l.addLine(fmt.Sprintf("%s  %-4s %5s  %-7s %s%s", r.ID, cmp.Or(r.Suggested, r.Tag).Word(), r.size, r.source, state, r.title))
	if r.Note != "" {
		l.addLine(fmt.Sprintf("%22snote: %s", "", plain.Line(r.Note)))
	}
	if r.Reason != "" {
		reason := r.Reason
		if r.Excerpt != nil {
			reason += ": " + plain.Line(*r.Excerpt)
		}
		l.addLine(fmt.Sprintf("%22s%s", "", strings.TrimSuffix(reason, ": ")))
	}
	if r.Text != nil {
		l.pending.WriteString(strings.TrimSuffix(*r.Text, "\n") + "\n\n")
	}
}

// addLine adds a line that on a terminal must not wrap.
func (l *listing) addLine(line string) {
	line = strings.TrimRight(plain.Text(line), " ")
	if l.width > 0 {
		line = ansi.Truncate(line, l.width, "…")
	}
	l.pending.WriteString(line)
	l.pending.WriteByte('\n')
}

func (l *listing) flush() {
	l.env.write(plain.Text(l.pending.String()))
	l.pending.Reset()
}

func (l *listing) finish(whenEmpty string) {
	switch {
	case l.asJSON && l.count == 0:
		l.pending.WriteString("[]\n")
	case l.asJSON:
		l.pending.WriteString("\n]\n")
	case l.count == 0:
		l.env.warn(whenEmpty)
	}
	l.flush()
}
