package codex

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"clamp/transcript/internal/lines"
)

const (
	// largestUnpacked bounds the memory that one packed rollout can take.
	largestUnpacked = 512 << 20
	// longestChain bounds how many rewinds and forks are followed back, and so ends a loop.
	longestChain = 200
)

// Open implements row.Extras. The lines that a rollout inherits come first, so that
// a row has the same offset before and after a rewind, and in a fork.
func (Client) Open(path string) (*lines.File, error) { return openChain(path, longestChain) }

func openChain(path string, links int) (*lines.File, error) {
	own, err := openOne(path)
	if err != nil {
		return nil, err
	}
	m := metaOf(path)
	if m.firstOwn > 0 {
		own.Start = offsetOfOrdinal(own, m.firstOwn)
	}
	if m.base.end <= 0 || links == 0 {
		return own, nil
	}
	basePath := findThread(path, m.base.thread)
	earlier, err := openChain(basePath, links-1)
	if err != nil {
		return own, nil // the first record then has a row that tells of the loss
	}
	inherited := int64(0)
	if before, isJoined := earlier.ReaderAt.(joined); isJoined {
		inherited = before.split
	}
	// An editor may have moved the end into a line.
	split, _ := lines.Next(earlier, inherited+min(m.base.end, earlier.Size-inherited)-1, earlier.Size)
	both := joined{earlier: earlier, own: own, split: split}
	return &lines.File{ReaderAt: both, Closer: both, Path: path, Size: split + own.Size, Info: own.Info}, nil
}

// joined is the start of one file, and then all of another.
type joined struct {
	earlier *lines.File
	own     *lines.File
	split   int64
}

func (j joined) ReadAt(into []byte, offset int64) (int, error) {
	if offset >= j.split {
		return j.own.ReadAt(into, offset-j.split)
	}
	length, err := j.earlier.ReadAt(into[:min(int64(len(into)), j.split-offset)], offset)
	if err != nil || length == len(into) {
		return length, err
	}
	rest, err := j.own.ReadAt(into[length:], 0)
	return length + rest, err
}

func (j joined) Close() error { return errors.Join(j.earlier.Close(), j.own.Close()) }

func offsetOfOrdinal(file *lines.File, ordinal int) int64 {
	for offset, line := range lines.Forward(file, 0, file.Size) {
		if openingOf(line).ordinal >= ordinal {
			return offset
		}
	}
	return file.Size
}

func openOne(path string) (*lines.File, error) {
	file, err := lines.Open(path)
	if err != nil || !strings.HasSuffix(path, packedSuffix) {
		return file, err
	}
	defer file.Close()
	text, err := unpack(file)
	if err != nil {
		return nil, fmt.Errorf("cannot unpack %s: %w", path, err)
	}
	return &lines.File{ReaderAt: bytes.NewReader(text), Closer: io.NopCloser(nil), Path: path, Size: int64(len(text)), Info: file.Info}, nil
}

type unpacked struct {
	info fs.FileInfo
	text []byte
}

// lastUnpacked keeps a few texts, the latest first, because a file is opened anew for each row that is read.
var lastUnpacked struct {
	sync.Mutex
	files []unpacked
}

func unpack(file *lines.File) ([]byte, error) {
	const mostFiles, mostBytes = 8, 64 << 20
	lastUnpacked.Lock()
	defer lastUnpacked.Unlock()
	for _, known := range lastUnpacked.files {
		if os.SameFile(known.info, file.Info) && known.info.ModTime().Equal(file.Info.ModTime()) && known.info.Size() == file.Size {
			return known.text, nil
		}
	}
	text, err := decompress(file)
	if err != nil {
		return nil, err
	}
	kept := []unpacked{{info: file.Info, text: text}}
	held := 0
	for _, known := range lastUnpacked.files {
		held += len(known.text)
		if len(kept) < mostFiles && held <= mostBytes {
			kept = append(kept, known)
		}
	}
	lastUnpacked.files = kept
	return text, nil
}

func decompress(file *lines.File) ([]byte, error) {
	packed, err := zstd.NewReader(io.NewSectionReader(file, 0, file.Size), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(largestUnpacked))
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	text, err := io.ReadAll(io.LimitReader(packed, largestUnpacked+1))
	if len(text) > largestUnpacked {
		return nil, fmt.Errorf("it holds more than %d MiB; unpack it with `zstd -d`", largestUnpacked>>20)
	}
	return text, err
}
