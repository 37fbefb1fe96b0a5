package ui

import "strings"

// Align says which side of its column a cell keeps to.
type Align int

// The alignments.
const (
	Left Align = iota
	Right
)

// Table writes rows in columns, two spaces apart. There is one alignment for each column.
func (p *Printer) Table(aligns []Align, rows [][]Span) {
	widths := make([]int, len(aligns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(cell.Text))
		}
	}
	for _, row := range rows {
		var line []Span
		owed := 0 // spaces that are written only if text follows
		for i, cell := range row {
			spare := widths[i] - Width(cell.Text)
			if aligns[i] == Right {
				owed += spare
				spare = 0
			}
			if cell.Text != "" {
				line = append(line, Plain.Of(strings.Repeat(" ", owed)), cell)
				owed = 0
			}
			owed += spare + 2
		}
		p.Line(line...)
	}
}
