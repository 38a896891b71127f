// Package snapshot keeps a session's working state as plain JSON files, to carry it across /clear.
package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/tags/home"
	"clamp/transcript/plain"
)

// MaxSize is the most bytes that a snapshot may take.
const MaxSize = 256 << 10

const (
	formatVersion = 1
	metaName      = "clamp"
)

// The fields that clamp fills or reads by name.
const (
	Goal          = "goal"
	NextAction    = "next_action"
	CurrentTask   = "current_task"
	WorkingSet    = "working_set"
	LastActions   = "last_actions"
	Agreements    = "agreements"
	Decisions     = "decisions"
	Constraints   = "constraints"
	OpenQuestions = "open_questions"
)

type known struct {
	name    string
	list    bool
	lasting bool // still true after more work has been done
}

// recommended is in the order that the model reads the fields.
var recommended = []known{
	{name: NextAction},
	{name: Goal, lasting: true},
	{name: Agreements, list: true, lasting: true},
	{name: Constraints, list: true, lasting: true},
	{name: Decisions, list: true, lasting: true},
	{name: CurrentTask},
	{name: OpenQuestions, list: true},
	{name: WorkingSet, list: true},
	{name: LastActions, list: true},
	{name: "mode"},
	{name: "emotional_context"},
}

// Snapshot is one saved state.
type Snapshot struct {
	Meta
	Name   string // of its file
	fields []field
	after  time.Time // see storedMeta
}

// Meta is what clamp adds to a snapshot, under the name "clamp".
type Meta struct {
	Version int       `json:"version"`
	Saved   time.Time `json:"saved_at"`
	Session string    `json:"session,omitempty"` // empty if saved outside any
	Project string    `json:"project"`
	Derived []string  `json:"derived,omitempty"` // the fields that came from the transcript
}

// storedMeta is Meta as a file has it.
type storedMeta struct {
	Meta
	// After is set when the clock has been put back since an earlier snapshot.
	// It is a time after that one's, so that the one saved last still comes first.
	After time.Time `json:"sorts_at,omitzero"`
}

type field struct {
	name  string
	value jsontext.Value
}

// Parse reads a snapshot as a model writes it, or as an editor saves it.
func Parse(data []byte) (*Snapshot, error) {
	text, err := home.EditedJSON(data)
	if err != nil {
		return nil, err
	}
	s := &Snapshot{}
	seen := map[string]bool{}
	for name, value := range members(text) {
		if name == metaName {
			if err := s.readMeta(value); err != nil {
				return nil, fmt.Errorf(`the "clamp" field is clamp's own, and cannot be read: %w`, err)
			}
			continue
		}
		if i := rank(name); i < len(recommended) {
			name = recommended[i].name
			value = recommended[i].shape(value)
		}
		if seen[name] {
			return nil, fmt.Errorf("%q is given twice", name)
		}
		seen[name] = true
		s.fields = append(s.fields, field{name: name, value: value})
	}
	if s.Version > formatVersion {
		return nil, fmt.Errorf("it is from a newer clamp (format %d): upgrade clamp", s.Version)
	}
	return s, s.check()
}

// readMeta takes the version and the time as an editor or a script may have respelled them.
func (s *Snapshot) readMeta(value jsontext.Value) error {
	var meta struct {
		*Meta
		Version jsontext.Value `json:"version"`
		Saved   string         `json:"saved_at"`
		After   string         `json:"sorts_at"`
	}
	meta.Meta = &s.Meta
	if err := json.Unmarshal(value, &meta); err != nil {
		return err
	}
	s.after, _ = time.Parse(time.RFC3339, meta.After) // most have none
	major, _, _ := strings.Cut(strings.Trim(string(meta.Version), `"`), ".")
	s.Version, _ = strconv.Atoi(major) // without one, it is read as the current format
	var err error
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		s.Saved, err = time.Parse(layout, strings.Replace(meta.Saved, " ", "T", 1))
		if err == nil || meta.Saved == "" {
			return nil
		}
	}
	return fmt.Errorf("saved_at should be a time such as 2030-01-02T15:04:05Z, not %q", meta.Saved)
}

func (s *Snapshot) check() error {
	if len(s.content(Goal)) == 0 && len(s.content(NextAction)) == 0 {
		return errors.New(`it needs a "goal" or a "next_action" that is not empty`)
	}
	return nil
}

// rank finds a recommended field however its name is cased or joined. Any other field ranks after them.
func rank(name string) int {
	if i, found := ranks[onlyLetters(name)]; found {
		return i
	}
	return len(recommended)
}

var ranks = func() map[string]int {
	byName := map[string]int{}
	for i, k := range recommended {
		byName[onlyLetters(k.name)] = i
	}
	return byName
}()

func onlyLetters(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// shape gives a value its field's usual type, where that loses nothing.
func (k known) shape(value jsontext.Value) jsontext.Value {
	var texts []string
	switch {
	case k.list && value.Kind() != '[' && value.Kind() != 'n':
		return slices.Concat([]byte("["), value, []byte("]"))
	case !k.list && value.Kind() == '[' && json.Unmarshal(value, &texts) == nil:
		return encode(strings.Join(texts, "\n"))
	}
	return value
}

func encode[T string | []string | storedMeta](value T) jsontext.Value {
	// These types always encode, once invalid bytes may be replaced.
	data, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	return data
}

// Add appends items to a field that has none yet.
func (s *Snapshot) Add(name string, items ...string) (added bool) {
	value := encode(items)
	if i := rank(name); i < len(recommended) {
		name = recommended[i].name
		value = recommended[i].shape(value)
	}
	name = strings.ToValidUTF8(name, "\ufffd")
	if len(items) == 0 || name == metaName || len(s.content(name)) > 0 {
		return false
	}
	s.fields = slices.DeleteFunc(s.fields, func(f field) bool { return f.name == name })
	s.fields = append(s.fields, field{name: name, value: value})
	return true
}

// Without is a copy of the snapshot that lacks some items. In a field that is
// one text, each line counts as an item.
func (s *Snapshot) Without(unwanted []string) *Snapshot {
	rest := *s
	rest.fields = nil
	for _, f := range s.fields {
		all := items(f.value)
		if f.value.Kind() == '"' && len(all) == 1 {
			all = strings.Split(all[0], "\n")
		}
		kept := slices.DeleteFunc(slices.Clone(all), func(item string) bool { return slices.Contains(unwanted, item) })
		if len(kept) == len(all) {
			rest.fields = append(rest.fields, f)
		} else {
			rest.Add(f.name, kept...)
		}
	}
	return &rest
}

// content is a field as safe text, one string for each item of a list.
func (s *Snapshot) content(name string) []string {
	if i := slices.IndexFunc(s.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return items(s.fields[i].value)
	}
	return nil
}

// Line is a field's content on one line.
func (s *Snapshot) Line(name string) string { return plain.Line(strings.Join(s.content(name), "; ")) }

// JSON is the snapshot as its file has it.
func (s *Snapshot) JSON() []byte {
	var parts [][]byte
	for _, f := range append(slices.Clone(s.fields), field{name: metaName, value: encode(storedMeta{Meta: s.Meta, After: s.after})}) {
		parts = append(parts, slices.Concat(encode(f.name), []byte(":"), f.value))
	}
	object := jsontext.Value(slices.Concat([]byte("{"), bytes.Join(parts, []byte(",")), []byte("}")))
	_ = object.Indent(jsontext.WithIndent("  "), jsontext.EscapeForJS(true)) // every part is valid
	return append(object, '\n')
}
