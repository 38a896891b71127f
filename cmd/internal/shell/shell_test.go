package shell

import (
	"slices"
	"strings"
	"testing"
)

func TestFindFollowsTheClient(t *testing.T) {
	variables := map[string]string{"ProgramFiles": `C:\Apps`, "CLAUDE_CODE_GIT_BASH_PATH": `E:\own\bash.exe`}
	for _, test := range []struct {
		system string
		files  []string
		want   Shell
	}{
		{system: "linux", files: []string{"/bin/sh"}, want: Shell{Program: "/bin/sh"}},
		{system: "linux", want: Shell{Program: "sh"}},
		{system: "darwin", files: []string{"/bin/sh"}, want: Shell{Program: "/bin/sh"}},
		{system: "windows", files: []string{`C:\Apps\Git\bin\bash.exe`}, want: Shell{Program: `C:\Apps\Git\bin\bash.exe`}},
		{system: "windows", files: []string{`C:\Apps\Git\bin\bash.exe`, `E:\own\bash.exe`}, want: Shell{Program: `E:\own\bash.exe`}},
		{system: "windows", files: []string{`D:\Git\cmd\git.exe`, `D:\Git\bin\bash.exe`}, want: Shell{Program: `D:\Git\bin\bash.exe`}},
		{system: "windows", files: []string{`D:\Git\mingw64\bin\git.exe`, `D:\Git\bin\bash.exe`}, want: Shell{Program: `D:\Git\bin\bash.exe`}},
		{system: "windows", files: []string{`C:\Windows\System32\bash.exe`}, want: Shell{Program: "powershell", Language: PowerShell}},
		{system: "windows", files: []string{`C:\PS\pwsh.exe`}, want: Shell{Program: `C:\PS\pwsh.exe`, Language: PowerShell}},
	} {
		locate := func(name string) string {
			at := slices.IndexFunc(test.files, func(file string) bool { return file == name || strings.HasSuffix(file, `\`+name+".exe") })
			if at < 0 {
				return ""
			}
			return test.files[at]
		}
		if got := find(test.system, func(name string) string { return variables[name] }, locate); got != test.want {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}
