package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The collector's targets, in percent. Go starts to collect at 4 MiB times the first.
const (
	relaxedGC = 400
	thriftyGC = 40
)

// paceCollector spares a short run every collection, and keeps a large one close
// to the memory that it needs. GOGC, if it is set, has the last word.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(relaxedGC)
	watchHeap()
}

// watchHeap sets the target anew after each collection.
func watchHeap() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		const headroom = 16 << 20
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(int(min(max(100*headroom/max(live[0].Value.Uint64(), 1), thriftyGC), relaxedGC)))
		watchHeap()
	}, struct{}{})
}
