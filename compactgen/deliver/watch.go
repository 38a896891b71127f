package deliver

import (
	"errors"
	"time"

	"clamp/transcript"
)

// Watch finds out whether a sent /compact ran.
type Watch struct {
	courier Courier
	offset  int64
	active  time.Time // when the client was last seen at work
}

const pollEvery = 200 * time.Millisecond

// Wait returns the compaction once the transcript has it, or an error once it cannot be expected any more.
func (w *Watch) Wait() (*transcript.Compaction, error) {
	for ; ; time.Sleep(pollEvery) {
		if done, err := w.poll(time.Now()); done != nil || err != nil {
			return done, err
		}
	}
}

func (w *Watch) poll(now time.Time) (*transcript.Compaction, error) {
	if done := transcript.CompactionAfter(w.courier.Transcript, w.offset); done != nil {
		return done, nil
	}
	status := w.courier.status()
	const (
		idlePatience  = 5 * time.Second
		blindPatience = 5 * time.Minute // with a client that gives no status
	)
	switch {
	case status != "" && !isIdle(status):
		w.active = now
	case isIdle(status) && now.Sub(w.active) > idlePatience:
		return nil, errors.New("sent, but Claude Code is idle again and did not compact: see its pane")
	case now.Sub(w.active) > blindPatience:
		return nil, errors.New("sent, but the transcript shows no compaction: see the pane")
	}
	return nil, nil
}
