package codex

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"clamp/transcript/internal/jsonscan"
	"clamp/transcript/internal/lines"
)

// meta is a rollout's first record.
type meta struct {
	head
	version    string
	branch     string
	began      time.Time
	forkedFrom string
	task       string // a subagent's name for its work
	base       base
	firstOwn   int // the ordinal at which a subagent's copy of its parent's records ends
}

// head is the part of a meta that a listing needs. The client writes it before the long instructions.
type head struct {
	id         string
	cwd        string
	parent     string // the session that a subagent works for
	isSubagent bool
}

// base is the start of another rollout, which this one continues.
type base struct {
	thread string
	end    int64
}

// readMeta reads a payload as far as it is valid, and reports whether that was past the head.
func readMeta(c *jsonscan.Cursor) (m meta, hasHead bool) {
	var session, parent string
	for name := range c.Members() {
		switch string(name) {
		case "id":
			m.id = c.Text()
		case "session_id":
			session = c.Text()
		case "parent_thread_id":
			parent = c.Text()
		case "cwd":
			m.cwd = c.Text()
		case "cli_version":
			m.version = c.Text()
		case "timestamp":
			_ = m.began.UnmarshalText(jsonscan.StringBytes(c.Raw())) // only a fork needs it
		case "forked_from_id":
			m.forkedFrom = c.Text()
		case "agent_path", "agent_nickname":
			m.task = strings.TrimPrefix(cmp.Or(c.Text(), m.task), "/root/")
		case "git":
			m.branch = c.Field("branch")
		case "history_base":
			m.base = readBase(c)
		case "subagent_history_start_ordinal":
			m.firstOwn = c.Count()
		case "source":
			m.readSource(c)
			hasHead = c.Err() == nil && m.id != "" && m.cwd != ""
		}
	}
	if session == m.id {
		session = ""
	}
	if m.isSubagent {
		m.parent = cmp.Or(session, parent, m.parent)
	}
	return m, hasHead
}

// readSource reads a word such as "cli", or an object that says what kind of helper this is.
func (m *meta) readSource(c *jsonscan.Cursor) {
	for kind := range c.Members() {
		m.isSubagent = string(kind) != "custom"
		if c.Peek() == '"' {
			m.task = c.Text()
			continue
		}
		for range c.Members() {
			m.parent = c.Field("parent_thread_id")
		}
	}
}

func readBase(c *jsonscan.Cursor) (b base) {
	for name := range c.Members() {
		switch string(name) {
		case "thread_id":
			b.thread = c.Text()
		case "end_byte_offset":
			b.end, _ = strconv.ParseInt(string(c.Raw()), 10, 64) // nothing is inherited from a bad one
		}
	}
	return b
}

// metaIn reads a first line, or the start of one.
func metaIn(line []byte) (m meta, hasHead bool) {
	c := cursorAt(bytes.TrimPrefix(line, lines.ByteOrderMark))
	isMeta := false
	for name := range c.Members() {
		switch string(name) {
		case "type":
			isMeta = c.Text() == "session_meta"
		case "payload":
			m, hasHead = readMeta(c)
		}
	}
	if !isMeta {
		return meta{}, false
	}
	return m, hasHead
}

// metaOf is empty for a file that cannot be read, or is no rollout.
func metaOf(path string) (m meta) {
	readStart(path, func(start io.Reader) {
		first := bufio.NewScanner(start)
		first.Buffer(make([]byte, 32<<10), lines.LongestHead)
		for first.Scan() && len(bytes.TrimSpace(first.Bytes())) == 0 {
			continue
		}
		m, _ = metaIn(first.Bytes())
	})
	return m
}

// heads spares opening a rollout each time that it is asked what it is. A head never changes.
var heads sync.Map

func headOf(path string) head {
	if known, found := heads.Load(path); found {
		return known.(head)
	}
	var m meta
	hasHead := false
	readStart(path, func(start io.Reader) {
		data := make([]byte, 1<<10)
		length, _ := io.ReadAtLeast(start, data, 1)
		m, hasHead = metaIn(data[:length])
	})
	if !hasHead {
		m = metaOf(path)
	}
	if _, named := nameOf(path); named && m.id != "" {
		heads.Store(path, m.head)
	}
	return m.head
}

// readStart lets read have a file's text, and unpacks no more of it than is read.
func readStart(path string, read func(io.Reader)) {
	file, err := lines.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	start := io.NewSectionReader(file, 0, file.Size)
	if !strings.HasSuffix(path, packedSuffix) {
		read(start)
	} else if unpacked, err := zstd.NewReader(start, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(largestUnpacked)); err == nil {
		defer unpacked.Close()
		read(unpacked)
	}
}
