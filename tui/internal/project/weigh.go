package project

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/parallel"
	"clamp/transcript/plain"
)

// Weights says what has filled the contexts of a project. Each list has its heaviest first.
type Weights struct {
	Files    []Load // that were read
	Commands []Load // by their program and subcommand
	Overhead []Load // the parts of the fixed overhead. Tokens is the mean of the sessions that have the part
	Work     int    // the tokens of all rows, of whatever kind
}

// Load is one thing that has cost tokens.
type Load struct {
	Name    string
	Tokens  int
	Count   int     // of reads or runs
	Example string  // the path or the command of the largest among them
	Shares  []Share // the heaviest first

	largest int
}

// Share is one session's part of a load.
type Share struct {
	Session transcript.File
	Tokens  int
	Count   int
	RowID   string // of its largest row; empty for overhead

	largest int
}

// cost is a row, or a part of the overhead, with the name that it is counted under.
type cost struct {
	id       string
	category transcript.Category
	name     string
	example  string
	tokens   int
}

// Weigh reads every session, and tells progress the share of the bytes that it has read.
// A row that a fork has copied counts once. A file that cannot be read counts for nothing.
// Subagents are left out, since what they read does not fill the session's context.
func Weigh(ctx context.Context, files []transcript.File, progress func(share float64)) Weights {
	costs := costsOfEach(ctx, files, progress)
	var w Weights
	reads, commands, overhead := tally{}, tally{}, tally{}
	counted := map[string]bool{}
	// The oldest come first, so that a row belongs to the session that made it.
	for i, file := range slices.Backward(files) {
		for _, c := range costs[i] {
			if c.category == transcript.Overhead {
				overhead.add(file, c)
				continue
			}
			if counted[c.id] {
				continue
			}
			counted[c.id] = true
			w.Work += c.tokens
			switch {
			case c.name == "":
			case c.category == transcript.Reads:
				reads.add(file, c)
			default:
				commands.add(file, c)
			}
		}
	}
	for _, part := range overhead {
		part.Tokens /= len(part.Shares)
	}
	w.Files = reads.sorted()
	w.Commands = commands.sorted()
	w.Overhead = overhead.sorted()
	return w
}

// costsOfEach reads the files on all processors.
func costsOfEach(ctx context.Context, files []transcript.File, progress func(share float64)) [][]cost {
	var total, done float64
	for _, file := range files {
		total += float64(file.Size)
	}
	var lock sync.Mutex
	costs := make([][]cost, len(files))
	parallel.Each(len(files), func(i int) {
		if ctx.Err() != nil {
			return
		}
		reported := 0.0
		report := func(share float64) {
			lock.Lock()
			defer lock.Unlock()
			done += (share - reported) * float64(files[i].Size)
			reported = share
			progress(min(1, done/max(1, total)))
		}
		defer report(1)
		if transcript.IsKept(files[i].Path) {
			return // a recap has no tool output
		}
		if index, err := transcript.Open(files[i].Path, report); err == nil {
			costs[i] = costsOf(index)
		}
	})
	return costs
}

func costsOf(index *transcript.Index) []cost {
	const exampleUnits = 400
	costs := make([]cost, 0, index.Len())
	for row := range index.All() {
		c := cost{id: row.ID, category: row.Category(), tokens: row.Tokens}
		switch {
		case c.category == transcript.Reads && !row.Failed:
			c.name = row.Label // from the session's folder on, and so the same in every worktree
		case c.category == transcript.Shell:
			c.name = session.CommandName(row.Subject())
			c.example = plain.Clip(row.Subject(), exampleUnits)
		}
		costs = append(costs, c)
	}
	_, overhead := index.SplitWeights()
	for _, part := range overhead {
		costs = append(costs, cost{category: transcript.Overhead, name: string(part.Category), tokens: part.Tokens})
	}
	return costs
}

// tally adds costs up by their names. One session's costs must come together.
type tally map[string]*Load

func (t tally) add(file transcript.File, c cost) {
	load := t[c.name]
	if load == nil {
		load = &Load{Name: c.name}
		t[c.name] = load
	}
	if n := len(load.Shares); n == 0 || load.Shares[n-1].Session.Path != file.Path {
		load.Shares = append(load.Shares, Share{Session: file})
	}
	share := &load.Shares[len(load.Shares)-1]
	load.Tokens += c.tokens
	load.Count++
	share.Tokens += c.tokens
	share.Count++
	if c.tokens >= share.largest {
		share.largest = c.tokens
		share.RowID = c.id
	}
	if c.tokens >= load.largest {
		load.largest = c.tokens
		load.Example = c.example
	}
}

func (t tally) sorted() (loads []Load) {
	for _, load := range t {
		slices.Reverse(load.Shares) // of equals, the newest first
		slices.SortStableFunc(load.Shares, func(a, b Share) int { return b.Tokens - a.Tokens })
		loads = append(loads, *load)
	}
	slices.SortFunc(loads, func(a, b Load) int { return cmp.Or(b.Tokens-a.Tokens, cmp.Compare(a.Name, b.Name)) })
	return loads
}
