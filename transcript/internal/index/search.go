package index

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/match"
	"clamp/transcript/internal/row"
	"clamp/transcript/parallel"
	"clamp/transcript/plain"
)

// Search returns the rows whose text or label holds every word and quoted phrase
// of a query, as the function Search matches them. They are in file order.
func (x *Index) Search(ctx context.Context, query string) ([]*row.Row, error) {
	const rowsAtOnce = 1024
	file, err := ClientOf(x).Open(x.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	terms := match.Parse(query)
	parts := slices.Collect(slices.Chunk(x.rows, rowsAtOnce))
	failures := make([]error, len(parts))
	parallel.Each(len(parts), func(i int) {
		s := rowSearch{index: x, file: lines.RecentOf(file), terms: terms, sieve: match.NewSieve(terms)}
		parts[i], failures[i] = s.filter(ctx, parts[i])
	})
	return slices.Concat(parts...), cmp.Or(failures...)
}

// rowSearch belongs to one goroutine.
type rowSearch struct {
	index *Index
	file  *lines.Recent
	terms match.Terms
	sieve *match.Sieve

	own, result []byte
}

// showsStrings is a client whose rows show all of a span that is a bare JSON string. Most matches then need no decoding.
type showsStrings interface{ ShowsStrings() }

func (s *rowSearch) filter(ctx context.Context, rows []*row.Row) (found []*row.Row, err error) {
	for _, r := range rows {
		holds, err := s.holds(r)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if holds {
			found = append(found, r)
		}
	}
	return found, nil
}

func (s *rowSearch) holds(r *row.Row) (bool, error) {
	if s.terms.AreIn(r.Label) {
		return true, nil
	}
	own := row.Own(r)
	result := row.DetailsOf(r).Result
	var ownErr, resultErr error
	s.own, ownErr = lines.ReadAt(s.file, s.own, own.Offset, int64(own.Length))
	s.result, resultErr = lines.ReadAt(s.file, s.result, result.Offset, int64(result.Length))
	if err := cmp.Or(ownErr, resultErr); err != nil {
		return false, err
	}
	if _, verbatim := s.index.client.(showsStrings); verbatim && !r.InSideFile() && s.sieve.SurelyHoldsAll(s.own, s.result) {
		return true, nil
	}
	// A side file, which is shown in place of the result, must be read to know.
	if !r.InSideFile() && !s.sieve.MayHoldAll(s.own, s.result) {
		return false, nil
	}
	texts, err := SearchedTexts(s.index, s.file, r)
	return s.terms.AreIn(strings.Join(texts, "\n")), err
}

// SearchedTexts is what a search sees of a row: its body, or for a call the values of its arguments and its result.
func SearchedTexts(x *Index, file io.ReaderAt, r *row.Row) ([]string, error) {
	body, err := BodyFrom(x, file, r)
	if err != nil || r.Kind != row.Tool {
		return []string{body.Text()}, err
	}
	own, err := row.Own(r).Read(file)
	values, known := ClientOf(x).Arguments(own)
	if !known {
		return []string{body.Text()}, err
	}
	return []string{plain.Text(values), body.Output()}, err
}
