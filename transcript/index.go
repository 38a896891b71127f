package transcript

import (
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/row"
)

// Index is the rows of one file. Its readers may run together, but not beside Update.
type Index = index.Index

// Point is the size of the context at one request.
type Point = index.Point

// Compaction is one replacement of the context by a summary.
type Compaction = index.Compaction

// Weight is one category's share of the context.
type Weight = index.Weight

// Subagent is a helper that a session started, with a context of its own.
type Subagent = index.Subagent

// Window is the index of a part of a transcript. It lets a hook read only what it needs of a large file.
type Window = index.Window

// Bookmark is a place at which a transcript once ended.
type Bookmark = index.Bookmark

// Output is what a hook gave the model. Esc or a rewind can take it out of the context again.
//
// Deprecated: OpenContext tells all that the model has, a hook's output included.
type Output = index.Output

// ErrReload means that Update cannot catch up quickly: the file was replaced,
// cut or has grown a lot. The index is as it was, and Open gives a fresh one.
var ErrReload = row.ErrReload

// Open indexes a whole transcript. Progress, if not nil, is told the share read.
func Open(path string, progress func(share float64)) (*Index, error) {
	return index.Open(path, progress)
}

// OpenTail indexes only the end of a transcript, in the same time whatever its size.
func OpenTail(path string) (*Index, error) { return index.OpenTail(path) }

// Absent is the index of a transcript that is not there. It cannot be updated.
func Absent(path, cwd string) *Index { return index.Absent(path, cwd) }

// OpenContext indexes what the model has now: all from the last compaction on,
// with the messages that it kept.
//
// Turn is the id of a prompt that is being submitted, or "". If the prompt
// before it is unanswered and of another turn, the user has taken that one back
// with Esc, which writes nothing. Its rows are then marked Rewound.
func OpenContext(path, turn string) (*Window, error) { return index.OpenContext(path, turn) }

// OpenWindow indexes the lines in [from, to), and as many before them as it
// takes to tell what a rewind among them has taken back.
func OpenWindow(path string, from, to int64) (*Window, error) {
	return index.OpenWindow(path, from, to)
}

// EndOf marks where a transcript ends now. One that is not written yet ends at 0.
func EndOf(path string) Bookmark { return index.EndOf(path) }

// CallAt reads the tool call at a row's offset with its result, from a bounded
// part of the file and with no index. It reports false if it finds no result.
func CallAt(path string, offset int64, toolUseID string) (Body, bool) {
	return index.CallAt(path, offset, toolUseID)
}

// CompactionAfter returns the first compaction at or after offset, or nil. It
// reads a bounded part of the file.
func CompactionAfter(path string, offset int64) (first *Compaction) {
	return index.CompactionAfter(path, offset)
}
