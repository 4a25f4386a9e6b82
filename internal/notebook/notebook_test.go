package notebook

import (
	"encoding/json"
	"strings"
	"testing"
)

const sample = `{
 "cells": [
  {
   "cell_type": "markdown",
   "id": "a",
   "metadata": {},
   "source": "# Caf\u00e9"
  },
  {
   "cell_type": "code",
   "execution_count": 3,
   "id": "b",
   "metadata": {},
   "outputs": [{"name": "stdout", "output_type": "stream", "text": ["1.50\n"]}],
   "source": [
    "name = 'Caf\u00e9'\n",
    "print(1)"
   ]
  }
 ],
 "metadata": {"scale": 1.50},
 "nbformat": 4,
 "nbformat_minor": 5
}
`

const cells = "# %% [markdown] a\n# Café\n# %% [code] b\nname = 'Café'\nprint(1)\n"

func TestAChangeKeepsEveryOtherByte(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n"} {
		data := strings.ReplaceAll(sample, "\n", ending)
		n := Open("n.ipynb", data)
		if n == nil || n.Text() != cells {
			t.Fatalf("the cells are %q", Shown("n.ipynb", data))
		}
		got, _ := n.With(strings.Replace(cells, "print(1)", `print("<b>")`, 1))
		if want := strings.Replace(data, "print(1)", `print(\"<b>\")`, 1); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestCellsAreAddedAndRemoved(t *testing.T) {
	data, _ := Open("n.ipynb", sample).With("# %% [code] b\nprint(1)\n# %%\nx = 1\n")
	var got struct {
		Cells []struct {
			ID      string
			Outputs json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(data), &got); err != nil || len(got.Cells) != 2 {
		t.Fatalf("%v in\n%s", err, data)
	}
	if fresh := got.Cells[1]; fresh.ID == "" || fresh.ID == "b" || string(fresh.Outputs) != "[]" {
		t.Errorf("the new cell has the id %q and the outputs %s", fresh.ID, fresh.Outputs)
	}
}

func TestCellsWithNoKeyKeepTheirOutputs(t *testing.T) {
	got, _ := Open("n.ipynb", sample).With("# %% [markdown]\n# Café\n# %%\nname = 'Café'\nprint(2)\n")
	if want := strings.Replace(sample, "print(1)", "print(2)", 1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTextThatIsNoListOfCellsIsRefused(t *testing.T) {
	for _, text := range []string{"x = 1\n", "x = 1\n" + cells, cells + cells} {
		if data, ok := Open("n.ipynb", sample).With(text); ok {
			t.Errorf("%q gives\n%s", text, data)
		}
	}
}

func TestOtherFilesAreShownAsTheyAre(t *testing.T) {
	for name, data := range map[string]string{
		"n.json": sample, "cut.ipynb": sample[:90], "old.ipynb": `{"worksheets": []}`, "bare.ipynb": `{"cells": [{"cell_type": "code"}]}`,
	} {
		if got := Shown(name, data); got != data {
			t.Errorf("%s is shown as %q", name, got)
		}
	}
}

func FuzzWith(f *testing.F) {
	f.Add(sample, cells+"# %% [raw]\n\"\n")
	f.Add(`{"cells":[]}`, "# %%\n")
	f.Fuzz(func(t *testing.T, data, text string) {
		if n := Open("n.ipynb", data); n != nil {
			if written, ok := n.With(text); ok && !json.Valid([]byte(written)) {
				t.Errorf("not JSON:\n%s", written)
			}
		}
	})
}
