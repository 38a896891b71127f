package home

import "time"

// calendar names times as a person would on one day: the last week by its days, and all before it by its months.
type calendar struct {
	today     time.Time // its midnight
	yesterday time.Time
	weekStart time.Time // the earliest day whose name is not also today's
}

func calendarAt(now time.Time) calendar {
	now = now.Local()
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.Local)
	return calendar{today: today, yesterday: today.AddDate(0, 0, -1), weekStart: today.AddDate(0, 0, -6)}
}

// group is the heading that a time stands under.
func (c calendar) group(t time.Time) string {
	t = t.Local()
	switch {
	case !t.Before(c.today):
		return "Today"
	case !t.Before(c.yesterday):
		return "Yesterday"
	case !t.Before(c.weekStart):
		return t.Weekday().String()
	case t.Year() != c.today.Year():
		return t.Format("January 2006")
	case t.Month() == c.weekStart.Month():
		return "Earlier in " + t.Month().String()
	}
	return t.Month().String()
}

// within says what the heading leaves open.
func (c calendar) within(t time.Time) string {
	if t.Before(c.weekStart) {
		return t.Local().Format("Mon 2")
	}
	return t.Local().Format("15:04")
}

// short is a time that stands under no heading, in at most six cells.
func (c calendar) short(t time.Time) string {
	t = t.Local()
	switch {
	case !t.Before(c.today):
		return t.Format("15:04")
	case !t.Before(c.weekStart):
		return t.Format("Mon")
	case t.Before(c.today.AddDate(-1, 0, 0)):
		return t.Format("2006")
	}
	return t.Format("Jan 2")
}

// names are what the user might type for a time.
func (c calendar) names(t time.Time) []string {
	t = t.Local()
	switch {
	case !t.Before(c.today):
		return []string{"Today"}
	case !t.Before(c.yesterday):
		return []string{"Yesterday", t.Weekday().String()}
	case !t.Before(c.weekStart.AddDate(0, 0, -1)):
		return []string{t.Weekday().String()}
	}
	return []string{t.Month().String()}
}
