package ui

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
)

// Prompter asks yes-or-no questions on a terminal.
type Prompter struct {
	in  *bufio.Reader
	out *Printer
}

// NewPrompter returns nil unless the user can both see a question and type an answer.
func NewPrompter(in io.Reader, out io.Writer, mode ColorMode) *Prompter {
	if f, ok := in.(*os.File); !ok || !IsTerminal(f) || !IsTerminal(out) {
		return nil
	}
	return &Prompter{in: bufio.NewReader(in), out: NewPrinter(out, mode)}
}

// Ask puts a question whose default is no. It gives up when ctx ends.
func (p *Prompter) Ask(ctx context.Context, question string) (bool, error) {
	const choices = " [y/N] "
	lines := Wrap(question, p.out.columns-len(choices)-len("yes"))
	for _, line := range lines[:len(lines)-1] {
		p.out.Line(Heading.Of(line))
	}
	p.out.write(Heading.Of(lines[len(lines)-1]), Plain.Of(choices))
	if err := p.out.Flush(); err != nil {
		return false, err
	}
	answers := make(chan string, 1)
	go func() {
		answer, _ := p.in.ReadString('\n') // the end of the input is a no
		answers <- answer
	}()
	var answer string
	select {
	case <-ctx.Done():
	case answer = <-answers:
	}
	if !strings.HasSuffix(answer, "\n") {
		p.out.Line()
		_ = p.out.Flush() // only tidies the terminal
		return false, ctx.Err()
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes", nil
}
