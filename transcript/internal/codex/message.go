package codex

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// said notes the record of a message, which a compaction may keep.
type said struct {
	text    row.TextHash
	isUsers bool
}

func (said) IsNote() {}

// fingerprint names a message by its text, which is all that a compaction's record repeats of it.
func fingerprint(text string) string { return row.NewID("said:"+strings.TrimSpace(text), 0) }

var hashSeed = maphash.MakeSeed()

// hashOf is quicker than a fingerprint, for a message that is not the user's, and so is matched only within one reading.
func hashOf(parts []part) (hash row.TextHash) {
	for _, p := range parts {
		hash += row.TextHash(maphash.Bytes(hashSeed, p.text.raw))
	}
	return hash
}

const (
	answerOpening = "<send_user_message_question_reply>"
	// The desktop app and the editors put the open files before this heading.
	requestHeading = "## My request for Codex:"
)

// TypedIn is what the user wrote of a message.
func TypedIn(text string) string {
	text = strings.TrimSpace(text)
	if before, request, found := strings.Cut(text, requestHeading); found && (before == "" || strings.HasPrefix(before, "# ")) {
		return strings.TrimSpace(request)
	}
	return text
}

// Said implements row.Client.
func (Client) Said(own []byte, _ *row.Row) (words, question string, err error) {
	if c := cursorAt(own); c.Raw() == nil || !c.Finished() {
		return "", "", row.ErrReload
	}
	return TypedIn(textOf(appendParts(nil, value{raw: own}))), "", nil
}

// readUserMessage gives the row its fingerprint for a UUID. A hook can then tell
// that a compaction has kept it, without reading back to where it was first written.
func (rec *record) readUserMessage(p *payload) {
	parts := rec.partsOf(p.content)
	text := textOf(parts)
	name := fingerprint(text)
	rec.link(row.UserRole)
	rec.Note = said{text: row.HashOf(name), isUsers: true}
	if strings.HasPrefix(text, answerOpening) && rec.addLateAnswers(text, p.content) {
		for _, answer := range rec.Rows {
			answer.UUID = name
		}
		return
	}
	words := TypedIn(text)
	draft := row.Draft{
		Kind: row.Prompt, Source: row.SourceUser, Label: cmp.Or(row.LabelOf(words), imageWords), OpensTurn: true,
		Wording: row.TypedWords, Own: p.content.at, Estimate: tokensIn(parts, row.BytesPerToken),
	}
	if draft.Label == words {
		draft.Wording = row.WordsInLabel
	}
	added := rec.Add(0, draft)
	added.ID = cmp.Or(row.PinIDOf(words), added.ID)
	added.UUID = name
}

// addResponse adds something that the user said in answer to a question.
func (rec *record) addResponse(response row.Response, in value) {
	response.Words = strings.TrimSpace(plain.Text(response.Words))
	response.Question = plain.Line(response.Question)
	if response.Words == "" {
		return
	}
	rec.Add(len(rec.Rows), row.Draft{
		Kind: row.Prompt, Source: row.SourceUser, Label: row.LabelOf(response.Words),
		Own: in.at, Estimate: int32(row.Estimate(response.Words)), Details: &row.Details{Response: &response},
	})
}

// addLateAnswers reads the answers to questions that the model did not wait for. They come as a message.
func (rec *record) addLateAnswers(text string, in value) bool {
	c := cursorAt([]byte(strings.TrimPrefix(text, answerOpening)))
	for range c.Items() {
		answer := c.Raw()
		rec.addResponse(row.Response{Words: cursorAt(answer).Field("answer"), Question: cursorAt(answer).Field("question"), Certain: true}, in)
	}
	return rec.Rows != nil
}

// addAnswers reads {"answers": {ID: {"answers": [TEXT]}}}. Until a sequence finds the call, the id stands for the question.
func (rec *record) addAnswers(output value, callID string) {
	c := cursorAt(jsonscan.StringBytes(output.raw))
	for range c.Members() {
		for id := range c.Members() {
			for range c.Members() {
				rec.addResponse(row.Response{Words: strings.Join(c.Texts(), "\n"), Question: string(id), CallID: callID}, output)
			}
		}
	}
}

// readReview reads a /review. Only its own instructions are the user's: the prompt that follows is the client's.
func (rec *record) readReview(p *payload) {
	const command = "/review"
	instructions := p.detail.cursor().Field("instructions")
	if strings.TrimSpace(instructions) == "" {
		rec.addNotice(row.SourceCommand, command, p)
		return
	}
	rec.link(row.UserRole)
	rec.addResponse(row.Response{Words: instructions, Question: command, Certain: true}, p.detail)
}

const (
	planOpening = "<proposed_plan>"
	planClosing = "</proposed_plan>"
)

// splitPlan separates the plan that a reply proposes from the rest of it.
func splitPlan(text string) (rest, plan string) {
	before, after, found := strings.Cut("\n"+text, "\n"+planOpening)
	if !found {
		return text, ""
	}
	plan, after, _ = strings.Cut(after, planClosing)
	return strings.TrimSpace(before + after), strings.TrimSpace(plan)
}

// isProposal tells the row of a proposed plan from that of the reply around it.
func isProposal(r *row.Row) bool { return r.IsPlan() || (r.Kind == row.Reply && r.ToolUseID != "") }

// readReply gives a proposed plan a row of its own. That is a reply, until the user is known to have accepted or refused it.
func (rec *record) readReply(p *payload) {
	parts := rec.partsOf(p.content)
	rec.link(row.ModelRole)
	rec.Note = said{text: hashOf(parts)}
	if len(parts) == 1 && !bytes.Contains(p.content.raw, []byte("proposed_plan")) {
		if label := row.LabelOf(parts[0].opening()); label != "" {
			rec.Add(0, row.Draft{Kind: row.Reply, Source: agent, Label: label, Own: p.content.at, Estimate: tokensIn(parts, row.BytesPerToken)})
			return
		}
	}
	rest, plan := splitPlan(textOf(parts))
	if label := row.LabelOf(rest); label != "" {
		rec.Add(0, row.Draft{Kind: row.Reply, Source: agent, Label: label, Own: p.content.at, Estimate: int32(row.Estimate(rest))})
	}
	if plan != "" {
		rec.Add(1, row.Draft{
			Kind: row.Reply, Source: agent, ToolUseID: rec.UUID, Label: row.LabelOf(plan),
			Own: p.content.at, Estimate: int32(row.Estimate(plan)),
		})
	}
}

// contextSources tell what the client writes in the user's role, by how it opens.
// What has an event of its own has no source.
var contextSources = []struct{ opening, source string }{
	{opening: "<turn_aborted>"},
	{opening: "<user_shell_command>", source: row.SourceShell},
	{opening: "<subagent_notification>", source: row.SourceReport},
	{opening: "<user_action>", source: row.SourceReport},
	{opening: "# AGENTS.md instructions", source: row.SourceSystem},
	{opening: "<user_instructions>", source: row.SourceSystem},
	{opening: "<environment_context>", source: row.SourceSystem},
	{opening: "<recommended_plugins>", source: row.SourceSystem},
	{opening: "<skill>", source: row.SourceSystem},
}

// sourceOf says who wrote a part of a message that is not the model's. It is "" for what an event repeats.
// Label is the client's own word for the part, which older versions do not give.
func sourceOf(role, label, opening string) string {
	switch {
	case strings.HasPrefix(label, "user."):
		return ""
	case strings.HasPrefix(label, "hooks."), role != "user" && label == "" && strings.HasPrefix(opening, "clamp "):
		return row.SourceHook
	}
	for _, known := range contextSources {
		if strings.HasPrefix(opening, known.opening) {
			return known.source
		}
	}
	if role == "user" && (label == "" || label == "unknown") {
		return ""
	}
	return row.SourceSystem
}

// readContext adds what the client and its hooks have told the model.
func (rec *record) readContext(p *payload) {
	labels := partLabels(p.labels)
	parts := rec.partsOf(p.content)
	for i, one := range parts {
		label := ""
		if len(labels) == len(parts) {
			label = labels[i]
		}
		opening := one.opening()
		source := sourceOf(p.role, label, opening)
		if source == "" || one.isImage || opening == "" {
			continue
		}
		if rec.UUID == "" {
			rec.link(row.Attachment)
			rec.Note = said{text: hashOf(parts)}
		}
		if source == row.SourceShell {
			_, opening, _ = strings.Cut(opening, "<command>")
			opening, _, _ = strings.Cut(opening, "</command>")
		}
		rec.Add(i, row.Draft{Kind: row.Context, Source: source, Label: row.LabelOf(opening), Own: one.text.at, Estimate: tokensIn(parts[i:i+1], row.BytesPerToken)})
	}
}

func partLabels(metadata value) (labels []string) {
	if !bytes.Contains(metadata.raw, []byte("_kinds")) {
		return nil
	}
	c := metadata.cursor()
	for name := range c.Members() {
		if string(name) == "content_item_kinds" {
			labels = c.Texts()
		}
	}
	return labels
}
