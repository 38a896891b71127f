package install

import (
	"os"
	"path/filepath"
	"testing"

	"clamp/tags/home"
)

func TestHooksOutliveAnUpgrade(t *testing.T) {
	for name, test := range map[string]struct{ binary, link, shim, onPath, want string }{
		"go install":             {binary: "go/bin/clamp", onPath: "go/bin/clamp", want: "go/bin/clamp"},
		"Homebrew":               {binary: "Cellar/clamp/1.2/bin/clamp", link: "bin/clamp", onPath: "bin/clamp", want: "bin/clamp"},
		"Homebrew, off the PATH": {binary: "Cellar/clamp/1.2/bin/clamp", link: "bin/clamp", want: "bin/clamp"},
		"Scoop":                  {binary: "apps/clamp/1.2/clamp", link: "apps/clamp/current/clamp", shim: "shims/clamp", onPath: "shims/clamp", want: "apps/clamp/current/clamp"},
		"a shim":                 {binary: "store/v2/clamp", shim: "tools/clamp", onPath: "tools/clamp", want: "tools/clamp"},
		"a version on the PATH":  {binary: "installs/clamp/1.2/bin/clamp", shim: "shims/clamp", onPath: "installs/clamp/1.2/bin/clamp", want: "shims/clamp"},
		"another clamp":          {binary: "store/v2/clamp", onPath: "tools/clamp", want: "store/v2/clamp"},
		"a needless wrapper":     {binary: "opt/clamp", shim: "tools/clamp", onPath: "tools/clamp", want: "opt/clamp"},
	} {
		root := t.TempDir()
		at := func(path string) string {
			if path == "" {
				return ""
			}
			return filepath.Join(root, path)
		}
		must(t, home.WriteFile(at(test.binary), nil, 0o700))
		if test.link != "" {
			// A hard link, because Windows lets few users make the other kind.
			must(t, os.MkdirAll(filepath.Dir(at(test.link)), 0o700))
			must(t, os.Link(at(test.binary), at(test.link)))
		}
		got := LastingPath(at(test.binary), at(test.onPath), func(path string) bool { return path == at(test.shim) })
		if got != at(test.want) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
