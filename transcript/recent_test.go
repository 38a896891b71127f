package transcript

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func TestRecentBytesReadAsTheFileDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	content := make([]byte, 3*recentSize+17)
	for i := range content {
		content[i] = byte(random.Uint32())
	}
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, content, 0o600))
	reader := recentReader{path: path, recent: new(recentBytes)}
	for range 2000 {
		offset := random.Int64N(int64(len(content)) + 100)
		length := 1 + random.IntN(1<<random.IntN(18))
		got := make([]byte, length)
		want := make([]byte, length)
		gotCount, gotErr := reader.ReadAt(got, offset)
		wantCount, wantErr := readFileAt(path, want, offset)
		if !bytes.Equal(got[:gotCount], want[:wantCount]) || (gotErr == nil) != (wantErr == nil) {
			t.Fatalf("%d bytes at %d: got %d, %v; want %d, %v", length, offset, gotCount, gotErr, wantCount, wantErr)
		}
	}
}
