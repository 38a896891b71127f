package prose

import (
	"cmp"
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript/plain"
)

const (
	wholeUnits   = 400 // a text this short is its own gist
	gistUnits    = 700
	passageUnits = 300
	titleUnits   = 100
	// Of a longer text only both ends are weighed: that is where a point is made.
	weighedBytes = 8 << 10

	gap = " … "
)

var backReference = plain.Pattern(`(?i)^(?:yes|yep|yeah|no|nope|ok|okay|sure|agreed)\b[^,:;]{0,12}$|` +
	`\b(?:(?:option|plan|approach|variant|number) (?:\w|one|two|three)|` +
	`the (?:first|second|third|last|former|latter|other)(?: one| option|\W*$)|` +
	`(?:do|with|use) (?:that|it|this)(?: one)?\W*$|go ahead)(?:\b|$)`)

// RefersBack reports whether a prompt, such as "Go with option B", says nothing without the reply before it.
func RefersBack(prompt string) bool {
	const longest = 100
	return len(prompt) <= longest && backReference().MatchString(prompt)
}

// Gist is a short text whole, and else the passages that carry its point, in
// their order and on one line. A heading or an announcement comes only with
// what it leads to.
func Gist(text string, kind tags.Kind) string { return GistWithin(text, kind, gistUnits) }

// GistWithin is Gist in at most limit UTF-16 units.
func GistWithin(text string, kind tags.Kind, limit int) string {
	text = todosAsList(plain.Text(bothEnds(text)))
	whole := plain.Line(text)
	if plain.Units(whole) <= enoughOf(limit) {
		return whole
	}
	passages := Outline(text)
	chosen := choose(passages, weigh(passages, kind), limit)
	return plain.Clip(cmp.Or(chosen.join(passages), whole), limit)
}

// enoughOf is the size at which a gist needs no more passages, unless they are heavy.
func enoughOf(limit int) int { return limit * wholeUnits / gistUnits }

// bothEnds cuts the middle out of a long text, between lines where it can.
func bothEnds(text string) string {
	if len(text) <= 2*weighedBytes {
		return text
	}
	head := text[:weighedBytes]
	tail := text[len(text)-weighedBytes:]
	if end := strings.LastIndexByte(head, '\n'); end > weighedBytes/2 {
		head = head[:end]
	}
	if start := strings.IndexByte(tail, '\n'); start >= 0 && start < weighedBytes/2 {
		tail = tail[start:]
	}
	// A fence that opened or closed in the middle would turn prose into code.
	if (strings.Count(head, "```")+strings.Count(tail, "```"))%2 == 1 {
		head += "\n```"
	}
	return strings.ToValidUTF8(head+"\n"+tail, "")
}

// todosAsList rewrites the arguments of a TodoWrite call as "- Add a retry (pending)", and leaves other text alone.
func todosAsList(text string) string {
	todos, found := strings.CutPrefix(text, "todos:")
	if !found {
		return text
	}
	field := func(line, name string) string {
		_, value, _ := strings.Cut(line, name+": ")
		for _, next := range []string{"content", "status", "activeForm", "id", "priority"} {
			value, _, _ = strings.Cut(value, ", "+next+": ")
		}
		return strings.TrimSpace(value)
	}
	list := ""
	for line := range strings.Lines(todos) {
		if content := field(line, "content"); content != "" {
			list += "- " + content + " (" + field(line, "status") + ")\n"
		}
	}
	return cmp.Or(list, text)
}

// selection is the passages of a gist, each with the text that is quoted of it.
type selection map[*Passage]string

// choose takes the heaviest passages that fit, each with what it stands under.
func choose(passages []*Passage, weights map[*Passage]int, limit int) selection {
	const clearPoint = 6
	candidates := slices.DeleteFunc(slices.Clone(passages), func(p *Passage) bool { return weights[p] == 0 || !standsAlone(p) })
	slices.SortStableFunc(candidates, func(a, b *Passage) int { return cmp.Compare(weights[b], weights[a]) })
	chosen := selection{}
	quoted := map[string]bool{}
	room := limit
	if title := titleOf(passages); title != nil && len(candidates) > 0 {
		chosen[title] = plain.Clip(title.Text, titleUnits)
		room -= plain.Units(chosen[title] + gap)
	}
	for _, p := range candidates {
		// What is far lighter than the point would only cost the new context tokens.
		isLight := weights[p]*3 <= weights[candidates[0]]
		hasEnough := limit-room >= enoughOf(limit)
		isPadding := weights[p] == 1 && weights[candidates[0]] > clearPoint
		if isPadding || (isLight && hasEnough) {
			break
		}
		if quoted[p.Text] {
			continue
		}
		added := selection{}
		size := 0
		for part := p; part != nil && chosen[part] == ""; part = part.Parent {
			if weights[part] > 0 {
				added[part] = plain.Clip(part.Text, min(limitFor(part, weights), limit-plain.Units(gap)))
				size += plain.Units(added[part] + gap)
			}
		}
		if size > room {
			continue
		}
		room -= size
		quoted[p.Text] = true
		for part, text := range added {
			chosen[part] = text
		}
	}
	return chosen
}

// titleOf finds the heading of a whole document, such as a plan: the first that says more than "Summary".
func titleOf(passages []*Passage) *Passage {
	const nearStart, fewestWords = 8, 3
	for _, p := range passages[:min(len(passages), nearStart)] {
		if p.title && wordCount(p.Text) >= fewestWords {
			return p
		}
	}
	return nil
}

// standsAlone is false for what only announces. A long sentence before a listing says something itself.
func standsAlone(p *Passage) bool {
	const statement = 12 // words
	if !p.Announces() {
		return true
	}
	beforeList := len(p.Children) > 0 && p.Children[0].Role != Code
	return p.Role != Heading && !beforeList && wordCount(p.Text) >= statement
}

// limitFor shortens the items of a long list, because the start of each says
// more than a few of them whole. An item that stands out gets more room.
func limitFor(p *Passage, weights map[*Passage]int) int {
	const listUnits, shortest, margin = 560, 70, 2
	if p.Role != Item || p.Parent == nil {
		return passageUnits
	}
	items := 0
	total := 0
	for _, sibling := range p.Parent.Children {
		if sibling.Role == Item {
			items++
			total += weights[sibling]
		}
	}
	limit := max(listUnits/items, shortest)
	if p.Stressed {
		limit = passageUnits
	} else if weights[p] > total/items+margin {
		limit += limit / 2
	}
	return min(limit, passageUnits)
}

// join puts the chosen passages on one line, and marks where something was left out.
func (chosen selection) join(passages []*Passage) string {
	var text strings.Builder
	var last *Passage
	skipped := false
	listCut := false
	for _, p := range passages {
		if chosen[p] == "" {
			listCut = listCut || (last != nil && !skipped && last.Role == Item && p.Role == Item)
			skipped = true
			continue
		}
		if last != nil {
			text.WriteString(separator(last, p, skipped))
		}
		text.WriteString(chosen.text(p))
		last = p
		skipped = false
		listCut = false
	}
	if listCut {
		text.WriteString(" …")
	}
	return strings.ReplaceAll(text.String(), "… …", "…")
}

// text does not end in a colon if what the colon promises was left out.
func (chosen selection) text(p *Passage) string {
	followed := slices.ContainsFunc(p.Children, func(child *Passage) bool { return chosen[child] != "" })
	if followed || p.Role == Code || !strings.HasSuffix(chosen[p], ":") {
		return chosen[p]
	}
	return strings.TrimSuffix(chosen[p], ":") + "."
}

func separator(before, after *Passage, skipped bool) string {
	punctuated := strings.ContainsAny(before.Text[len(before.Text)-1:], ".:;!?,")
	switch {
	case before.Role == Heading && !punctuated:
		return ": "
	case skipped:
		return gap
	case punctuated:
		return " "
	case before.Role == Item && after.Role != Item:
		return ". "
	}
	return "; "
}
