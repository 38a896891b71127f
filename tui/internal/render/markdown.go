package render

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// These stand in for inks until the marks have been taken out of a text.
const (
	hiddenInk = inkCount + iota
	bulletInk
	spaceInk
)

// markdown is a text with an ink for each byte.
type markdown struct {
	source  []byte
	inks    []Ink
	content []bool // the byte belongs to the text, and so is no mark
	blocks  []codeBlock
}

func parseMarkdown(text string) *markdown {
	m := &markdown{source: []byte(text), inks: make([]Ink, len(text)), content: make([]bool, len(text))}
	m.walk(parser.New().Parse(m.source), Plain)
	return m
}

func (m *markdown) keep(start, stop int, ink Ink) {
	for i := max(0, start); i < min(stop, len(m.inks)); i++ {
		m.inks[i] = ink
		m.content[i] = true
	}
}

func (m *markdown) walk(node ast.Node, ink Ink) {
	switch n := node.(type) {
	case *ast.Heading:
		ink = Heading
		if lines := n.Source(); len(lines) > 0 {
			paint(m.inks, n.Pos(), lines[0].Start, hiddenInk)
		}
	case *ast.Strong:
		ink = Bold
	case *ast.Emphasis, *ast.Blockquote:
		ink = Italic
	case *ast.Link:
		ink = Blue
		if !n.Destination.IsOwned() {
			m.keep(n.Destination.Index().Start, n.Destination.Index().Stop, Faint)
		}
	case *ast.ListItem:
		m.markBullet(n.Pos())
	case *ast.Text:
		if !n.Value.IsOwned() {
			m.keep(n.Value.Index().Start, n.Value.Index().Stop, ink)
		}
	case *ast.CodeSpan:
		for _, part := range n.Value.Indices() {
			m.keep(part.Start, part.Stop, Code)
		}
	case *ast.RawHTML:
		for _, part := range n.Value.Indices() {
			m.keep(part.Start, part.Stop, ink)
		}
	case *ast.CodeBlock:
		m.addBlock(n)
	}
	for child := range node.Children() {
		m.walk(child, ink)
	}
	switch n := node.(type) {
	case *ast.Paragraph:
		m.hideMarks(n)
	case *ast.Heading:
		m.hideMarks(n)
	}
}

func (m *markdown) markBullet(at int) {
	for at >= 0 && at < len(m.source) && m.source[at] == ' ' {
		at++
	}
	if at >= 0 && at < len(m.source) && strings.IndexByte("-*", m.source[at]) >= 0 {
		m.inks[at] = bulletInk
	}
}

// hideMarks hides the marks that the parser has left out of a block's text.
// Underscores stay, because pasted code has more of them than emphasis does.
func (m *markdown) hideMarks(block ast.BlockNode) {
	for _, line := range block.Source() {
		for i := line.Start; i < min(line.Stop, len(m.source)); i++ {
			switch c := m.source[i]; {
			case m.content[i]:
			case c == ']' && i+1 < len(m.source) && m.source[i+1] == '(':
				m.inks[i] = spaceInk
			case strings.IndexByte("*`[]", c) >= 0:
				m.inks[i] = hiddenInk
			}
		}
	}
}

func (m *markdown) addBlock(block *ast.CodeBlock) {
	lines := block.Value.Segments()
	if len(lines) == 0 {
		return
	}
	start := lines[0].Start
	stop := min(lines[len(lines)-1].Stop, len(m.source))
	language, _ := block.Language(m.source)
	m.keep(start, stop, Code)
	m.blocks = append(m.blocks, codeBlock{start: start, end: stop, language: language})
	if block.CodeBlockKind == ast.CodeBlockKindFenced {
		m.hideFence(block.Pos())
		m.hideFence(stop)
	}
}

// hideFence hides the line that holds an offset, if it has a code fence and nothing before that.
func (m *markdown) hideFence(at int) {
	start := max(0, at)
	for start > 0 && m.source[start-1] != '\n' {
		start--
	}
	end := start
	for end < len(m.source) && m.source[end] != '\n' {
		end++
	}
	line := strings.TrimLeft(string(m.source[start:end]), " ")
	isFence := strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
	if isFence && !m.content[end-1] {
		paint(m.inks, start, end+1, hiddenInk)
	}
}

// asWritten is the text with its marks, which are faint.
func (m *markdown) asWritten() []Ink {
	for i, ink := range m.inks {
		if ink >= hiddenInk {
			m.inks[i] = Faint
		}
	}
	return m.inks
}

// withoutMarks is the text as it is meant to be read.
func (m *markdown) withoutMarks() (s section) {
	var text strings.Builder
	moved := make([]int, len(m.source)+1) // where each byte is in the result
	for i, ink := range m.inks {
		moved[i] = text.Len()
		switch ink {
		case hiddenInk:
		case bulletInk:
			text.WriteString("•")
			s.inks = append(s.inks, Plain, Plain, Plain)
		case spaceInk:
			text.WriteByte(' ')
			s.inks = append(s.inks, Plain)
		default:
			text.WriteByte(m.source[i])
			s.inks = append(s.inks, ink)
		}
	}
	moved[len(m.source)] = text.Len()
	s.Text = text.String()
	for _, block := range m.blocks {
		s.blocks = append(s.blocks, codeBlock{start: moved[block.start], end: moved[block.end], language: block.language})
	}
	return s
}
