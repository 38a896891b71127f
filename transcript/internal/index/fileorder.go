package index

import "clamp/transcript/internal/row"

// InFileOrder returns the rows in the order in which they happened. Unlike All, it leaves
// those that a compaction has kept among those that it has removed. Callers must not change the slice.
func InFileOrder(x *Index) []*row.Row { return x.rows }

// FilePosition is a row's place in InFileOrder.
func FilePosition(r *row.Row) int { return int(row.Number(r)) }

// FileDivider is the place in InFileOrder of the first row after a compaction.
func FileDivider(k *Compaction) int { return int(k.firstRow) }
