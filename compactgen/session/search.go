package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/rewrite"
	"clamp/compactgen/internal/secret"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
)

// Scope says which sessions a search covers.
//
// The model may search with no permission dialog. So inside a session the
// project is that session's, whatever Dir is, and no other can be reached.
type Scope struct {
	Dir         string // a folder of the project
	Session     string // if not "", only this one, named as for Named
	AllProjects bool
}

var errOtherProject = errors.New("inside a Claude Code session, clamp reads only that session's project; run this in a terminal of your own")

// readable is the sessions of a scope that the caller may read.
type readable struct {
	files     []transcript.File
	key       string // of the only project that may be read; "" outside a session
	claudeDir string
}

func (w *Workspace) readableIn(scope Scope) (r readable, err error) {
	if w.Inside() != "" {
		if scope.AllProjects {
			return r, errOtherProject
		}
		r, err = w.ownProject()
		if err != nil {
			return r, err
		}
	}
	switch {
	case scope.Session != "":
		file, err := w.namedFile(scope.Session)
		if err != nil {
			return r, err
		}
		listed := slices.ContainsFunc(r.files, func(f transcript.File) bool { return f.Path == file.Path })
		if r.key != "" && (!listed || r.excludes(file, file.Project())) {
			return r, errOtherProject
		}
		r.files = []transcript.File{file}
	case scope.AllProjects:
		r.files = transcript.Files(w.Dirs.Claude)
	case r.key == "":
		r.files = w.ProjectSessions(scope.Dir)
	}
	return r, nil
}

func (w *Workspace) namedFile(name string) (transcript.File, error) {
	path, err := w.Named(name)
	if err != nil {
		return transcript.File{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return transcript.File{}, err
	}
	return transcript.File{Path: path, Modified: info.ModTime(), Size: info.Size()}, nil
}

// ownProject is the project of the session that clamp runs inside.
func (w *Workspace) ownProject() (readable, error) {
	own, err := w.namedFile(w.Inside())
	dir := own.Project()
	if dir == "" {
		// The session is too new to have a transcript, or keeps none.
		running := client.Running(w.Dirs.Claude)
		if i := slices.IndexFunc(running, func(p client.Process) bool { return p.Session == w.Inside() }); i >= 0 {
			dir = running[i].Cwd
		}
	}
	if dir == "" && err != nil {
		return readable{}, fmt.Errorf("cannot tell which project this session belongs to: %w", err)
	}
	r := readable{key: transcript.ProjectKey(dir), claudeDir: w.Dirs.Claude}
	r.files = transcript.ProjectFiles(w.Dirs.Claude, r.key)
	if err == nil {
		others := slices.DeleteFunc(r.files, func(f transcript.File) bool { return f.ID() == own.ID() })
		r.files = append([]transcript.File{own}, others...)
	}
	if r.key == "" {
		r.key = own.Path // no record names a folder, so the session is a project by itself
	}
	return r, nil
}

// excludes checks one session for certain. ProjectFiles judges a large folder by
// a sample, and two projects whose paths differ only in punctuation share a folder.
func (r readable) excludes(file transcript.File, project string) bool {
	filedByProject := strings.EqualFold(transcript.FolderName(project), filepath.Base(filepath.Dir(file.Path)))
	if r.key == "" || !filedByProject || transcript.ProjectKey(project) == r.key {
		return false
	}
	// It may be from a worktree that has been removed, or from before the project was moved.
	return transcript.HomeOf(r.claudeDir, project, file.Modified).Key != transcript.HomeOf(r.claudeDir, r.key, time.Time{}).Key
}

// ProjectSessions lists the sessions of dir's project, newest first. If it has
// none, they are those of the nearest folder above that has any.
func (w *Workspace) ProjectSessions(dir string) []transcript.File {
	files := transcript.ProjectFiles(w.Dirs.Claude, transcript.ProjectKey(dir))
	if len(files) == 0 {
		_, files = transcript.ProjectAt(w.Dirs.Claude, dir)
	}
	return files
}

// Search finds the best rows for a query. Inside a session the model is asking,
// so it masks secrets and leaves out the rows that the user tagged DROP.
func (w *Workspace) Search(ctx context.Context, scope Scope, query transcript.Query) ([]transcript.Hit, error) {
	r, err := w.readableIn(scope)
	if err != nil {
		return nil, err
	}
	if w.Inside() != "" {
		query.Mask = secret.Mask
		query.Skip, err = w.dropped()
		if err != nil {
			return nil, err
		}
	}
	hits, err := transcript.Search(ctx, r.files, query)
	return slices.DeleteFunc(hits, func(h transcript.Hit) bool { return r.excludes(h.Session, h.Project) }), err
}

// tagsBySession lists the tags of every session that has any.
func (w *Workspace) tagsBySession() (map[string][]tags.Tag, error) {
	counts, err := w.Store.Counts()
	if err != nil {
		return nil, err
	}
	all := map[string][]tags.Tag{}
	for id := range counts {
		all[id], err = w.Store.List(id, tags.Tagged)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// dropped is the ids of the rows that are tagged DROP in any session. A fork's copy of a row has the same id.
func (w *Workspace) dropped() (map[string]bool, error) {
	all, err := w.tagsBySession()
	ids := map[string]bool{}
	for _, list := range all {
		for _, tag := range tags.Only(tags.Drop, list) {
			ids[tag.ID] = true
		}
	}
	return ids, err
}

// Shown is a row's whole text.
type Shown struct {
	Row      *transcript.Row
	Subagent bool
	Text     string
	Tag      tags.Tag // its Kind is None if the row has none
}

// Show reads the row or pin with an id, from whichever session of the scope has
// it. Outside a session it goes on to the other projects. Inside one it masks
// secrets, unless the user pinned the row.
func (w *Workspace) Show(ctx context.Context, scope Scope, id string) (Shown, error) {
	shown, err := w.findShown(ctx, scope, strings.ToLower(id))
	if w.Inside() != "" && shown.Tag.Kind != tags.Pin {
		shown.Text = secret.Mask(shown.Text)
	}
	return shown, err
}

func (w *Workspace) findShown(ctx context.Context, scope Scope, id string) (Shown, error) {
	if first, last, isRun := rewrite.RunEnds(id); isRun {
		return w.showRun(ctx, scope, first, last)
	}
	// A session that has no transcript yet can still have pins.
	name := scope.Session
	if name == "" {
		name = w.Inside()
	}
	r, err := w.readableIn(scope)
	mayRead := w.Inside() == "" || name == w.Inside()
	if err != nil && !mayRead {
		return Shown{}, err
	}
	if s, _ := w.WithoutFile(name, scope.Dir); s != nil && mayRead {
		if shown, missing := s.show(id); missing == nil {
			return shown, nil
		}
	}
	if err != nil {
		return Shown{}, err
	}
	chosen := ""
	if name != "" && len(r.files) > 0 {
		chosen = r.files[0].Path
	}
	shown, found, err := w.showFrom(ctx, r, id, chosen)
	if !found && err == nil && name == "" {
		elsewhere := readable{files: without(transcript.Files(w.Dirs.Claude), r.files)}
		shown, found, err = w.showFrom(ctx, elsewhere, id, "")
	}
	if found || err != nil {
		return shown, err
	}
	if scope.Session != "" {
		return Shown{}, fmt.Errorf("no row %q in session %s; `clamp turns --all` lists the ids", id, r.files[0].ID())
	}
	return Shown{}, fmt.Errorf("no row %q in any session; `clamp search` and `clamp turns --all` list ids", id)
}

func without(files, others []transcript.File) []transcript.File {
	paths := map[string]bool{}
	for _, other := range others {
		paths[other.Path] = true
	}
	return slices.DeleteFunc(files, func(f transcript.File) bool { return paths[f.Path] })
}

// showFrom opens only the sessions that know more than their transcripts do:
// those that have tagged the row, and the one whose path is chosen.
func (w *Workspace) showFrom(ctx context.Context, r readable, id, chosen string) (Shown, bool, error) {
	tagged, err := w.tagsBySession()
	if err != nil {
		return Shown{}, false, err
	}
	for _, file := range r.files {
		hasTag := slices.ContainsFunc(tagged[file.ID()], func(tag tags.Tag) bool { return tag.ID == id })
		if (file.Path != chosen && !hasTag) || r.excludes(file, file.Project()) {
			continue
		}
		s, err := w.Open(file.Path, nil)
		if err != nil {
			return Shown{}, false, err
		}
		row, missing := s.Row(id)
		if missing != nil {
			continue
		}
		shown, err := s.show(id)
		if row.Stubbed() != row {
			// A fork of a pruned session has only the stub. Its parent has the text.
			if whole, found, err := r.locate(ctx, id); found && err == nil {
				shown.Text = whole.Text
			}
		}
		return shown, true, err
	}
	return r.locate(ctx, id)
}

func (r readable) locate(ctx context.Context, id string) (Shown, bool, error) {
	hit, found := transcript.Locate(ctx, r.files, id)
	if !found || r.excludes(hit.Session, hit.Project) {
		return Shown{}, false, nil
	}
	body, err := hit.Body()
	return Shown{Row: hit.Row, Subagent: hit.Subagent, Text: body.Text()}, true, err
}

func (s *Session) show(id string) (Shown, error) {
	row, err := s.Row(id)
	if err != nil {
		return Shown{}, err
	}
	text, err := s.WholeText(row)
	return Shown{Row: row, Text: text, Tag: s.Tag(row.ID)}, err
}
