package recap

import (
	"cmp"
	"slices"
	"strings"

	"clamp/transcript/plain"
)

const pinUnits = 1500

func (d *draft) addState(where line, text string) {
	d.state = append(d.state, &piece{text: text, line: where})
}

func (d *draft) addWholeState(j Journal) {
	for _, pin := range d.Pins {
		d.addState(pinLine, bothEnds(plain.Line(RelativeTo(d.root, pin)), pinUnits))
	}
	d.addOpenItems(j.Entries)
	d.addFiles(j.Entries)
	d.addReferences(j.Entries)
	for _, lesson := range lessons(j, d.Drops) {
		if !strings.Contains(d.Given, lesson) {
			d.addState(lessonLine, bothEnds(lesson, pinUnits))
		}
	}
	if j.Branch != "" && j.Replies && len(d.blocks) > 0 {
		d.addState(branchLine, j.Branch)
	}
}

// addOpenItems lists the to-dos that are not done, and the jobs that have not ended.
func (d *draft) addOpenItems(entries []Entry) {
	const mostJobs = 5
	var todos, jobs []Entry // one for each item
	for _, entry := range entries {
		switch entry.Kind {
		case Todo:
			todos = withTodo(todos, entry)
		case Job:
			jobs = slices.DeleteFunc(jobs, func(job Entry) bool { return job.Key == entry.Key })
			if entry.Text != "" {
				jobs = append(jobs, entry)
			}
		}
	}
	for _, todo := range todos {
		if !d.Has[todo.ID] {
			d.addState(todoLine, plain.Clip(plain.Line(todo.Text), commandUnits))
		}
	}
	for _, job := range jobs[max(0, len(jobs)-mostJobs):] {
		if !d.Has[job.ID] {
			d.addState(jobLine, job.Key+" "+code(RelativeTo(d.root, job.Text)))
		}
	}
}

// withTodo applies a change of one to-do, whose text starts with its key, or of the whole list.
func withTodo(open []Entry, change Entry) []Entry {
	isWholeList := !strings.HasPrefix(change.Key, "#")
	open = slices.DeleteFunc(open, func(todo Entry) bool { return isWholeList || strings.HasPrefix(todo.Text, change.Key+" ") })
	for item := range strings.Lines(change.Text) {
		open = append(open, Entry{ID: change.ID, Text: item})
	}
	return open
}

// addUsualCommands lists those that were run most, and the newest, each with its last result.
func (d *draft) addUsualCommands(runs []*run, edits int, named map[string]bool) {
	const mostRepeated, mostNewest = 5, 2
	counts := map[string]int{}
	var lastRuns []*run // the newest first
	failedSince := map[string]bool{}
	for _, r := range slices.Backward(runs) {
		// What git did belongs to its exchange.
		if r.Kind != Command || r.Outcome == Refused || strings.HasPrefix(r.Text, "git ") {
			continue
		}
		counts[r.Text]++
		// A part's older success says nothing once a command that holds it has failed.
		if counts[r.Text] == 1 && !named[r.Text] && !r.isNamed && !d.Has[r.ID] && !failedSince[r.Text] {
			lastRuns = append(lastRuns, r)
		}
		for part := range strings.SplitSeq(r.Key, "\n") {
			failedSince[part] = failedSince[part] || r.Outcome == Failed && counts[part] == 0
		}
	}
	// Only a command that sums up, as tests do, or that failed, tells where the work stands.
	newest := slices.DeleteFunc(slices.Clone(lastRuns[:min(len(lastRuns), mostNewest)]), func(r *run) bool { return r.Detail == "" })
	repeated := slices.DeleteFunc(lastRuns, func(r *run) bool { return counts[r.Text] < 2 || !r.endedWell() && !slices.Contains(newest, r) })
	slices.SortStableFunc(repeated, func(a, b *run) int { return cmp.Compare(counts[b.Text], counts[a.Text]) })
	for _, r := range slices.Concat(newest, repeated[:min(len(repeated), mostRepeated)]) {
		if named[r.Text] {
			continue
		}
		named[r.Text] = true
		p := &piece{text: r.result(), line: commandLine, command: r.Text}
		if r.edits < edits {
			p.line = staleCommandLine
		}
		d.state = append(d.state, p)
	}
}

// addBrokenTools lists the tools and programs that failed, and have not worked since.
func (d *draft) addBrokenTools(runs []*run, named map[string]bool) {
	const most = 4
	seen := map[string]bool{}
	count := 0
	for _, r := range slices.Backward(runs) {
		tool := r.Key
		if r.Kind == Command {
			tool, _, _ = strings.Cut(r.Text, " ")
		}
		isBroken := r.Outcome == Failed && (r.Kind == Call || isMissingProgram(r.Detail))
		if isBroken && !seen[tool] && !named[r.Text] && !r.isNamed && !d.Has[r.ID] && count < most {
			named[r.Text] = true
			d.addState(brokenLine, r.result())
			count++
		}
		seen[tool] = true
	}
}

// addFiles lists the edited files, the most recently edited first.
func (d *draft) addFiles(entries []Entry) {
	seen := map[string]bool{}
	for _, entry := range slices.Backward(entries) {
		if entry.Kind != Edit || d.Has[entry.ID] {
			continue
		}
		if path := RelativeTo(d.root, entry.Text); !seen[path] {
			seen[path] = true
			d.addState(fileLine, path)
		}
	}
}

// addReferences lists the documents that were read, and the files that were read again and again, but not edited.
func (d *draft) addReferences(entries []Entry) {
	const most, often = 6, 3
	edited := textsOf(d.stateOn(fileLine))
	reads := map[string]int{}
	var paths []string
	for _, entry := range slices.Backward(entries) {
		if entry.Kind != Look || entry.Key == "" || d.Has[entry.ID] || slices.Contains(edited, entry.Key) {
			continue
		}
		if reads[entry.Key] == 0 {
			paths = append(paths, entry.Key)
		}
		reads[entry.Key]++
		if strings.HasSuffix(entry.Key, ".md") {
			reads[entry.Key] += often
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return cmp.Compare(reads[b], reads[a]) })
	for _, path := range paths[:min(len(paths), most)] {
		if reads[path] >= often {
			d.addState(referenceLine, path)
		}
	}
}

func textsOf(pieces []*piece) (texts []string) {
	for _, p := range pieces {
		texts = append(texts, p.text)
	}
	return texts
}

// stateOn lists the pieces of one line of the state.
func (d *draft) stateOn(where line) []*piece {
	return slices.DeleteFunc(slices.Clone(d.state), func(p *piece) bool { return p.line != where })
}

var stateHeadings = []struct {
	line line
	text string
}{
	{pinLine, "Pinned by the user, and still in force:"},
	{todoLine, "To-dos that were not marked as done:"},
	{jobLine, "Background jobs that had not ended:"},
	{commandLine, "Commands, with their last result:"},
	{staleCommandLine, "Commands, last run before the last edit:"},
	{brokenLine, "Failed, and has not worked since:"},
	{lessonLine, "Lessons of the dead ends that the user dropped:"},
	{fileLine, "Edited files:"},
	{referenceLine, "Also read:"},
}

// writeState is the paragraphs on the session as a whole.
func (d *draft) writeState(count int) (paragraphs []string) {
	for _, branch := range textsIn(d.state, branchLine, count) {
		paragraphs = append(paragraphs, "Git branch: "+branch)
	}
	for _, heading := range stateHeadings {
		all := d.stateOn(heading.line)
		items := textsIn(all, heading.line, count)
		if len(items) == 0 {
			continue
		}
		more := len(all) - len(items)
		if heading.line == fileLine || heading.line == referenceLine {
			items = byFolder(items)
		}
		if more > 0 {
			items = append(items, "and "+plain.Count(more, "other"))
		}
		paragraphs = append(paragraphs, heading.text+"\n- "+strings.Join(items, "\n- "))
	}
	return paragraphs
}

// textsIn is the texts of those pieces on a line that are among the first count.
func textsIn(pieces []*piece, where line, count int) (texts []string) {
	for _, p := range pieces {
		if p.line == where && p.isIn(count) {
			texts = append(texts, p.text)
		}
	}
	return texts
}

// byFolder gives a folder's name once: "auth/store.go", or "auth/: a.go, b.go".
func byFolder(paths []string) (lines []string) {
	names := map[string][]string{}
	var folders []string
	for _, path := range slices.Sorted(slices.Values(paths)) {
		folder, name := splitPath(path)
		if names[folder] == nil {
			folders = append(folders, folder)
		}
		names[folder] = append(names[folder], name)
	}
	for _, folder := range folders {
		separator := ": "
		if len(names[folder]) == 1 || folder == "" {
			separator = ""
		}
		lines = append(lines, folder+separator+strings.Join(names[folder], ", "))
	}
	return lines
}
