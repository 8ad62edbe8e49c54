package textfile

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// Record is the text of one JSON value in a file. It has not been parsed.
type Record struct {
	Text string
	Line int // where it starts, from 1
	Path string
}

// Parse reads the record. Its error is an *Error with the line of the fault.
func (r Record) Parse() (jsonv.Value, error) {
	v, err := jsonv.Parse(r.Text)
	if syntax, ok := errors.AsType[*jsonv.SyntaxError](err); ok {
		before := r.Text[:min(syntax.Offset, len(r.Text))]
		column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
		r.Line += strings.Count(before, "\n")
		return v, r.Errorf("bad JSON at character %d: %s", column, syntax.Cause)
	}
	return v, err
}

// Check returns an *Error if the record is not text. Records has already called it.
func (r Record) Check() error { return checkText(r.Path, r.Text, r.Line) }

// Errorf returns an *Error at the record's place.
func (r Record) Errorf(format string, args ...any) error {
	return &Error{r.Path, r.Line, fmt.Errorf(format, args...)}
}

// Records streams the values of a file that holds JSON Lines, one JSON array,
// or indented values one after another. It skips blank lines. Errors are *Error.
// After a record that is not text it goes on; any other error is the last item.
func Records(path string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		text, file, err := open(path)
		if err != nil {
			yield(Record{Path: path}, err)
			return
		}
		defer file.Close()
		s := &scanner{in: bufio.NewReaderSize(text, 64<<10), line: 1}
		next, err := s.layout()
		for err == nil {
			r := Record{Path: path}
			if r.Text, err = next(); err == nil {
				r.Line = s.start
				if !yield(r, r.Check()) {
					return
				}
			}
		}
		if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
			yield(Record{Path: path}, fileError(path, err))
		} else if !errors.Is(err, io.EOF) {
			yield(Record{Path: path, Line: s.start}, &Error{path, s.start, err})
		}
	}
}

type scanner struct {
	in          *bufio.Reader
	line, start int // the present line, and the one where the present record starts
	buf         []byte
}

// layout looks at the first two lines, and returns the way to read each record.
// A line that is cut short must not make JSON Lines look like something else.
func (s *scanner) layout() (func() (string, error), error) {
	opener, err := s.skipSpace()
	if err != nil {
		return nil, err
	}
	start := s.line
	first, err := s.readLine()
	if err != nil && (opener != '[' || !errors.Is(err, errTooLarge)) {
		return nil, err
	}
	firstEnd, following := s.line, byte(0)
	if err == nil {
		if following, err = s.skipSpace(); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	seen := first + strings.Repeat("\n", s.line-firstEnd)
	s.in, s.line = bufio.NewReaderSize(io.MultiReader(strings.NewReader(seen), s.in), 64<<10), start

	first = strings.TrimSpace(first)
	switch {
	case opener == '[' && (following == 0 || !json.Valid([]byte(first))):
		return s.elements(), nil
	case opener == '{' && following != 0 && (following != '{' || strings.HasSuffix(first, "[")) && !json.Valid([]byte(first)):
		return s.nextValue, nil
	}
	return s.nextLine, nil
}

// skipSpace passes white space and byte order marks, which joined files have
// between records. It returns the next byte without taking it.
func (s *scanner) skipSpace() (byte, error) {
	for {
		next, err := s.in.Peek(len(bom))
		s.start = s.line
		switch {
		case len(next) == 0:
			return 0, err
		case string(next) == bom:
		case next[0] == '\n':
			s.line++
			fallthrough
		case next[0] == ' ', next[0] == '\t':
			next = next[:1]
		default:
			return next[0], nil
		}
		_, _ = s.in.Discard(len(next)) // cannot fail after Peek
	}
}

// readLine returns the rest of the line with its ending, or as much as the limit allows.
func (s *scanner) readLine() (string, error) {
	s.buf = s.buf[:0]
	for {
		part, err := s.in.ReadSlice('\n')
		s.buf = append(s.buf, part...)
		switch {
		case err == nil:
			s.line++
			return string(s.buf), nil
		case errors.Is(err, io.EOF):
			return string(s.buf), nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return "", err
		case len(s.buf) > MaxBytes:
			return string(s.buf), fmt.Errorf("the record is %w", errTooLarge)
		}
	}
}

func (s *scanner) nextLine() (string, error) {
	if _, err := s.skipSpace(); err != nil {
		return "", err
	}
	line, err := s.readLine()
	return strings.TrimRight(line, " \t\n"), err
}

// elements returns the way to read each element of the array that comes next.
func (s *scanner) elements() func() (string, error) {
	_, _ = s.in.Discard(1)
	first := true
	return func() (string, error) {
		c, err := s.skipSpace()
		if c == ',' && !first {
			_, _ = s.in.Discard(1)
			c, err = s.skipSpace()
		} else if err == nil && c != ']' && !first {
			return "", errors.New("bad JSON: expected ',' or ']' after the record before")
		}
		first = false
		switch {
		case errors.Is(err, io.EOF):
			return "", errors.New("the file ends before its array is closed; it may be cut short")
		case err != nil:
			return "", err
		case c != ']':
			return s.nextValue()
		}
		_, _ = s.in.Discard(1)
		if _, err := s.skipSpace(); err != nil {
			return "", err
		}
		return "", errors.New("bad JSON: more follows the end of the array")
	}
}

// nextValue finds the end of a value by its brackets. Where it is broken, the
// text so far is returned, for the parser to name the fault.
func (s *scanner) nextValue() (string, error) {
	if _, err := s.skipSpace(); err != nil {
		return "", err
	}
	s.buf = s.buf[:0]
	for depth, quoted, escaped := 0, false, false; len(s.buf) <= MaxBytes; {
		c, err := s.in.ReadByte()
		if errors.Is(err, io.EOF) {
			return string(s.buf), nil
		} else if err != nil {
			return "", err
		}
		if depth == 0 && !quoted && len(s.buf) > 0 && strings.IndexByte(",] \t\n", c) >= 0 {
			return string(s.buf), s.in.UnreadByte()
		}
		s.buf = append(s.buf, c)
		switch {
		case c == '\n':
			if s.line++; quoted {
				return string(s.buf), nil
			}
		case escaped:
			escaped = false
		case quoted:
			quoted, escaped = c != '"', c == '\\'
		case c == '"':
			quoted = true
		case c == '{', c == '[':
			depth++
		case c == '}', c == ']':
			if depth--; depth <= 0 {
				return string(s.buf), nil
			}
		}
	}
	return "", fmt.Errorf("the record is %w", errTooLarge)
}
