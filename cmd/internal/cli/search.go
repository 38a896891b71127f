package cli

import (
	"context"
	"runtime/debug"
	"strings"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// How many hits are printed. Each one costs the model tokens.
const (
	usualHits         = 20
	usualHitsForModel = 8
	mostHitsForModel  = 20
	mostHits          = 1_000_000
)

// searchHeadroom is in percent. A search keeps almost nothing, so collecting often would only cost time.
const searchHeadroom = 400

// hitJSON is a hit as search prints it. Its fields are promised to scripts.
type hitJSON struct {
	ID       string          `json:"id"`
	UUID     string          `json:"uuid"`
	Kind     transcript.Kind `json:"kind"`
	Label    string          `json:"label"`
	Session  string          `json:"session"`
	Client   string          `json:"client"`
	Title    string          `json:"title"`
	Cwd      string          `json:"cwd"`
	Time     *time.Time      `json:"time"`
	Snippet  string          `json:"snippet"`
	Subagent bool            `json:"subagent"`
	Near     bool            `json:"near"`
	Missing  []string        `json:"missing"`
	Similar  int             `json:"similar"`
}

func describeHit(hit transcript.Hit) hitJSON {
	h := hitJSON{
		ID:       hit.Row.ID,
		UUID:     hit.Row.UUID,
		Kind:     hit.Row.Kind,
		Label:    hit.Row.Title(),
		Session:  hit.Session.ID(),
		Client:   transcript.ClientOf(hit.Session.Path).Name,
		Title:    hit.Title,
		Cwd:      hit.Project,
		Snippet:  hit.Snippet,
		Subagent: hit.Subagent,
		Near:     hit.Near,
		Missing:  append([]string{}, hit.Missing...),
		Similar:  hit.Similar,
	}
	if hit.Row.Kind == transcript.Tool {
		h.Label = hit.Row.Name() + " " + h.Label
	}
	if !hit.Row.Time.IsZero() {
		h.Time = &hit.Row.Time
	}
	return h
}

func setupSearch(f *flags) func(*env, []string) error {
	allProjects := f.Bool("all-projects", false, "search every project")
	mine := f.Bool("mine", false, "only your own words")
	limit := f.Int("limit", usualHits, "print at most `N` hits (default 20)")
	f.String("since", "", "from `WHEN` on: 2026-03-02, friday, 3d, 12h")
	f.String("until", "", "up to and including `WHEN`")
	f.searches = true
	asJSON := f.json()
	f.session()
	return func(e *env, args []string) error {
		query := transcript.Query{Text: queryOf(args), Mine: *mine}
		switch {
		case strings.Trim(query.Text, `" `) == "":
			return usage("there is nothing to search for")
		case *limit < 1 || *limit > mostHits:
			return usage("--limit must be from 1 to %d", mostHits)
		case *allProjects && e.sessionName != "":
			return usage("give --all-projects or --session, not both")
		}
		if err := setPeriod(&query, f, e.now()); err != nil {
			return err
		}
		w, err := e.workspace()
		if err != nil {
			return err
		}
		wanted := *limit
		if w.Inside() != "" && f.Changed("limit") {
			wanted = min(wanted, mostHitsForModel)
		} else if w.Inside() != "" {
			wanted = usualHitsForModel
		}
		debug.SetGCPercent(searchHeadroom)
		query.Limit = wanted + 1 // the extra one tells that there are more
		scope := session.Scope{Dir: e.dir, Session: e.sessionName, AllProjects: *allProjects}
		hits, err := w.Search(context.Background(), scope, query)
		if err != nil {
			return err
		}
		more := len(hits) > wanted
		hits = hits[:min(len(hits), wanted)]
		switch {
		case *asJSON:
			return e.printHitsJSON(hits)
		case len(hits) == 0:
			e.warn(whyNoHits(w, scope, query))
		case w.Inside() != "":
			e.printHitsForModel(hits, more, w.Inside())
		default:
			e.printHits(hits, more, *allProjects)
		}
		return nil
	}
}

func setPeriod(query *transcript.Query, f *flags, now time.Time) error {
	periods := map[string]period{}
	for _, name := range []string{"since", "until"} {
		if !f.Changed(name) {
			continue
		}
		text := f.Lookup(name).Value.String()
		var err error
		periods[name], err = parsePeriod(text, now)
		if err != nil {
			return usage("--%s %q: %v", name, plain.Line(text), err)
		}
	}
	query.Since = periods["since"].start
	query.Until = periods["until"].end
	if f.Changed("until") && !query.Since.Before(query.Until) {
		return usage("--since must be before --until")
	}
	return nil
}

// queryOf puts back the quotes that the shell took from around a phrase.
func queryOf(args []string) string {
	parts := make([]string, len(args))
	for i, arg := range args {
		parts[i] = plain.Line(arg)
		if strings.Contains(parts[i], " ") && !strings.ContainsAny(arg, `"“`) {
			parts[i] = `"` + parts[i] + `"`
		}
	}
	return strings.Join(parts, " ")
}

func whyNoHits(w *session.Workspace, scope session.Scope, query transcript.Query) string {
	byFolder := w.Inside() == "" && !scope.AllProjects && scope.Session == ""
	if byFolder && len(w.ProjectSessions(scope.Dir)) == 0 {
		return "no sessions in this project; --all-projects searches the others"
	}
	if scope.Session != "" {
		if err := whyUnreadable(w, scope.Session); err != nil {
			return err.Error()
		}
	}
	message := "no hits"
	if strings.Contains(query.Text, " ") {
		message += ", not even for some of the words"
	}
	if !query.Since.IsZero() || !query.Until.IsZero() {
		message += ", in that period"
	}
	if byFolder {
		message += "\n--all-projects searches the other projects too."
	}
	return message
}

// whyUnreadable names the cause if a file is no transcript. A search only passes over its lines.
func whyUnreadable(w *session.Workspace, name string) error {
	path, err := w.Named(name)
	if err == nil {
		_, err = transcript.OpenTail(path)
	}
	return err
}
