package match

// Searches may compare this many lines in all: some for each file, some for each
// of its lines, and some for each line that is looked for. Only a file of very few
// different lines uses that up, and the total stays linear even then.
const (
	effortPerFile    = 10_000_000
	effortPerLine    = 64
	effortPerPattern = 32
)

// Searches inside lines may scan this many bytes in all: some for each file, and some
// for each of its bytes. Only many edits to very long lines use that up. To rewrite
// a long line costs several passes over it.
const (
	bytesPerFile     = 20 << 30
	bytesPerByte     = 64
	passesPerRewrite = 3
	longLine         = 1 << 10
)

type effort struct {
	spent, granted int
	scanned        int64
	gaveUp         bool
}

func (e *effort) grant(lines int) { e.granted += effortPerPattern * (lines + 1) }

func (d *Doc) spend(lines int) bool {
	e := &d.effort
	if e.spent+lines > effortPerFile+effortPerLine*int(d.own())+e.granted {
		e.gaveUp = true
		return false
	}
	e.spent += lines
	return true
}

func (d *Doc) mayScan() bool {
	if d.effort.scanned > bytesPerFile+bytesPerByte*int64(len(d.text)) {
		d.effort.gaveUp = true
		return false
	}
	return true
}

// GaveUp reports whether a search has stopped short, and so may have missed places.
func (d *Doc) GaveUp() bool { return d.effort.gaveUp }

// Resume clears GaveUp.
func (d *Doc) Resume() { d.effort.gaveUp = false }
