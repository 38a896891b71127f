package prose

import (
	"cmp"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"clamp/transcript/plain"
)

// Role is the part that a passage plays in its text.
type Role int

// The roles.
const (
	Sentence Role = iota
	Heading
	Item // of a list, or a row of a table
	Code // one line of a fenced block
)

// A Passage is the smallest part of a text that is quoted on its own.
type Passage struct {
	Text      string // on one line, without the marks of headings, items and bold text
	Role      Role
	Labelled  bool     // it opens in bold
	Stressed  bool     // it has bold text further in
	Continues bool     // it is a paragraph's second or later sentence
	Number    string   // of an item in a numbered list
	Columns   string   // for a row of a table, the names of the columns
	Parent    *Passage // the heading, announcement or outer item that it stands under
	Children  []*Passage
	title     bool // it is a heading of the first level
}

// Announces reports whether the passage only leads in to what follows it.
func (p *Passage) Announces() bool {
	return p.Role == Heading || (p.Role != Code && strings.HasSuffix(p.Text, ":"))
}

// blockParser finds only a text's blocks, because inline marks such as backticks stay in a quotation.
// Indented code and underlined headings are left out: in a log those forms mean something else.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 1),
		util.Prioritized(parser.NewListParser(), 2),
		util.Prioritized(parser.NewListItemParser(), 3),
		util.Prioritized(parser.NewATXHeadingParser(), 4),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 5),
		util.Prioritized[parser.BlockParser](indentedParagraphs{parser.NewParagraphParser()}, 6),
	))
})

// indentedParagraphs lets a paragraph start at any depth, as the lines of a stack trace do.
type indentedParagraphs struct{ parser.BlockParser }

func (indentedParagraphs) CanAcceptIndentedLine() bool { return true }

// outliner turns the blocks of Markdown, or of plain output, into passages.
type outliner struct {
	source   []byte
	passages []*Passage
	heading  *Passage
	lead     *Passage // what the next items or lines of code stand under
}

// Outline splits a text into passages, in their order.
func Outline(text string) []*Passage {
	o := outliner{source: []byte(text)}
	o.addBlocks(blockParser().Parse(o.source).FirstChild(), nil)
	return o.passages
}

// addBlocks adds a block and those after it. Item is the outermost item of a list that they are in, or nil.
func (o *outliner) addBlocks(first ast.Node, item *Passage) {
	for node := first; node != nil; node = node.NextSibling() {
		switch block := node.(type) {
		case *ast.Heading:
			heading := o.addHeading(strings.Join(o.lines(block.Source()), " "))
			if heading != nil {
				heading.title = block.Level == 1
			}
		case *ast.CodeBlock:
			for _, line := range o.lines(block.Value.Segments()) {
				o.add(line, Code, o.lead)
			}
		case *ast.List:
			o.addList(block, item)
		case *ast.Paragraph:
			o.addParagraph(o.lines(block.Source()))
		}
	}
}

func (o *outliner) lines(segments []text.Segment) []string {
	lines := make([]string, 0, len(segments))
	for _, segment := range segments {
		line := strings.TrimSpace(string(o.source[segment.Start:segment.Stop]))
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (o *outliner) addHeading(line string) *Passage {
	heading := o.add(line, Heading, nil)
	if heading != nil {
		o.heading = heading
		o.lead = heading
	}
	return heading
}

func (o *outliner) addList(list *ast.List, outer *Passage) {
	number := list.Start
	for child := range list.Children() {
		first := len(o.passages)
		o.addItem(child, outer)
		if list.IsOrdered() && first < len(o.passages) {
			o.passages[first].Number = strconv.Itoa(number)
		}
		number++
	}
}

// addItem adds an item's first paragraph as one passage, and then the rest of it.
func (o *outliner) addItem(node ast.Node, outer *Passage) {
	rest := node.FirstChild()
	if paragraph, ok := rest.(*ast.Paragraph); ok && len(paragraph.Source()) > 0 {
		lines := paragraph.Source()
		// CommonMark joins a line that is not indented to the item above it. Writers do not mean that.
		own := 1
		for own < len(lines) && o.source[lines[own].Start-1] != '\n' {
			own++
		}
		added := o.add(strings.Join(o.lines(lines[:own]), " "), Item, cmp.Or(outer, o.lead))
		o.addParagraph(o.lines(lines[own:]))
		outer = cmp.Or(outer, added)
		rest = rest.NextSibling()
	}
	o.addBlocks(rest, outer)
}

// addParagraph also finds what CommonMark takes for plain lines: tables, "•" items and headings in bold.
func (o *outliner) addParagraph(lines []string) {
	start := 0
	columns := ""
	for i, line := range lines {
		item, isItem := strings.CutPrefix(line, "• ")
		if !isItem && !isTableRow(line) && !isBoldLine(line) {
			continue
		}
		o.addSentences(lines[start:i])
		start = i + 1
		switch {
		case isItem:
			o.add(item, Item, o.lead)
		case isBoldLine(line):
			o.addHeading(line)
		case i == 0 || !isTableRow(lines[i-1]):
			columns = plain.Line(undecorated(tableRow(line)))
		default:
			row := o.add(tableRow(line), Item, o.lead)
			if row != nil {
				row.Columns = columns
			}
		}
	}
	o.addSentences(lines[start:])
}

func (o *outliner) addSentences(lines []string) {
	if isWrapped(lines) {
		lines = []string{strings.Join(lines, " ")}
	}
	for _, line := range lines {
		for i, text := range splitSentences(line) {
			sentence := o.addSentence(text)
			if sentence != nil {
				sentence.Continues = i > 0
			}
		}
	}
}

func (o *outliner) addSentence(text string) *Passage {
	parent := o.heading
	if o.lead != nil && len(o.lead.Children) == 0 {
		parent = o.lead
	}
	sentence := o.add(text, Sentence, parent)
	if sentence == nil {
		return nil
	}
	o.lead = o.heading
	if sentence.Announces() {
		o.lead = sentence
	}
	return sentence
}

// add returns nil for a line of mere punctuation.
func (o *outliner) add(marked string, role Role, parent *Passage) *Passage {
	text := marked
	if role != Code {
		text = undecorated(marked)
	}
	text = plain.Line(text)
	if strings.Trim(text, " -—=*#:_{}()[];,") == "" {
		return nil
	}
	added := &Passage{
		Text:     text,
		Role:     role,
		Labelled: strings.HasPrefix(marked, "**"),
		Stressed: strings.Index(marked, "**") > 0,
		Parent:   parent,
	}
	if parent != nil {
		parent.Children = append(parent.Children, added)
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

func isTableRow(line string) bool { return strings.HasPrefix(line, "|") }

func tableRow(line string) string {
	var cells []string
	for cell := range strings.SplitSeq(strings.Trim(line, "|"), "|") {
		if cell = strings.TrimSpace(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, " — ")
}
