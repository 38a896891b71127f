package cli

import (
	"testing"
	"time"
)

func TestPeriods(t *testing.T) {
	now := time.Date(2026, 3, 2, 10, 30, 0, 0, time.FixedZone("", 3600)) // a Monday
	for text, want := range map[string]string{
		"today":                "03-02 00:00 to 03-03 00:00",
		" Yesterday":           "03-01 00:00 to 03-02 00:00",
		"fri":                  "02-27 00:00 to 02-28 00:00",
		"monday":               "03-02 00:00 to 03-03 00:00",
		"2026-02-14":           "02-14 00:00 to 02-15 00:00",
		"2026-02-14 09:05":     "02-14 09:05 to 02-14 09:06",
		"2026-02-14T09:05:00Z": "02-14 10:05 to 02-14 10:05",
		"90m":                  "03-02 09:00 to 03-02 09:00",
		"2 days ago":           "02-28 10:30 to 02-28 10:30",
		"1w":                   "02-23 10:30 to 02-23 10:30",
		"":                     "",
		"3":                    "",
		"3 months":             "",
		"02/03/2026":           "",
		"2026-02-30":           "",
	} {
		got := ""
		if p, err := parsePeriod(text, now); err == nil {
			got = p.start.In(now.Location()).Format("01-02 15:04") + " to " + p.end.In(now.Location()).Format("01-02 15:04")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
