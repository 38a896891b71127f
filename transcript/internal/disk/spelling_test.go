package disk

import "testing"

func TestAFolderHasOneSpelling(t *testing.T) {
	const composed, decomposed = "/caf\u00e9", "/cafe\u0301"
	for _, test := range []struct {
		system      System
		path        string
		isOneFolder bool
		want        string
	}{
		{system: "windows", path: `c:\shop`, want: `C:\shop`},
		{system: "windows", path: `\\box\shop`, want: `\\box\shop`},
		{system: "windows", path: decomposed, want: decomposed},
		{system: "darwin", path: decomposed, want: composed},
		{system: "linux", path: "c:/shop", want: "c:/shop"},
		{system: "linux", path: decomposed, want: decomposed},
		{system: "linux", path: decomposed, isOneFolder: true, want: composed},
	} {
		got := test.system.Spelling(test.path, func(_, _ string) bool { return test.isOneFolder })
		if got != test.want {
			t.Errorf("%+v: got %+q", test, got)
		}
	}
}
