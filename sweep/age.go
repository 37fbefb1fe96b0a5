package sweep

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/git-sweep/git-sweep/gitops"
	"github.com/git-sweep/git-sweep/internal/fault"
)

// Age is a positive number of days. Zero means that none was given.
type Age int

// maxAge is the most days that a time.Duration holds, about 292 years.
const maxAge = 106751

// ParseAge reads "30", "30d" or "4w", in either case.
func ParseAge(text string) (Age, error) {
	digits := strings.ToLower(text)
	unit := uint64(1)
	if weeks, ok := strings.CutSuffix(digits, "w"); ok {
		digits = weeks
		unit = 7
	} else {
		digits = strings.TrimSuffix(digits, "d")
	}
	switch n, err := strconv.ParseUint(digits, 10, 32); {
	case errors.Is(err, strconv.ErrRange) || n*unit > maxAge:
		return 0, fault.New(fault.InvalidAge, "age %q is too large; the most is %d days", text, maxAge)
	case err != nil || n == 0:
		return 0, fault.New(fault.InvalidAge, "invalid age %q; give whole days or weeks above zero, such as 30, 30d or 4w", text)
	default:
		return Age(n * unit), nil
	}
}

// UnmarshalText implements encoding.TextUnmarshaler by ParseAge.
func (a *Age) UnmarshalText(text []byte) (err error) {
	*a, err = ParseAge(string(text))
	return err
}

// MarshalText implements encoding.TextMarshaler.
func (a Age) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// String returns the age as ParseAge reads it.
func (a Age) String() string { return fmt.Sprintf("%dd", int(a)) }

// Duration returns the age in days of 24 hours.
func (a Age) Duration() time.Duration { return time.Duration(a) * 24 * time.Hour }

// AgeSource says where an item's date came from.
type AgeSource string

// The sources of a date.
const (
	FromFrontmatter AgeSource = "frontmatter"
	FromName        AgeSource = "name"
	FromCommit      AgeSource = "commit"
	FromMtime       AgeSource = "mtime"
	FromSweep       AgeSource = "sweep" // how long it has been in the trash
)

// Dated is an item's date and age. The zero value is an unknown date.
type Dated struct {
	Time time.Time
	From AgeSource
	Days int // whole calendar days in the local time of now; negative in the future
}

// DatedAt returns the age of t as of now.
func DatedAt(t time.Time, from AgeSource, now time.Time) Dated {
	day := func(t time.Time) int64 {
		y, m, d := t.In(now.Location()).Date()
		return time.Date(y, m, d, 0, 0, 0, 0, time.UTC).Unix() / (24 * 60 * 60)
	}
	return Dated{Time: t, From: from, Days: int(day(now) - day(t))}
}

// FileAge dates a file after gitops.Survey.Date. A clone resets every mtime, so a
// tracked file that matches HEAD is as old as its last commit. If that commit could
// not be read, the date is unknown.
func FileAge(f *gitops.File, mtime, now time.Time) Dated {
	switch {
	case f.Unknown:
		return Dated{}
	case !f.AtHead:
		return DatedAt(mtime, FromMtime, now)
	case f.Touched.IsZero():
		return Dated{}
	}
	return DatedAt(f.Touched, FromCommit, now)
}

// Flaw says why the date cannot be used to expire anything, or is "".
func (d Dated) Flaw() string {
	switch {
	case d.From == "":
		return "git could not tell when it was last changed"
	case d.Days < 0:
		return fmt.Sprintf("its date, %s, is in the future", d.Time.Format(time.DateOnly))
	}
	return ""
}
