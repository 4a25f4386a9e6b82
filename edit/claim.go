package edit

// A Claim is what the words around an edit say about it, as far as they are understood.
// The zero value says nothing.
type Claim struct {
	Stance Stance `json:"stance,omitempty"`

	// Adds, Changes, Replaces, Removes, Moves and Creates are the verbs of the sentence that leads in.
	// Replaces is the strong form of Changes, and Creates speaks of a new file.
	Adds     bool `json:"adds,omitempty"`
	Changes  bool `json:"changes,omitempty"`
	Replaces bool `json:"replaces,omitempty"`
	Removes  bool `json:"removes,omitempty"`
	Moves    bool `json:"moves,omitempty"`
	Creates  bool `json:"creates,omitempty"`

	// Imports says that what is to be added is an import of Names.
	Imports bool `json:"imports,omitempty"`

	// Files are those that the lead-in gives as the place of the code, likeliest first.
	Files []string `json:"files,omitempty"`
	// Names are the pieces of code that it speaks of, such as a function to change.
	Names []string `json:"names,omitempty"`
	// Position says where the code goes. Anchor is what it goes before or after, or "" if that is not understood.
	Position Position `json:"position,omitempty"`
	Anchor   string   `json:"anchor,omitempty"`
	// Link says how the code stands to that of the fence before.
	Link Position `json:"link,omitempty"`
	// Words are those of the last sentence, in lower case. They may describe a file without naming it.
	Words []string `json:"words,omitempty"`
}

// A Stance says why a reply shows some code.
type Stance string

// The stances.
const (
	Unknown Stance = ""
	Orders  Stance = "orders"  // it is to be written
	Shows   Stance = "shows"   // it is quoted, compared or explained
	Offers  Stance = "offers"  // it is one of several ways, or stands under a condition
	Reports Stance = "reports" // it is output, or is to be run
)

// A Position is a place relative to other code.
type Position string

// The positions.
const (
	Before  Position = "before"
	After   Position = "after"
	AtStart Position = "start"
	AtEnd   Position = "end"
	Instead Position = "instead"
)

// OnlyAdds reports whether the words add something, and take nothing away.
func (c *Claim) OnlyAdds() bool { return c.Adds && !c.Changes && !c.Replaces && !c.Removes && !c.Moves }

// HasVerb reports whether the words speak of any change.
func (c *Claim) HasVerb() bool {
	return c.Adds || c.Changes || c.Replaces || c.Removes || c.Moves || c.Creates
}
