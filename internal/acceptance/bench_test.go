package acceptance

import (
	"fmt"
	"testing"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/internal/testtree"
	"github.com/editblock/editblock/internal/workload"
	"github.com/editblock/editblock/parse"
)

// BenchmarkPlan parses and plans in memory, at two sizes to show how the cost grows.
func BenchmarkPlan(b *testing.B) {
	for _, scale := range []int{1, 10} {
		for _, shape := range workload.Shapes(scale) {
			for _, format := range []string{"diff", "blocks"} {
				b.Run(fmt.Sprintf("%s/%s/x%d", shape.Name, format, scale), func(b *testing.B) {
					change := shape.Make()
					files, reply := testtree.Tree(change.Before).InMemory(b), change.Diff
					if format == "blocks" {
						reply = change.Blocks
					}
					for b.Loop() {
						if report := applyTo(b, files, reply, editblock.Options{DryRun: true}); (report.Err() != nil) != shape.Miss {
							b.Fatal(report.Summary)
						}
					}
				})
			}
		}
	}
}

func BenchmarkStream(b *testing.B) {
	const chunk = 16
	for _, scale := range []int{1, 10} {
		b.Run(fmt.Sprint("x", scale), func(b *testing.B) {
			shape := workload.Shapes(scale)[2]
			reply := shape.Make().Blocks
			b.SetBytes(int64(len(reply)))
			for b.Loop() {
				stream, err := parse.NewStream(parse.Options{})
				testtree.Must(b, err)
				for i := 0; i < len(reply); i += chunk {
					stream.Feed(reply[i:min(i+chunk, len(reply))])
				}
				if _, result := stream.Close(); len(result.Edits) != shape.Edits {
					b.Fatal(len(result.Edits), "edits")
				}
			}
		})
	}
}
