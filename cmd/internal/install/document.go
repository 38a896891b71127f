package install

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"clamp/tags/home"
)

// document is a JSON text that is edited by splicing, so that every byte
// outside an edit stays as it was. An edit outdates all values found before it.
type document struct {
	bom  []byte
	text []byte
	root hujson.Value
}

func parse(data []byte) (*document, error) {
	d := &document{text: bytes.TrimPrefix(data, []byte("\ufeff"))}
	d.bom = data[:len(data)-len(d.text)]
	if bytes.Contains(data, []byte{0}) {
		return nil, fmt.Errorf("line 1: it is not UTF-8 text; if it is UTF-16, save it as UTF-8")
	}
	if len(bytes.TrimSpace(d.text)) == 0 {
		d.text = []byte("{}\n")
	}
	// hujson takes comments and trailing commas, which Claude Code does not.
	if err := home.CheckObject(d.text); err != nil {
		return nil, err
	}
	var err error
	d.root, err = hujson.Parse(d.text)
	return d, err
}

func (d *document) bytes() []byte { return slices.Concat(d.bom, d.text) }

func (d *document) splice(start, end int, with string) {
	d.text = slices.Concat(d.text[:start], []byte(with), d.text[end:])
	d.root, _ = hujson.Parse(d.text) // Plan checks the result as a whole
}

func (d *document) source(v *hujson.Value) string { return string(d.text[v.StartOffset:v.EndOffset]) }

func (d *document) replace(v *hujson.Value, with string) { d.splice(v.StartOffset, v.EndOffset, with) }

// item is a member of an object or an element of an array.
type item struct {
	name  string
	start int // of its name, if it has one
	value *hujson.Value
}

func itemsOf(container *hujson.Value) (items []item) {
	if container == nil {
		return nil
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			items = append(items, item{name: textOf(&m.Name), start: m.Name.StartOffset, value: &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			items = append(items, item{start: c.Elements[i].StartOffset, value: &c.Elements[i]})
		}
	}
	return items
}

func textOf(v *hujson.Value) string {
	if v == nil || v.Value.Kind() != '"' {
		return ""
	}
	return v.Value.(hujson.Literal).String()
}

// member follows names down from a value, and returns nil where one is missing.
func member(v *hujson.Value, names ...string) *hujson.Value {
	for _, name := range names {
		items := itemsOf(v)
		i := slices.IndexFunc(items, func(it item) bool { return it.name == name })
		if i < 0 {
			return nil
		}
		v = items[i].value
	}
	return v
}

func (d *document) at(names ...string) *hujson.Value { return member(&d.root, names...) }

func quoted(text string) string {
	data, _ := jsontext.AppendQuote(nil, text) // invalid bytes are replaced
	return string(data)
}

// indentAt is the white space that starts the line of an offset, and whether nothing else precedes it.
func (d *document) indentAt(offset int) (indent string, startsLine bool) {
	line := string(d.text[bytes.LastIndexByte(d.text[:offset], '\n')+1 : offset])
	rest := strings.TrimLeft(line, " \t")
	return line[:len(line)-len(rest)], rest == ""
}

// add appends a value to a container, laid out like what is around it. In an array, name is "".
func (d *document) add(container *hujson.Value, name, value string) {
	newline := "\n"
	unit := ""
	if bytes.Contains(d.text, []byte("\r\n")) {
		newline = "\r\n"
	}
	if top := itemsOf(&d.root); len(top) > 0 {
		unit, _ = d.indentAt(top[0].start)
	}
	unit = cmp.Or(unit, "  ")
	if name != "" {
		name = quoted(name) + ": "
	}
	laidOut := func(indent string) string {
		pretty := jsontext.Value(value)
		_ = pretty.Indent(jsontext.WithIndent(unit), jsontext.WithIndentPrefix(indent)) // clamp's own values are valid
		return newline + indent + name + strings.ReplaceAll(string(pretty), "\n", newline)
	}
	items := itemsOf(container)
	if len(items) == 0 {
		outer, _ := d.indentAt(container.StartOffset)
		d.splice(container.StartOffset+1, container.EndOffset-1, laidOut(outer+unit)+newline+outer)
		return
	}
	last := items[len(items)-1]
	if indent, startsLine := d.indentAt(last.start); startsLine {
		d.splice(last.value.EndOffset, last.value.EndOffset, ","+laidOut(indent))
	} else {
		d.splice(last.value.EndOffset, last.value.EndOffset, ", "+name+value)
	}
}

// remove takes a value out of its container. It undoes add exactly, unless that leaves the container empty.
func (d *document) remove(container, value *hujson.Value) {
	items := itemsOf(container)
	switch i := slices.IndexFunc(items, func(it item) bool { return it.value == value }); {
	case i > 0:
		d.splice(items[i-1].value.EndOffset, value.EndOffset, "")
	case len(items) > 1:
		d.splice(items[0].start, items[1].start, "")
	default:
		d.splice(container.StartOffset+1, container.EndOffset-1, "")
	}
}

// require makes sure that there is a container at a path, given as "{}" or "[]".
func (d *document) require(empty string, names ...string) error {
	found := d.at(names...)
	last := len(names) - 1
	if found == nil {
		d.add(d.at(names[:last]...), names[last], empty)
		return nil
	}
	if byte(found.Value.Kind()) != empty[0] {
		line := 1 + bytes.Count(d.text[:found.StartOffset], []byte("\n"))
		return fmt.Errorf("line %d: %q should be of the form %s", line, names[last], empty)
	}
	return nil
}
