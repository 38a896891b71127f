package recap

import "testing"

func TestCommandsGoByTheirProgramAndSubcommand(t *testing.T) {
	for command, want := range map[string]string{
		"cd auth && go test -run X ./... 2>&1 | tail -20": "go test",
		"CI=1 timeout 60 npm run build -- --watch":        "npm run build",
		"git -C ../shop --no-pager diff HEAD~1":           "git diff",
		"gh pr view 90 --comments":                        "gh pr view",
		"# the logs\necho start; /usr/bin/cat a.log":      "cat",
		"gh run view 2377 --log":                          "gh run view",
		"gh api repos/acme/shop/pulls":                    "gh api",
		"uv run pytest tests/test_cart.py":                "uv run pytest",
		"python3 -m pytest -x":                            "python3 pytest",
		`python3 -c "print(1)"`:                           "python3",
		"python3 - <<EOF\nprint(1)\nEOF":                  "python3",
		"for f in *.go; do wc -l $f; done":                "wc",
		"(cd web && make lint)":                           "make lint",
		"echo $PATH":                                      "echo",
		"A=1":                                             "A=1",
		"":                                                "",
	} {
		if got := CommandName(command); got != want {
			t.Errorf("%q is counted as %q, want %q", command, got, want)
		}
	}
}
