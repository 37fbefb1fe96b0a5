package mdlink

import "strings"

// Span is a part of a text.
type Span struct{ Start, End int }

// Code returns, in order, the fenced lines of text and its spans between backticks.
func Code(text string) []Span {
	if !strings.ContainsAny(text, "`~") {
		return nil
	}
	var spans []Span
	fenced := false
	for start := 0; start < len(text); {
		end := len(text)
		if i := strings.IndexAny(text[start:], "\r\n"); i >= 0 {
			end = start + i + 1
		}
		line := text[start:end]
		isFence := IsFence(line)
		if fenced || isFence {
			spans = append(spans, Span{Start: start, End: end})
		} else {
			spans = appendBackticked(spans, line, start)
		}
		fenced = fenced != isFence
		start = end
	}
	return spans
}

// IsFence reports whether a line opens or closes a block of code.
func IsFence(line string) bool {
	line = strings.TrimSpace(line)
	backticks := strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
	return backticks || strings.HasPrefix(line, "~~~")
}

// appendBackticked adds the spans of a line that starts at offset.
func appendBackticked(spans []Span, line string, offset int) []Span {
	for at := 0; ; {
		i := strings.IndexByte(line[at:], '`')
		if i < 0 {
			return spans
		}
		start := at + i
		at = len(line) - len(strings.TrimLeft(line[start:], "`"))
		ticks := line[start:at]
		if length := strings.Index(line[at:min(len(line), at+maxLink)], ticks); length >= 0 {
			at += length + len(ticks)
			spans = append(spans, Span{Start: offset + start, End: offset + at})
		}
	}
}
