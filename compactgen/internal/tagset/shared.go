package tagset

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/rules"
	"clamp/tags"
)

// sharedList remembers which pins the user has shared, when, and to which file.
// The file alone says what they are now.
const sharedList tags.List = "shared"

// rulesFile is the file of shared pins that the client loads for this session.
func (s *Set) rulesFile() string { return rules.PathIn(rules.TreeOf(s.Project(), s.ProjectKey())) }

// loadShared reads the session's own rules file. Another worktree's file adds
// what has not reached this one through git yet.
func (s *Set) loadShared() error {
	s.shared = nil
	if s.ProjectKey() == "" {
		return nil
	}
	records, err := s.w.Store.List(s.StoreKey(), sharedList)
	if err != nil {
		return err
	}
	sharedAt := map[string]time.Time{}
	paths := []string{s.rulesFile()}
	for _, record := range slices.Backward(records) {
		sharedAt[record.ID] = record.Time
		paths = append(paths, record.Origin)
	}
	paths = append(paths, rules.PathIn(s.ProjectKey()))
	hasFile := false
	for i, path := range paths {
		if slices.Index(paths, path) < i {
			continue
		}
		data, err := rules.Read(path)
		if err != nil {
			s.Warning = errors.Join(s.Warning, err)
		}
		for _, pin := range pinsIn(path, data) {
			at, sharedHere := sharedAt[pin.ID]
			if sharedHere {
				pin.Time = at
			}
			if s.sharedPin(pin.ID).SharedIn == "" && (sharedHere || !hasFile) {
				s.shared = append(s.shared, pin)
			}
		}
		hasFile = hasFile || data != nil
	}
	s.sharedAt = sharedAt
	return nil
}

func pinsIn(path string, data []byte) (pins []Pin) {
	for _, rule := range rules.Parse(data) {
		var modified time.Time
		if info, err := os.Stat(path); err == nil {
			modified = info.ModTime()
		}
		if pin, err := tags.FreeText(rule, modified); err == nil {
			pin.Rank = 0
			pins = append(pins, Pin{Tag: pin, ForProject: true, SharedIn: path})
		}
	}
	return pins
}

func (s *Set) sharedPin(id string) Pin {
	if i := slices.IndexFunc(s.shared, func(pin Pin) bool { return pin.ID == id }); i >= 0 {
		return s.shared[i]
	}
	return Pin{}
}

// RefuseShared is an error for a pin that only the team's file holds.
func (s *Set) RefuseShared(id string) error {
	_, inSession := s.tags[id]
	_, inProject := s.projectPins[id]
	if pin := s.sharedPin(id); pin.SharedIn != "" && !inSession && !inProject {
		return fmt.Errorf("pin %s is shared with the team; to change or remove it, edit %s", id, pin.SharedIn)
	}
	return nil
}

// agentsWithoutRules are the subagents for which the client loads no rules file.
var agentsWithoutRules = []string{"Explore", "Plan"}

// projectPinsFor is the project's pins, with the shared ones that the client has not loaded.
func (s *Set) projectPinsFor(occasion restore.Occasion, agentType string) []tags.Tag {
	pins := s.ProjectPins()
	for _, pin := range s.shared {
		loaded := pin.SharedIn == s.rulesFile() && !slices.Contains(agentsWithoutRules, agentType)
		// The client reads the file only when a context begins.
		if occasion == restore.NextPrompt && s.sharedAt[pin.ID].After(s.contextBegan()) {
			loaded = false
		}
		if !loaded {
			pins = append(pins, pin.Tag)
		}
	}
	return pins
}

// loadedByClient is the texts of the shared pins that clamp need not give.
func (s *Set) loadedByClient(given []tags.Tag) (texts []string) {
	for _, pin := range s.shared {
		if !slices.Contains(given, pin.Tag) {
			texts = append(texts, pin.Text)
		}
	}
	return texts
}

// contextBegan is when the client last read the rules, or now if that is not known.
func (s *Set) contextBegan() time.Time {
	began, known := s.Ledger().Launched().Load()
	if last := s.Index.LastCompaction(); last != nil && (!known || last.Time.After(began)) {
		return last.Time
	}
	if !known {
		return s.w.Now()
	}
	return began
}
