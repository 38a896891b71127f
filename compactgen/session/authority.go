package session

import (
	"errors"
	"slices"
	"time"

	"clamp/transcript"
	"clamp/transcript/plain"
)

// errModelsCall is worded for the model, which reads it as the result of its call.
var errModelsCall = errors.New("only the user can change pins and tags, and this command was run by the model. " +
	"The user can send `pin: TEXT` or `unpin: WORDS` as a prompt, or run this command behind a `!`")

// refuseModel keeps the model from speaking for the user through clamp's commands. Its shell
// and the user's `!` look alike, so this goes by the call that the transcript shows to be running.
// It stops a model that errs or is misled. One that sets out to get round it has the user's files anyway.
func (w *Workspace) refuseModel() error {
	w.core().AwaitTranscript(w.Inside())
	path, found := w.core().FileOf(w.Inside())
	if !found {
		return nil
	}
	index, err := transcript.OpenTail(path)
	if err != nil {
		return nil // nothing shows that the model has run it
	}
	if isRunningClamp(index) {
		return errModelsCall
	}
	for _, agent := range index.Subagents(nil) {
		if agent.Finished {
			continue
		}
		if own, err := transcript.OpenTail(agent.Path); err == nil && isRunningClamp(own) && !wasAbandoned(agent, w.Now()) {
			return errModelsCall
		}
	}
	return nil
}

// wasAbandoned is true of a subagent that was stopped in the middle of a call, and so will never finish.
func wasAbandoned(agent transcript.Subagent, now time.Time) bool {
	const longestCall = 10 * time.Minute
	return now.Sub(agent.Modified) > longestCall
}

// changesTags finds clamp, followed by one of the commands that write.
var changesTags = plain.Pattern(`\bclamp\b.*\b(pins?|tag|carry|suggest|forget)\b`)

// isRunningClamp reports whether a call since the last prompt still awaits its result, and changes tags.
func isRunningClamp(index *transcript.Index) bool {
	for _, row := range slices.Backward(index.Live()) {
		if row.FromUser() {
			break
		}
		if row.Kind != transcript.Tool || row.Answered() || row.Category() == transcript.Subagents {
			continue
		}
		if body, _ := index.Body(row); changesTags().MatchString(body.Text()) {
			return true
		}
	}
	return false
}
