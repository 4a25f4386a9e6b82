package filekind

import (
	"path"
	"slices"
	"strings"

	"github.com/editblock/editblock/internal/lines"
)

var (
	privateNames = []string{
		".npmrc", ".netrc", "_netrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials", ".envrc", "credentials",
		"credentials.json", "kubeconfig", "deploy_key", ".dev.vars", ".my.cnf",
		"secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml",
	}
	privateExtensions = []string{"env", "pem", "key", "p12", "pfx", "jks", "keystore", "ppk", "tfstate"}
	// privateEndings are names that say so only in their folder.
	privateEndings = []string{"/.kube/config", "/.docker/config.json"}
	backupMarks    = []string{"~", ".bak", ".backup", ".old", ".orig"}
	// sampleWords mark a file that shows what a private one looks like.
	sampleWords = []string{"example", "sample", "template", "dist"}
)

// Private reports whether name says that its file holds credentials.
func Private(name string) bool {
	for _, mark := range backupMarks {
		name = strings.TrimSuffix(name, mark)
	}
	base, ext := strings.ToLower(path.Base(name)), Ext(name)
	if slices.ContainsFunc(sampleWords, func(word string) bool { return isSample(base, word) }) {
		return false
	}
	isVariant := lines.HasAnyPrefix(base, ".env.", ".env-", ".env_")
	isSSHKey := lines.HasAnyPrefix(base, "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519") && ext == ""
	isCloudKey := lines.HasAnyPrefix(base, "client_secret", "service-account", "service_account", "serviceaccountkey") && ext == "json"
	hasEnding := slices.ContainsFunc(privateEndings, func(ending string) bool { return strings.HasSuffix("/"+name, ending) })
	return isVariant || isSSHKey || isCloudKey || hasEnding || slices.Contains(privateNames, base) || slices.Contains(privateExtensions, ext)
}

// isSample reports whether a name is marked with a word, as ".env.example" and "example.env" are. "example.com.key" is not.
func isSample(base, word string) bool {
	before, ok := strings.CutSuffix(base, word)
	return ok && strings.TrimRight(before, ".-_") != before || base == word+".env"
}
