package home

import (
	"context"
	"strconv"
	"strings"

	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

const mostHits = 50

// question is all that decides what a search finds.
type question struct {
	words string
	mine  bool // only the user's own words
}

// search finds the rows that hold the typed words, in every session that is listed.
type search struct {
	home *Home
	mine bool

	started  question
	answered question
	cancel   context.CancelFunc // set while a search runs
	hits     []transcript.Hit
	problem  error

	surroundings loader[surroundings]
}

// asked is what the field asks for. One letter is in every row, and asks for nothing.
func (s *search) asked() question {
	words := strings.TrimSpace(s.home.field.Value())
	if len(words) < 2 {
		return question{}
	}
	return question{words: words, mine: s.mine}
}

func (s *search) isBehind() bool { return s.asked() != s.answered }

// forget has the search run again. Its hits stay on screen meanwhile.
func (s *search) forget() {
	s.stop()
	s.answered = question{}
	s.started = question{}
}

func (s *search) stop() {
	if s.cancel != nil {
		s.cancel()
		s.cancel = nil
	}
	s.started = s.answered
}

// sync replaces any search that runs for other words. The old hits stay on screen until the new ones come.
func (s *search) sync() action.Action {
	asked := s.asked()
	if asked == s.started {
		return nil
	}
	s.stop()
	s.started = asked
	if asked.words == "" {
		s.take(nil, nil)
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.cancel = cancel
	files := s.home.catalog.files()
	query := transcript.Query{Text: asked.words, Mine: asked.mine, Limit: mostHits}
	return action.Background(func() action.Func {
		hits, err := transcript.Search(ctx, files, query)
		return action.Just(func() {
			if ctx.Err() == nil {
				s.take(hits, err)
			}
		})
	})
}

func (s *search) take(hits []transcript.Hit, err error) {
	s.answered = s.started
	s.stop()
	s.hits = hits
	s.problem = err
	s.home.relist()
}

func (s *search) items() (items []item) {
	if s.asked().words == "" {
		return nil
	}
	for i := range s.hits {
		items = append(items, hitItem{home: s.home, Hit: &s.hits[i]})
	}
	return items
}

func (s *search) isNear() bool { return len(s.hits) > 0 && s.hits[0].Near }

func (s *search) summary() string {
	switch {
	case s.asked().words == "":
		return ""
	case s.isNear():
		return plain.Count(len(s.hits), "near hit")
	case len(s.hits) == mostHits:
		return "the best " + strconv.Itoa(mostHits) + " hits"
	}
	return plain.Count(len(s.hits), "hit")
}

func (s *search) whoseKey() widget.Binding {
	key := widget.Binding{Keys: "ctrl+o", Label: "Ctrl-O", Spare: true, Do: action.Just(func() { s.mine = !s.mine })}
	switch {
	case s.mine:
		key.Hint = "everything"
		key.Spare = false
	case s.asked().words != "":
		key.Hint = "only mine"
	}
	return key
}
