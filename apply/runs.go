package apply

import (
	"slices"
	"strings"
	"sync"
)

// runFiles are the files that another program acts on unasked. Names and folders are in
// lower case, count at any depth, and are parted by spaces.
var runFiles = [...]struct{ what, names, folders string }{
	{
		"a workflow, which CI runs",
		".gitlab-ci.yml .travis.yml .drone.yml .cirrus.yml .woodpecker.yml appveyor.yml .appveyor.yml " +
			"azure-pipelines.yml bitbucket-pipelines.yml cloudbuild.yaml buildspec.yml jenkinsfile action.yml action.yaml",
		".github/workflows .github/actions .gitea/workflows .forgejo/workflows .gitlab/ci .circleci .buildkite .woodpecker",
	},
	{
		// Git runs a hook only under its own name, so the names find it wherever core.hooksPath leads.
		"a hook, which git runs",
		"applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg " +
			"post-commit pre-rebase post-checkout post-merge pre-push pre-receive proc-receive post-receive post-update " +
			"reference-transaction push-to-checkout pre-auto-gc post-rewrite sendemail-validate fsmonitor-watchman " +
			"post-index-change p4-changelist p4-prepare-changelist p4-post-changelist p4-pre-submit",
		".githooks githooks .git-hooks git-hooks .hooks .husky .lefthook",
	},
	{
		"among the settings of git or its hooks, which can run commands",
		".gitconfig .pre-commit-config.yaml .pre-commit-config.yml lefthook.yml lefthook.yaml .lefthook.yml " +
			"lefthook-local.yml lefthook.toml .huskyrc .huskyrc.json .lintstagedrc .lintstagedrc.json .overcommit.yml",
		"",
	},
	{
		"among an editor's settings, which can run commands",
		".devcontainer.json .gitpod.yml .exrc .vimrc .nvimrc .nvim.lua .dir-locals.el",
		".vscode .idea .run .zed .helix .devcontainer",
	},
	{
		"among an agent's settings, which it obeys",
		".mcp.json agents.md claude.md claude.local.md gemini.md copilot-instructions.md .cursorrules .windsurfrules " +
			".clinerules .roomodes .aider.conf.yml opencode.json",
		".claude .codex .cursor .gemini .windsurf .clinerules .roo .continue .kiro .opencode .agents " +
			".github/agents .github/hooks .github/instructions",
	},
	{
		"among a shell's settings, which it runs",
		".envrc .profile .bashrc .bash_profile .zshrc .zshenv .zprofile",
		"",
	},
}

// Runs says why a change bears on what other programs will run, or is "" if it does not: its
// file is a workflow, a hook, or an editor's or agent's settings, or gains an execute bit.
func (c Change) Runs() string {
	var facts []string
	if what := whatRuns(c.Path); what != "" {
		facts = append(facts, "is "+what)
	} else if what := whatRuns(c.From); what != "" {
		facts = append(facts, "was "+c.From+", "+what)
	}
	if c.Action != Delete && c.NewMode&0o111 != 0 && c.OldMode&0o111 == 0 {
		facts = append(facts, "becomes executable")
	}
	if len(facts) == 0 {
		return ""
	}
	return c.Path + " " + strings.Join(facts, ", and ")
}

// runsByName has each name of runFiles, and each folder with a slash after it.
var runsByName = sync.OnceValue(func() map[string]string {
	index := make(map[string]string)
	for _, row := range runFiles {
		for name := range strings.FieldsSeq(row.names) {
			index[name] = row.what
		}
		for folder := range strings.FieldsSeq(row.folders) {
			index[folder+"/"] = row.what
		}
	}
	return index
})

// whatRuns goes by a file's name, and then by the folders above it, the nearest first.
func whatRuns(name string) string {
	index, parts := runsByName(), strings.SplitAfter(strings.ToLower(name), "/")
	for i, part := range slices.Backward(parts) {
		what := index[part]
		if what == "" && i > 0 {
			what = index[parts[i-1]+part]
		}
		if what != "" {
			return what
		}
	}
	return ""
}

// adviseOfRuns adds an advisory for each file that will be run.
func (p *Plan) adviseOfRuns() {
	for _, c := range p.Files {
		if text := c.Runs(); text != "" {
			p.Advisories = append(p.Advisories, text)
		}
	}
}
