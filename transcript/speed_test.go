package transcript

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkOpen indexes the transcript that CLAMP_TRANSCRIPT names, or a made-up one. It is for profiling.
func BenchmarkOpen(b *testing.B) {
	path := os.Getenv("CLAMP_TRANSCRIPT")
	if path == "" {
		path = write(b, filepath.Join(b.TempDir(), "s.jsonl"), wander(rand.New(rand.NewPCG(1, 1)), 5000, 900))
	}
	b.ReportAllocs()
	for b.Loop() {
		_, err := Open(path, nil)
		must(b, err)
		b.SetBytes(EndOf(path).Offset)
	}
}
