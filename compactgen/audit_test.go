package compactgen

import (
	"fmt"
	"strings"
	"testing"

	"clamp/tags"
	"clamp/transcript"
)

func TestAudit(t *testing.T) {
	const summary = "Fixed rotateToken in store.go; retries wait 1720 ms. A Redis cache was tried, then reverted."
	pin := gone(said(1, tags.Pin, "Never edit 001-014"))
	for want, tag := range map[string]tags.Tag{
		"kept []":                   said(2, tags.Bug, "anything"),
		"restored []":               pin,
		"missing [001-014 edit]":    changed(pin, func(t *tags.Tag) { t.ID = "undelivered" }),
		"summarized [retry_after]":  gone(said(3, tags.Bug, "RotateToken in auth/store.go ignores retry_after.")),
		"missing [72 event_id TTL]": gone(said(4, tags.API, "Keep 72 hours by event_id, as the TTL.")),
		"dropped []":                gone(said(5, tags.Drop, "Order some falafel for lunch")),
		"summarized []":             gone(said(6, tags.Drop, "Try a Redis cache")),
	} {
		found := Audit([]tags.Tag{tag}, summary, KeepList([]tags.Tag{pin}).Text)[0]
		if got := fmt.Sprint(found.Outcome, " ", found.MissingTerms); got != want {
			t.Errorf("%q: got %s, want %s", tag.Text, got, want)
		}
	}
}

func TestAuditReadsTheMatchingSentence(t *testing.T) {
	const scattered = "The cache is warm.\nA.\nB.\nTenants log in.\nC.\nD.\nPrices are rounded."
	for _, test := range []struct {
		row, summary string
		want         Outcome
		shown        bool // the summary is shown as the matching sentence
	}{
		{row: "Never edit the migrations", summary: "Migrations must not be edited.", want: Summarized, shown: true},
		{row: "Never edit the migrations", summary: "Edited the migrations.", want: Missing, shown: true},
		{row: "Retry failed webhooks", summary: "Webhooks that failed are retried.", want: Summarized, shown: true},
		{row: "Cache the tenant prices", summary: "We do not cache tenant prices.", want: Missing, shown: true},
		{row: "Use Postgres, not SQLite", summary: "Chose Postgres over SQLite.", want: Summarized, shown: true},
		{row: "Use Postgres, not SQLite", summary: "Use SQLite, not Postgres.", want: Missing, shown: true},
		{row: "Tokens expire after 72 hours", summary: "Tokens expire after 48 hours.", want: Missing, shown: true},
		{row: "Cache the tenant prices", summary: scattered, want: Missing},
		{row: "yes, do that", summary: `The user said "Yes, do that".`, want: Summarized, shown: true},
		{row: "yes, do that", summary: "Nothing of the kind.", want: Missing},
		{row: "金额一律使用整数", summary: "用户要求金额一律使用整数。", want: Summarized, shown: true},
	} {
		found := Audit([]tags.Tag{gone(said(1, tags.Arch, test.row))}, test.summary, "")[0]
		if found.Outcome != test.want || (found.Sentence == test.summary) != test.shown {
			t.Errorf("%q in %q: got %s by %q", test.row, test.summary, found.Outcome, found.Sentence)
		}
	}
}

func TestAuditSaysWhatWasShortened(t *testing.T) {
	pins := []tags.Tag{gone(said(1, tags.Pin, "Short")), gone(said(2, tags.Pin, strings.Repeat("long ", Budget)))}
	found := Audit(pins, "", KeepList(pins).Text)
	if found[0].Remark() != "" || found[1].Outcome != Restored || !strings.HasPrefix(found[1].Remark(), "shortened") {
		t.Errorf("got %q and %q", found[0].Remark(), found[1].Remark())
	}
}

func TestLostReadsOnlyTheSummary(t *testing.T) {
	all := []tags.Tag{said(1, tags.Bug, "cart_total is off by 10"), said(2, tags.Task, "wire retry_after into export.go"), said(3, tags.Pin, "pins_return anyway")}
	lost := Lost(all, "<analysis>cart_total, 10; my <summary> follows</analysis><summary>retry_after goes in export.go</summary>")
	if len(lost) != 1 || lost[0].ID != all[0].ID {
		t.Errorf("got %+v", lost)
	}
}

func TestFindStale(t *testing.T) {
	call := func(id, tool, label string) *transcript.Row {
		return &transcript.Row{ID: id, Kind: transcript.Tool, Source: tool, Label: label, Failed: id[0] == '!', Partial: id[0] == '~'}
	}
	rows := []*transcript.Row{
		call("read", "Read", "a"), call("edited", "Read", "b"), call("only in part", "Read", "c"), call("!fails", "Bash", "make"), call("same", "Grep", "x"),
		call("again", "Read", "a"), call("edit", "Edit", "b"), call("~part", "Read", "c"), call("!edit", "Edit", "c"), call("passes", "Bash", "make"),
		call("same", "Grep", "y"), call("!still fails", "Bash", "make"),
	}
	got := ""
	for _, s := range FindStale(rows, func(row *transcript.Row) string { return fmt.Sprintf("%300s", row.ID) }) {
		got += s.Row.ID + ": " + s.Reason + "\n"
	}
	want := "read: the file was read again later\nedited: the file was edited later\n!fails: it failed, and passed later\nsame: the same output comes again later\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
