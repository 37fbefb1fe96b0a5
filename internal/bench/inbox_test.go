//go:build unix

package bench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-sweep/git-sweep/internal/testrepo"
)

// crowdedInbox returns the job that plans an inbox whose files all resemble all the notes.
// Every other file is also cited, so that the notes are searched for embeds.
func crowdedInbox(b *testing.B, files int) job {
	r := testrepo.New(b)
	for i := range files {
		name := fmt.Sprintf("Quarterly earnings call %d.md", i)
		r.Write("_Inbox/processed/"+name, name)
		if i%2 == 1 {
			name = "none"
		}
		r.Write(fmt.Sprintf("Research/Quarterly earnings notes %d.md", i), "---\nsource: "+name+"\n---\nSee [[Acme]].\n")
	}
	r.Age("_Inbox/processed", 400)
	return job{dir: r.Root, args: []string{binary(b), "plan", "inbox", "--json"}, check: func(out string) bool {
		return strings.Count(out, `"ingested"`) == files/2 && strings.Count(out, `"ambiguous"`) == files/2
	}}
}

func BenchmarkTenfoldInbox(b *testing.B) {
	tenfold(b, crowdedInbox(b, 40_000), crowdedInbox(b, 4_000))
}
