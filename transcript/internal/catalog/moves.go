package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"clamp/transcript/internal/disk"
)

// Home is a project, wherever it has been moved to.
type Home struct {
	Path string // as ProjectKey gives it, for where the project is now
	Key  string // names what is stored for it. It stays through a move, and no later project at the same path has it

	// The rest is set until RememberProject has been called.
	Unsaved   bool
	MovedFrom string // its earlier path
	Replaces  string // the Key of the project that was at this path
}

// HomeOf finds the project of a session that worked in dir until some time. The zero time is now.
func HomeOf(claudeDir, dir string, at time.Time) Home {
	all, _ := readRegistry(claudeDir) // without it, a project goes by its path
	home := all.settle(dir)
	if former := all.formerOwner(dir, cmp.Or(at, time.Now())); former != nil {
		return Home{Path: cmp.Or(former.Path, former.Key), Key: former.Key}
	}
	return home
}

// RememberProject notes where dir's project is now, so that it is known again after a move.
func RememberProject(claudeDir, dir string) error {
	return changeRegistry(claudeDir, func(all *registry) { all.settle(dir) })
}

// settle brings the registry up to date with what is at dir now.
func (r *registry) settle(dir string) Home {
	path := ProjectKey(dir)
	home := Home{Path: path, Key: path}
	now := occupantOf(path)
	own := r.at(path)
	if !now.exists {
		if own != nil {
			home.Key = own.Key
		}
		return home
	}
	if own == nil || !own.Identity.isSameAs(now.identity) {
		own = r.admit(&home, now)
	}
	home.Key = own.Key
	home.Unsaved = home.Unsaved || own.Identity != now.identity
	own.Identity = now.identity
	// A worktree inside the project still leads to it once it is removed.
	worktree, _ := repositoryAt(disk.Resolved(dir))
	if worktree != "" && worktree != path && !isBelow(worktree, path) && !slices.Contains(own.Trees, tree{Dir: worktree}) {
		r.vacate(worktree, occupantOf(worktree).since)
		own.Trees = append(own.Trees, tree{Dir: worktree})
		home.Unsaved = true
	}
	return home
}

// admit finds or makes the entry of a project that is not known to be at its path.
func (r *registry) admit(home *Home, now occupant) *project {
	before := r.at(home.Path)
	own := r.find(func(p *project) bool {
		// What is still at its own path has been copied, and not moved.
		return p.Identity.isSameAs(now.identity) && !p.Identity.isSameAs(occupantOf(p.Path).identity)
	})
	if own == nil && before != nil && !before.Identity.isReplacedBy(now.identity) {
		return before
	}
	home.Unsaved = true
	if before != nil {
		home.Replaces = before.Key
		before.leave()
	}
	if own == nil {
		r.vacate(home.Path, now.since)
		own = &project{Key: r.freeKey(home.Path), Path: home.Path}
		*r = append(*r, own)
		return own
	}
	r.vacate(home.Path, time.Now())
	own.leave()
	home.MovedFrom = own.Trees[len(own.Trees)-1].Dir
	own.Path = home.Path
	return own
}

// leave makes the project's path one of its earlier ones.
func (p *project) leave() {
	if p.Path != "" || len(p.Trees) == 0 {
		p.Trees = append(p.Trees, tree{Dir: cmp.Or(p.Path, p.Key), Alone: p.Identity.Repository == ""})
	}
	p.Path = ""
}

// vacate ends the hold of any project on a folder that another has taken.
func (r registry) vacate(dir string, at time.Time) {
	for _, p := range r {
		for i, t := range p.Trees {
			if t.Dir == dir && t.Until.IsZero() {
				p.Trees[i].Until = at
			}
		}
	}
}

func (r registry) freeKey(path string) string {
	key := path
	for n := 2; r.find(func(p *project) bool { return p.Key == key }) != nil; n++ {
		key = fmt.Sprintf("%s (%d)", path, n)
	}
	return key
}

// formerOwner is the project that had dir at some time and has it no more, or nil.
// Of several it is the one with the nearest folder, and then the first to give that up.
func (r registry) formerOwner(dir string, at time.Time) (owner *project) {
	dir = disk.Resolved(dir)
	var best tree
	for _, p := range r {
		for _, t := range p.Trees {
			if !t.holds(dir) {
				continue
			}
			t.Until = p.heldUntil(t)
			isNearer := len(t.Dir) > len(best.Dir) || (t.Dir == best.Dir && t.Until.Before(best.Until))
			if at.Before(t.Until) && isNearer {
				owner = p
				best = t
			}
		}
	}
	return owner
}

// heldUntil is when a project lost one of its trees to something else. It is zero for a worktree that it still has.
func (p *project) heldUntil(t tree) time.Time {
	const never = 100 * 365 * 24 * time.Hour
	if !t.Until.IsZero() {
		return t.Until
	}
	now := occupantOf(t.Dir)
	if !now.exists {
		return time.Now().Add(never)
	}
	key := ProjectKey(t.Dir)
	switch {
	case key == p.Path:
		return time.Time{}
	case now.isRepository && !occupantOf(key).exists:
		return time.Now().Add(never) // a worktree that still names the path from which its repository was moved
	}
	return now.since
}

// isContested reports whether any of a project's folders has been another's too. Only then must each session's time be looked at.
func (r registry) isContested(own *project, dirs []string) bool {
	return r.find(func(p *project) bool {
		return slices.ContainsFunc(p.Trees, func(t tree) bool {
			if p != own {
				return slices.ContainsFunc(dirs, t.holds)
			}
			until := p.heldUntil(t)
			return !until.IsZero() && until.Before(time.Now().Add(time.Hour))
		})
	}) != nil
}
