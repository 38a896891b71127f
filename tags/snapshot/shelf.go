package snapshot

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clamp/tags/home"
	"clamp/transcript"
)

const (
	kept       = 20
	retention  = 90 * 24 * time.Hour
	nameLayout = "20060102-150405"
)

// Shelf is one project's snapshots.
type Shelf struct {
	Dir     string
	project string
}

// ShelfOf locates a project's snapshots. The folder's name ends in a hash, since
// different paths can spell the same letters.
func ShelfOf(dirs home.Dirs, project string) Shelf {
	if resolved, err := filepath.EvalSymlinks(project); err == nil {
		project = resolved
	}
	name := transcript.FolderName(filepath.Base(project)) + "-" + transcript.NewID(project, 0)
	return Shelf{Dir: dirs.File("snapshots", name), project: project}
}

// Save writes a new snapshot, and removes the readable ones that are no longer needed.
func (shelf Shelf) Save(s *Snapshot, session string, now time.Time) error {
	if err := s.check(); err != nil {
		return err
	}
	earlier, _ := shelf.List() // a broken file is not listed, and so never removed
	s.Version = formatVersion
	s.Saved = now.UTC()
	s.Session = session
	s.Project = shelf.project
	s.Name = s.Saved.Format(nameLayout) + "-" + strings.ToLower(rand.Text()[:6]) + ".json"
	s.after = time.Time{}
	if len(earlier) > 0 && !s.Saved.After(earlier[0].sortsAt()) {
		s.after = earlier[0].sortsAt().Add(time.Nanosecond)
	}
	data := s.JSON()
	if len(data) > MaxSize {
		return fmt.Errorf("it is over the limit of %d KiB", MaxSize>>10)
	}
	if err := home.WriteFile(filepath.Join(shelf.Dir, s.Name), data, home.FileMode); err != nil {
		return err
	}
	shelf.removeOld(append([]*Snapshot{s}, earlier...), now)
	return nil
}

// removeOld keeps the latest 20, and each session's last, which a busy neighbour must not push out.
func (shelf Shelf) removeOld(newestFirst []*Snapshot, now time.Time) {
	seen := map[string]bool{}
	for i, s := range newestFirst {
		isSessionsLast := !seen[s.Session] && now.Sub(s.Saved) < retention
		seen[s.Session] = true
		if i >= kept && !isSessionsLast {
			_ = os.Remove(filepath.Join(shelf.Dir, s.Name)) // the next save tries again
		}
	}
}

func (s *Snapshot) sortsAt() time.Time {
	if s.after.After(s.Saved) {
		return s.after
	}
	return s.Saved
}

// List returns the snapshots, newest first. The error names each file that was skipped.
func (shelf Shelf) List() (all []*Snapshot, skipped error) {
	entries, err := os.ReadDir(shelf.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		path := filepath.Join(shelf.Dir, entry.Name())
		if s, err := read(path); err != nil {
			skipped = errors.Join(skipped, fmt.Errorf("skipped the snapshot %s: %w", path, err))
		} else {
			all = append(all, s)
		}
	}
	slices.SortFunc(all, func(a, b *Snapshot) int { return cmp.Or(b.sortsAt().Compare(a.sortsAt()), cmp.Compare(b.Name, a.Name)) })
	return all, skipped
}

func read(path string) (*Snapshot, error) {
	// An editor may double a file's size by saving it as UTF-16.
	data, err := home.ReadFile(path, 4*MaxSize)
	if err != nil {
		return nil, err
	}
	s, err := Parse(data)
	if err != nil {
		return nil, err
	}
	s.Name = filepath.Base(path)
	if info, err := os.Stat(path); err == nil && s.Saved.IsZero() {
		s.Saved = info.ModTime() // written by hand
	}
	return s, nil
}
