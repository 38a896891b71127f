package recap

import (
	"slices"
	"strings"

	"clamp/compactgen/internal/prose"
	"clamp/transcript/plain"
)

const passageUnits = 420

// How much a passage's place speaks for it, where an ordinary sentence of a closing reply has 1.
const (
	midwayPrior       = 0.75 // a finding on the way
	announcementPrior = 0.55 // the last sentence before a call, which mostly says what comes next
	codePrior         = 0.3
	openingPrior      = 1.25
	stressPrior       = 1.15
	pointPrior        = 1.6 // it names a root cause or a decision
	planPrior         = 0.9
)

// split makes pieces of a block's replies and its approved plan. That is the slow part, so it waits until they are needed.
func (d *draft) split(b *block) {
	if b.isSplit {
		return
	}
	b.isSplit = true
	for _, entry := range b.entries {
		isToTell := entry.Kind == Reply || entry.Kind == Plan && entry.Outcome == worked
		if !isToTell || d.Has[entry.ID] {
			continue
		}
		if text := withoutPinned(entry, d.Pinned); text != pinnedMark {
			s := newSource(entry, RelativeTo(d.root, text), b.first())
			s.removeRepeats(d.Beside)
			b.sources = append(b.sources, s)
		}
	}
}

func newSource(entry Entry, text string, root *piece) *source {
	s := &source{entry: entry}
	pieces := map[*prose.Passage]*piece{}
	passages := prose.Outline(text)
	var topic *piece
	for i, passage := range passages {
		p := &piece{text: startOf(withoutRule(passage.Text), passageUnits), line: replyLine, passage: passage, source: s, parent: root}
		if p.text == "" {
			continue
		}
		if entry.Kind == Plan {
			p.line = planLine
		}
		if parent := pieces[passage.Parent]; parent != nil {
			p.parent = parent
		}
		// A later sentence of a paragraph often says "this" of the first.
		if !passage.Continues {
			topic = p
		} else if topic != nil {
			p.parent = topic
		}
		if passage.Columns != "" {
			p.parent = s.headerFor(p)
		}
		p.announcesCall = entry.Midway && i == len(passages)-1 && passage.Role == prose.Sentence
		p.prior = priorOf(p, i)
		pieces[passage] = p
		s.passages = append(s.passages, p)
	}
	return s
}

// headerFor is the piece that names the columns of a table's row. It adds one for the first row.
func (s *source) headerFor(row *piece) *piece {
	if len(s.passages) > 0 {
		if before := s.passages[len(s.passages)-1]; before.passage.Columns == row.passage.Columns {
			return before.parent
		}
	}
	columns := &prose.Passage{Text: "(" + row.passage.Columns + ")"}
	header := &piece{text: startOf(columns.Text, passageUnits), line: row.line, passage: columns, source: s, parent: row.parent}
	s.passages = append(s.passages, header)
	return header
}

// withoutRule takes out a line that is drawn across the page, with any word that stands in it.
func withoutRule(text string) string {
	if !strings.Contains(text, "─────") {
		return text
	}
	return strings.TrimSpace(drawnRule().ReplaceAllString(text, ""))
}

var drawnRule = plain.Pattern("`[^`]{0,20}─{5,}`|─{5,}")

// removeRepeats takes out the sentences that the reply has had before, or that another text has.
func (s *source) removeRepeats(other string) {
	seen := map[string]bool{}
	removed := map[*piece]bool{}
	for _, p := range s.passages {
		for removed[p.parent] {
			p.parent = p.parent.parent
		}
		isStatement := len(p.text) >= distinctUnits && p.passage.Role != prose.Code && len(p.passage.Children) == 0
		removed[p] = isStatement && (seen[p.text] || strings.Contains(other, p.text))
		seen[p.text] = true
	}
	s.passages = slices.DeleteFunc(s.passages, func(p *piece) bool { return removed[p] })
}

func priorOf(piece *piece, position int) float64 {
	const statementBytes = 80
	entry := piece.source.entry
	p := piece.passage
	prior := 1.0
	switch {
	case p.Announces() && len(p.Text) < statementBytes:
		return 0 // it comes with what it announces
	case piece.announcesCall && (p.Announces() || prose.Narrates(p.Text)):
		return 0
	case entry.Kind == Plan:
		prior = planPrior
	case piece.announcesCall:
		prior = announcementPrior
	case entry.Midway:
		prior = midwayPrior
	}
	switch {
	case p.Role == prose.Code && !isOneLiner(p):
		prior *= codePrior
	case isPoint(entry, p):
		prior *= pointPrior
	case position < 2:
		prior *= openingPrior
	case p.Labelled || p.Stressed:
		prior *= stressPrior
	}
	return prior
}

// isOneLiner finds a command or an error that a sentence leads up to.
func isOneLiner(code *prose.Passage) bool {
	return code.Parent != nil && len(code.Parent.Children) == 1
}

// favourEchoes raises the passages of a reply that share words with the message before it, or the one after.
func (s *source) favourEchoes(message string) {
	const lookedAt, shortestWord, mostCounted, worth = 600, 5, 3, 0.25
	echoed := map[string]bool{}
	for word := range words(strings.ToLower(message[:min(len(message), lookedAt)])) {
		echoed[word] = len(word) >= shortestWord
	}
	for _, p := range s.passages {
		count := 0
		for word := range words(strings.ToLower(p.text)) {
			if echoed[word] {
				count++
			}
		}
		p.prior *= 1 + worth*float64(min(count, mostCounted))
	}
}

func isPoint(entry Entry, p *prose.Passage) bool {
	return entry.Point != "" && len(p.Text) >= distinctUnits && strings.Contains(entry.Point, p.Text[:distinctUnits])
}

// closing is the block's last reply, if the agent ended its turn with it; else nil.
func (b *block) closing() *source {
	for _, s := range slices.Backward(b.sources) {
		if s.entry.ID == b.AnswerID && !s.entry.Midway {
			return s
		}
	}
	return nil
}

// opening is the first passages of a reply, up to one that says something.
func (s *source) opening() []*piece {
	const enoughBytes, most = 50, 3
	if s == nil {
		return nil
	}
	var opening []*piece
	size := 0
	for _, p := range s.passages {
		if p.prior == 0 {
			continue
		}
		opening = append(opening, p)
		if !p.passage.Announces() {
			size += len(p.text)
		}
		if size >= enoughBytes || len(opening) == most {
			break
		}
	}
	return opening
}

// answered is the part of a reply that a short answer is about: its last question, and the option that the answer names.
func (s *source) answered(answer string) (pieces []*piece) {
	if s == nil || len(s.passages) == 0 {
		return nil
	}
	question := s.passages[len(s.passages)-1]
	for _, p := range s.passages {
		if isQuestion(p.text) && p.passage.Role != prose.Code {
			question = p
		}
	}
	labels := optionLabels(answer)
	if len(labels) == 0 && isQuestion(question.text) {
		labels = []string{"A", "B", "C", "D"} // "the second" names one too, in any language, and another alone would mislead
	}
	for _, label := range labels {
		for _, p := range slices.Backward(s.passages) {
			if p.isOption(label) {
				pieces = append(pieces, p)
				pieces = append(pieces, s.firstUnder(p)...)
				break
			}
		}
	}
	return append(pieces, question)
}

func (s *source) firstUnder(parent *piece) []*piece {
	i := slices.IndexFunc(s.passages, func(p *piece) bool { return p.parent == parent })
	if i < 0 {
		return nil
	}
	return s.passages[i : i+1]
}

// optionLabels are the lone letters and small numbers near the start of a text, such as the B of "I think B".
func optionLabels(text string) (labels []string) {
	const nearStart = 80
	for _, word := range strings.FieldsFunc(text[:min(len(text), nearStart)], func(r rune) bool { return r > 'z' || !isWordRune(r) && r != '\'' }) {
		isNumber := len(word) <= 2 && strings.Trim(word, "0123456789") == ""
		isLetter := len(word) == 1 && (word >= "A" && word <= "H" || word == text)
		if isNumber || isLetter {
			labels = append(labels, strings.ToUpper(word))
		}
	}
	return labels
}

// isOption finds the item numbered 2, and a passage that starts as "B." or "Option B:" does.
func (p *piece) isOption(label string) bool {
	if p.passage.Number == label {
		return true
	}
	words := strings.Fields(p.text)
	for _, word := range words[:min(len(words), 2)] {
		bare := strings.Trim(word, "().:")
		isMarked := bare != word || p.passage.Role != prose.Sentence || p.passage.Labelled
		if bare == label && isMarked {
			return true
		}
	}
	return false
}

// writePassages joins the chosen passages of some replies, and marks what is left out between them.
// Each line but the first is indented or is an item, so that none can pass for the user's.
func writePassages(sources []*source, wanted line, count int) string {
	var text strings.Builder
	var last *piece
	for _, s := range sources {
		skipped := false
		taken := false
		for _, p := range s.passages {
			if p.line != wanted || !p.isIn(count) {
				skipped = true
				continue
			}
			if skipped && last != nil && !strings.HasSuffix(last.text, "…") {
				text.WriteString(" …")
			}
			text.WriteString(separator(last, p) + p.written())
			last = p
			skipped = false
			taken = true
		}
		if taken && skipped && s == sources[len(sources)-1] && !s.entry.Midway && !strings.HasSuffix(last.text, "…") {
			text.WriteString(" …")
		}
	}
	return text.String()
}

func (p *piece) written() string {
	switch {
	case p.passage.Role == prose.Heading && !strings.ContainsAny(p.text[len(p.text)-1:], ".:?!"):
		return p.text + ":"
	case p.passage.Role == prose.Code:
		return code(p.text)
	}
	return p.text
}

func separator(before, p *piece) string {
	isNested := p.passage.Parent != nil && p.passage.Parent.Role == prose.Item
	switch {
	case p.passage.Role == prose.Item && isNested:
		return "\n    " + p.bullet()
	case p.passage.Role == prose.Item:
		return "\n  " + p.bullet()
	case before == nil:
		return " "
	case before.passage.Role == prose.Item && p.passage.Role != prose.Code,
		p.passage.Role == prose.Heading, before.source != p.source:
		return "\n  "
	}
	return " "
}

// bullet does not write a number as an exchange's is written.
func (p *piece) bullet() string {
	if p.passage.Number != "" {
		return p.passage.Number + ") "
	}
	return "- "
}
