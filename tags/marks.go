package tags

import (
	"database/sql"
	"database/sql/driver"
	"fmt"
	"strings"
	"time"
)

// List is one of a session's lists of marked rows.
type List string

// The lists.
const (
	Tagged List = "tagged"
	Queued List = "queued" // to be repacked with the next prompt; a Kind here means that clamp queued it
	Sent   List = "sent"   // repacked with the last prompt, which the user may yet take back
)

const columns = "id, kind, note, excerpt, rank, uuid, tool_use_id, row_kind, source, label, text, gist, time, origin, state, tokens, offset, previous, answering, pending"

func (t *Tag) fields() []any {
	return []any{
		&t.ID, &t.Kind, &t.Note, &t.Excerpt, &t.Rank, &t.UUID, &t.ToolUseID, &t.RowKind, &t.Source,
		&t.Label, &t.Text, &t.Gist, (*moment)(&t.Time), &t.Origin, &t.State, &t.Tokens, &t.Offset, &t.Previous, &t.Answering, &t.Pending,
	}
}

// moment is a time stored as Unix milliseconds.
type moment time.Time

func (m *moment) Value() (driver.Value, error) { return time.Time(*m).UnixMilli(), nil }

func (m *moment) Scan(value any) error {
	milliseconds, ok := value.(int64)
	if !ok {
		return fmt.Errorf("%v is not a time", value)
	}
	*m = moment(time.UnixMilli(milliseconds).UTC())
	return nil
}

// List returns one of a session's lists, by rank.
func (s *Store) List(session string, list List) ([]Tag, error) {
	return query(s, (*Tag).fields, selectList, session, list)
}

const selectList = "SELECT " + columns + " FROM marks WHERE session = ? AND list = ? ORDER BY rank, id"

// Change is an edit of a list that happens whole or not at all.
type Change struct {
	Put    []Tag
	Remove []string
}

// Apply makes a change. Once it returns, the change survives the process.
func (s *Store) Apply(session string, list List, change Change) error {
	if len(change.Put)+len(change.Remove) == 0 {
		return nil
	}
	return s.write(func(tx *sql.Tx) error {
		if err := remove(tx, session, list, change.Remove); err != nil {
			return err
		}
		return insert(tx, "REPLACE", session, list, change.Put)
	})
}

func remove(tx *sql.Tx, session string, list List, ids []string) error {
	for _, id := range ids {
		if _, err := tx.Exec("DELETE FROM marks WHERE session = ? AND list = ? AND id = ?", session, list, id); err != nil {
			return err
		}
	}
	return nil
}

func insert(tx *sql.Tx, onConflict, session string, list List, all []Tag) error {
	places := strings.Repeat(", ?", strings.Count(columns, ",")+1)
	statement, err := tx.Prepare("INSERT OR " + onConflict + " INTO marks (session, list, " + columns + ") VALUES (?, ?" + places + ")")
	if err != nil {
		return err
	}
	defer statement.Close()
	for _, tag := range all {
		if _, err := statement.Exec(append([]any{session, list}, tag.fields()...)...); err != nil {
			return err
		}
	}
	return nil
}

// Track stores where tagged rows now stand, and the text of those that were pending.
// It leaves the rest of each tag alone, which another process may have edited meanwhile.
func (s *Store) Track(session string, moved []Tag) error {
	if len(moved) == 0 {
		return nil
	}
	return s.write(func(tx *sql.Tx) error {
		for _, t := range moved {
			_, err := tx.Exec(`UPDATE marks SET state = ?, tokens = ?, offset = ?,
				text = iif(pending, ?, text), gist = iif(pending, ?, gist), pending = pending AND ?
				WHERE session = ? AND list = ? AND id = ?`,
				t.State, t.Tokens, t.Offset, t.Text, t.Gist, t.Pending, session, Tagged, t.ID)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Adopt gives a session tags from elsewhere, unless it is already known to have
// had them. Its own tags stay. It returns whether it did.
func (s *Store) Adopt(session string, once Fact, adopted []Tag) (done bool, err error) {
	err = s.write(func(tx *sql.Tx) error {
		done, err = record(tx, session, once, "")
		if err != nil || !done {
			return err
		}
		return insert(tx, "IGNORE", session, Tagged, adopted)
	})
	return done, err
}

// Deliver moves from Queued to Sent those rows that choose picks, so that no two
// hooks deliver the same one.
func (s *Store) Deliver(session string, choose func(queue []Tag) []Tag) error {
	return s.write(func(tx *sql.Tx) error {
		queue, err := collect(tx, (*Tag).fields, selectList, session, Queued)
		if err != nil {
			return err
		}
		for _, tag := range choose(queue) {
			if _, err := record(tx, session, Repacked, tag.ID); err != nil {
				return err
			}
			if _, err := tx.Exec("UPDATE OR REPLACE marks SET list = ? WHERE session = ? AND list = ? AND id = ?", Sent, session, Queued, tag.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// Settle empties the Sent list: into the queue if its prompt was taken back.
func (s *Store) Settle(session string, takenBack bool) error {
	if takenBack {
		return s.exec("UPDATE OR REPLACE marks SET list = ? WHERE session = ? AND list = ?", Queued, session, Sent)
	}
	return s.exec("DELETE FROM marks WHERE session = ? AND list = ?", session, Sent)
}

// Count is how many tags a session has, and how many of those are pins.
type Count struct{ Tags, Pins int }

// Counts returns the count of each session that has tags.
func (s *Store) Counts() (map[string]Count, error) {
	type row struct {
		session string
		Count
	}
	rows, err := query(s, func(r *row) []any { return []any{&r.session, &r.Tags, &r.Pins} },
		"SELECT session, count(*), sum(kind = ?) FROM marks WHERE list = ? GROUP BY session", Pin, Tagged)
	counts := make(map[string]Count, len(rows))
	for _, r := range rows {
		counts[r.session] = r.Count
	}
	return counts, err
}
