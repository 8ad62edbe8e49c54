// Package textfile reads text files as people save them: in UTF-8, or in UTF-16 with
// its byte order mark, and with any line ending. It is the server's own, not a public API.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the most that is held at once: a file for Read, a record for Records.
const MaxBytes = 256 << 20

const bom = "\uFEFF"

// ErrNotText means that a file, or a line of it, is in no encoding that we read.
var ErrNotText = errors.New("not UTF-8 or UTF-16 text")

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxBytes>>20)

// Error is a fault at a place in a file.
type Error struct {
	Path string
	Line int // 0 for the file as a whole
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Read returns a file's text as UTF-8, with "\n" line endings and no byte order
// mark. Errors are *Error.
func Read(path string) (string, error) {
	text, file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var all strings.Builder
	if _, err := io.Copy(&all, io.LimitReader(text, MaxBytes+1)); err != nil {
		return "", fileError(path, err)
	}
	if all.Len() > MaxBytes {
		return "", fileError(path, errTooLarge)
	}
	if err := checkText(path, all.String(), 1); err != nil {
		return "", err
	}
	return strings.TrimLeft(all.String(), bom), nil
}

// fileError names the path once, whether or not err already does.
func fileError(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{Path: path, Err: err}
}

// checkText refuses other encodings, since a guess would change names silently.
func checkText(path, text string, firstLine int) error {
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return nil
	}
	for at := 0; ; {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			line := firstLine + strings.Count(text[:at], "\n")
			return &Error{path, line, fmt.Errorf("%w (byte 0x%02X); save the file as UTF-8", ErrNotText, text[at])}
		}
		at += size
	}
}

// open returns the file's content as UTF-8 with "\n" line endings.
func open(path string) (io.Reader, io.Closer, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, fileError(path, err)
	}
	// Without a mark the bytes pass as they are, so that checkText can name a bad one.
	text := transform.NewReader(bufio.NewReaderSize(file, 64<<10), unicode.BOMOverride(transform.Nop))
	return &newlines{from: text}, file, nil
}

// newlines turns "\r\n" and a lone "\r" into "\n".
type newlines struct {
	from    io.Reader
	afterCR bool
}

func (r *newlines) Read(p []byte) (int, error) {
	n, err := r.from.Read(p)
	if !r.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !r.afterCR {
			kept = append(kept, c)
		}
		r.afterCR = c == '\r'
	}
	return len(kept), err
}
