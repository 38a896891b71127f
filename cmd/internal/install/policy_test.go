package install

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"clamp/tags/home"
)

func TestPoliciesThatStopHooks(t *testing.T) {
	for _, c := range []struct{ main, dropIn, want string }{
		{main: `{}`, want: "<nil>"},
		{main: `{"allowManagedHooksOnly": true}`, want: "managed-settings.json sets allowManagedHooksOnly"},
		{main: `not JSON`, dropIn: `{"disableAllHooks": true}`, want: "10.json sets disableAllHooks"},
		{main: `{"allowManagedHooksOnly": true}`, dropIn: `{"allowManagedHooksOnly": false}`, want: "<nil>"},
		{main: `{"strictPluginOnlyCustomization": true}`, want: "sets strictPluginOnlyCustomization"},
		{main: `{"strictPluginOnlyCustomization": ["mcp", "hooks"]}`, want: "sets strictPluginOnlyCustomization"},
		{main: `{"strictPluginOnlyCustomization": ["mcp"]}`, want: "<nil>"},
	} {
		dir := t.TempDir()
		must(t, home.WriteFile(filepath.Join(dir, "managed-settings.json"), []byte(c.main), 0o600))
		must(t, home.WriteFile(filepath.Join(dir, "managed-settings.d", "10.json"), []byte(c.dropIn), 0o600))
		if got := fmt.Sprint(Blocked(home.Dirs{Claude: t.TempDir()}, "", dir)); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestASettingThatIsPassedOverIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"autoCompactWindow": 150000.0, "disableAllHooks": false}`: "",
		`{"autoCompactWindow": "150000"}`:                           "autoCompactWindow",
		`{"autoCompactEnabled": "false"}`:                           "autoCompactEnabled",
		`{"model": "opus",}`:                                        "line 1",
	} {
		err := Unheeded(scopeWith(t, text).Dirs, t.TempDir())
		if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
