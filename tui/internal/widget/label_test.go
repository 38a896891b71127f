package widget

import (
	"strings"
	"testing"

	"clamp/transcript"
)

func TestACommandsLabelKeepsItsPoint(t *testing.T) {
	for command, want := range map[string]string{
		"cd /home/dev/shop && go test ./...":            "go test ./...",
		"# Check the build\nCGO_ENABLED=0 go build":     "go build",
		"export A=1; source env.sh\ncd web && npm test": "npm test",
		"gh release create v1 \\\n  --title One":        "gh release create v1 --title One",
		"cd /home/dev/shop":                             "cd /home/dev/shop",
		`NAME="a b" make`:                               `NAME="a b" make`,
		"wc -l /home/dev/shop/internal/cart/store.go":   "wc -l …/store.go",
		"curl https://example.com/api/v1/orders/7":      "curl https://example.com/api/v1/orders/7",
	} {
		if got := shortenPaths(pointOf(command)); got != want {
			t.Errorf("%q gives %q, want %q", command, got, want)
		}
	}
}

func TestALabelKeepsWhatNamesTheRow(t *testing.T) {
	for _, c := range []struct {
		row   transcript.Row
		width int
		want  string
	}{
		{row: tool("Read", "internal/cart/store.go"), width: 22, want: "Read internal/cart/store.go"},
		{row: tool("Read", "internal/cart/store.go"), width: 16, want: "Read …/cart/store.go"},
		{row: tool("MultiEdit", `C:\shop\store.go`), width: 8, want: "Edit store.go"},
		{row: tool("Edit", "cart/discount_test.go"), width: 10, want: "Edit discount_…"},
		{row: tool("TeamCreate", "reviewers"), width: 30, want: "Tool TeamCreate reviewers"},
		{row: tool("TaskList", "TaskList"), width: 30, want: "Tool TaskList"},
		{
			row:   transcript.Row{Kind: transcript.Context, Source: "Report", Label: `<teammate-message teammate_id="qa" color="blue"> All pass`},
			width: 30,
			want:  "Report qa: All pass",
		},
	} {
		if got := strings.TrimSpace(shortName(c.row.Name()) + " " + Label(&c.row, c.width)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func tool(name, label string) transcript.Row {
	return transcript.Row{Kind: transcript.Tool, Source: name, Label: label}
}
