package widget

import "testing"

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
