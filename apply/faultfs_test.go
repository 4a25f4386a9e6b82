package apply_test

import (
	"errors"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"testing"

	"github.com/spf13/afero"

	"github.com/editblock/editblock/internal/testtree"
)

var errInjected = errors.New("injected fault")

// A faultFs fails its Nth operation, and knows what a power loss would leave.
type faultFs struct {
	afero.Fs
	// count is of the operations so far. With dies, all from failAt on fail, as for a killed process.
	count, failAt int
	dies          bool

	// live has the names as they are, and durable as they were last flushed.
	live, durable map[string]*inode
	pending       []renaming
}

type inode struct {
	dir             bool
	mode            fs.FileMode
	written, synced string
}

// A renaming is a change of names that has not been flushed. Either name may be "".
type renaming struct {
	from, to string
	node     *inode
}

func newFaultFs(t *testing.T, base afero.Fs) *faultFs {
	f := &faultFs{Fs: base, live: make(map[string]*inode)}
	testtree.Must(t, afero.Walk(base, "/", func(name string, info fs.FileInfo, err error) error {
		data, _ := afero.ReadFile(base, name)
		f.live[name] = &inode{info.IsDir(), info.Mode().Perm(), string(data), string(data)}
		return err
	}))
	f.durable = maps.Clone(f.live)
	return f
}

func (f *faultFs) step() error {
	if f.count++; f.count == f.failAt || f.dies && f.failAt > 0 && f.count > f.failAt {
		return errInjected
	}
	return nil
}

func (r renaming) apply(names map[string]*inode) {
	if delete(names, r.from); r.to != "" {
		names[r.to] = r.node
	}
}

// do runs an operation unless it is the one to fail, and notes the change of names that it makes.
func (f *faultFs) do(operation func() error, change renaming) error {
	if err := f.step(); err != nil {
		return err
	}
	if err := operation(); err != nil || change.node == nil {
		return err
	}
	change.apply(f.live)
	f.pending = append(f.pending, change)
	return nil
}

// afterPowerLoss keeps what was flushed, and of the rest what keep picks.
func (f *faultFs) afterPowerLoss(t *testing.T, keep func() bool) afero.Fs {
	names, left := maps.Clone(f.durable), afero.NewMemMapFs()
	for _, change := range f.pending {
		if keep() {
			change.apply(names)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		node := names[name]
		switch there, _ := afero.DirExists(left, path.Dir(name)); {
		case !there:
		case node.dir:
			testtree.Must(t, left.MkdirAll(name, node.mode))
		case keep():
			testtree.Must(t, afero.WriteFile(left, name, []byte(node.written), node.mode))
		default:
			testtree.Must(t, afero.WriteFile(left, name, []byte(node.synced), node.mode))
		}
	}
	return left
}

func coin(seed int) func() bool {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	return func() bool { return seed > 0 && rng.IntN(2) == 0 }
}

func (f *faultFs) Stat(name string) (info fs.FileInfo, err error) {
	return info, f.do(func() error { info, err = f.Fs.Stat(name); return err }, renaming{})
}

func (f *faultFs) Open(name string) (afero.File, error) { return f.OpenFile(name, os.O_RDONLY, 0) }

func (f *faultFs) OpenFile(name string, flag int, mode fs.FileMode) (file afero.File, err error) {
	var change renaming
	if f.live[name] == nil {
		change = renaming{to: name, node: &inode{mode: mode}}
	}
	if err := f.do(func() error { file, err = f.Fs.OpenFile(name, flag, mode); return err }, change); err != nil {
		return nil, err
	}
	if flag&os.O_TRUNC != 0 {
		f.live[name].written = ""
	}
	return &faultFile{file, f, name}, nil
}

func (f *faultFs) Mkdir(name string, mode fs.FileMode) error {
	return f.do(func() error { return f.Fs.Mkdir(name, mode) }, renaming{to: name, node: &inode{dir: true, mode: mode}})
}

func (f *faultFs) MkdirAll(name string, mode fs.FileMode) error {
	if f.live[name] != nil {
		return nil
	}
	if err := f.MkdirAll(path.Dir(name), mode); err != nil {
		return err
	}
	return f.Mkdir(name, mode)
}

func (f *faultFs) Remove(name string) error {
	return f.do(func() error { return f.Fs.Remove(name) }, renaming{from: name, node: f.live[name]})
}

func (f *faultFs) Rename(from, to string) error {
	return f.do(func() error { return f.Fs.Rename(from, to) }, renaming{from, to, f.live[from]})
}

func (f *faultFs) Chmod(name string, mode fs.FileMode) error {
	return f.do(func() error { f.live[name].mode = mode; return f.Fs.Chmod(name, mode) }, renaming{})
}

type faultFile struct {
	afero.File
	fs   *faultFs
	name string
}

func (f *faultFile) Read(buffer []byte) (int, error) {
	if err := f.fs.step(); err != nil {
		return 0, err
	}
	return f.File.Read(buffer)
}

func (f *faultFile) WriteString(text string) (int, error) { return f.Write([]byte(text)) }

// Write gets half way before it fails, as on a full disk.
func (f *faultFile) Write(data []byte) (int, error) {
	fault := f.fs.step()
	if fault != nil {
		data = data[:len(data)/2]
	}
	n, err := f.File.Write(data)
	f.fs.live[f.name].written += string(data[:n])
	return n, errors.Join(err, fault)
}

func (f *faultFile) Close() error { return errors.Join(f.File.Close(), f.fs.step()) }

func (f *faultFile) Sync() error {
	if err := f.fs.step(); err != nil {
		return err
	}
	node := f.fs.live[f.name]
	node.synced = node.written
	f.fs.pending = slices.DeleteFunc(f.fs.pending, func(change renaming) bool {
		flushed := node.dir && (path.Dir(change.from) == f.name || path.Dir(change.to) == f.name)
		if flushed {
			change.apply(f.fs.durable)
		}
		return flushed
	})
	return nil
}
