package deliver

import (
	"context"
	"errors"
	"os"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/transcript"
	"clamp/transcript/client"
)

// status is what the session's client says that it is doing, or "".
func (c Courier) status() string {
	for _, process := range client.Running(c.Dirs.Claude) {
		if process.Session == transcript.IDOf(c.Transcript) {
			return process.Status
		}
	}
	return ""
}

// sendByPlugin leaves a request for the plugin, which runs it inside the client. No key is pressed, so a draft is safe.
func (c Courier) sendByPlugin(instruction string) (*Watch, error) {
	if status := c.status(); status != "" && !isIdle(status) {
		return nil, Refusal{Verdict: Busy}
	}
	watch := &Watch{courier: c, offset: transcript.EndOf(c.Transcript).Offset}
	mailbox := ledger.Of(c.Dirs, transcript.IDOf(c.Transcript)).Request()
	if err := mailbox.Save(ledger.Request{Instruction: instruction, At: time.Now()}); err != nil {
		return nil, err
	}
	const pause = 20 * time.Millisecond
	for deadline := time.Now().Add(ledger.RequestPatience); time.Now().Before(deadline); time.Sleep(pause) {
		if _, err := os.Stat(mailbox.Path()); err != nil {
			break
		}
	}
	if _, untaken := mailbox.Take(); untaken {
		return nil, errors.New("not sent: the plugin did not answer; see `clamp doctor`")
	}
	watch.active = time.Now()
	return watch, nil
}

func (c Courier) sendByPluginWhenIdle(ctx context.Context, instruction string) (*Watch, error) {
	for ; ctx.Err() == nil; time.Sleep(pollEvery) {
		watch, err := c.sendByPlugin(instruction)
		if !errors.Is(err, Refusal{Verdict: Busy}) {
			return watch, err
		}
	}
	return nil, ctx.Err()
}
