// Package filekind tells from a name what kind of file it is.
package filekind

import (
	"path"
	"slices"
	"strings"
)

var (
	wellKnownNames = []string{
		"Makefile", "makefile", "GNUmakefile", "Dockerfile", "Containerfile", "Gemfile", "Rakefile", "Procfile",
		"Pipfile", "Brewfile", "Podfile", "Fastfile", "Vagrantfile", "Jenkinsfile", "Justfile", "justfile", "Caddyfile",
		"Earthfile", "Tiltfile", "Snakefile", "Doxyfile", "LICENSE", "LICENCE", "COPYING", "NOTICE", "README",
		"CHANGELOG", "AUTHORS", "CONTRIBUTORS", "CODEOWNERS", "OWNERS", "VERSION", "CNAME", "MANIFEST", "BUILD",
		"WORKSPACE", "PKGBUILD", "Kconfig", "gradlew",
	}
	proseNames      = []string{"README", "CHANGELOG", "CHANGES", "NEWS", "AUTHORS", "NOTICE", "LICENSE"}
	proseExtensions = []string{"md", "markdown", "mdx", "rst", "txt", "adoc", "asciidoc"}
	otherExtensions = []string{
		"mod", "sum", "work", "lock", "cfg", "conf", "ini", "env", "properties", "csv", "tsv", "gradle", "tmpl", "tpl",
		"j2", "jinja", "ejs", "hbs", "erb", "proto", "graphql", "gql", "tf", "vue", "svelte", "astro", "in", "example",
		"sample", "template", "patch", "diff", "ek9", "ex", "exs", "erl", "hs", "ml", "clj", "pl", "pm", "r", "jl",
		"zig", "nim", "nix", "sol", "prisma", "csproj", "cmake", "mk", "service", "timer", "tex", "tfvars", "hcl",
		"groovy", "plist", "xaml", "twig", "sass", "vim", "gd",
	}
	// dotfileEndings tell ".gitignore" from a style's class or an extension.
	dotfileEndings = []string{
		"rc", "ignore", "config", "attributes", "-version", "-versions", "profile", "htaccess", "modules", "flake8",
		"-format",
	}
	// commands are programs that a reply tells its reader to run.
	commands = []string{
		"apt", "apt-get", "brew", "bun", "bundle", "cargo", "cat", "cd", "chmod", "cmake", "composer", "conda", "cp",
		"curl", "deno", "docker", "docker-compose", "dotnet", "flask", "flutter", "g++", "gcc", "gem", "git", "go",
		"gradle", "helm", "java", "javac", "kubectl", "ls", "make", "mix", "mkdir", "mv", "mvn", "node", "npm", "npx",
		"php", "pip", "pip3", "pnpm", "poetry", "pytest", "python", "python3", "rails", "rake", "rm", "ruby",
		"shellcheck", "source", "sudo", "systemctl", "terraform", "touch", "tox", "uv", "uvicorn", "wget", "yarn",
		"bash", "sh", "psql", "podman",
	}
)

// Ext returns the extension of name in lower case, with no dot.
func Ext(name string) string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
}

// WellKnown reports whether name is that of a common file with no extension.
func WellKnown(name string) bool { return slices.Contains(wellKnownNames, path.Base(name)) }

// Dotfile reports whether name is that of a common kind of settings file that starts with a dot.
func Dotfile(name string) bool {
	base := path.Base(name)
	if base == ".env" || strings.HasPrefix(base, ".env.") {
		return true
	}
	return base[0] == '.' && base != ".src" &&
		slices.ContainsFunc(dotfileEndings, func(ending string) bool { return strings.HasSuffix(base, ending) })
}

// Prose reports whether name is that of a text for people to read.
func Prose(name string) bool {
	return slices.Contains(proseExtensions, Ext(name)) || slices.Contains(proseNames, path.Base(name))
}

// Script reports whether the lines of a file called name may be a shell's commands.
func Script(name string) bool {
	ext := Ext(name)
	if ext == "" {
		return !WellKnown(name)
	}
	return Shell(ext) || strings.HasSuffix(ext, "rc") || strings.HasSuffix(ext, "profile")
}

// Command reports whether word is the name of a program that people often run by hand.
func Command(word string) bool { return slices.Contains(commands, word) }

// KnownExt reports whether name has a common extension.
func KnownExt(name string) bool {
	ext := Ext(name)
	if slices.Contains(proseExtensions, ext) || slices.Contains(otherExtensions, ext) {
		return true
	}
	return LanguageOf(name) != "" || Shell(ext)
}
