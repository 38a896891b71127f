package lines

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAClientCanMoveAFileThatIsBeingRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "one.jsonl")
	if err := os.WriteFile(path, []byte("{}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := os.Rename(path, path+".moved"); err != nil {
		t.Error(err)
	}
}
