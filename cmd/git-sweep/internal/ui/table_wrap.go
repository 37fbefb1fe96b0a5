package ui

// WrapLastColumn returns a table's rows with each last cell that a terminal has no room
// for continued in the rows below it. In a pipe a row stays one line.
func (p *Printer) WrapLastColumn(rows [][]Span) [][]Span {
	if !p.AtTerminal() {
		return rows
	}
	return wrapLastColumn(rows, p.Columns())
}

func wrapLastColumn(rows [][]Span, columns int) [][]Span {
	const narrowest = 12
	last := len(rows[0]) - 1
	room := columns
	for i := range last {
		widest := 0
		for _, row := range rows {
			widest = max(widest, Width(row[i].Text))
		}
		room -= widest + 2
	}
	var wrapped [][]Span
	for _, row := range rows {
		for i, text := range Wrap(row[last].Text, max(room, narrowest)) {
			line := make([]Span, last+1)
			if i == 0 {
				copy(line, row)
			}
			line[last] = row[last].Style.Of(text)
			wrapped = append(wrapped, line)
		}
	}
	return wrapped
}
