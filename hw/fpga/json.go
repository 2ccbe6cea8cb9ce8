package fpga

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/bufplace/bufplace/internal/textfile"
	"github.com/bufplace/bufplace/ir"
)

const maxJSONDepth = 64

// A jsonValue is a JSON value that remembers where it stood, which encoding/json's own do not.
type jsonValue struct {
	file *jsonFile
	// key is its name in the enclosing object, and offset where that name starts.
	key    string
	offset int
	// number is empty unless it is a number.
	number   json.Number
	isObject bool
	members  []*jsonValue
}

type jsonFile struct {
	name string
	data []byte
}

func (f *jsonFile) errorf(offset int, format string, args ...any) error {
	line, col := textfile.Index(string(f.data)).Position(offset)
	return ir.Errorf(ir.Pos{File: f.name, Line: line, Col: col}, format, args...)
}

func (f *jsonFile) parse() (*jsonValue, error) {
	// Only Unmarshal gives the exact offset of a syntax error.
	var syntax *json.SyntaxError
	if err := json.Unmarshal(f.data, new(json.RawMessage)); errors.As(err, &syntax) {
		return nil, f.errorf(int(syntax.Offset)-1, "invalid JSON: %v", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(f.data))
	decoder.UseNumber()
	root := &jsonValue{file: f, offset: f.nextToken(decoder)}
	return root, root.decode(decoder, 0)
}

func (f *jsonFile) nextToken(decoder *json.Decoder) int {
	return len(f.data) - len(bytes.TrimLeft(f.data[decoder.InputOffset():], ", \t\r\n"))
}

func (v *jsonValue) decode(decoder *json.Decoder, depth int) error {
	if depth > maxJSONDepth {
		return v.errorf("values are nested more than %d deep", maxJSONDepth)
	}
	token, err := decoder.Token()
	if err != nil {
		return v.errorf("invalid JSON: %v", err)
	}
	v.number, _ = token.(json.Number)
	v.isObject = token == json.Delim('{')
	if !v.isObject && token != json.Delim('[') {
		return nil
	}
	seen := map[string]bool{}
	for decoder.More() {
		member := &jsonValue{file: v.file, offset: v.file.nextToken(decoder)}
		if v.isObject {
			if token, err = decoder.Token(); err != nil {
				return member.errorf("invalid JSON: %v", err)
			}
			member.key, _ = token.(string)
			if seen[member.key] {
				return member.errorf("%q is listed twice", member.key)
			}
			seen[member.key] = true
			v.members = append(v.members, member)
		}
		if err := member.decode(decoder, depth+1); err != nil {
			return err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return v.errorf("invalid JSON: %v", err)
	}
	return nil
}

func (v *jsonValue) errorf(format string, args ...any) error {
	return v.file.errorf(v.offset, format, args...)
}

// member returns the value under key, or nil.
func (v *jsonValue) member(key string) *jsonValue {
	for _, m := range v.members {
		if m.key == key {
			return m
		}
	}
	return nil
}

// require returns the value under key, or an error.
func (v *jsonValue) require(key string) (*jsonValue, error) {
	if m := v.member(key); m != nil {
		return m, nil
	}
	return nil, v.errorf("%q must be an object with the key %q", v.key, key)
}

// depth counts the objects that lead from v to its first leaf.
func (v *jsonValue) depth() int {
	if len(v.members) == 0 {
		return 0
	}
	return 1 + v.members[0].depth()
}
