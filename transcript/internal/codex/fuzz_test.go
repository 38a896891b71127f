package codex

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"clamp/transcript/fake"
	"clamp/transcript/internal/row"
)

// FuzzLines needs no disk, and so tries far more than FuzzRollout in package transcript.
// It holds the shortcuts to what decoding says, and reads all that a row points to.
func FuzzLines(f *testing.F) {
	var out bytes.Buffer
	r := fake.NewRollout(&out, "s", "/srv", time.Time{})
	for _, write := range []func(){
		func() { r.Prompt("pin: 数") },
		func() { r.Reply("a\n<proposed_plan>b") },
		func() { r.Run("sed -n '1,2p' a", "b", 1) },
		func() { r.Edit("a", "b") },
		func() { r.Compact(1) },
	} {
		out.Reset()
		write()
		f.Add(bytes.Clone(out.Bytes()))
	}
	f.Add([]byte(`{"type":"response_item","payload":{"type":"function_call_output","call_id":"1","output":"{\"answers\":{\"c\":{\"answers\":[\"a\"]}}}"}}`))
	f.Add([]byte(`{"type":"response_item","payload":{"type":"function_call","name":"update_plan","arguments":"{\"plan\":[{\"step\":\"a\",\"status\":\"b\"}]}"}}`))
	f.Add([]byte(`{"type":"session_meta","payload":{"id":"a","source":{"subagent":{"b":{}}},"history_base":{"thread_id":"c"}}}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		s := sequence{request: 1}
		var rows []*row.Row
		offset := int64(0)
		for line := range bytes.Lines(file) {
			metaIn(line)
			Client{}.Author(Client{}.Outline(line))
			rec, _ := Client{}.Decode(line, offset)
			offset += int64(len(line))
			isRepeated := bytes.Count(line, []byte(`"type"`)) != 1+bytes.Count(line, []byte(`{"type"`)) // JSON leaves open which counts
			if (rec.Boundary != nil || rec.Rewinds) && !isRepeated && !(Client{}).MayCompact(line) {
				t.Errorf("MayCompact passes over %s", line)
			}
			s.follow(&rec)
			rows = append(rows, rec.Rows...)
		}
		for _, r := range rows {
			body, bodyErr := Client{}.Body(bytes.NewReader(file), "", r)
			_, effectErr := Client{}.Effect(bytes.NewReader(file), "", r)
			if bodyErr != nil || effectErr != nil || strings.ContainsAny(r.Source+r.Label+body.Text(), "\x1b\r") {
				t.Errorf("the row %+v gives %v and %v", r, bodyErr, effectErr)
			}
		}
	})
}
