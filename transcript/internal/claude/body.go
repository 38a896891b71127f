package claude

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// Body implements row.Client.
func (Client) Body(file io.ReaderAt, path string, r *row.Row) (body row.Body, err error) {
	own, err := row.Own(r).Read(file)
	if err != nil {
		return body, err
	}
	named := "" // the file that a call names
	withCursor(own, func(c *cursor) {
		switch {
		case row.IsFlat(r):
			row.AddSection(&body, row.StyleFor(r), strings.Join(c.flatten(), "\n"), r.Label)
		case r.Kind == row.Tool:
			withCursor(c.readBlock().input, func(input *cursor) { named = addInput(&body, input, "") })
			row.StartResult(&body)
		default:
			row.AddSection(&body, row.StyleFor(r), joinWords(c.readRowBlocks()), "")
		}
		err = c.Err()
	})
	if err != nil {
		return row.Body{}, row.ErrReload
	}
	if !r.Answered() {
		return body, nil
	}
	text, err := resultText(file, path, r)
	row.AddSection(&body, row.Verbatim, "", "")
	row.StartResult(&body)
	if r.Failed {
		row.AddSection(&body, row.Verbatim, text, "")
	} else {
		row.AddSection(&body, row.StyleFor(r), text, named)
	}
	return body, err
}

// ShowsStrings tells a search that Body leaves nothing out of a string.
func (Client) ShowsStrings() {}

func resultText(file io.ReaderAt, path string, r *row.Row) (text string, err error) {
	raw, err := row.DetailsOf(r).Result.Read(file)
	withCursor(raw, func(c *cursor) { text = joinWords(c.readContent()) })
	if r.InSideFile() {
		text = cmp.Or(readSideFile(path, text), text)
	}
	return text, err
}

// Arguments implements row.Extras.
func (Client) Arguments(own []byte) (string, bool) {
	var values []string
	withCursor(own, func(call *cursor) {
		withCursor(call.readBlock().input, func(input *cursor) { values = input.values(nil) })
	})
	return strings.Join(values, "\n"), true
}

// readRowBlocks reads the blocks of a row. The results and notices in a user record have rows of their own.
func (c *cursor) readRowBlocks() []block {
	if c.Peek() != '[' {
		return c.readContent()
	}
	return slices.DeleteFunc(c.readContent(), func(b block) bool { return b.isResult() || b.clientSource() != "" })
}

// addInput lists a call's arguments, and returns the file that they name.
func addInput(b *row.Body, c *cursor, file string) string {
	for key := range c.Members() {
		name := string(key)
		if name == "edits" && c.Peek() == '[' {
			for range c.Items() {
				addInput(b, c, file)
			}
			continue
		}
		value := c.argument()
		style := row.Verbatim
		switch name {
		case "file_path", "notebook_path":
			file = value
		case "command":
			row.AddSection(b, row.Code, "$ "+value, "command.sh")
			continue
		case "old_string":
			style = row.Removed
		case "new_string":
			style = row.Added
		case "content", "new_source":
			style = row.Code
		case "prompt", "plan":
			style = row.Markdown
		}
		if style == row.Verbatim && !strings.Contains(value, "\n") {
			row.AddSection(b, row.Caption, name+": "+value, "")
		} else {
			row.AddSection(b, row.Caption, name+":", "")
			row.AddSection(b, style, value, file)
		}
	}
	return file
}

// argument writes the next value for a reader: strings bare, a list one item a line.
func (c *cursor) argument() string {
	var parts []string
	switch c.Peek() {
	case '"':
		return c.Text()
	case '[':
		for range c.Items() {
			parts = append(parts, c.argument())
		}
		return strings.Join(parts, "\n")
	case '{':
		for name := range c.Members() {
			parts = append(parts, string(name)+": "+c.argument())
		}
		return strings.Join(parts, ", ")
	}
	return string(c.Raw())
}

// values appends the strings and numbers in the next value.
func (c *cursor) values(list []string) []string {
	switch c.Peek() {
	case '"':
		list = append(list, c.Text())
	case 't', 'f', 'n':
		c.Raw()
	case '[':
		for range c.Items() {
			list = c.values(list)
		}
	case '{':
		for range c.Members() {
			list = c.values(list)
		}
	default:
		list = append(list, string(c.Raw()))
	}
	return list
}

const sideFileMark = "<persisted-output>"

var sideFileName = plain.Pattern(`(?m)saved to: .*[/\\]tool-results[/\\]([\w.-]+)\s*$`)

// readSideFile takes only the file's name from the preview. The folder may have
// moved, and transcript text must not choose what clamp opens.
func readSideFile(path, preview string) string {
	name := sideFileName().FindStringSubmatch(preview)
	if name == nil {
		return ""
	}
	dir := strings.TrimSuffix(path, ".jsonl")
	if parent := filepath.Dir(path); filepath.Base(parent) == "subagents" {
		dir = filepath.Dir(parent)
	}
	file, err := lines.Open(filepath.Join(dir, "tool-results", name[1]))
	if err != nil {
		return ""
	}
	defer file.Close()
	if file.Size > lines.MaxLine {
		return ""
	}
	text, _ := lines.ReadAt(file, nil, 0, file.Size) // on failure the preview stands
	return string(text)
}
