package transcript

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestFollow(t *testing.T) {
	x := indexOf(t, prompt("u1", ""))
	update := func(wantChanged bool, wantErr error, rows string) {
		t.Helper()
		if changed, err := x.Update(); changed != wantChanged || !errors.Is(err, wantErr) {
			t.Errorf("Update = %v, %v; want %v, %v", changed, err, wantChanged, wantErr)
		}
		equal(t, "rows", sketch(x), rows)
	}
	update(false, nil, "u1")
	next := reply("a1", "u1", 100)
	extend(t, x.Path, next[:50])
	update(true, nil, "u1")
	extend(t, x.Path, next[50:])
	update(true, nil, "u1 a1")
	equal(t, "skipped", x.Skipped(), 0)

	whole := prompt("u1", "") + next
	write(t, x.Path, prompt("u1", ""))
	update(false, ErrReload, "u1 a1")
	write(t, x.Path, prompt("v1", "")+reply("b1", "v1", 100)+prompt("v2", "b1"))
	update(false, ErrReload, "u1 a1")
	must(t, os.Rename(write(t, filepath.Join(filepath.Dir(x.Path), "new"), whole), x.Path))
	update(false, ErrReload, "u1 a1")
	must(t, os.Remove(x.Path))
	update(false, fs.ErrNotExist, "u1 a1")
}
