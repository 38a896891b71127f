package tags

import (
	"database/sql"
	"fmt"

	"clamp/transcript"
)

// ReadLegacy returns the tags that clamp-cc's database holds for a transcript,
// by record uuid. It never writes to that database.
func ReadLegacy(database, transcriptPath string) (map[string]Kind, error) {
	db, err := sql.Open("sqlite", address(database, "mode=ro&_pragma=busy_timeout(1000)"))
	if err != nil {
		return nil, err
	}
	defer db.Close()
	type event struct {
		turn      int
		hash, tag string
	}
	// Timestamps are whole seconds and tie; the id gives the order.
	events, err := collect(db, func(e *event) []any { return []any{&e.turn, &e.hash, &e.tag} },
		"SELECT turn_index, turn_content_hash, tag FROM tagging_events WHERE session_id = ? ORDER BY id", transcript.IDOf(transcriptPath))
	if err != nil {
		return nil, fmt.Errorf("clamp-cc's tags were not imported from %s: %w", database, err)
	}
	if len(events) == 0 {
		return nil, nil
	}
	turns, err := transcript.LegacyTurns(transcriptPath)
	kinds := map[string]Kind{}
	for _, e := range events {
		// Like turns share a hash, so the hash alone would spread a tag over them.
		kind, unknown := ParseKind(e.tag)
		if unknown == nil && e.turn >= 0 && e.turn < len(turns) && turns[e.turn].Hash == e.hash {
			kinds[turns[e.turn].UUID] = kind
		}
	}
	return kinds, err
}
