package edit

// Doubt is what a reply leaves open about an edit.
type Doubt struct {
	// Readings has one entry for each line that may be the divider, shortest
	// old text first. The longest that the file holds is the right one.
	Readings []Reading `json:"readings,omitempty"`
	// Markers are the lines that look like markers and were not escaped,
	// counted back from the block's last line, which is 0.
	Markers []int `json:"markers,omitempty"`
	// Underlines are those of Markers that underline a title, and so are
	// content if the file is prose. They are counted as Markers are.
	Underlines []int `json:"underlines,omitempty"`
	// Mentioned is the first of Files, when Path was carried over from the edit before.
	Mentioned string `json:"mentioned,omitempty"`
	// Files are the names that the prose above the edit gives, likeliest first.
	// They are set when no path heads the edit, so that Path is empty, a guess, or
	// carried over from the edit before. The tree settles which one is meant.
	Files []string `json:"files,omitempty"`
	// Types is set for code that the reply only shows, in a fence or between tags.
	// It lists what that code may be: a whole file ([Write]), part of one ([Snippet]),
	// or a [Hunk] made of the edit's Lines. The file rules these out, and may show
	// that the code is a quotation or half of a Before/After pair.
	Types []Type `json:"types,omitempty"`
	// Language is what the fence of such code calls it, and Default the file that the caller gave for it, if it is among Files.
	Language string `json:"language,omitempty"`
	Default  string `json:"default,omitempty"`
	// Label is the first line of such code, with its ending, if it only names the
	// file. It is content if the file has it.
	Label string `json:"label,omitempty"`
}

// A Reading is one way to divide a block into old and new text.
type Reading struct {
	Old string `json:"old"`
	New string `json:"new"`
}
