package snapshot

import (
	"bytes"
	"iter"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/plain"
)

// members yields a valid object's members in order.
func members(object jsontext.Value) iter.Seq2[string, jsontext.Value] {
	return func(yield func(string, jsontext.Value) bool) {
		decoder := jsontext.NewDecoder(bytes.NewBuffer(object))
		for _, err := decoder.ReadToken(); err == nil && decoder.PeekKind() == '"'; {
			var name string
			var value jsontext.Value
			err = json.UnmarshalDecode(decoder, &name)
			if err == nil {
				err = json.UnmarshalDecode(decoder, &value)
			}
			if err == nil && !yield(name, value) {
				return
			}
		}
	}
}

// items writes a valid value for a reader, leaving out what is empty.
func items(value jsontext.Value) (all []string) {
	text := string(value)
	switch value.Kind() {
	case 'n':
		return nil
	case '[':
		var elements []jsontext.Value
		_ = json.Unmarshal(value, &elements)
		for _, element := range elements {
			all = append(all, items(element)...)
		}
		return all
	case '{':
		var parts []string
		for name, member := range members(value) {
			if inner := items(member); len(inner) > 0 {
				parts = append(parts, name+": "+strings.Join(inner, ", "))
			}
		}
		text = strings.Join(parts, "; ")
	case '"':
		_ = json.Unmarshal(value, &text)
	}
	text = strings.TrimSpace(plain.Text(text))
	if text == "" {
		return nil
	}
	return []string{text}
}
