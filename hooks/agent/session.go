package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/git-sweep/git-sweep/internal/disk"
)

// sessionLife is how long a session's record outlasts its last change.
const sessionLife = 30 * 24 * time.Hour

// session returns the session's id, or "". Cursor gives only the first in every event.
func (e Event) session() string {
	return cmp.Or(e.fields.text("conversation_id"), e.fields.text("session_id"), e.fields.text("sessionid"))
}

// InSession reports whether the event names its session.
func (e Event) InSession() bool { return e.session() != "" }

// Continues reports whether a session that starts is an earlier one going on.
func (e Event) Continues() bool {
	return slices.Contains([]string{"compact", "resume", "fork"}, e.fields.text("source"))
}

// Compacts reports whether a session starts only because it was compacted, which happens in the middle of its work.
func (e Event) Compacts() bool { return e.fields.text("source") == "compact" }

// MayGoOn reports whether an agent that stops has finished by itself, and was not sent back to work by a hook.
func (e Event) MayGoOn() bool {
	sentBack := e.fields["stop_hook_active"].Bool() || e.fields["loop_count"].Int() > 0
	return !sentBack && cmp.Or(e.fields.text("status"), "completed") == "completed"
}

// maxRecord is the size of the largest record of a session that is read.
const maxRecord = 64 << 20

// Unknown returns the files that the session's record lacks, with the time at which the record was made.
// If there is no record, it makes one of them all.
func (e Event) Unknown(ctx context.Context, files []string) (unknown []string, since time.Time, err error) {
	return e.compare(ctx, files, false)
}

// Remember adds files to the session's record, and returns those that it lacked. Of several hooks that
// run at once, one gets each file.
func (e Event) Remember(ctx context.Context, files []string) (added []string, err error) {
	added, _, err = e.compare(ctx, files, true)
	return added, err
}

// compare is Unknown, and with add also Remember, under one lock.
func (e Event) compare(ctx context.Context, files []string, add bool) (unknown []string, since time.Time, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot keep the session's record: %w", err)
		}
	}()
	dir, err := cacheFolder("sessions")
	if err != nil {
		return nil, since, err
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, time.Millisecond); err != nil {
		return nil, since, err
	}
	defer func() { _ = lock.Unlock() }() // exiting releases it too

	// A record is that time and then the files, each with a NUL after it.
	record := filepath.Join(dir, checksumOf(e.session()))
	content, err := disk.ReadSmall(record, maxRecord)
	if err != nil && !disk.Missing(err) {
		return nil, since, err
	}
	fields := strings.Split(string(content), "\x00")
	if since.UnmarshalText([]byte(fields[0])) != nil {
		removeOlder(dir, sessionLife)
		return nil, since, writeFields(record, os.O_TRUNC, slices.Concat([]string{time.Now().Format(time.RFC3339Nano)}, files))
	}
	slices.Sort(fields)
	unknown = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		_, known := slices.BinarySearch(fields, file)
		return known
	})
	if !add || len(unknown) == 0 {
		return unknown, since, nil
	}
	return unknown, since, writeFields(record, os.O_APPEND, unknown)
}

// Recall returns the answer that ask gave when the session first had the question. One that cannot be kept
// is asked for again.
func (e Event) Recall(question string, ask func() (string, error)) (string, error) {
	dir, err := cacheFolder("sessions")
	if err != nil {
		return ask()
	}
	note := filepath.Join(dir, checksumOf(e.session()+"\x00"+question))
	content, _ := disk.ReadSmall(note, maxRecord)
	if answer, whole := strings.CutSuffix(string(content), "\x00"); whole {
		return answer, nil
	}
	answer, err := ask()
	if err == nil {
		_ = writeFields(note, os.O_TRUNC, []string{answer})
	}
	return answer, err
}

func writeFields(record string, how int, fields []string) error {
	f, err := os.OpenFile(record, os.O_WRONLY|os.O_CREATE|how, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(strings.Join(fields, "\x00") + "\x00")
	return errors.Join(err, f.Close())
}
