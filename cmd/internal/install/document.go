package install

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"

	"clamp/tags/home"
)

// document is a JSON text as a tree that keeps all white space, so that every
// byte outside an edit stays as it was. Adding to a container, or removing from
// it, outdates the values that were found in it before.
type document struct {
	bom     []byte
	source  []byte // as it was read
	root    hujson.Value
	newline string
	unit    string // one level of indent
}

func parse(data []byte) (*document, error) {
	if bytes.Contains(data, []byte{0}) {
		return nil, errors.New("line 1: it is not UTF-8 text; if it is UTF-16, save it as UTF-8")
	}
	d := &document{source: bytes.TrimPrefix(data, []byte("\ufeff")), newline: "\n", unit: "  "}
	d.bom = data[:len(data)-len(d.source)]
	if len(bytes.TrimSpace(d.source)) == 0 {
		d.source = []byte("{}\n")
	}
	// hujson takes comments and trailing commas, which Claude Code does not.
	if err := home.CheckObject(d.source); err != nil {
		return nil, err
	}
	var err error
	d.root, err = hujson.Parse(d.source)
	if err != nil {
		return nil, err
	}
	if bytes.Contains(d.source, []byte("\r\n")) {
		d.newline = "\r\n"
	}
	if top := itemsOf(&d.root); len(top) > 0 {
		indent, _ := top[0].indent()
		d.unit = cmp.Or(indent, d.unit)
	}
	return d, nil
}

func (d *document) bytes() []byte { return slices.Concat(d.bom, d.root.Pack()) }

// item is a member of an object or an element of an array.
type item struct {
	first *hujson.Value // the name if it has one, else the value
	value *hujson.Value
}

// name is a member's name, or "" for an element.
func (it item) name() string {
	if it.first == it.value {
		return ""
	}
	return textOf(it.first)
}

// indent is the white space between the start of a line and an item that opens it.
func (it item) indent() (indent string, startsLine bool) {
	newline := bytes.LastIndexByte(it.first.BeforeExtra, '\n')
	if newline < 0 {
		return "", false
	}
	return string(it.first.BeforeExtra[newline+1:]), true
}

func itemsOf(container *hujson.Value) (items []item) {
	if container == nil {
		return nil
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		items = make([]item, 0, len(c.Members)+1)
		for i := range c.Members {
			m := &c.Members[i]
			items = append(items, item{first: &m.Name, value: &m.Value})
		}
	case *hujson.Array:
		items = make([]item, 0, len(c.Elements)+1)
		for i := range c.Elements {
			items = append(items, item{first: &c.Elements[i], value: &c.Elements[i]})
		}
	}
	return items
}

func setItems(container *hujson.Value, items []item) {
	if len(items) > 0 {
		items[len(items)-1].value.AfterExtra = nil // else hujson writes a trailing comma
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		c.Members = make([]hujson.ObjectMember, 0, len(items))
		for _, it := range items {
			c.Members = append(c.Members, hujson.ObjectMember{Name: *it.first, Value: *it.value})
		}
	case *hujson.Array:
		c.Elements = make([]hujson.Value, 0, len(items))
		for _, it := range items {
			c.Elements = append(c.Elements, *it.value)
		}
	}
}

// setClosingSpace sets the white space before a container's closing bracket.
func setClosingSpace(container *hujson.Value, space string) {
	switch c := container.Value.(type) {
	case *hujson.Object:
		c.AfterExtra = hujson.Extra(space)
	case *hujson.Array:
		c.AfterExtra = hujson.Extra(space)
	}
}

func textOf(v *hujson.Value) string {
	if v == nil || v.Value.Kind() != '"' {
		return ""
	}
	return v.Value.(hujson.Literal).String()
}

func setText(v *hujson.Value, text string) { v.Value = hujson.Literal(quoted(text)) }

func quoted(text string) string {
	data, _ := jsontext.AppendQuote(nil, text) // invalid bytes are replaced
	return string(data)
}

// place is a value, or nil, with the indent of the line on which it starts.
type place struct {
	value  *hujson.Value
	indent string
}

func (p place) child(it item) place {
	if indent, startsLine := it.indent(); startsLine {
		return place{value: it.value, indent: indent}
	}
	return place{value: it.value, indent: p.indent}
}

// at follows names down from a place.
func (p place) at(names ...string) place {
	for _, name := range names {
		p = p.member(name)
	}
	return p
}

func (p place) member(name string) place {
	if p.value == nil || p.value.Value.Kind() != '{' {
		return place{}
	}
	members := p.value.Value.(*hujson.Object).Members
	for i := range members {
		m := &members[i]
		if spells(m.Name.Value.(hujson.Literal), name) {
			return p.child(item{first: &m.Name, value: &m.Value})
		}
	}
	return place{}
}

// spells reports whether a JSON string says a text. Decoding is slow, and needed only for escapes.
func spells(literal hujson.Literal, text string) bool {
	if bytes.IndexByte(literal, '\\') >= 0 {
		return literal.String() == text
	}
	return string(literal[1:len(literal)-1]) == text
}

func (d *document) at(names ...string) place { return place{value: &d.root}.at(names...) }

func member(v *hujson.Value, name string) *hujson.Value { return place{value: v}.member(name).value }

// add appends JSON text to a container, laid out like what is around it. In an array, name is "".
func (d *document) add(container place, name, text string) {
	items := itemsOf(container.value)
	indent := container.indent + d.unit
	startsLine := true
	if len(items) > 0 {
		indent, startsLine = items[len(items)-1].indent()
	} else {
		setClosingSpace(container.value, d.newline+container.indent)
	}
	space := " "
	if startsLine {
		space = d.newline + indent
		pretty := jsontext.Value(text)
		_ = pretty.Indent(jsontext.WithIndent(d.unit)) // clamp's own values are valid
		text = strings.ReplaceAll(string(pretty), "\n", space)
	}
	value, _ := hujson.Parse([]byte(text))
	added := item{first: &value, value: &value}
	if name != "" {
		added.first = &hujson.Value{Value: hujson.Literal(quoted(name))}
		value.BeforeExtra = hujson.Extra(" ")
	}
	added.first.BeforeExtra = hujson.Extra(space)
	setItems(container.value, append(items, added))
}

// removeIf takes items out of a container, and reports whether that emptied it.
// Unless it did, it undoes add exactly.
func removeIf(container *hujson.Value, unwanted func(item) bool) (emptied bool) {
	items := itemsOf(container)
	kept := slices.DeleteFunc(slices.Clone(items), unwanted)
	if len(kept) == len(items) {
		return false
	}
	if len(kept) == 0 {
		setClosingSpace(container, "")
	} else {
		kept[0].first.BeforeExtra = items[0].first.BeforeExtra
	}
	setItems(container, kept)
	return len(kept) == 0
}

// requireArray returns the array at a path, and adds it and the objects above it where they are missing.
func (d *document) requireArray(names ...string) (place, error) {
	current := d.at()
	for i, name := range names {
		empty := "{}"
		if i == len(names)-1 {
			empty = "[]"
		}
		if member(current.value, name) == nil {
			d.add(current, name, empty)
		}
		current = current.at(name)
		if byte(current.value.Value.Kind()) != empty[0] {
			line := 1 + bytes.Count(d.source[:current.value.StartOffset], []byte("\n"))
			return place{}, fmt.Errorf("line %d: %q should be of the form %s", line, name, empty)
		}
	}
	return current, nil
}

// tidy deals with a container that has just been emptied. If the original, from
// before clamp was installed, has it empty too, it is spelled as it was there.
// Otherwise clamp added it, and it goes.
func (d *document) tidy(original *document, names ...string) {
	if restoreEmpty(d.at(names...).value, original.at(names...).value) || len(names) == 0 {
		return
	}
	last := len(names) - 1
	d.removeFrom(original, names[:last], func(it item) bool { return it.name() == names[last] })
}

// removeFrom takes items out of the container at a path, and tidies up.
func (d *document) removeFrom(original *document, path []string, unwanted func(item) bool) {
	emptied := removeIf(d.at(path...).value, unwanted)
	if emptied {
		d.tidy(original, path...)
	}
}

func restoreEmpty(container, was *hujson.Value) (restored bool) {
	if was == nil || len(itemsOf(was)) > 0 {
		return false
	}
	container.Value = was.Value
	return true
}
