package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
)

// gap is a run of removed rows. It leaves a mark, since a model that finds a hole invents what was there.
type gap struct {
	rows    []*transcript.Row
	lessons []string
	after   []Placed // what hung on the removed messages, and stays
}

func (g *gap) add(row *transcript.Row, lesson string) {
	g.rows = append(g.rows, row)
	if lesson != "" && !slices.Contains(g.lessons, lesson) {
		g.lessons = append(g.lessons, lesson)
	}
}

// mark quotes nothing of the rows. Only a prune's says how to get them back, since a summary would repeat that.
func (g *gap) mark(purpose purpose) string {
	text := "[clamp removed " + describe(g.rows) + " that the user dropped"
	if purpose == forPrune {
		tokens := 0
		for _, row := range g.rows {
			tokens += row.Tokens
		}
		text += fmt.Sprintf(" (%s tokens; %s)", plain.Tokens(tokens), wayBack(g.rows))
	}
	return text + "." + lessonText(g.lessons...) + "]"
}

func wayBack(rows []*transcript.Row) string {
	if len(rows) == 1 {
		return "`clamp show " + rows[0].ID + "` prints it"
	}
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
	}
	return "`clamp show ID` prints each: " + strings.Join(ids, " ")
}

// describe counts rows by their kinds: "1 prompt, 3 tool calls".
func describe(rows []*transcript.Row) string {
	var nouns []string
	counts := map[string]int{}
	for _, row := range rows {
		noun := "message"
		switch row.Kind {
		case transcript.Prompt:
			noun = "prompt"
		case transcript.Tool:
			noun = "tool call"
		case transcript.Context:
			noun = "attachment"
		}
		if counts[noun] == 0 {
			nouns = append(nouns, noun)
		}
		counts[noun]++
	}
	for i, noun := range nouns {
		nouns[i] = plain.Count(counts[noun], noun)
	}
	return strings.Join(nouns, ", ")
}

func lessonText(lessons ...string) string {
	text := strings.Join(lessons, "; ")
	if text == "" {
		return ""
	}
	return " The lesson to keep: " + text
}
