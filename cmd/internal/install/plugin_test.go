package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clamp/tags/home"
)

func installPlugin(t *testing.T, s Scope) {
	plan, err := s.Install(binary, Options{Plugin: true})
	apply(t, plan, err)
}

func TestThePluginFollowsTheBinaryAndLeavesNoTrace(t *testing.T) {
	s := scopeWith(t, "{}")
	installPlugin(t, s)
	if !strings.Contains(textAt(modPath(s.Dirs)), `const clamp = "/opt/Jo's tools & more/clamp";`) {
		t.Errorf("the mod is:\n%s", textAt(modPath(s.Dirs)))
	}
	install(t, s, "/usr/bin/clamp")
	if state := InspectPlugin(s.Dirs, "/usr/bin/clamp"); state != (PluginState{Installed: true, Current: true}) {
		t.Errorf("after a plain install the plugin is %+v", state)
	}
	uninstall(t, s)
	if _, err := os.Stat(filepath.Dir(s.Dirs.Plugin())); err == nil {
		t.Error("the skills folder is still there")
	}
}

func TestAPlainInstallAddsNoPlugin(t *testing.T) {
	s := scopeWith(t, "{}")
	install(t, s, binary)
	if InspectPlugin(s.Dirs, binary).Installed {
		t.Error("the plugin is there")
	}
}

func TestAnEditedPluginIsLeftAlone(t *testing.T) {
	for edit, isEdit := range map[string]bool{"\n// mine\n": true, "\r\n": false} {
		s := scopeWith(t, "{}")
		installPlugin(t, s)
		edited := strings.ReplaceAll(textAt(modPath(s.Dirs)), "\n", edit)
		must(t, os.WriteFile(modPath(s.Dirs), []byte(edited), 0o600))
		uninstall(t, s)
		if kept := textAt(modPath(s.Dirs)) == edited; kept != isEdit {
			t.Errorf("with lines that end in %q, kept is %v", edit, kept)
		}
	}
}

func TestThePluginNeverOverwritesTheUsersOwn(t *testing.T) {
	for _, name := range []string{"SKILL.md", ".claude-plugin/plugin.json"} {
		s := scopeWith(t, "{}")
		path := filepath.Join(s.Dirs.Plugin(), name)
		must(t, home.WriteFile(path, []byte("mine"), 0o600))
		if _, err := s.Install(binary, Options{Plugin: true}); err == nil || !strings.Contains(err.Error(), "another name") {
			t.Errorf("with %s there, the error is %v", name, err)
		}
		uninstall(t, s)
		if textAt(path) != "mine" {
			t.Errorf("%s was touched", name)
		}
	}
}
