package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"
	"github.com/spf13/cobra"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
	"github.com/editblock/editblock/edit"
	"github.com/editblock/editblock/internal/phrase"
	"github.com/editblock/editblock/internal/textenc"
	"github.com/editblock/editblock/internal/tooltable"
	"github.com/editblock/editblock/toolset"
)

func toolCommand(s *settings) *cobra.Command {
	names := toolset.Names()
	return s.command(&cobra.Command{
		Use:       "tool NAME",
		Short:     "Run one agent tool: JSON arguments in, its JSON answer out",
		Long:      "Run one agent tool: JSON arguments on standard input, its JSON answer out." + listOfTools(),
		Example:   `  echo '{"path": "a.txt", "old_str": "one", "new_str": "1"}' | editblock tool str_replace`,
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one tool; the tools are %s", strings.Join(names, ", "))
			}
			editor, err := s.editor()
			if err != nil {
				return err
			}
			tools, err := toolset.New(editor, args[0])
			if err != nil {
				return err
			}
			arguments, err := s.readInput(cmd.Context(), nil, "the tool's JSON arguments")
			if err != nil {
				return err
			}
			answer := tools[0].Call(cmd.Context(), json.RawMessage(textenc.Input(arguments)))
			if len(s.opts.Plan.Answers) > 0 && errors.Is(answer.Err, apply.ErrBadAnswer) {
				return answer.Err // with no flag it is the call's own, which the agent must read
			}
			if answer.Hint != "" {
				fmt.Fprintln(os.Stderr, phrase.Printable(answer.Hint))
			}
			if err := emitJSON(answer.JSON); err != nil || !answer.IsError {
				return err
			}
			return exitRefused
		},
	}, jsonFlag, parseFlags, planFlags, answerFlag, expectFlag, writeFlags, confirmFlag)
}

func toolsCommand(*settings) *cobra.Command {
	var api string
	cmd := &cobra.Command{
		Use:   "tools [NAME...]",
		Short: "Print the definitions of agent tools as JSON, ready for an API",
		Long: "Print the definitions of agent tools as a JSON array, ready for an API.\n" +
			"With no names, they are view, str_replace and apply_edits." + listOfTools(),
		Example:   "  editblock tools --for anthropic\n  editblock tools view apply_snippet --for openai",
		ValidArgs: toolset.Names(),
		RunE: func(_ *cobra.Command, names []string) error {
			definitions, err := toolset.Definitions(api, names...)
			if err != nil {
				return err
			}
			return emitJSON(definitions)
		},
	}
	cmd.Flags().StringVar(&api, "for", "mcp", "the `API` to write them for: "+strings.Join(tooltable.APIs(), ", "))
	choices(cmd, "for", tooltable.APIs()...)
	return cmd
}

func listOfTools() string { return "\n\nThe tools are:\n  " + strings.Join(toolset.Names(), "\n  ") }

type fixture struct {
	Files map[string]string `json:"files"`
	Steps []json.RawMessage `json:"steps"`
}

func fixtureCommand(s *settings) *cobra.Command {
	return s.command(&cobra.Command{
		Use:   "str-replace FIXTURE",
		Short: "Replay the view and edit steps of FIXTURE/case.json, one answer a line",
		Long: "Replay the view and edit steps of FIXTURE/case.json, one answer a line.\n" +
			"Its files are seeded in memory, or in the folder given with -C.",
		Example: "  editblock str-replace cases/rename",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := args[0]
			if info, err := os.Stat(name); err != nil || info.IsDir() {
				name = filepath.Join(name, "case.json")
			}
			data, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			var f fixture
			if err := json.Unmarshal([]byte(textenc.Input(string(data))), &f); err != nil {
				return fmt.Errorf(`%s is not {"files": {…}, "steps": […]}: %w`, name, err)
			}
			return s.runFixture(cmd.Context(), f)
		},
	}, jsonFlag)
}

func (s *settings) runFixture(ctx context.Context, f fixture) (err error) {
	editor := editblock.Editor{Root: apply.NewRoot(afero.NewMemMapFs(), nil)}
	if *s.dir != "" {
		if err := os.MkdirAll(*s.dir, 0o777); err != nil {
			return err
		}
		editor, err = s.editor()
		if err != nil {
			return err
		}
	}
	var seeds []edit.Edit
	for _, name := range slices.Sorted(maps.Keys(f.Files)) {
		seeds = append(seeds, edit.Edit{Type: edit.Write, Literal: true, Path: name, New: f.Files[name]})
	}
	plan, err := editor.Root.Plan(ctx, seeds, apply.Options{})
	if err == nil {
		err = editor.Root.Commit(ctx, plan, apply.CommitOptions{})
	}
	if err != nil {
		return fmt.Errorf("cannot seed the fixture's files: %w", err)
	}
	for _, step := range f.Steps {
		if err := emitJSON(runStep(ctx, editor, step)); err != nil {
			return err
		}
	}
	return nil
}

// runStep runs one step of a fixture. Members that no tool takes, such as "tool" itself, are the fixture's own.
func runStep(ctx context.Context, editor editblock.Editor, step json.RawMessage) json.RawMessage {
	var members map[string]json.RawMessage
	var name string
	if json.Unmarshal(step, &members) == nil {
		_ = json.Unmarshal(members["tool"], &name) // any other value is no tool's name
	}
	if name == "edit" && members["old_string"] == nil {
		name = "str_replace"
	}
	tools, err := toolset.New(editor, name)
	if err != nil {
		return tooltable.Encode(struct {
			Content string `json:"content"`
			IsError bool   `json:"is_error"`
		}{err.Error(), true})
	}
	maps.DeleteFunc(members, func(key string, _ json.RawMessage) bool { return !tooltable.IsParameter(key) })
	return tools[0].Call(ctx, tooltable.Encode(members)).JSON
}
