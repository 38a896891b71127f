package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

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

// MarshalJSONTo hides the user's words wherever the label is hidden, as --bare does.
func (r rowJSON) MarshalJSONTo(encoder *jsontext.Encoder) error {
	type fields rowJSON
	if r.Label == "" {
		r.Said = ""
	}
	return json.MarshalEncode(encoder, fields(r))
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
		r.Excerpt = &tag.Excerpt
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
	if own == nil {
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

func (e *env) printRow(r rowJSON) {
	state := ""
	switch {
	case r.Rewound:
		state = "(rewound) "
	case !r.Live && r.UUID != "":
		state = "(out) "
	}
	e.row("%s  %-4s %5s  %-7s %s%s", r.ID, cmp.Or(r.Suggested, r.Tag).Word(), r.size, r.source, state, r.title)
	if r.Note != "" {
		e.row("%22snote: %s", "", plain.Line(r.Note))
	}
	if r.Reason != "" {
		e.row("%22s%s", "", strings.TrimSuffix(r.Reason+": "+plain.Line(*r.Excerpt), ": "))
	}
	if r.Text != nil {
		e.print(*r.Text, "")
	}
}

func (e *env) printRows(rows []rowJSON, asJSON bool, whenEmpty string) error {
	if asJSON {
		return printJSON(e, rows)
	}
	for _, r := range rows {
		e.printRow(r)
	}
	if len(rows) == 0 {
		e.warn(whenEmpty)
	}
	return nil
}

func setupTurns(f *flags) func(*env, []string) error {
	all := f.Bool("all", false, "include the rows that are out of context")
	grep := f.String("grep", "", "only the rows that hold `TEXT`, in any case")
	full := f.Bool("full", false, "include each row's whole text")
	asJSON := f.json()
	return withSession(f, func(e *env, s *session.Session, _ []string) (err error) {
		rows := slices.Collect(s.Index.All())
		if *grep != "" {
			rows, err = s.Index.Search(context.Background(), *grep)
			if err != nil {
				return err
			}
			slices.SortFunc(rows, func(a, b *transcript.Row) int { return s.Index.Position(a) - s.Index.Position(b) })
		}
		var listed []rowJSON
		for _, row := range rows {
			if !*all && row.State != transcript.Live {
				continue
			}
			r := describeRow(s, row)
			if *full {
				body, err := bodyInContext(s, row)
				if err != nil {
					return err
				}
				r.Text = new(body.Text())
			}
			listed = append(listed, r)
		}
		if skipped := s.Index.Skipped(); skipped > 0 {
			e.warn("skipped " + plain.Count(skipped, "damaged line"))
		}
		if !*all && len(rows) > 0 {
			return e.printRows(listed, *asJSON, "no such rows in context; --all includes the others")
		}
		return e.printRows(listed, *asJSON, "no such rows")
	})
}
