// Package toolargs reads a tool call's arguments, and remembers the first that
// is missing or of the wrong type.
package toolargs

import (
	"bytes"
	"encoding/json"
	"iter"
	"strconv"
	"strings"
)

// An Error names an argument that is missing or mistyped.
type Error struct {
	// Name is the argument's usual name, or "" for the arguments as a whole.
	Name string
	// Want says what it must be, or is "" if it is missing.
	Want string
}

func (e *Error) Error() string {
	switch {
	case e.Name == "":
		return "the arguments must be " + e.Want
	case e.Want == "":
		return "the required argument " + e.Name + " is missing"
	}
	return "the argument " + e.Name + " must be " + e.Want
}

// Arguments are those of one call. Each getter takes the usual name, then other spellings.
type Arguments struct {
	values map[string]json.RawMessage
	// tags holds arguments that came as text, and so have no type.
	tags map[string]string
	// Raw is the input of a call whose arguments are not a JSON object.
	Raw string

	prefix string
	err    **Error
}

// FromJSON reads an object, a JSON string that holds one, or raw text.
func FromJSON(text string) *Arguments {
	a := &Arguments{err: new(*Error)}
	var inner string
	if strings.HasPrefix(strings.TrimSpace(text), `"`) && json.Unmarshal([]byte(text), &inner) == nil {
		text = inner
	}
	if json.Unmarshal([]byte(text), &a.values) != nil {
		a.values, a.Raw = nil, text
	}
	return a
}

// FromTags wraps arguments that were written between tags.
func FromTags(tags map[string]string) *Arguments { return &Arguments{tags: tags, err: new(*Error)} }

// Err returns the first fault that a getter met, as an *[Error].
func (a *Arguments) Err() error {
	if *a.err == nil {
		return nil
	}
	return *a.err
}

// Fail records that the named argument must be as want says, or is missing if want is "".
func (a *Arguments) Fail(name, want string) {
	switch {
	case *a.err != nil:
	case strings.TrimSpace(a.Raw) != "":
		*a.err = &Error{Want: "one complete JSON object"}
	default:
		*a.err = &Error{Name: a.prefix + name, Want: want}
	}
}

// Has reports whether the argument is given, and not null.
func (a *Arguments) Has(names ...string) bool {
	_, ok := a.find(names)
	return ok
}

func (a *Arguments) find(names []string) (json.RawMessage, bool) {
	for _, name := range names {
		if text, ok := a.tags[name]; ok {
			return json.RawMessage(text), true
		}
		if value, ok := a.values[name]; ok && string(value) != "null" {
			return value, true
		}
	}
	return nil, false
}

// decode reads a required argument as a T.
func decode[T any](a *Arguments, want string, names []string) (value T) {
	if raw, ok := a.find(names); !ok {
		a.Fail(names[0], "")
	} else if json.Unmarshal(raw, &value) != nil {
		a.Fail(names[0], want)
	}
	return value
}

// String returns a required string, which may be empty.
func (a *Arguments) String(names ...string) string {
	if text, ok := a.find(names); ok && a.tags != nil {
		return string(text)
	}
	return decode[string](a, "a string", names)
}

// Word returns a required string that is not empty, such as a path.
func (a *Arguments) Word(names ...string) string {
	word := a.String(names...)
	if a.tags != nil {
		word = strings.TrimSpace(word)
	}
	if word == "" {
		a.Fail(names[0], "")
	}
	return word
}

// Is reports whether the argument is the given string.
func (a *Arguments) Is(name, word string) bool {
	raw, _ := a.find([]string{name})
	return strings.Trim(string(raw), "\" \n") == word
}

// Int returns a required whole number.
func (a *Arguments) Int(names ...string) int {
	return int(decode[int32](a, "a whole number", names))
}

// Ints returns a required list of whole numbers.
func (a *Arguments) Ints(name string) []int {
	return decode[[]int](a, "a list of whole numbers", []string{name})
}

// Flag returns an optional boolean.
func (a *Arguments) Flag(name string) bool {
	return a.Has(name) && decode[bool](a, "true or false", []string{name})
}

// Object returns a required object.
func (a *Arguments) Object(name string) *Arguments {
	return &Arguments{values: decode[map[string]json.RawMessage](a, "an object", []string{name}), prefix: a.prefix + name + ".", err: a.err}
}

// List yields a required list of one or more objects, up to the first fault.
func (a *Arguments) List(name string) iter.Seq[*Arguments] {
	return func(yield func(*Arguments) bool) {
		const want = "a list of one or more objects"
		raw, given := a.find([]string{name})
		if !given {
			a.Fail(name, "")
			return
		}
		decoder := json.NewDecoder(bytes.NewReader(raw))
		if open, _ := decoder.Token(); open != json.Delim('[') || !decoder.More() || !json.Valid(raw) {
			a.Fail(name, want)
		}
		for i := 0; a.Err() == nil && decoder.More(); i++ {
			one := &Arguments{prefix: a.prefix + name + "[" + strconv.Itoa(i) + "].", err: a.err}
			if decoder.Decode(&one.values) != nil {
				a.Fail(name, want)
			} else if !yield(one) {
				return
			}
		}
	}
}

// Without returns the arguments as JSON, with one left out.
func (a *Arguments) Without(name string) string {
	if a.values == nil {
		return a.Raw
	}
	delete(a.values, name)
	text, _ := json.Marshal(a.values) // these values were decoded from JSON
	return string(text)
}
