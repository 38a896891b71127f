package claude

import (
	"strings"
	"testing"

	"clamp/transcript/internal/disk"
)

func TestFoldersAreFoundUnderEachSpelling(t *testing.T) {
	long := `:\` + strings.Repeat("deep", 60)
	for _, test := range []struct {
		system   disk.System
		recorded string
		asked    string
		want     bool
	}{
		{system: "windows", recorded: `c:\shop`, asked: `C:\shop`, want: true},
		{system: "windows", recorded: `C:\users\jo\shop`, asked: `C:\Users\Jo\Shop`, want: true},
		{system: "windows", recorded: "c" + long, asked: "C" + long, want: true},
		{system: "windows", recorded: `D:\shop`, asked: `C:\shop`},
		{system: "darwin", recorded: "/caf\u00e9", asked: "/cafe\u0301", want: true},
		{system: "darwin", recorded: "/cafe\u0301", asked: "/caf\u00e9", want: true},
		{system: "darwin", recorded: "/shop", asked: "/Shop", want: true},
		{system: "linux", recorded: "/shop", asked: "/Shop"},
		{system: "linux", recorded: "/shop", asked: "/shop", want: true},
	} {
		names := folderNamesOf(test.system, test.asked)
		if names.has(FolderName(test.recorded)) != test.want || names.mayBeAbove(FolderName(test.recorded+"/web")) != test.want {
			t.Errorf("%+v is not so", test)
		}
	}
}
