package trash

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/git-sweep/git-sweep/internal/paths"
)

// formatFiles returns the file called name of each sweep that version 1 wrote.
func formatFiles(f *testing.F, name string) [][]byte {
	paths, _ := filepath.Glob(filepath.Join(formatV1, "sweep", "*", name))
	var texts [][]byte
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		texts = append(texts, text)
	}
	if len(texts) == 0 {
		f.Fatalf("there is no %s", name)
	}
	return texts
}

// FuzzReceipt checks that an accepted receipt names nothing outside its root, can be
// reported on, and means the same when it is written again.
func FuzzReceipt(f *testing.F) {
	for _, text := range formatFiles(f, receiptFile) {
		f.Add(text)
		f.Add(text[:len(text)/2])
	}
	f.Add([]byte(`{"version":1,"items":1}{"path":"a","steps":[{"n":0,"op":"move","path":"a","to":"b/../../c"}]}`))
	f.Add([]byte(`{"version":1,"items":1}{"steps":[{"n":0,"op":"trash","path":"a","entries":[{},{"path":".GIT/x"}]}]}`))
	f.Add([]byte(`{"version":1,"items":9223372036854775807}{"steps":[]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		records, err := readRecords(bytes.NewReader(text))
		if err != nil {
			return
		}
		for _, rec := range records {
			for _, st := range rec.Steps {
				files := append([]paths.Raw{st.Path}, st.Makes...)
				for _, e := range st.Entries {
					files = append(files, paths.Raw(paths.Join(string(st.Path), string(e.Path))))
				}
				if st.Kind == moveStep {
					files = append(files, st.To)
				}
				for _, p := range files {
					if !filepath.IsLocal(string(p)) {
						t.Errorf("%q was accepted", p)
					}
				}
			}
		}
		past := &Sweep{records: records, journal: parseJournal([]byte(`{"event":"finished"}`))}
		if sum := past.Summary(); sum.Taken.Items > len(records) {
			t.Errorf("%d items were taken of %d", sum.Taken.Items, len(records))
		}
		var first, second bytes.Buffer
		h := Header{Version: newestFormat, Items: len(records)}
		_ = writeReceipt(context.Background(), &first, h, records)
		again, err := readRecords(bytes.NewReader(first.Bytes()))
		if _ = writeReceipt(context.Background(), &second, h, again); err != nil || first.String() != second.String() {
			t.Errorf("%s came back as %s: %v", &first, &second, err)
		}
	})
}

// FuzzJournal checks that no earlier bytes, such as a line that a kill cut short, hide
// an event that is appended or bring in a path that leaves its item.
func FuzzJournal(f *testing.F) {
	for _, text := range formatFiles(f, journalFile) {
		f.Add(text)
		f.Add(text[:len(text)/2])
	}
	f.Add([]byte(`{"event":"emptied","entries":[{},{"path":"../x"}]}` + "\n\x00\x00" + `{"event":"missed","step":-1,"problem":"`))
	var records []record
	for _, text := range formatFiles(f, receiptFile) {
		some, err := readRecords(bytes.NewReader(text))
		if records = append(records, some...); err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		line, _ := json.Marshal(event{Kind: restoredEvent, Step: 7})
		j := parseJournal(append(append(bytes.Clone(text), '\n'), line...))
		if !j.restored[7] {
			t.Error("the appended event was lost")
		}
		for _, e := range j.emptied {
			for _, entry := range e.Entries {
				if entry.Path != "" && !filepath.IsLocal(string(entry.Path)) {
					t.Errorf("%q was accepted", entry.Path)
				}
			}
		}
		if got := len((&Sweep{records: records, journal: j}).Contents()); got != len(records) {
			t.Errorf("%d items of %d", got, len(records))
		}
	})
}
