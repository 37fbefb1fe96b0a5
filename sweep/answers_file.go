package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/disk"
	"github.com/git-sweep/git-sweep/internal/fault"
	"github.com/git-sweep/git-sweep/internal/text"
	"github.com/git-sweep/git-sweep/sweep/config"
)

// AnswerFile is the absolute path of a file of answers. It is empty for a user with no home.
type AnswerFile string

const (
	answersName     = "answers.json"
	answersFormat   = 1
	maxAnswers      = 64 << 20
	answersPatience = 10 * time.Second
)

// storedAnswers is the content of an AnswerFile.
type storedAnswers struct {
	Version int      `json:"version"`
	Answers []Answer `json:"answers"`
}

// AnswersOf returns the file for the answers about a clone or, for nil, about all that lies in none.
// It is beside the trash and not in it, so that it outlives a trash that is removed by hand.
func AnswersOf(repo *gitops.Repo) AnswerFile {
	switch state := config.StateDir(); {
	case repo != nil:
		return AnswerFile(filepath.Join(repo.CommonDir, "sweep-answers", answersName))
	case state != "":
		return AnswerFile(filepath.Join(state, "answers", answersName))
	}
	return ""
}

// AnswerFiles returns the files whose answers count in a clone or, for nil, outside git.
func AnswerFiles(repo *gitops.Repo) []AnswerFile {
	if repo == nil {
		return []AnswerFile{AnswersOf(nil)}
	}
	return []AnswerFile{AnswersOf(repo), AnswersOf(nil)}
}

func readAnswers(repo *gitops.Repo) ([]Answer, error) {
	var all []Answer
	for _, file := range AnswerFiles(repo) {
		answers, err := file.Read()
		if err != nil {
			return nil, err
		}
		all = append(all, answers...)
	}
	return all, nil
}

// Read returns the answers, oldest first. There need be no file.
func (f AnswerFile) Read() ([]Answer, error) {
	if f == "" {
		return nil, nil
	}
	answers, err := f.read()
	if err != nil && !disk.Missing(err) {
		return nil, fault.New(fault.InvalidConfig, "cannot read what you have kept, in %s: %w; mend that file, or remove it to forget those answers", f, disk.Cause(err))
	}
	return answers, nil
}

func (f AnswerFile) read() ([]Answer, error) {
	dir, err := disk.Open(filepath.Dir(string(f)))
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	raw, _, err := dir.ReadFile(answersName, maxAnswers)
	if err != nil {
		return nil, err
	}
	return parseAnswers(raw)
}

func parseAnswers(raw []byte) ([]Answer, error) {
	var stored storedAnswers
	content := text.FromBytes(raw)
	if err := json.Unmarshal(content, &stored); err != nil {
		if misspelt := text.CheckJSON(content, 0); misspelt != nil {
			err = fmt.Errorf("it %w", misspelt)
		}
		return nil, err
	}
	if stored.Version != answersFormat {
		return nil, fmt.Errorf("it has format %d, and this git-sweep reads format %d", stored.Version, answersFormat)
	}
	for i, a := range stored.Answers {
		if err := a.check(); err != nil {
			return nil, fmt.Errorf("answer %d: %w", i+1, err)
		}
	}
	return stored.Answers, nil
}

func (a Answer) check() error {
	switch {
	case !a.Kind.known():
		return fmt.Errorf("the kind %q is unknown", a.Kind)
	case a.Name == "":
		return errors.New("it has no name")
	case a.Kind == KeepPattern || a.Kind == KeepBranch:
		_, err := a.Pattern()
		return err
	}
	return nil
}

// Change replaces the answers by what edit makes of them. Writers take turns, and a reader
// sees the old file or the new one, also after a kill.
func (f AnswerFile) Change(ctx context.Context, edit func([]Answer) []Answer) error {
	if f == "" {
		return fault.New(fault.InvalidConfig, "there is no place for your answers; set HOME or XDG_STATE_HOME")
	}
	unwritable := func(err error) error {
		return fault.New(fault.InvalidConfig, "cannot write your answers to %s: %w", f, disk.Cause(err))
	}
	folder := filepath.Dir(string(f))
	dir, err := disk.MakePath(folder, f.folderMode())
	if err != nil {
		return unwritable(err)
	}
	defer dir.Close()
	lock := flock.New(filepath.Join(folder, "lock"), flock.SetPermissions(0o644))
	patience, cancel := context.WithTimeout(ctx, answersPatience)
	defer cancel()
	switch _, err := lock.TryLockContext(patience, 5*time.Millisecond); {
	case errors.Is(err, context.DeadlineExceeded):
		return fault.New(fault.Locked, "another git-sweep is writing %s; try again when it has finished", f)
	case err != nil:
		return unwritable(err)
	}
	defer func() { _ = lock.Unlock() }() // exiting releases it too
	answers, err := f.Read()
	if err != nil {
		return err
	}
	content, err := encodeAnswers(edit(answers))
	if err != nil {
		return err
	}
	if err := dir.ReplaceFile(answersName, content); err != nil {
		return unwritable(err)
	}
	if err := dir.Sync(); err != nil {
		return unwritable(err)
	}
	return nil
}

// folderMode keeps the user's state folder private. Whoever can use a clone must be able to read its answers.
func (f AnswerFile) folderMode() fs.FileMode {
	if f == AnswersOf(nil) {
		return 0o700
	}
	return 0o777
}

// encodeAnswers refuses to write what could not be read again.
func encodeAnswers(answers []Answer) ([]byte, error) {
	for _, a := range answers {
		if err := a.check(); err != nil {
			return nil, fault.New(fault.InvalidArguments, "%w", err)
		}
	}
	content, err := json.MarshalIndent(storedAnswers{Version: answersFormat, Answers: append([]Answer{}, answers...)}, "", "\t")
	if len(content) >= maxAnswers {
		return nil, fault.New(fault.InvalidArguments, "there are too many answers to remember; keep a folder or a pattern instead")
	}
	return append(content, '\n'), err
}
