package gitfs

import (
	"bufio"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/editblock/editblock/internal/coprocess"
)

// maxIdle is short, since a batch may pass through thousands of repositories.
const maxIdle = time.Second

var (
	errMissing   = errors.New("git does not have the object")
	errAmbiguous = errors.New("several objects have that name; give more of the hash")
)

// maxProcesses is how many git processes may be at work, and how many more may wait for work.
const maxProcesses = 8

// A processLimit bounds the processes of all of a reader's repositories.
type processLimit struct {
	busy chan struct{}

	mu sync.Mutex
	// recent are the pools that may have an idle process, the latest last.
	recent []*coprocess.Pool
}

// use runs work when there is room for it. Then it stops the process that has waited longest, if too many do.
func (l *processLimit) use(pool *coprocess.Pool, work func()) {
	l.busy <- struct{}{}
	defer func() { <-l.busy }()
	work()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recent = append(slices.DeleteFunc(l.recent, func(other *coprocess.Pool) bool { return other == pool }), pool)
	if len(l.recent) > maxProcesses {
		l.recent[0].StopIdle()
		l.recent = l.recent[1:]
	}
}

// A repository answers for one folder, through one process.
type repository struct {
	dir     string
	process *coprocess.Pool
	limit   *processLimit
	// isTop says that the folder is a bare repository or the top of a work tree.
	isTop     bool
	isShallow func() bool
	// prefix returns the folder's path from the top.
	prefix func() string
}

func newRepository(dir string, limit *processLimit) *repository {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	isBare := has("HEAD") && has("objects") && has("refs")
	r := &repository{
		dir: dir, limit: limit, isTop: isBare || has(".git"),
		process: coprocess.NewPool(1, maxIdle, func() *exec.Cmd { return git(dir, "cat-file", "--batch") }),
	}
	r.prefix = sync.OnceValue(func() string {
		if r.isTop {
			return ""
		}
		return strings.TrimSuffix(strings.TrimSuffix(r.ask("", "rev-parse", "--show-prefix"), "\n"), "/")
	})
	r.isShallow = sync.OnceValue(func() bool { return r.ask("", "rev-parse", "--is-shallow-repository") == "true\n" })
	return r
}

// ask returns what a git command prints, which is nothing if it fails.
func (r *repository) ask(input string, args ...string) string {
	cmd := git(r.dir, args...)
	cmd.Stdin = strings.NewReader(input)
	var out []byte
	r.limit.use(r.process, func() { out, _ = cmd.Output() })
	return string(out)
}

// filter returns the name of the filter through which git stores a file, such as "lfs", or "".
func (r *repository) filter(name string) string {
	fields := strings.Split(r.ask(name+"\x00", "check-attr", "--stdin", "-z", "filter"), "\x00") // PATH, "filter", VALUE
	if len(fields) < 3 || slices.Contains([]string{"unspecified", "unset", "set"}, fields[2]) {
		return ""
	}
	return fields[2]
}

// git returns a command for the repository of dir, even inside a hook of another one.
func git(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_COMMON_DIR"
	})
	return cmd
}

// findTop returns the folder's tree in a revision. It has no id if the folder is newer than that.
func (r *repository) findTop(ctx context.Context, revision string) (object, error) {
	whole, err := r.read(ctx, revision+"^{tree}", maxTreeBytes)
	switch {
	case err != nil:
		return object{}, err
	case whole.kind != "tree":
		return object{}, errMissing // a search such as ":/text" took the suffix for its own
	case r.isTop:
		return whole, nil
	}
	folder, err := r.read(ctx, nameOf(whole.id)+":./", maxTreeBytes)
	wasFile := err == nil && folder.kind != "tree"
	if wasFile || errors.Is(err, errMissing) {
		return object{}, nil
	}
	return folder, err
}

// An object is a tree or a blob.
type object struct {
	// id is in raw bytes, as trees have it.
	id, kind string
	size     int64
	// data is nil if the object is larger than was asked for.
	data []byte
}

// nameOf spells an id as git takes it.
func nameOf(id string) string { return hex.EncodeToString([]byte(id)) }

func (r *repository) read(ctx context.Context, name string, maxBytes int64) (found object, err error) {
	var refusal error // after which git goes on
	take := func(answer *bufio.Reader) error {
		header, err := answer.ReadString('\n')
		switch {
		case err != nil:
			return err
		case strings.HasSuffix(header, " missing\n"), strings.HasSuffix(header, " submodule\n"):
			refusal = errMissing
		case strings.HasSuffix(header, " ambiguous\n"):
			refusal = errAmbiguous
		default:
			found, err = readObject(header, answer, maxBytes)
		}
		return err
	}
	r.limit.use(r.process, func() { err = r.process.Ask(ctx, name+"\n", take) })
	return found, errors.Join(err, refusal)
}

// readObject reads what follows the header "ID KIND SIZE": the data, and a newline.
func readObject(header string, r *bufio.Reader, maxBytes int64) (object, error) {
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return object{}, fmt.Errorf("unexpected answer %q", header)
	}
	size, err := strconv.ParseUint(fields[2], 10, 62)
	if err != nil {
		return object{}, err
	}
	id, err := hex.DecodeString(fields[0])
	if err != nil {
		return object{}, err
	}
	found := object{id: string(id), kind: fields[1], size: int64(size)}
	if found.size > maxBytes {
		_, err = io.CopyN(io.Discard, r, found.size+1)
		return found, err
	}
	data := make([]byte, size+1)
	_, err = io.ReadFull(r, data)
	found.data = data[:size]
	return found, err
}
