package transcript

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"clamp/transcript/fake"
)

func saying(t *testing.T, prompts ...string) []File {
	_, sessions := sessionsOf(t, "s", script("s", "/p", func(s *fake.Session) {
		for _, text := range prompts {
			s.Prompt(text)
		}
	}))
	return sessions
}

// marked is a snippet with its matches in brackets.
func marked(hit Hit) string {
	text := hit.Snippet
	for _, place := range slices.Backward(hit.Matches) {
		text = text[:place[0]] + "[" + text[place[0]:place[1]] + "]" + text[place[1]:]
	}
	return text
}

func TestSearchForgivesSpelling(t *testing.T) {
	for _, c := range []struct{ query, want string }{
		{"cache?", "the [cache], again"},
		{"(cache)", "the [cache]"},
		{"drop-table", "[drop table] x"},
		{`"drop table"`, "[drop_table] x"},
		{"don't", "[don’t] ask"},
		{"git commit -m", "[git] [commit] [-m] x"},
		{"cafe", "au [café] noir"},
		{"café", "au [cafe] noir"},
		{"lỗi", "Sửa [lo\u0302\u0303i] trong"},
		{"lo\u0302\u0303i", "Sửa [lỗi] trong"},
		{"strasse", "die [Straße]"},
		{"api 42", "ＭＹ [ＡＰＩ] [４２]"},
		{"ＡＰＩ", "my [api]"},
		{"ｶﾞｲﾄﾞ", "この[ガイド]を"},
		{"ЕЛКА", "вот [ёлка]"},
		{"retries", "we [retry] twice"},
		{"retry", "two [retries]"},
		{"caching vouchers", "the [voucher] [cache]"},
		{"购物车缓存", "[购物车的缓存]在退出之后"},
		{"redis缓存", "用 [Redis 缓存]"},
		{"=>", "a [=>] b"},
	} {
		text := strings.NewReplacer("[", "", "]", "").Replace(c.want)
		sessions := saying(t, "other talk", text)
		hits := hitsFor(t, sessions, Query{Text: c.query})
		if len(hits) != 1 || hits[0].Near || marked(hits[0]) != c.want {
			t.Errorf("%s in %s: got %+v", c.query, text, hits)
		}
		x, err := Open(sessions[0].Path, nil)
		must(t, err)
		rows, err := x.Search(context.Background(), c.query)
		must(t, err)
		equal(t, c.query+" in the index", len(rows), 1)
	}
}

func TestSearchKeepsOtherWordsApart(t *testing.T) {
	for query, text := range map[string]string{"retries": "retrieve it", "하": "한국", "か": "が", "-m": "some more", `"retries"`: "retry"} {
		hits := hitsFor(t, saying(t, text), Query{Text: query})
		equal(t, query+" in "+text, slices.ContainsFunc(hits, func(h Hit) bool { return !h.Near }), false)
	}
}

func TestAWholeWordRanksFirst(t *testing.T) {
	_, sessions := sessionsOf(t, "s", script("s", "/p", func(s *fake.Session) {
		s.Reply("the port")
		s.Use(bash("ss", "port 80"))
		s.Reply("two ports")
		s.Prompt("very important")
		s.Prompt("lỗi")
		s.Prompt("lời")
	}))
	equal(t, "forms", snippetsFor(t, sessions, Query{Text: "port"}), "the port | two ports | port 80 | very important")
	equal(t, "accents", snippetsFor(t, sessions, Query{Text: "lỗi"}), "lỗi | lời")
}

func TestNearHits(t *testing.T) {
	prompts := []string{"Use Valkey for the voucher cache.", "Why did we wait for the build?", "只清除缓存，不动购物车"}
	for i := range 30 {
		prompts = append(prompts, fmt.Sprint("Look at the cache in handler ", i))
	}
	sessions := saying(t, prompts...)
	for query, want := range map[string]string{
		"why did we pick Valkey for the voucher cache": "Use [Valkey] for the [voucher] [cache]. [pick]",
		"handler valkey":  "Use [Valkey] for the voucher cache. [handler]",
		`"cache voucher"`: "Use Valkey for the [voucher] [cache]. []",
		"购物车缓存":           "只清除[缓存]，不动[购物车] [车缓]",
	} {
		hit := hitsFor(t, sessions, Query{Text: query, Limit: 3})[0]
		equal(t, query, fmt.Sprint(marked(hit), " ", hit.Missing), want)
		equal(t, query+" is near", hit.Near, true)
	}
	equal(t, "none beside an exact hit", snippetsFor(t, sessions, Query{Text: "valkey cache"}), prompts[0])
	equal(t, "none for small words alone", snippetsFor(t, sessions, Query{Text: "the zebra"}), "")
}

func TestNearDuplicatesFold(t *testing.T) {
	_, sessions := sessionsOf(t, "s", script("s", "/p", func(s *fake.Session) {
		s.Use(bash("make", "cart is slow"))
		for i := range 50 {
			s.Use(bash("go test", fmt.Sprintf("ok  cart 0.%ds", i)))
		}
		s.Prompt("Cart port: 8080")
		s.Prompt("cart port 8080!")
		s.Prompt("cart port 9090")
	}))
	var got []string
	for _, hit := range hitsFor(t, sessions, Query{Text: "cart", Limit: 4}) {
		got = append(got, fmt.Sprint(hit.Snippet, " +", hit.Similar))
	}
	equal(t, "hits", strings.Join(got, " | "), "cart port 9090 +0 | cart port 8080! +1 | ok cart 0.49s +49 | cart is slow +0")
}

func TestSearchWithinAPeriod(t *testing.T) {
	var times []time.Time
	_, sessions := sessionsOf(t, "s", script("s", "/p", func(s *fake.Session) {
		for _, text := range []string{"first day", "second day"} {
			s.Prompt(text)
			times = append(times, s.Time)
		}
		s.Use(bash("date", "third day"))
	})+prompt("undated day", ""))
	equal(t, "since", snippetsFor(t, sessions, Query{Text: "day", Since: times[1]}), "second day | third day")
	equal(t, "until", snippetsFor(t, sessions, Query{Text: "day", Until: times[1]}), "first day")
	equal(t, "near", snippetsFor(t, sessions, Query{Text: "day zebra", Since: times[1], Until: times[1].Add(time.Second)}), "second day")
}

func TestASkippedRowIsNotFoundInClampsCopies(t *testing.T) {
	_, sessions := sessionsOf(t, "s", script("s", "/p", func(s *fake.Session) {
		s.Prompt("Try Zanzibar.")
		s.Hook("clamp history: the user said Try Zanzibar, once")
		s.Use(bash("clamp show x", "Try Zanzibar."))
		s.Prompt("<local-command-stdout>Discard: Zanzibar</local-command-stdout>")
	}))
	skip := map[string]bool{hitsFor(t, sessions, Query{Text: "zanzibar"})[0].Row.ID: true}
	equal(t, "hits", snippetsFor(t, sessions, Query{Text: "zanzibar", Skip: skip}), "")
}

func TestRowsAroundAHit(t *testing.T) {
	_, sessions := sessionsOf(t, "s", script("s", "/p", func(s *fake.Session) {
		s.Prompt("first")
		s.Use(bash("long", strings.Repeat("x", 400_000)))
		s.Think("")
		s.Reply("middle")
		s.Use(bash("longer", strings.Repeat("y", 900_000)))
		s.Reply("last")
	}))
	hit := hitsFor(t, sessions, Query{Text: "middle"})[0]
	for n, want := range map[int]string{0: "middle", 1: "long middle longer", 5: "first long middle longer last"} {
		around, err := hit.Around(n)
		must(t, err)
		var labels []string
		for _, near := range around {
			labels = append(labels, near.Row.Label)
			equal(t, near.Row.Label+" has its result", near.Row.Answered(), near.Row.Kind == Tool)
		}
		equal(t, "rows", strings.Join(labels, " "), want)
	}
}
