package row

import (
	"cmp"
	"strings"

	"clamp/transcript/internal/lines"
)

// Wording says how to get at the words of a prompt.
type Wording uint8

// The wordings.
const (
	WordsInFile  Wording = iota
	TypedWords           // in the file too, and the client vouches that the user typed them
	WordsInLabel         // the label is all of them
	ModelsWords          // the model wrote them, for a subagent
)

// Details is what only some rows have, most of them calls. Copies of a row share
// it, so it is replaced and never changed.
type Details struct {
	Subject        string // the whole path or command
	Result         lines.Span
	Event          lines.Span // the client's own account of how the call ended
	ResultEstimate int32
	Unfinished     bool
	Background     bool
	SideFile       bool
	Hidden         bool    // the client wrote it as a message, but shows it to neither the user nor a mod
	Stub           *Result // what a mod has put in the place of the result
	Response       *Response
}

// Response is what the user said inside a tool's result: an answer, or the reason for a rejection.
type Response struct {
	Words    string
	Question string
	CallID   string
	Rejects  bool // the question is the call itself
	Certain  bool // the record's structure shows it, even where the call is not known
}

// PlanQuestion is what a comment on a plan responds to.
const PlanQuestion = "the plan"

var noDetails = new(Details)

// DetailsOf returns a row's details, which may be empty and must not be changed.
func DetailsOf(r *Row) *Details { return cmp.Or(r.details, noDetails) }

// changeDetails gives the row details of its own, to be changed at once.
func changeDetails(r *Row) *Details {
	r.details = new(*DetailsOf(r))
	return r.details
}

// Own locates the row's text, or a call's input.
func Own(r *Row) lines.Span { return r.own.span() }

// IsFlat reports whether the client drafted the row as Flat.
func IsFlat(r *Row) bool { return r.flat }

// WordingOf says how to get at the words of a prompt.
func WordingOf(r *Row) Wording { return r.wording }

// OpensTurn reports whether the row was submitted as a prompt, by the user or in their name.
func OpensTurn(r *Row) bool { return r.opensTurn }

// JoinTurn notes that a prompt went to the model within a running turn.
func JoinTurn(r *Row) { r.opensTurn = false }

// Number is the row's place in its index, in file order.
func Number(r *Row) int32 { return r.number }

// SetNumber sets what Number returns.
func SetNumber(r *Row, number int32) { r.number = number }

// SetResult gives a call its result.
func SetResult(r *Row, result Result) {
	details := changeDetails(r)
	details.Result = result.At
	details.ResultEstimate = result.Estimate
	details.Unfinished = result.Unfinished
	details.SideFile = result.SideFile
	r.Failed = result.Failed
	r.Tokens = Estimated(r)
}

// SetStub puts a mod's short text in the place of a call's result. The row's body stays whole.
func SetStub(r *Row, with Result) {
	details := changeDetails(r)
	details.Stub = &with
	if !r.Answered() {
		details.Result = with.At
	}
	r.Cleared = true
	r.Tokens = Estimated(r)
	r.Measured = false
}

// ShortenPath makes the path that a row reads or edits relative to dir, if it lies there.
func ShortenPath(r *Row, dir string) {
	if category := r.Category(); category == Reads || category == Edits {
		r.Label = relativeTo(dir, r.Label)
		subject := relativeTo(dir, DetailsOf(r).Subject)
		changeDetails(r).Subject = subject
	}
}

// relativeTo takes either separator, since the file may come from another system.
func relativeTo(dir, path string) string {
	// On Windows, clients write the drive's letter in either case.
	if len(dir) > 1 && len(path) > 1 && dir[1] == ':' && strings.EqualFold(dir[:2], path[:2]) {
		dir = path[:2] + dir[2:]
	}
	if rest, inside := strings.CutPrefix(path, dir); inside && dir != "" && len(rest) > 1 && (rest[0] == '/' || rest[0] == '\\') {
		return rest[1:]
	}
	return path
}
