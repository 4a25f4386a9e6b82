package filekind

import (
	"path"
	"slices"
	"strings"
)

var (
	privateNames = []string{
		".npmrc", ".netrc", "_netrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials", ".envrc", "credentials",
		"credentials.json", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519",
	}
	privateExtensions = []string{"env", "pem", "key", "p12", "pfx", "jks", "keystore", "ppk"}
	// sampleExtensions mark a file that shows what a private one looks like.
	sampleExtensions = []string{"example", "sample", "template", "dist"}
)

// Private reports whether name says that its file holds credentials.
func Private(name string) bool {
	base, ext := strings.ToLower(path.Base(name)), Ext(name)
	if slices.Contains(sampleExtensions, ext) {
		return false
	}
	return strings.HasPrefix(base, ".env.") || slices.Contains(privateNames, base) || slices.Contains(privateExtensions, ext)
}
