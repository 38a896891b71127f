package row

import "strings"

// Title is a name for a session. One of a higher rank replaces one of a lower.
type Title struct {
	Text string
	Rank int
}

// The ranks.
const (
	TitleFromCommand = iota + 1
	TitleFromPrompt
	TitleFromSummary
	TitleGenerated
	TitleCustom
)

// Or takes a later title, unless it is empty or of a lower rank.
func (t Title) Or(later Title) Title {
	if later.Text != "" && later.Rank >= t.Rank {
		return later
	}
	return t
}

// OrRow takes the first prompt for a title, or until there is one, the first command.
func (t Title) OrRow(r *Row) Title {
	switch subject := DetailsOf(r).Subject; {
	case r.opensTurn && t.Rank < TitleFromPrompt:
		if _, isCarry := CarryCommand(r.Label); isCarry {
			return t.Or(Title{Text: r.Label, Rank: TitleFromCommand}) // it says nothing of the work
		}
		return Title{Text: r.Label, Rank: TitleFromPrompt}
	case t.Rank == 0 && r.Kind != Tool && r.Source != SourceFile && strings.HasPrefix(subject, "/") && subject != "/clear":
		return Title{Text: r.Label, Rank: TitleFromCommand}
	}
	return t
}
