package cli

import (
	"context"
	"iter"
	"runtime/debug"
	"slices"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// rowJSON is a row as every command prints it. Its fields are promised to scripts.
type rowJSON struct {
	ID        string          `json:"id"`
	UUID      string          `json:"uuid"`
	Kind      transcript.Kind `json:"kind"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
	Label     string          `json:"label"`
	Tokens    int             `json:"tokens"`
	Measured  bool            `json:"measured"`
	Live      bool            `json:"live"`
	Rewound   bool            `json:"rewound"`
	Tag       tags.Kind       `json:"tag"`
	Note      string          `json:"note"`
	Excerpt   *string         `json:"excerpt,omitzero"`
	Suggested tags.Kind       `json:"suggested,omitempty"`
	Reason    string          `json:"reason,omitempty"`
	Text      *string         `json:"text,omitzero"`
	Said      string          `json:"said"`

	source, title, size string
}

func describeRow(s *session.Session, row *transcript.Row) rowJSON {
	tag := s.Tag(row.ID)
	r := rowJSON{
		ID: row.ID, UUID: row.UUID, Kind: row.Kind, ToolUseID: row.ToolUseID, Label: row.Title(),
		Tokens: row.Tokens, Measured: row.Measured, Live: row.State == transcript.Live, Rewound: row.State == transcript.Rewound,
		Tag: tag.Kind, Note: tag.Note, source: row.Name(), title: row.Title(), size: row.Size(),
	}
	r.Said = saidIn(s, row)
	if tag.Excerpt != "" {
		r.Excerpt = new(tag.Excerpt)
	}
	if row.Kind == transcript.Tool {
		r.Label = row.Name() + " " + r.Label
	}
	return r
}

// saidIn is the user's words in a row. For a pin that the transcript does not have, they are what its tag kept.
func saidIn(s *session.Session, row *transcript.Row) string {
	if !row.FromUser() {
		return ""
	}
	own := s.Index.Find(row.ID)
	if own == nil || row.UUID == "" {
		return s.Tag(row.ID).Text
	}
	words, _, err := s.Index.Said(own)
	if err != nil {
		return own.Label // the file has gone since it was read
	}
	return words
}

// bodyInContext is a row's text, with the stub that the model has in place of a pruned result.
func bodyInContext(s *session.Session, row *transcript.Row) (transcript.Body, error) {
	if row.State == transcript.Live {
		row = row.Stubbed()
	}
	return s.Index.Body(row)
}

// turnsOptions are the flags of clamp turns.
type turnsOptions struct {
	all    *bool
	grep   *string
	full   *bool
	asJSON *bool
}

func setupTurns(f *flags) func(*env, []string) error {
	options := turnsOptions{
		all:    f.Bool("all", false, "include the rows that are out of context"),
		grep:   f.String("grep", "", "only the rows that hold each word of `TEXT`"),
		full:   f.Bool("full", false, "include each row's whole text"),
		asJSON: f.json(),
	}
	return withSession(f, func(e *env, s *session.Session, _ []string) error {
		return e.printTurns(s, options)
	})
}

func (e *env) printTurns(s *session.Session, options turnsOptions) error {
	rows, err := rowsHolding(s.Index, *options.grep)
	if err != nil {
		return err
	}
	if skipped := s.Index.Skipped(); skipped > 0 {
		e.warn("skipped " + plain.Count(skipped, "damaged line"))
	}
	limitGarbage(s.Index.Len())
	whenEmpty := "no such rows"
	list := e.newListing(*options.asJSON)
	for row := range rows {
		if !*options.all && row.State != transcript.Live {
			whenEmpty = "no such rows in context; --all includes the others"
			continue
		}
		r := describeRow(s, row)
		if *options.full {
			body, err := bodyInContext(s, row)
			if err != nil {
				return err
			}
			r.Text = new(body.Text())
		}
		if err := list.add(r); err != nil {
			return err
		}
	}
	list.finish(whenEmpty)
	return nil
}

// rowsHolding yields the rows that hold a text, or all of them for "", by position.
func rowsHolding(x *transcript.Index, text string) (iter.Seq[*transcript.Row], error) {
	if text == "" {
		return x.All(), nil
	}
	rows, err := x.Search(context.Background(), text)
	slices.SortFunc(rows, func(a, b *transcript.Row) int { return x.Position(a) - x.Position(b) })
	return slices.Values(rows), err
}

// limitGarbage keeps the heap from doubling, as Go would let it, while a very large index is printed.
func limitGarbage(rows int) {
	const manyRows, percent = 500_000, 2
	if rows > manyRows {
		debug.SetGCPercent(percent)
	}
}
