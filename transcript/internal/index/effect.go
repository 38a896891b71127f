package index

import (
	"strings"

	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// EffectOf says what a row did to the work, with its texts made safe to print. Like Body, it can read a copy of a row.
func EffectOf(x *Index, r *row.Row) (row.Effect, error) {
	if row.Own(r).Length == 0 {
		return row.Effect{}, nil
	}
	effect, err := ClientOf(x).Effect(x.reader(), x.Path, r)
	effect.Output = wholeLinesAtEnds(effect.Output)
	for _, text := range []*string{&effect.Command, &effect.Request, &effect.Output, &effect.Plan, &effect.Open} {
		*text = plain.Text(*text)
	}
	for i, choice := range effect.Choices {
		effect.Choices[i] = plain.Line(choice)
	}
	effect.Job = plain.Line(effect.Job)
	return effect, err
}

// wholeLinesAtEnds cuts the middle out of a long output. It cuts no line, so that no secret loses the name that marks it.
func wholeLinesAtEnds(output string) string {
	const endBytes = 3 << 10
	if len(output) <= 2*endBytes {
		return output
	}
	head := output[:strings.LastIndexByte(output[:endBytes], '\n')+1]
	_, tail, _ := strings.Cut(output[len(output)-endBytes:], "\n")
	return head + tail
}
