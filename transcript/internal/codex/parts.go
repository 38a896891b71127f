package codex

import (
	"bytes"
	"cmp"
	"strings"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/row"
)

// part is one piece of a message or of a tool's output.
type part struct {
	text    value // a JSON string, unless it is a picture
	isImage bool
}

const imageWords = "[image]"

// appendParts reads a plain string, or a list of parts.
func appendParts(parts []part, content value) []part {
	var c jsonscan.Cursor
	c.Reset(content.raw, content.at.Offset)
	return readParts(parts, &c)
}

func readParts(parts []part, c *jsonscan.Cursor) []part {
	if c.Peek() == '"' {
		return append(parts, part{text: take(c)})
	}
	for range c.Items() {
		var p part
		for name := range c.Members() {
			switch string(name) {
			case "text":
				p.text = take(c)
			case "type":
				p.isImage = bytes.Contains(c.Raw(), []byte("mage"))
			}
		}
		if p.isImage || p.text.exists() {
			parts = append(parts, p)
		}
	}
	return parts
}

// partsOf is valid until it is called again.
func (d *decoder) partsOf(content value) []part {
	d.parts = appendParts(d.parts[:0], content)
	return d.parts
}

func (p part) opening() string {
	if p.isImage {
		return imageWords
	}
	return jsonscan.Opening(p.text.raw, row.LabelUnits)
}

func tokensIn(parts []part, bytesPerToken float64) (tokens int32) {
	for _, p := range parts {
		if p.isImage {
			tokens += row.ImageTokens
		}
		tokens += row.TokensIn(jsonscan.DecodedLength(p.text.raw), bytesPerToken)
	}
	return tokens
}

// textOf is the parts' text, as the client joins it for a message.
func textOf(parts []part) string {
	var text strings.Builder
	for _, p := range parts {
		text.Write(jsonscan.StringBytes(p.text.raw))
	}
	return text.String()
}

// shown is the text of a string or a list of parts, with each part on lines of its own.
func shown(content []byte) string {
	var texts []string
	for _, p := range appendParts(nil, value{raw: content}) {
		if p.isImage {
			texts = append(texts, imageWords)
		} else {
			texts = append(texts, strings.TrimSuffix(p.text.text(), "\n"))
		}
	}
	return strings.Join(texts, "\n")
}

// addText adds the row of a string, or of a list of parts.
func (rec *record) addText(position int, kind row.Kind, source string, content value) *row.Row {
	parts := rec.partsOf(content)
	draft := row.Draft{Kind: kind, Source: source, Own: content.at, Estimate: tokensIn(parts, row.BytesPerToken)}
	if !content.exists() {
		draft.Own.Offset = rec.Offset
	}
	if len(parts) > 0 {
		draft.Label = row.LabelOf(withoutEnvelope(parts[0].opening()))
	}
	return rec.Add(position, draft)
}

// withoutEnvelope drops the lines that the client puts before a message from another agent.
func withoutEnvelope(text string) string {
	envelope, message, found := strings.Cut(text, "\nPayload:")
	if !found || !strings.HasPrefix(text, "Message Type:") {
		return text
	}
	_, sender, _ := strings.Cut(envelope, "\nSender: ")
	return cmp.Or(strings.TrimSpace(message), row.Encrypted+" from "+sender)
}
