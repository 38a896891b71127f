package view

import (
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
)

// sentences splits the row under the cursor. If it has none to offer, the action says why.
func (v *rowView) sentences() (sentences []string, text string, refusal action.Action) {
	const longestText = 256 << 10
	doc, refusal := v.textToChooseFrom()
	if doc == nil {
		return nil, "", refusal
	}
	if len(doc.Text()) > longestText {
		return nil, "", action.Warn("The row is too long to list its sentences. e chooses lines.")
	}
	sentences = compactgen.Sentences(doc.Text())
	if len(sentences) == 0 {
		return nil, "", action.Warn("The row has no sentence. p pins it whole.")
	}
	return sentences, doc.Text(), nil
}

func (v *rowView) askSentence([]*transcript.Row) action.Action {
	sentences, text, refusal := v.sentences()
	if refusal != nil {
		return refusal
	}
	row := v.Row()
	return dialog.ChooseSentence(v.Theme, sentences, likeliestSentence(sentences, text, v.Query), func(sentence string) (action.Action, error) {
		return v.pinSentence(row, sentence)
	})
}

// pinMatch pins the sentence that the search has found, and asks which if it has found none.
func (v *rowView) pinMatch(rows []*transcript.Row) action.Action {
	sentences, _, _ := v.sentences()
	match := matchingSentence(sentences, v.Query)
	if match < 0 {
		return v.askSentence(rows)
	}
	report, err := v.pinSentence(v.Row(), sentences[match])
	if err != nil {
		return action.Fail(err)
	}
	return report
}

func (v *rowView) pinSentence(row *transcript.Row, sentence string) (action.Action, error) {
	excerpt := withSentence(v.Session.Tag(row.ID), sentence)
	warning, err := v.mark(session.Edit{Kind: tags.Pin, Excerpt: &excerpt}, row)
	return action.Batch{action.Say("Pinned: " + plain.Clip(plain.Line(sentence), 120)), warning}, err
}

// pinForProject makes a pin of the project of one row, or of such a pin one of the session again.
func (v *rowView) pinForProject(rows []*transcript.Row) action.Action {
	s := v.Session
	if len(rows) != 1 {
		return action.Warn("Choose one row: every session of the project will get it.")
	}
	row := rows[0]
	forProject := !s.IsProjectPin(row.ID)
	if s.Tag(row.ID).Kind != tags.Pin {
		if _, err := v.mark(session.Edit{Kind: tags.Pin}, row); err != nil {
			return action.Fail(err)
		}
	}
	if err := s.Promote(forProject, row.ID); err != nil {
		return action.Fail(err)
	}
	s.Changed()
	if !forProject {
		return action.Say("Pinned for this session only.")
	}
	return action.Batch{action.Say("Pinned for every session of this project. Space unpins it."), v.budgetWarning()}
}

// matchingSentence is the first that holds a folded query as it was typed, or else the one with most of its words, or -1.
func matchingSentence(sentences []string, query string) int {
	if query == "" {
		return -1
	}
	best, most := -1, 0
	for i, sentence := range sentences {
		folded := transcript.Fold(sentence)
		if strings.Contains(folded, query) {
			return i
		}
		words := map[string]bool{}
		for _, place := range transcript.Places(query, sentence) {
			words[folded[place[0]:place[1]]] = true
		}
		if len(words) > most {
			best, most = i, len(words)
		}
	}
	return best
}

// likeliestSentence is the first that holds a folded query, or else the first that the row's gist would keep.
func likeliestSentence(sentences []string, text, query string) int {
	if matching := matchingSentence(sentences, query); matching >= 0 {
		return matching
	}
	point, _ := compactgen.FindRules(text)
	if point == "" {
		point = compactgen.Gist(text, tags.Pin)
	}
	return max(0, slices.IndexFunc(sentences, func(s string) bool { return strings.Contains(point, s) }))
}

// withSentence is the excerpt of a tag once a sentence is pinned. The sentences that were pinned before stay.
func withSentence(tag tags.Tag, sentence string) string {
	switch {
	case tag.Kind != tags.Pin || tag.Excerpt == "":
		return sentence
	case strings.Contains(tag.Excerpt, sentence):
		return tag.Excerpt
	}
	return tag.Excerpt + "\n" + sentence
}
