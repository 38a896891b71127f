// Package ending tells where a session stopped, from the end of its transcript.
package ending

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/secret"
	"clamp/transcript"
)

// Ending is where a session stopped. Each list has its newest first, and its secrets masked.
type Ending struct {
	Exchanges []Exchange
	Edited    []string // paths, from the session's folder on
	Commits   []string // and pull requests
	Pending   string   // the last call, if it has no result yet
}

// Exchange is a request of the user's with the last thing that the agent said to it.
type Exchange struct {
	Request string
	Answer  string
	Outcome string // a sentence, if the agent did not finish
}

// windows are how much of a transcript's end is read, in bytes. A longer one is for a turn that fills the one before.
var windows = []int64{1 << 20, 3 << 20, 9 << 20}

const mostExchanges = 30

// Of reads the end of a session, in a time that does not grow with its file.
func Of(file transcript.File) (Ending, error) {
	var ending Ending
	end := transcript.EndOf(file.Path).Offset // a packed file is longer than its size
	for _, length := range windows {
		window, err := transcript.OpenWindow(file.Path, max(0, end-length), math.MaxInt64)
		if err != nil {
			return Ending{}, err
		}
		if window.Len() == 0 && window.Skipped() > 0 && window.Start == 0 {
			return Ending{}, fmt.Errorf("%s is damaged, or is not JSON with one record to a line", file.Path)
		}
		journal, err := recap.Of(window.Index)
		if err != nil {
			return Ending{}, err
		}
		ending = fromJournal(journal)
		ending.Pending = pendingCall(window.Index)
		hasRequest := len(ending.Exchanges) > 0 && ending.Exchanges[0].Request != ""
		if hasRequest || window.Start == 0 {
			break
		}
	}
	return ending, nil
}

func fromJournal(journal recap.Journal) (ending Ending) {
	for _, x := range slices.Backward(recap.Exchanges(journal, nil)) {
		for _, path := range slices.Backward(x.Edited) {
			ending.Edited = withNew(ending.Edited, path)
		}
		for _, commit := range slices.Backward(x.Commits) {
			ending.Commits = withNew(ending.Commits, strings.TrimPrefix(commit, "commit "))
		}
		if len(ending.Exchanges) < mostExchanges {
			ending.Exchanges = append(ending.Exchanges, Exchange{Request: requestOf(x), Answer: x.Answer, Outcome: outcomeOf(x)})
		}
	}
	// A plan or a scratch file outside the project says less of the work.
	outside := slices.DeleteFunc(slices.Clone(ending.Edited), filepath.IsLocal)
	inside := slices.DeleteFunc(ending.Edited, func(path string) bool { return !filepath.IsLocal(path) })
	ending.Edited = slices.Concat(inside, outside)
	return ending
}

func pendingCall(index *transcript.Index) string {
	for _, row := range slices.Backward(index.Live()) {
		switch {
		case row.Kind == transcript.Tool && !row.Answered():
			return row.Name() + " " + secret.Mask(row.Label)
		case row.Kind == transcript.Prompt, row.Kind == transcript.Reply:
			return ""
		}
	}
	return ""
}

func withNew(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}

const (
	stopped    = "Stopped with Esc."
	unfinished = "It ended before a final answer."
)

func outcomeOf(x recap.Exchange) string {
	switch {
	case x.Stopped:
		return stopped
	case x.Open:
		return unfinished
	}
	return ""
}

// requestOf puts a command's arguments after the command, and says what an answer responds to.
func requestOf(x recap.Exchange) string {
	switch {
	case x.Question == "":
		return x.Said
	case strings.HasPrefix(x.Question, "/"):
		return x.Question + " " + x.Said
	}
	return x.Said + " (on: " + x.Question + ")"
}
