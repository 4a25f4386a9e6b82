// Package journal is the only writer of a root. It changes many files as one,
// through a write-ahead record of their old contents, which then serves for undo.
//
// A record is one commit: an entry for each path, and the folders to make or
// remove. While the commit is under way, its record is the store's journal.
// Afterwards it is a part of a step, which is what one undo takes back.
// docs/guarantees.md has the protocol and the format.
package journal

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
	"unsafe"
)

// Version is the newest format. Every earlier one must stay readable.
const Version = 2

// A State is what a path holds.
type State struct {
	Exists bool
	Data   string
	// Mode holds the permission bits. User and Group are -1 where there are none.
	Mode        fs.FileMode
	User, Group int
}

// ModeBits are the bits of a mode that a State keeps.
const ModeBits = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

// An Entry is the change of one path. A record that was read has only the Hash of the new data.
type Entry struct {
	Path     string
	Old, New State
	// Hash is that of New.Data.
	Hash string
	// Fresh says that the new mode is still subject to the umask.
	Fresh bool
}

// A Folder is one that a change may leave empty, and so remove.
type Folder struct {
	Path string
	Mode fs.FileMode
}

// A Record is one transaction.
type Record struct {
	Root, ID string
	Entries  []Entry
	// Again are entries with no old state: each goes on from where an earlier part of the step left its file.
	Again []Entry
	// Made are the folders to make, parents first. Pruned are those to remove
	// if they are left empty, children first.
	Made   []string
	Pruned []Folder
}

// Hash returns the SHA-256 of data in hex.
func Hash(data string) string {
	sum := sha256.Sum256(bytesOf(data))
	return hex.EncodeToString(sum[:])
}

// bytesOf lends the bytes of a string to code that only reads them.
func bytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// The lines of a record, for both printing and scanning.
const (
	versionLine = "editblock journal %d\n"
	rootLine    = "root %q %s\n"
	madeLine    = "made %q\n"
	prunedLine  = "pruned %q %o\n"
	fileLine    = "file %q old %t %o %d %d %d new %t %o %q\n"
	againLine   = "again %q new %t %o %q\n"
	dataLine    = "data\n"
	sumLine     = "\ncrc32 %08x\n"
	sumLength   = 16
)

// version is the oldest format that can hold the record, so that as many releases as possible read it.
func (r *Record) version() int {
	if len(r.Again) > 0 {
		return 2
	}
	return 1
}

// writeTo writes the record, and returns its size.
func (r *Record) writeTo(file io.Writer) (size int64, err error) {
	var head strings.Builder
	fmt.Fprintf(&head, versionLine+rootLine, r.version(), r.Root, r.ID)
	for _, dir := range r.Made {
		fmt.Fprintf(&head, madeLine, dir)
	}
	for _, dir := range r.Pruned {
		fmt.Fprintf(&head, prunedLine, dir.Path, uint32(dir.Mode))
	}
	for _, e := range r.Entries {
		fmt.Fprintf(&head, fileLine, e.Path,
			e.Old.Exists, uint32(e.Old.Mode), e.Old.User, e.Old.Group, len(e.Old.Data),
			e.New.Exists, uint32(e.New.Mode), e.Hash)
	}
	for _, e := range r.Again {
		fmt.Fprintf(&head, againLine, e.Path, e.New.Exists, uint32(e.New.Mode), e.Hash)
	}
	w, sum := bufio.NewWriterSize(file, 128<<10), uint32(0)
	put := func(text string) {
		sum, size = crc32.Update(sum, crc32.IEEETable, bytesOf(text)), size+int64(len(text))
		_, _ = w.Write(bytesOf(text)) // Flush reports it
	}
	put(head.String() + dataLine)
	for _, e := range r.Entries {
		put(e.Old.Data)
	}
	put(fmt.Sprintf(sumLine, sum))
	return size, w.Flush()
}

var errDamaged = errors.New("it is damaged")

func parseRecord(text string) (*Record, error) {
	var version int
	if _, err := fmt.Sscanf(text, versionLine, &version); err != nil {
		return nil, errDamaged
	}
	if version > Version {
		return nil, fmt.Errorf("it has format version %d, which needs a newer editblock", version)
	}
	body := text[:max(len(text)-sumLength, 0)]
	head, data, ok := strings.Cut(body, "\n"+dataLine)
	if !ok || text[len(body):] != fmt.Sprintf(sumLine, crc32.ChecksumIEEE(bytesOf(body))) {
		return nil, errDamaged
	}
	r := new(Record)
	for line := range strings.Lines(head + "\n") {
		var err error
		word, _, _ := strings.Cut(line, " ")
		switch word {
		case "root":
			_, err = fmt.Sscanf(line, rootLine, &r.Root, &r.ID)
		case "made":
			r.Made = append(r.Made, "")
			_, err = fmt.Sscanf(line, madeLine, &r.Made[len(r.Made)-1])
		case "pruned":
			var dir Folder
			_, err = fmt.Sscanf(line, prunedLine, &dir.Path, &dir.Mode)
			r.Pruned = append(r.Pruned, dir)
		case "again":
			var e Entry
			_, err = fmt.Sscanf(line, againLine, &e.Path, &e.New.Exists, &e.New.Mode, &e.Hash)
			r.Again = append(r.Again, e)
		case "file":
			var e Entry
			var size int
			_, err = fmt.Sscanf(line, fileLine, &e.Path,
				&e.Old.Exists, &e.Old.Mode, &e.Old.User, &e.Old.Group, &size,
				&e.New.Exists, &e.New.Mode, &e.Hash)
			if size < 0 || size > len(data) {
				return nil, errDamaged
			}
			e.Old.Data, data = data[:size], data[size:]
			r.Entries = append(r.Entries, e)
		}
		if err != nil {
			return nil, errDamaged
		}
	}
	return r, nil
}
