package compactgen

import (
	"strings"

	"clamp/transcript/plain"
)

// role is the part that a passage plays in its text.
type role int

const (
	roleSentence role = iota
	roleHeading
	roleItem // of a list, or a row of a table
	roleCode
)

// A passage is the smallest part of a text that is quoted on its own.
type passage struct {
	text      string // on one line, without Markdown's marks
	role      role
	labelled  bool     // it opens in bold
	stressed  bool     // it has bold text further in
	title     bool     // it is a heading of the first level
	continues bool     // it is a paragraph's second or later sentence
	parent    *passage // the heading or announcement that it stands under
	children  []*passage
}

// announces reports whether the passage only leads in to what follows it.
func (p *passage) announces() bool {
	return p.role == roleHeading || (p.role != roleCode && strings.HasSuffix(p.text, ":"))
}

// outliner reads Markdown, or plain output, line by line.
type outliner struct {
	passages []*passage
	heading  *passage
	lead     *passage // what the next items or lines of code stand under
	topItem  *passage // the last item that was not indented
	pending  []string // lines that may be one wrapped paragraph or item
	inItem   bool
	nested   bool
	inCode   bool
	inTable  bool
}

// outline splits a text into passages, in their order.
func outline(text string) []*passage {
	var o outliner
	for line := range strings.Lines(text) {
		o.read(line)
	}
	o.flush()
	return o.passages
}

func (o *outliner) read(raw string) {
	line := strings.TrimSpace(raw)
	indented := strings.HasPrefix(raw, "  ") || strings.HasPrefix(raw, "\t")
	item, isItem := cutBullet(line)
	wasInTable := o.inTable
	o.inTable = !o.inCode && strings.HasPrefix(line, "|")
	switch {
	case strings.HasPrefix(line, "```"):
		o.flush()
		o.inCode = !o.inCode
	case o.inCode:
		o.add(line, roleCode, o.lead)
	case o.inTable:
		o.flush()
		if wasInTable { // the first row only names the columns
			o.add(tableRow(line), roleItem, o.lead)
		}
	case isMarkedHeading(line), isBoldLine(line):
		o.flush()
		o.addHeading(line)
	case isItem:
		o.flush()
		o.inItem = true
		o.nested = indented
		o.pending = append(o.pending, item)
	case line == "":
		o.flush()
	default:
		if o.inItem && !indented {
			o.flush()
		}
		o.pending = append(o.pending, line)
	}
}

func (o *outliner) addHeading(line string) {
	heading := o.add(line, roleHeading, nil)
	if heading != nil {
		heading.title = strings.HasPrefix(line, "# ")
		o.heading = heading
		o.lead = heading
		o.topItem = nil
	}
}

// flush turns the pending lines into an item, or into sentences.
func (o *outliner) flush() {
	lines := o.pending
	o.pending = nil
	if o.inItem {
		o.inItem = false
		o.addItem(strings.Join(lines, " "))
		return
	}
	if isWrapped(lines) {
		lines = []string{strings.Join(lines, " ")}
	}
	for _, line := range lines {
		for i, sentence := range sentences(line) {
			o.addSentence(sentence, i > 0)
		}
	}
}

func (o *outliner) addItem(text string) {
	if o.nested && o.topItem != nil {
		o.add(text, roleItem, o.topItem)
		return
	}
	o.topItem = o.add(text, roleItem, o.lead)
}

func (o *outliner) addSentence(text string, continues bool) {
	parent := o.heading
	if o.lead != nil && len(o.lead.children) == 0 {
		parent = o.lead
	}
	sentence := o.add(text, roleSentence, parent)
	if sentence == nil {
		return
	}
	sentence.continues = continues
	o.topItem = nil
	o.lead = o.heading
	if sentence.announces() {
		o.lead = sentence
	}
}

// add returns nil for a line of mere punctuation.
func (o *outliner) add(marked string, role role, parent *passage) *passage {
	text := marked
	if role != roleCode {
		text = undecorated(marked)
	}
	text = plain.Line(text)
	if strings.Trim(text, " -—=*#:_{}()[];,") == "" {
		return nil
	}
	added := &passage{
		text:     text,
		role:     role,
		labelled: strings.HasPrefix(marked, "**"),
		stressed: strings.Index(marked, "**") > 0,
		parent:   parent,
	}
	if parent != nil {
		parent.children = append(parent.children, added)
	}
	o.passages = append(o.passages, added)
	return added
}

// isWrapped tells a paragraph that was broken at a margin from the lines of a log.
func isWrapped(lines []string) bool {
	const narrowest, widest = 35, 125
	if len(lines) < 2 {
		return false
	}
	for _, line := range lines[:len(lines)-1] {
		if len(line) < narrowest || len(line) > widest || strings.Contains(line, "\t") {
			return false
		}
	}
	last := lines[len(lines)-1]
	return strings.ContainsAny(last[len(last)-1:], ".:!?")
}

// isBoldLine finds a heading that is written as "**Next steps:**".
func isBoldLine(line string) bool {
	const longest = 80
	enclosed := strings.HasPrefix(line, "**") && strings.HasSuffix(strings.TrimSuffix(line, ":"), "**")
	isSentence := strings.HasSuffix(line, ".**") || strings.HasSuffix(line, "!**")
	return enclosed && !isSentence && len(line) <= longest && strings.Count(line, "**") == 2
}

func tableRow(line string) string {
	var cells []string
	for cell := range strings.SplitSeq(strings.Trim(line, "|"), "|") {
		cells = append(cells, strings.TrimSpace(cell))
	}
	return joinPresent(" — ", cells...)
}
