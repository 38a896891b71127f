package catalog

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/rogpeppe/go-internal/robustio"
)

// registry is the projects that clamp has seen, and where each has been. A project
// that is not in it goes by its path alone, so losing the file loses no pin.
type registry []*project

// project is one entry of the registry.
type project struct {
	Key      string   `json:"key"`            // names what is stored for it; at first its path
	Path     string   `json:"path,omitempty"` // where it was last seen; empty once another has taken that place
	Identity identity `json:"identity"`
	Trees    []tree   `json:"trees,omitempty"` // its worktrees, and its earlier paths
}

// tree is a folder that a project has had besides its own.
type tree struct {
	Dir   string    `json:"dir"`
	Alone bool      `json:"alone,omitzero"` // the folders below it are projects of their own
	Until time.Time `json:"until,omitzero"` // when another project took it
}

func (t tree) holds(dir string) bool { return dir == t.Dir || (!t.Alone && isBelow(dir, t.Dir)) }

func registryFile(claudeDir string) string { return filepath.Join(claudeDir, "clamp", "projects.json") }

// readRegistry is empty if the file is absent. With an error, it is damaged or cannot be read.
func readRegistry(claudeDir string) (all registry, err error) {
	data, err := os.ReadFile(registryFile(claudeDir))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &all, jsontext.AllowInvalidUTF8(true))
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(all, func(p *project) bool { return p == nil || p.Key == "" }), nil
}

// changeRegistry replaces the file whole, so that readers need no lock.
func changeRegistry(claudeDir string, change func(*registry)) error {
	const privateDir, privateFile = 0o700, 0o600
	path := registryFile(claudeDir)
	if err := os.MkdirAll(filepath.Dir(path), privateDir); err != nil {
		return err
	}
	lock, err := lockedfile.OpenFile(path+".lock", os.O_RDWR|os.O_CREATE, privateFile)
	if err != nil {
		return err
	}
	defer lock.Close()
	all, err := readRegistry(claudeDir)
	if err != nil {
		if err := os.Rename(path, path+".damaged"); err != nil {
			return err
		}
	}
	change(&all)
	data, err := json.Marshal(all, jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("\t"))
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, privateFile); err != nil {
		return err
	}
	return robustio.Rename(path+".new", path) // Windows refuses while another hook reads the registry
}

func (r registry) find(wanted func(*project) bool) *project {
	if i := slices.IndexFunc(r, wanted); i >= 0 {
		return r[i]
	}
	return nil
}

func (r registry) at(path string) *project {
	return r.find(func(p *project) bool { return p.Path == path })
}
