package render

import (
	"path"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/chroma/v3"
	"github.com/alecthomas/chroma/v3/lexers"

	"clamp/transcript"
)

const (
	// Beyond these, text is shown whole, but in its section's one colour.
	colouredBytes = 64 << 10
	lexerPatience = 300 * time.Millisecond
)

// Coloured returns the document with its Markdown, code and diffs coloured. It is slow.
func (d *Document) Coloured() *Document {
	coloured := *d
	coloured.inks = make([]Ink, d.runeStart(colouredBytes))
	for _, s := range d.sections {
		if s.start >= len(coloured.inks) {
			break
		}
		inks := coloured.inks[s.start:min(s.start+len(s.Text), len(coloured.inks))]
		text := s.Text[:len(inks)]
		if s.inks != nil {
			copy(inks, s.inks)
			paintBlocks(inks, text, s.blocks)
			continue
		}
		switch s.Style {
		case transcript.Markdown:
			parsed := parseMarkdown(text)
			copy(inks, parsed.asWritten())
			paintBlocks(inks, text, parsed.blocks)
		case transcript.Code:
			paintCode(inks, text, lexerFor(path.Base(strings.ReplaceAll(s.File, `\`, "/"))))
		case transcript.Verbatim:
			paintDiff(inks, text, outsideHunk)
		default:
			fill(inks, baseInks[s.Style])
		}
	}
	return &coloured
}

// lexerCache spares a walk through every lexer's file patterns.
var lexerCache sync.Map

func lexerFor(name string) chroma.Lexer {
	if extension := path.Ext(name); extension != "" {
		name = "file" + extension
	}
	cached, found := lexerCache.Load(name)
	if !found && name != "" {
		cached = lexers.Get(name)
		lexerCache.Store(name, cached)
	}
	lexer, _ := cached.(chroma.Lexer)
	return lexer
}

func paintCode(inks []Ink, code string, lexer chroma.Lexer) {
	if lexer != nil {
		if tokens, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code); err == nil {
			at := 0
			deadline := time.Now().Add(lexerPatience)
			for token := range tokens {
				paint(inks, at, at+len(token.Value), inkFor(token.Type))
				at += len(token.Value)
				if time.Now().After(deadline) {
					break
				}
			}
		}
	}
	paintLineNumbers(inks, code)
}

func inkFor(t chroma.TokenType) Ink {
	switch {
	case t.InCategory(chroma.Comment):
		return Faint
	case t == chroma.KeywordType, t == chroma.NameBuiltin, t.InSubCategory(chroma.LiteralNumber):
		return Cyan
	case t.InCategory(chroma.Keyword):
		return Magenta
	case t.InSubCategory(chroma.LiteralString):
		return Green
	case t == chroma.NameFunction, t == chroma.NameClass, t == chroma.NameTag, t == chroma.GenericHeading:
		return Blue
	}
	return Plain
}

// paintLineNumbers dims the numbers that the client puts before a file's lines.
func paintLineNumbers(inks []Ink, code string) {
	at := 0
	for line := range strings.Lines(code) {
		rest := strings.TrimLeft(line, " 0123456789")
		if prefix := len(line) - len(rest); prefix > 0 && (strings.HasPrefix(rest, "\t") || strings.HasPrefix(rest, "→")) {
			paint(inks, at, at+prefix+1, Faint)
		}
		at += len(line)
	}
}

// diffPlace is where in a diff a text starts.
type diffPlace int

const (
	outsideHunk diffPlace = iota
	insideHunk
)

// paintDiff colours the hunks of a unified diff, wherever in some output they are.
func paintDiff(inks []Ink, text string, start diffPlace) {
	inHunk := start == insideHunk
	at := 0
	for line := range strings.Lines(text) {
		ink := Plain
		switch {
		case strings.HasPrefix(line, "@@ "):
			ink = Cyan
			inHunk = true
		case strings.HasPrefix(line, "diff "):
			ink = Bold
			inHunk = false
		case inHunk && line[0] == '+':
			ink = Green
		case inHunk && line[0] == '-':
			ink = Red
		}
		paint(inks, at, at+len(line), ink)
		at += len(line)
	}
}

// paintBlocks colours the code in a text whose Markdown has been parsed.
func paintBlocks(inks []Ink, text string, blocks []codeBlock) {
	for _, block := range blocks {
		end := min(block.end, len(inks))
		if block.start >= end {
			continue
		}
		code := text[block.start:end]
		if block.language == "diff" {
			paintDiff(inks[block.start:end], code, insideHunk)
		} else if lexer := lexerFor(block.language); lexer != nil {
			paintCode(inks[block.start:end], code, lexer)
		}
	}
}
