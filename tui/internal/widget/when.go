package widget

import "time"

// When writes a time in the user's zone, with its date unless that is today:
// "14:05", "Mar 2 14:05", "Mar 2 2019".
func When(t, now time.Time) string {
	t = t.Local()
	now = now.Local()
	switch {
	case t.Year() != now.Year():
		return t.Format("Jan 2 2006")
	case t.YearDay() != now.YearDay():
		return t.Format("Jan 2 15:04")
	}
	return t.Format("15:04")
}
