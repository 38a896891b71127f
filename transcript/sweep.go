package transcript

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// origin is a file that holds rows of a session: its transcript, or a subagent's.
type origin struct {
	File
	session   File
	sideFiles bool // the session has results in files of their own
}

// originsOf lists the sessions' transcripts, each followed by those of its subagents.
func originsOf(sessions []File) (origins []*origin) {
	hasFolder := map[string]bool{}
	beside := map[string][]File{} // the subagents that version 2.0 files beside the sessions
	listed := map[string]bool{}
	for _, session := range sessions {
		folder := filepath.Dir(session.Path)
		if listed[folder] {
			continue
		}
		listed[folder] = true
		for _, name := range namesIn(folder) {
			if filepath.Ext(name) != ".jsonl" {
				hasFolder[filepath.Join(folder, name)] = true
			} else if agent, found := subagentAt(folder, name); found {
				parent := filepath.Join(folder, parentOfSubagent(agent.Path))
				beside[parent] = append(beside[parent], agent)
			}
		}
	}
	for _, session := range sessions {
		own := strings.TrimSuffix(session.Path, ".jsonl")
		files := append([]File{session}, beside[own]...)
		sideFiles := false
		if hasFolder[own] {
			files = append(files, subagentsBelow(filepath.Join(own, "subagents"))...)
			_, err := os.Stat(filepath.Join(own, "tool-results"))
			sideFiles = err == nil
		}
		for _, file := range files {
			origins = append(origins, &origin{File: file, session: session, sideFiles: sideFiles})
		}
	}
	return origins
}

func subagentAt(folder, name string) (File, bool) {
	if !isSubagentFile(name) || isClientRun(name) || filepath.Ext(name) != ".jsonl" {
		return File{}, false
	}
	return fileAt(filepath.Join(folder, name))
}

func subagentsBelow(dir string) (files []File) {
	// What cannot be listed cannot be searched either.
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if file, found := subagentAt(filepath.Split(path)); found {
			files = append(files, file)
		}
		return nil
	})
	return files
}

// parentOfSubagent is the id of the session that a subagent's records name.
func parentOfSubagent(path string) string {
	for line := range firstLines(path) {
		if id := newCursor(line).field("sessionId"); id != "" {
			return id
		}
	}
	return ""
}

// inParallel calls a worker's function with each number below count, in about
// that order. It makes one worker for each core.
func inParallel(count int, newWorker func() func(int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers, count) {
		group.Go(func() {
			work := newWorker()
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	group.Wait()
}

// segment is the lines of a file that start in [from, to).
type segment struct {
	origin *origin
	from   int64
	to     int64
}

// sweep hands every line of the files to a visitor, of which each core has its
// own. The newest lines come first, roughly. It passes over what cannot be
// read, since Claude Code may move or delete a file at any time.
func sweep(ctx context.Context, origins []*origin, newVisitor func(*lineReader) func(line []byte, offset int64)) {
	const segmentSize = 8 * chunkSize
	var segments []segment
	for _, o := range origins {
		for to := o.Size; to > 0; to -= segmentSize {
			segments = append(segments, segment{origin: o, from: max(0, to-segmentSize), to: to})
		}
	}
	inParallel(len(segments), func() func(int) {
		reader := new(lineReader)
		visit := newVisitor(reader)
		return func(i int) {
			if ctx.Err() == nil {
				reader.read(ctx, segments[i], visit)
			}
		}
	})
}
