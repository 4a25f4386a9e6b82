// Command retry asks a chat completion server for a change, and sends
// editblock's feedback back until the edits fit and pass the syntax checks.
//
//	retry URL MODEL "Rename greet to welcome" greet.py main.py
//
// URL is that of an OpenAI-style /chat/completions, and API_KEY is sent to it if set.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/check"
	"github.com/editblock/editblock/formats/searchreplace"
	"github.com/editblock/editblock/parse/transcript"
)

const tries = 3

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type chat struct {
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
}

func main() {
	if len(os.Args) < 5 {
		log.Fatal("usage: retry URL MODEL TASK FILE...")
	}
	task := os.Args[3]
	for _, name := range os.Args[4:] {
		text, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		task += fmt.Sprintf("\n\n%s\n````\n%s````", name, text)
	}
	report, err := change(context.Background(), os.Args[1], os.Args[2], ".", task)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Summary)
}

func change(ctx context.Context, url, model, dir, task string) (*editblock.Report, error) {
	c := chat{model, []message{{"system", searchreplace.Format{}.Prompt()}, {"user", task}}}
	for try := 1; ; try++ {
		response, err := c.complete(ctx, url)
		if err != nil {
			return nil, err
		}
		// The response goes in as it came, so that one which was cut off is refused.
		report, err := editblock.Apply(ctx, dir, response, editblock.Options{Check: check.Syntax{}.Check})
		if err == nil || report == nil || try == tries {
			return report, err
		}
		turn, err := transcript.Response(response, 0)
		if err != nil {
			return nil, err
		}
		c.Messages = append(c.Messages, message{"assistant", turn.Text()}, message{"user", report.Feedback})
	}
}

func (c chat) complete(ctx context.Context, url string) (string, error) {
	body, err := json.Marshal(c)
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/json")
	if key := os.Getenv("API_KEY"); key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err = io.ReadAll(response.Body)
	return string(body), err
}
