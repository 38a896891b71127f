package project

import (
	"slices"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
)

// Surroundings are a hit's text, and the rows before and after it, in their order.
type Surroundings struct {
	Text   string // of a long row, the part that has the matches
	Before []Neighbour
	After  []Neighbour
}

// Neighbour is a row near a hit.
type Neighbour struct {
	Row  *transcript.Row
	Text string // the start of a message or a reply; empty for a call, whose label says enough
}

// Around reads a hit with its neighbours.
func Around(hit transcript.Hit) (Surroundings, error) {
	const (
		reach = 512 << 10
		rows  = 12
	)
	body, err := hit.Body()
	if err != nil {
		return Surroundings{}, err
	}
	s := Surroundings{Text: partWithMatches(body.Text(), hit)}
	if hit.Subagent {
		return s, nil
	}
	offset := hit.Row.Offset()
	window, err := transcript.OpenWindow(hit.Session.Path, max(0, offset-reach), offset+reach)
	if err != nil {
		return s, err
	}
	own := window.Find(hit.Row.ID)
	if own == nil {
		return s, nil
	}
	gather := func(step int) (found []Neighbour) {
		for i := window.Position(own) + step; i >= 0 && i < window.Len() && len(found) < rows; i += step {
			row := window.At(i)
			n := Neighbour{Row: row}
			switch row.Kind {
			case transcript.Prompt, transcript.Reply:
				body, _ := window.Body(row)
				n.Text = plain.Clip(body.Text(), 2000)
			case transcript.Tool:
			default:
				continue
			}
			found = append(found, n)
		}
		return found
	}
	s.Before = gather(-1)
	slices.Reverse(s.Before)
	s.After = gather(1)
	return s, nil
}

// partWithMatches cuts a long text around the place that the hit's snippet comes from.
func partWithMatches(text string, hit transcript.Hit) string {
	const reach = 3000
	if len(text) <= 2*reach || len(hit.Matches) == 0 {
		return plain.Clip(text, 2*reach)
	}
	// The snippet has its white space changed, so less and less of it is looked for.
	at := -1
	first := hit.Matches[0]
	for end := len(hit.Snippet); at < 0 && end >= first[1]; end -= max(1, (end-first[1])/2) {
		at = strings.Index(text, hit.Snippet[first[0]:end])
	}
	start := max(0, at-reach)
	return strings.ToValidUTF8(text[start:min(len(text), start+2*reach)], "")
}
