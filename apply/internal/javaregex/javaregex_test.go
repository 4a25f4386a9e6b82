package javaregex

import (
	"errors"
	"strings"
	"testing"
	"time"
)

// Each result is what Java's String.replaceAll gives.
var cases = [][4]string{
	{`(?<=v)(\d)(\d)`, "v12 34", "$2$1", "v21 34"},
	{`(\w)\1`, "aab", "<$0>", "<aa>b"},
	{`a++a`, "aaa", "x", "aaa"},
	{`(ab)*+c`, "ababc", "x", "x"},
	{`\Qa.b(\E+`, "a.b(( axb(", "x", "x axb("},
	{`(?i)k(?-i)k`, "Kk KK", "x", "x KK"},
	{`(?<first>a)(b)\k<first>`, "aba", `$2${first}\$1`, "ba$1"},
	{`(a)`, "a", "$11", "a1"},
	{`\p{Alpha}+\P{Alpha}`, "ab1 é1", "x", "x é1"},
	{`\p{Lu}\p{IsLetter}`, "Éa", "x", "x"},
	{`\R`, "a\r\nb\n", "|", "a|b|"},
	{`\h+`, "a \tb\n", "_", "a_b\n"},
	{`(?m)^b.*$`, "a\r\nbc\r\nd", "x", "a\r\nx\r\nd"},
	{`(?m)^`, "a\nb\n", ">", ">a\n>b\n"},
	{`b$`, "b\r\nb\r\n", "x", "b\r\nx\r\n"},
	{`(?s)a.b`, "a\nb", "x", "x"},
	{"(?x) a b # note\n c", "abc", "x", "x"},
	{`[\w-.[xy]]+`, "a-b.c d", "x", "x x"},
	{`[^\S\n]+`, "a \nb", "_", "a_\nb"},
	{`\d`, "1٣", "x", "x٣"},
	{`\x41\u0042\0103\x{44}`, "ABCD", "x", "x"},
	{`x*`, "ab", "-", "-a-b-"},
	{`a{2}+|]`, "aaa]", "x", "xax"},
}

func TestReplace(t *testing.T) {
	for _, c := range append(cases, [4]string{"a", "\xa9a\ufffd", "b", "\xa9b\ufffd"}) {
		if got, _, err := Replace(c[1], c[0], c[2], time.Minute, 1000); got != c[3] || err != nil {
			t.Errorf("%s on %q: got %q, %v; want %q", c[0], c[1], got, err, c[3])
		}
	}
}

func TestWhatCannotBeTranslatedIsRefused(t *testing.T) {
	for _, c := range [][2]string{{"("}, {")"}, {"[a"}, {"[a-z&&[^b]]"}, {`\y`}, {"a{"}, {"*"}, {`\p{Nope}`}, {"a", "$2"}, {"a", "$"}, {"a", "${x}"}, {"a", `\`}} {
		if got, _, err := Replace("a", c[0], c[1], time.Minute, 1000); err == nil {
			t.Errorf("%q gives %q", c, got)
		}
	}
}

func TestRunawaysAreStopped(t *testing.T) {
	if _, _, err := Replace(strings.Repeat("a", 99), "(a+)+b", "", time.Millisecond, 1000); !errors.Is(err, ErrRunaway) {
		t.Error(err)
	}
	if _, _, err := Replace("aaaa", "a", "0123456789", time.Minute, 30); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

func FuzzReplace(f *testing.F) {
	for _, c := range cases {
		f.Add(c[0], c[1], c[2])
	}
	f.Fuzz(func(t *testing.T, pattern, text, template string) {
		_, _, _ = Replace(text, pattern, template, 100*time.Millisecond, 1<<20) // it must only return
		if got, _, err := Replace(text, pattern, "$0", 100*time.Millisecond, 1<<20); err == nil && got != text {
			t.Errorf("putting each match back gives %q", got)
		}
	})
}
