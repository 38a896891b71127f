package codex

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// read returns the JSON value at a span, which no longer is one if the file has been rewritten.
func read(file io.ReaderAt, at lines.Span) ([]byte, error) {
	if at.Length <= 1 {
		return nil, nil // a notice has no text
	}
	data, err := at.Read(file)
	if err != nil {
		return nil, err
	}
	if c := cursorAt(data); c.Raw() == nil || !c.Finished() {
		return nil, row.ErrReload
	}
	return data, nil
}

const encryptedSummary = "Codex encrypts this summary, so clamp cannot tell what it holds."

// Body implements row.Client.
func (Client) Body(file io.ReaderAt, _ string, r *row.Row) (body row.Body, err error) {
	own, err := read(file, row.Own(r))
	switch {
	case err != nil:
	case isProposal(r):
		_, plan := splitPlan(shown(own))
		row.AddSection(&body, row.Markdown, plan, "")
		row.StartResult(&body)
	case r.Kind == row.Tool:
		return callBody(file, own, r)
	case r.Kind == row.Reply:
		rest, _ := splitPlan(shown(own))
		row.AddSection(&body, row.Markdown, rest, "")
	case r.IsEncrypted():
		row.AddSection(&body, row.Caption, encryptedSummary, "")
	case own == nil && r.Kind == row.Context:
		row.AddSection(&body, row.Verbatim, r.Label, "")
	default:
		row.AddSection(&body, row.StyleFor(r), shown(own), "")
	}
	return body, err
}

func callBody(file io.ReaderAt, own []byte, r *row.Row) (body row.Body, err error) {
	if isEvent(r) {
		addEventInput(&body, eventIn(own))
	} else {
		addInput(&body, string(inputOf(own)), r)
	}
	row.StartResult(&body)
	if !r.Answered() {
		return body, nil
	}
	output, err := outputOf(file, r)
	row.AddSection(&body, row.Verbatim, "", "")
	row.StartResult(&body)
	if r.Failed {
		row.AddSection(&body, row.Verbatim, output, "")
	} else {
		row.AddSection(&body, row.StyleFor(r), output, r.Subject())
	}
	return body, err
}

// isEvent reports whether a row has no call of its own: it is one of several things that a script did.
func isEvent(r *row.Row) bool { return row.Own(r) == row.DetailsOf(r).Event }

func eventIn(data []byte) payload {
	var d decoder
	d.Reset(data, 0)
	d.readPayload(&d.outer)
	return d.outer
}

func addCommand(body *row.Body, command string) {
	row.AddSection(body, row.Code, "$ "+command, "command.sh")
}

func addEventInput(body *row.Body, event payload) {
	if event.command.exists() {
		addCommand(body, readCommand(event.command.cursor()))
	} else {
		addPatch(body, diffOf(readChanges(event.changes.cursor())))
	}
}

// addInput shows a command or a patch as such, also where a script does nothing but pass it on.
func addInput(body *row.Body, input string, r *row.Row) {
	isJSON := strings.HasPrefix(input, "{")
	switch command := commandOf(input); {
	case r.Source == toolEdit && command == "":
		addPatch(body, cmp.Or(cursorAt([]byte(input)).Field("input"), patchIn(input), input))
	case command != "":
		addCommand(body, command)
	case !isJSON:
		row.AddSection(body, row.Code, input, "script.js")
	default:
		c := cursorAt([]byte(input))
		for name := range c.Members() {
			row.AddSection(body, row.Caption, string(name)+": "+valuesIn(c.Raw()), "")
		}
	}
}

// commandOf is the one command that a call's input runs, or "".
func commandOf(input string) string {
	if strings.HasPrefix(input, "{") {
		return commandIn(cursorAt([]byte(input)))
	}
	if strings.HasPrefix(input, "*** ") {
		return ""
	}
	return scriptAction(input).command
}

// addPatch colours each run of lines by the sign that they start with.
func addPatch(body *row.Body, patch string) {
	styles := map[byte]row.Style{'+': row.Added, '-': row.Removed, '*': row.Caption, '@': row.Caption}
	var run []string
	style := row.Verbatim
	flush := func() {
		if run != nil {
			row.AddSection(body, style, strings.Join(run, "\n"), "")
		}
		run = nil
	}
	for line := range strings.Lines(patch) {
		if styles[line[0]] != style {
			flush()
			style = styles[line[0]]
		}
		run = append(run, strings.TrimSuffix(line, "\n"))
	}
	flush()
}

// outputOf is what a call returned, without the JSON that some versions and scripts wrap it in.
func outputOf(file io.ReaderAt, r *row.Row) (string, error) {
	data, err := read(file, row.DetailsOf(r).Result)
	if isEvent(r) {
		return eventIn(data).output.text(), err
	}
	var texts []string
	for _, p := range appendParts(nil, value{raw: data}) {
		text := jsonscan.StringBytes(p.text.raw)
		if p.isImage {
			text = []byte(imageWords)
		} else if isWrapped(text) {
			text = []byte(cursorAt(text).Field("output"))
		}
		texts = append(texts, strings.TrimSuffix(string(text), "\n"))
	}
	output := strings.Join(texts, "\n")
	if heading, rest, found := strings.Cut(output, "\nOutput:"); found && strings.Contains(heading, "Wall time") && strings.Count(heading, "\n") < 5 {
		output = strings.TrimPrefix(rest, "\n")
		// Only a call that went wrong, or goes on, needs the heading.
		if r.Failed || r.Unfinished() {
			output = strings.TrimSpace(statusIn(heading) + "\n" + output)
		}
	}
	return output, err
}

func isWrapped(text []byte) bool {
	if !bytes.HasPrefix(text, []byte("{")) || !bytes.Contains(text, []byte(`"exit_code"`)) {
		return false
	}
	c := cursorAt(text)
	return c.Field("output") != "" && c.Finished() || bytes.Contains(text, []byte(`"chunk_id"`)) && c.Finished()
}

// statusIn is the line of an output's heading that says how the call ended.
func statusIn(heading string) string {
	for line := range strings.SplitSeq(heading, "\n") {
		if row.HasAnyPrefix(line, []string{"Exit code", "Process ", "Script failed", "Script running", "Script terminated"}) {
			return line
		}
	}
	return ""
}

// Arguments implements row.Extras.
func (Client) Arguments(own []byte) (values string, known bool) {
	input := inputOf(own)
	if !bytes.HasPrefix(own, []byte(`"{`)) || commandIn(cursorAt(input)) != "" {
		return "", false // the body has no names
	}
	return valuesIn(input), true
}

// Patch implements row.Extras.
func (Client) Patch(file *lines.File, r *row.Row) string {
	data, _ := read(file, row.DetailsOf(r).Event) // without it, the body still shows the edit
	return diffOf(readChanges(eventIn(data).changes.cursor()))
}

// diffOf names the files only where there are several.
func diffOf(changes []change) string {
	signs := map[string]string{"add": "+", "delete": "-"}
	var diff strings.Builder
	for _, one := range changes {
		if len(changes) > 1 {
			diff.WriteString("@@ " + one.path + "\n")
		}
		for line := range strings.Lines(jsonscan.Unquote(one.text)) {
			diff.WriteString(signs[one.kind] + strings.TrimRight(line, "\r\n") + "\n")
		}
	}
	return strings.TrimSuffix(diff.String(), "\n")
}
