package codex

import (
	"cmp"

	"clamp/transcript/internal/jsonscan"
)

// question is one that the model puts to the user.
type question struct {
	id      string
	text    string
	choices []string // each as "label: meaning"
}

func readQuestions(input []byte) (all []question) {
	c := cursorAt(input)
	for name := range c.Members() {
		if string(name) != "questions" {
			continue
		}
		for range c.Items() {
			all = append(all, readQuestion(c))
		}
	}
	return all
}

func readQuestion(c *jsonscan.Cursor) (q question) {
	for name := range c.Members() {
		switch string(name) {
		case "id":
			q.id = c.Text()
		case "question", "title":
			q.text = c.Text()
		case "options":
			for range c.Items() {
				option := c.Raw()
				label := cmp.Or(jsonscan.Unquote(option), cursorAt(option).Field("label"))
				q.choices = append(q.choices, label+": "+cursorAt(option).Field("description"))
			}
		}
	}
	return q
}

func questionsIn(input []byte) map[string]string {
	byID := map[string]string{}
	for _, q := range readQuestions(input) {
		byID[q.id] = q.text
	}
	return byID
}

func firstQuestion(input []byte) string {
	if all := readQuestions(input); len(all) > 0 {
		return all[0].text
	}
	return ""
}
