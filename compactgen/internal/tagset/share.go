package tagset

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/rules"
	"clamp/compactgen/internal/secret"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
)

// Share moves pins into the project's rules file, which is the truth from then
// on. It shows the diff to agree, and changes nothing if that returns an error.
func (s *Set) Share(ids []string, agree func(diff string) error) (path string, err error) {
	path = s.rulesFile()
	if err := s.askToChange(); err != nil {
		return path, err
	}
	before, err := rules.Read(path)
	if err != nil {
		return path, err
	}
	var added []string
	var records tags.Change
	var moved Change
	for _, id := range ids {
		text, err := s.textToShare(id)
		if err != nil {
			return path, err
		}
		if !slices.Contains(rules.Parse(before), text) && !slices.Contains(added, text) {
			added = append(added, text)
		}
		records.Put = append(records.Put, tags.Tag{ID: transcript.PinID(text), Rank: s.NextRank(), Time: s.w.Now(), Origin: path})
		s.Remove(&moved, id)
	}
	if len(added) > 0 {
		if err := s.writeRules(path, before, added, agree); err != nil {
			return path, err
		}
	}
	if err := s.w.Store.Apply(s.StoreKey(), sharedList, records); err != nil {
		return path, err
	}
	if err := s.apply(moved); err != nil {
		return path, err
	}
	return path, s.loadShared()
}

// writeRules keeps what others have appended since the file was read. The lock
// is in clamp's folder, so that the repository gets no second file.
func (s *Set) writeRules(path string, before []byte, added []string, agree func(diff string) error) error {
	after, err := rules.Append(before, added)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := agree(udiff.Unified(path, path, string(before), string(after))); err != nil {
		return err
	}
	unlock, err := ledger.Lock(s.w.Dirs, "rules")
	if err != nil {
		return err
	}
	defer unlock()
	now, err := rules.Read(path)
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(now, before) {
		return fmt.Errorf("%s has changed since the diff was shown. Nothing was written: try again", path)
	}
	present := rules.Parse(now)
	after, err = rules.Append(now, slices.DeleteFunc(added, func(rule string) bool { return slices.Contains(present, rule) }))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	const readableByAll = 0o644
	return home.WriteFile(path, after, readableByAll)
}

// textToShare refuses all that does not belong in a repository.
func (s *Set) textToShare(id string) (string, error) {
	pin, err := s.FindPin(id)
	if err != nil {
		return "", err
	}
	if pin.RowKind != transcript.Prompt && pin.RowKind != transcript.Reply {
		return "", fmt.Errorf("pin %s is not shared: it is a tool's output or the like. Say it in your own words with `clamp pins edit %[1]s TEXT`", id)
	}
	text := pinText(pin)
	if pin.Answering != "" {
		text += " (in answer to: " + pin.Answering + ")"
	}
	if pin.Note != "" {
		text += " (" + pin.Note + ")"
	}
	// A path inside the project means the same to a teammate once it is relative.
	for _, top := range []string{rules.TreeOf(s.Project(), s.ProjectKey()), s.ProjectKey()} {
		if top != s.w.Dirs.User && top != filepath.Dir(top) {
			text = strings.ReplaceAll(text, top+string(filepath.Separator), "")
		}
	}
	problem := ""
	if path := s.personalPathIn(text); path != "" {
		problem = "the personal path " + path
	} else if secret.Mask(text) != text {
		problem = "what looks like a key or a password"
	}
	if problem != "" {
		return "", fmt.Errorf("pin %s is not shared: it holds %s. Reword it with `clamp pins edit %[1]s TEXT`", id, problem)
	}
	return strings.TrimSpace(text), nil
}

func (s *Set) personalPathIn(text string) string {
	homes := `/home/[^/\s]+|/Users/[^/\s]+|/root\b|[A-Za-z]:[\\/]Users[\\/][^\\/\s]+|~/\S*`
	for _, dir := range []string{s.w.Dirs.User, s.w.Dirs.Claude} {
		if len(dir) > 1 {
			homes += "|" + regexp.QuoteMeta(dir)
		}
	}
	if found := regexp.MustCompile(`(?:^|[^\w.]|/mnt/\w)(` + homes + `)`).FindStringSubmatch(text); found != nil {
		return found[1]
	}
	return ""
}
