package session

import (
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Bring takes a row that a search has found in any session into this one: as a
// pin, or else to go with the next prompt. Content is ContentOf the hit's body.
func (s *Session) Bring(hit transcript.Hit, content Content, asPin bool) error {
	if own := s.Index.Find(hit.Row.ID); own != nil && !hit.Subagent {
		s.Hold(own, content)
		if asPin {
			return s.Mark(Edit{Kind: tags.Pin}, own)
		}
		return s.Repack(own)
	}
	tag := tagOfHit(hit, content)
	tag.Rank = s.nextRank()
	if !asPin {
		return s.changeQueue(tags.Change{Put: []tags.Tag{tag}})
	}
	if s.Tag(tag.ID).Kind == tags.Pin {
		return nil
	}
	tag.Kind = tags.Pin
	var c change
	s.put(&c, tag)
	return s.edit(c)
}

// tagOfHit describes a row that this session's context has never held.
func tagOfHit(hit transcript.Hit, content Content) tags.Tag {
	row := hit.Row
	tag := tags.Tag{
		ID:        row.ID,
		UUID:      row.UUID,
		ToolUseID: row.ToolUseID,
		RowKind:   row.Kind,
		Source:    row.Source,
		Label:     row.Label,
		Time:      row.Time,
		Origin:    hit.Session.Path,
		State:     transcript.Compacted,
	}
	// A subagent's prompt is not the user's, and its replies are not Claude's to the user. They are given as quoted data.
	isUsers := row.FromUser() && !hit.Subagent
	isTalk := row.Kind == transcript.Prompt || (hit.Subagent && row.Kind != transcript.Tool)
	if isTalk && !isUsers {
		tag.RowKind = transcript.Context
		tag.Source = "Quote"
	}
	if verb, text := transcript.PinCommand(content.text); isUsers && verb != "" && verb != "unpin" {
		content = Content{text: plain.Clip(text, tags.MaxText), point: text}
	}
	tag = withContent(tag, content)
	tag.Tokens = transcript.Estimate(tag.Text)
	return tag
}
