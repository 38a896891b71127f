package claude

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"slices"
	"strings"

	"clamp/transcript/internal/lines"
)

// LegacyTurn is a line as clamp-cc, the tool that clamp replaces, identifies it.
type LegacyTurn struct {
	UUID string
	Hash string

	timestamp string
}

// LegacyTurns lists a transcript's lines in clamp-cc's order, so that the
// position in the result is its turn index.
func LegacyTurns(path string) ([]LegacyTurn, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var turns []LegacyTurn
	var c cursor
	scanner := bufio.NewScanner(file)
	scanner.Buffer(nil, lines.MaxLine)
	for scanner.Scan() {
		if turn, counted := c.reset(scanner.Bytes(), 0).readLegacyTurn(); counted {
			turns = append(turns, turn)
		}
	}
	slices.SortStableFunc(turns, func(a, b LegacyTurn) int { return cmp.Compare(a.timestamp, b.timestamp) })
	return turns, scanner.Err()
}

func (c *cursor) readLegacyTurn() (turn LegacyTurn, counted bool) {
	var rec record
	var f fields
	for name := range c.Members() {
		if string(name) == "timestamp" {
			turn.timestamp = c.Text()
		} else {
			c.readMember(name, &rec, &f)
		}
	}
	const thinkingShown = 80
	var shown []string
	for _, b := range f.content {
		switch b.kind {
		case "text":
			shown = append(shown, b.words())
		case "tool_use":
			shown = append(shown, "[Tool: "+b.name+"]")
		case "thinking":
			thought := []rune(b.words())
			shown = append(shown, "[Thinking: "+string(thought[:min(len(thought), thinkingShown)])+"]")
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(shown, "\n")))
	turn.UUID = rec.UUID
	turn.Hash = hex.EncodeToString(sum[:8])
	return turn, c.Finished() && !rec.Sidechain && (rec.kind == "user" || rec.kind == "assistant")
}
