// Package parallel spreads work on many files or rows over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// workers is how many calls run at once. More than eight would wait for the disk.
func workers() int { return min(runtime.GOMAXPROCS(0), 8) }

// Each calls work with every number below count, in about that order and on
// several cores. It returns when all calls have.
func Each(count int, work func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(workers(), count) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	group.Wait()
}
