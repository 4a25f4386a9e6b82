package main

import (
	"encoding/json"
	"testing"
)

func FuzzText(f *testing.F) {
	for _, seed := range []string{`""`, `"a\n\t\r\"\\\/é"`, `"\u00e9\b"`, `null`, `1`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var got text
		var want string
		gotErr, wantErr := json.Unmarshal(data, &got), json.Unmarshal(data, &want)
		if string(got) != want || (gotErr == nil) != (wantErr == nil) {
			t.Errorf("got %q, %v; want %q, %v", got, gotErr, want, wantErr)
		}
	})
}
