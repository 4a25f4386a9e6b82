package acceptance

import (
	"os"
	"testing"
)

// With a base that equals the tree, every format must come to what it does with none.
func TestFixturesOnABaseThatHasNotMoved(t *testing.T) {
	for name, f := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			f.opts.Plan.Base = os.DirFS(f.before.OnDisk(t))
			files := f.before.InMemory(t)
			f.check(t, files, applyTo(t, files, f.reply, f.opts))
		})
	}
}
