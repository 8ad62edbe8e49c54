package jsonv

import (
	"slices"
	"strconv"
	"sync"
	"unicode/utf8"
)

// String returns compact JSON, or "" for an absent value.
func (v Value) String() string {
	switch x := v.v.(type) {
	case nil:
		return ""
	case number:
		return string(x)
	}
	buf := scratch.Get().(*[]byte)
	defer scratch.Put(buf)
	*buf = v.Append((*buf)[:0])
	return string(*buf)
}

// Bytes returns compact JSON, with no room to spare. An absent value is written as null.
func (v Value) Bytes() []byte {
	buf := scratch.Get().(*[]byte)
	defer scratch.Put(buf)
	*buf = v.Append((*buf)[:0])
	return slices.Clone(*buf)
}

// scratch lets String and Bytes allocate only their result. Every tool message passes through it.
var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Append appends compact JSON to buf. An absent value is written as null.
func (v Value) Append(buf []byte) []byte {
	switch x := v.v.(type) {
	case string:
		return AppendString(buf, x)
	case number:
		return append(buf, x...)
	case bool:
		return strconv.AppendBool(buf, x)
	case []Value:
		buf = append(buf, '[')
		for i, item := range x {
			if i > 0 {
				buf = append(buf, ',')
			}
			buf = item.Append(buf)
		}
		return append(buf, ']')
	case []Member:
		buf = append(buf, '{')
		for i, m := range x {
			if i > 0 {
				buf = append(buf, ',')
			}
			buf = m.Value.Append(append(AppendString(buf, m.Key), ':'))
		}
		return append(buf, '}')
	}
	return append(buf, "null"...)
}

// AppendString appends s as a JSON string. Invalid UTF-8 becomes U+FFFD.
func AppendString(buf []byte, s string) []byte {
	const hex = "0123456789abcdef"
	buf = append(buf, '"')
	start := 0
	for i := 0; i < len(s); {
		c := s[i]
		if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(s[i:])
			if r == utf8.RuneError && size == 1 {
				buf = utf8.AppendRune(append(buf, s[start:i]...), r)
				start = i + 1
			}
			i += size
			continue
		}
		i++
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		buf = append(buf, s[start:i-1]...)
		start = i
		switch c {
		case '"', '\\':
			buf = append(buf, '\\', c)
		case '\n':
			buf = append(buf, `\n`...)
		case '\t':
			buf = append(buf, `\t`...)
		default:
			buf = append(buf, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(buf, s[start:]...), '"')
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return v.Append(nil), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	*v, err = Parse(string(data))
	return err
}
