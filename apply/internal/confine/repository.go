package confine

import "path"

// inRepository reports whether a folder is one of git's own, or lies in one. Like git, it goes
// by what a folder holds, so it does not matter what points there: a .git file or link, GIT_DIR, or nothing.
func (r *Resolver) inRepository(dir string) bool {
	if !HasLinks(r.Fs) {
		return false // this is no disk, and each look may be a request to the caller
	}
	inside, known := r.repositories[dir]
	if !known {
		inside = dir != "." && r.inRepository(path.Dir(dir)) || r.isRepository(dir)
		r.repositories[dir] = inside
	}
	return inside
}

// isRepository knows a linked worktree's folder too, which names the common one in "commondir".
func (r *Resolver) isRepository(dir string) bool {
	if info, known := r.infos[dir]; known && info == nil {
		return false
	}
	has := func(name string) bool {
		info, _ := r.Lstat(path.Join(dir, name))
		return info != nil
	}
	return has("HEAD") && (has("commondir") || has("objects") && has("refs"))
}
