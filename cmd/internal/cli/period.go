package cli

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// period is a day, a minute or a moment that the user has named. A moment has no length.
type period struct{ start, end time.Time }

var errNoPeriod = errors.New("give a date (2026-03-02), a time (2026-03-02T14:00), a day (today, yesterday, friday) or an age (30m, 12h, 3d, 2w)")

// parsePeriod reads the value of --since or --until. A date or time without a zone is in that of now.
func parsePeriod(text string, now time.Time) (period, error) {
	text = strings.ToUpper(strings.TrimSpace(text))
	if day, found := namedDay(text, now); found {
		return period{start: day, end: day.AddDate(0, 0, 1)}, nil
	}
	if age, found := parseAge(text); found {
		return period{start: now.Add(-age), end: now.Add(-age)}, nil
	}
	if day, err := time.ParseInLocation(time.DateOnly, text, now.Location()); err == nil {
		return period{start: day, end: day.AddDate(0, 0, 1)}, nil
	}
	for layout, length := range map[string]time.Duration{"2006-01-02T15:04": time.Minute, "2006-01-02T15:04:05": time.Second, time.RFC3339: time.Second} {
		if start, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return period{start: start, end: start.Add(length)}, nil
		}
	}
	return period{}, errNoPeriod
}

// namedDay is the start of the latest day with a name, which is in capitals.
func namedDay(name string, now time.Time) (time.Time, bool) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch name {
	case "TODAY":
		return today, true
	case "YESTERDAY":
		return today.AddDate(0, 0, -1), true
	}
	for back := range 7 {
		day := today.AddDate(0, 0, -back)
		if len(name) >= len("MON") && strings.HasPrefix(strings.ToUpper(day.Weekday().String()), name) {
			return day, true
		}
	}
	return time.Time{}, false
}

func parseAge(text string) (time.Duration, bool) {
	const day = 24 * time.Hour
	units := map[string]time.Duration{
		"M": time.Minute, "MIN": time.Minute, "MINUTE": time.Minute, "H": time.Hour, "HOUR": time.Hour,
		"D": day, "DAY": day, "W": 7 * day, "WEEK": 7 * day,
	}
	parts := regexp.MustCompile(`^(\d{1,4}) ?([A-Z]+?)S?(?: AGO)?$`).FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	count, _ := strconv.Atoi(parts[1])
	unit, known := units[parts[2]]
	return time.Duration(count) * unit, known
}
