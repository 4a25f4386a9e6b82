package journal

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/apply/internal/rootfs"
)

const (
	journalName = "journal"
	draftName   = "journal.tmp"
)

// A Store is the folder that holds one root's journal and history.
type Store struct {
	fs  afero.Fs
	dir string
	// parts are the history's files, oldest first.
	parts       []part
	interrupted bool
	dropped     []Drop
}

// OpenStore reads the list of what the folder holds. The folder need not exist.
func OpenStore(fsys afero.Fs, dir string) (*Store, error) {
	s := &Store{fs: fsys, dir: dir}
	folder, err := fsys.Open(dir)
	if rootfs.Absent(err) {
		return s, nil
	}
	if err != nil {
		return nil, err
	}
	names, err := folder.Readdirnames(-1)
	if err = closeFile(folder, err, true); err != nil {
		return nil, err
	}
	s.interrupted, s.parts = slices.Contains(names, journalName), parseParts(names)
	return s, nil
}

// Interrupted reports whether the folder held a journal when it was opened.
func (s *Store) Interrupted() bool { return s.interrupted }

func (s *Store) path(name string) string { return path.Join(s.dir, name) }

// ErrBegin says that a commit could not start.
var ErrBegin = errors.New("cannot write the journal")

// begin writes the journal. It appears whole or not at all.
func (s *Store) begin(r *Record, noSync bool) (size int64, err error) {
	first := len(s.parts) == 0
	if first {
		if err := s.fs.MkdirAll(s.dir, 0o700); err != nil {
			return 0, fmt.Errorf("%w: %w", ErrBegin, err)
		}
	}
	size, err = s.writeDraft(r, noSync)
	if err == nil {
		err = s.fs.Rename(s.path(draftName), s.path(journalName))
	}
	if err == nil && !noSync {
		if err = flushFolder(s.fs, s.dir); err == nil && first {
			err = flushFolder(s.fs, path.Dir(s.dir))
		}
	}
	if err != nil {
		// The tree is untouched, so whatever stays here is harmless.
		_, _ = s.fs.Remove(s.path(draftName)), s.fs.Remove(s.path(journalName))
		return 0, fmt.Errorf("%w: %w", ErrBegin, err)
	}
	return size, nil
}

// writeDraft writes a record under a name that nothing reads.
func (s *Store) writeDraft(r *Record, noSync bool) (size int64, err error) {
	file, err := s.fs.OpenFile(s.path(draftName), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return 0, err
	}
	size, err = r.writeTo(file)
	return size, closeFile(file, err, noSync)
}

// pending returns the record of the interrupted commit, or nil.
func (s *Store) pending() (*Record, error) {
	if !s.interrupted {
		return nil, nil
	}
	return s.read(journalName)
}

func (s *Store) read(name string) (*Record, error) {
	info, err := s.fs.Stat(s.path(name))
	if err != nil {
		return nil, err
	}
	text, err := rootfs.Read(s.fs, s.path(name), info.Size())
	if err != nil {
		return nil, err
	}
	r, err := parseRecord(text)
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", s.path(name), err)
	}
	return r, nil
}

// drop removes the journal of a commit that was rolled back.
func (s *Store) drop(noSync bool) error {
	if err := s.fs.Remove(s.path(journalName)); err != nil {
		return err
	}
	s.interrupted = false
	if noSync {
		return nil
	}
	return flushFolder(s.fs, s.dir)
}

// saveDisplaced keeps a copy of a file that is about to be overwritten, and returns the copy's path.
func (s *Store) saveDisplaced(id, name, data string, noSync bool) (string, error) {
	name = path.Join("displaced", id, name)
	if err := s.fs.MkdirAll(s.path(path.Dir(name)), 0o700); err != nil {
		return "", err
	}
	file, err := s.fs.OpenFile(s.path(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(data)
	err = closeFile(file, err, noSync)
	for dir := name; dir != "." && err == nil && !noSync; {
		dir = path.Dir(dir)
		err = flushFolder(s.fs, s.path(dir))
	}
	return s.path(name), err
}
