package transcript

import "clamp/transcript/internal/index"

// InFileOrder returns the rows in the order in which they happened. Unlike Index.All, it leaves
// those that a compaction has kept among those that it has removed. Callers must not change the slice.
func InFileOrder(x *Index) []*Row { return index.InFileOrder(x) }

// FilePosition is a row's place in InFileOrder.
func FilePosition(r *Row) int { return index.FilePosition(r) }

// FileDivider is the place in InFileOrder of the first row after a compaction.
func FileDivider(k *Compaction) int { return index.FileDivider(k) }
