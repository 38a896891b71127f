package index

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"clamp/transcript/internal/row"
)

// BenchmarkEstimatorError holds the estimate of each step between two requests
// against the real growth, over the transcripts that CLAMP_TRANSCRIPTS matches.
func BenchmarkEstimatorError(b *testing.B) {
	paths, _ := filepath.Glob(os.Getenv("CLAMP_TRANSCRIPTS"))
	if len(paths) == 0 {
		b.Skip("set CLAMP_TRANSCRIPTS to a pattern of real transcripts")
	}
	var errors []float64
	for _, path := range paths {
		x := newIndex(path)
		epoch := func() {
			first := int32(0)
			if last := x.LastCompaction(); last != nil {
				first = last.node
			}
			live, _ := x.chain(first)
			x.addBranches(first, live)
			for s := range x.steps(first, live) {
				if growth := float64(s.growth()); growth > 0 {
					errors = append(errors, math.Abs(float64(s.estimate())-growth)/growth)
				}
			}
		}
		EachRecord(path, 0, math.MaxInt64, func(rec *row.Record) {
			if rec.Boundary != nil {
				epoch()
			}
			x.ingest(rec)
		})
		epoch()
	}
	slices.Sort(errors)
	median := 100 * errors[len(errors)/2]
	b.ReportMetric(float64(len(errors)), "steps")
	b.ReportMetric(median, "%median")
	b.ReportMetric(100*errors[len(errors)*9/10], "%p90")
	if median > 15 {
		b.Errorf("the median error is %.1f%%, over 15%%", median)
	}
}
