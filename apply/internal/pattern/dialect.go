package pattern

import "strings"

// A dialect is a way to read brackets and braces.
type dialect struct {
	// classes says that "[ab]" is one of two letters, and alternatives that "{a,b}" is one of two texts.
	classes, alternatives bool
}

var asGit = dialect{classes: true}

// translate returns a glob as doublestar spells it.
func (d dialect) translate(glob string) string {
	var out strings.Builder
	for glob != "" {
		c, size := glob[0], 1
		switch {
		case c == '\\':
			size = min(2, len(glob))
			out.WriteString(glob[:size])
		case c == '[' && d.classes:
			var class string
			class, size = translateClass(glob)
			out.WriteString(class)
		case c == '[' || c == ']', (c == '{' || c == '}') && !d.alternatives:
			out.Write([]byte{'\\', c})
		case strings.HasPrefix(glob, "***"): // more than two stars are as two
		default:
			out.WriteByte(c)
		}
		glob = glob[size:]
	}
	return out.String()
}

// namedClasses are POSIX's, which doublestar lacks. No name holds a control character or a slash.
var namedClasses = map[string]string{
	"alnum": "0-9A-Za-z", "alpha": "A-Za-z", "blank": " \t", "cntrl": "\x01-\x1f", "digit": "0-9",
	"graph": `\!-.0-~`, "lower": "a-z", "print": " -.0-~", "punct": "\\!-.:-@\\[-`\\{-~", "space": " \t",
	"upper": "A-Z", "xdigit": "0-9A-Fa-f",
}

// translateClass returns the class at the start of glob, and its size there. A malformed one stays malformed.
func translateClass(glob string) (class string, size int) {
	class, first := "[", 1
	if strings.HasPrefix(glob, "[!") || strings.HasPrefix(glob, "[^") {
		class, first = "[^/", 2
	}
	for i := first; i < len(glob); i++ {
		name, _, closed := strings.Cut(glob[i:], ":]")
		name, isNamed := strings.CutPrefix(name, "[:")
		switch c := glob[i]; {
		case isNamed && closed && namedClasses[name] == "":
			return "[", len(glob)
		case isNamed && closed:
			class, i = class+namedClasses[name], i+len(name)+len(":]")+1
		case c == '\\' && i+1 < len(glob):
			class, i = class+glob[i:i+2], i+1
		case i == first && (c == ']' || c == '-'):
			class += `\` + glob[i:i+1]
		case c == ']':
			return class + "]", i + 1
		default:
			class += glob[i : i+1]
		}
	}
	return "[", len(glob)
}
