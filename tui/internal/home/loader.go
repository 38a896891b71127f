package home

import "clamp/tui/internal/action"

// loader reads previews in the background, one at a time, so that a held key starts no pile of work.
type loader[T any] struct {
	loaded  map[string]loaded[T]
	loading bool
}

type loaded[T any] struct {
	value   T
	version int64
}

// get returns what was last read for a key, even while a newer version is being read.
func (l *loader[T]) get(key string) (value T, found bool) {
	entry, found := l.loaded[key]
	return entry.value, found
}

// load is nil if that version is at hand, or another is being read.
func (l *loader[T]) load(key string, version int64, read func() T) action.Action {
	const mostKept = 200
	if entry, found := l.loaded[key]; l.loading || (found && entry.version == version) {
		return nil
	}
	l.loading = true
	return action.Background(func() action.Func {
		value := read()
		return action.Just(func() {
			if l.loaded == nil || len(l.loaded) >= mostKept {
				l.loaded = map[string]loaded[T]{}
			}
			l.loaded[key] = loaded[T]{value: value, version: version}
			l.loading = false
		})
	})
}
