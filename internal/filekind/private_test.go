package filekind_test

import (
	"testing"

	"github.com/editblock/editblock/internal/filekind"
)

func TestPrivate(t *testing.T) {
	for name, want := range map[string]bool{
		"app/.env": true, ".env.local": true, ".env-prod": true, "prod.env": true, "example.com.key": true, "secrets.toml": true,
		".env.example": false, ".env-sample": false, "example.env": false, "env.ts": false, "id_rsa.pub": false,
		"id_rsa_work": true, ".kube/config": true, "app/config": false, "infra/terraform.tfstate": true,
		"id_rsa.bak": true, ".env~": true, "client_secret_1.json": true, "service-account.yaml": false, "a.py.bak": false,
	} {
		if filekind.Private(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
