package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/editblock/editblock/toolset"
)

func mcpCommand(s *settings) *cobra.Command {
	var names []string
	var readOnly bool
	cmd := s.command(&cobra.Command{
		Use:     "mcp",
		Short:   "Serve the agent tools over MCP on standard input and output",
		Example: "  editblock mcp -C project --check --deny '**/*.lock'\n  editblock mcp --tools view,apply_patch",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := s.onlyBest(`a call gives its own, in "answers"`); err != nil {
				return err
			}
			editor, err := s.editor()
			if err != nil {
				return err
			}
			tools, err := toolset.New(editor, names...)
			if err != nil {
				return err
			}
			if readOnly {
				tools = slices.DeleteFunc(tools, func(tool toolset.Tool) bool { return !tool.ReadOnly })
			}
			in, _, err := openInput(cmd.Context(), nil, "an MCP client's requests")
			if err == nil {
				// Escaped as JSON, a reply may take twice its size.
				err = newServer(tools).Run(cmd.Context(), newStdio(in, os.Stdout, 2*s.maxReplyBytes()))
			}
			if errors.Is(err, context.Canceled) {
				return nil // a signal is how a client stops its server
			}
			return err
		},
	}, parseFlags, planFlags, bestFlag, writeFlags)
	cmd.Flags().StringSliceVar(&names, "tools", nil, "serve these `TOOLS` (default: view,str_replace,apply_edits)")
	cmd.Flags().BoolVar(&readOnly, "read-only", false, "serve only the tools that write nothing")
	choices(cmd, "tools", toolset.Names()...)
	return cmd
}

func newServer(tools []toolset.Tool) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "editblock", Version: version()}, nil)
	for _, tool := range tools {
		server.AddTool(&mcp.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema,
			Annotations: &mcp.ToolAnnotations{
				ReadOnlyHint: tool.ReadOnly, DestructiveHint: &tool.Destructive, OpenWorldHint: new(false),
			},
		}, handlerFor(tool))
	}
	return server
}

func handlerFor(tool toolset.Tool) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		answer := tool.Call(ctx, request.Params.Arguments)
		content := []mcp.Content{&mcp.TextContent{Text: answer.Text}}
		if answer.Hint != "" {
			content = append(content, &mcp.TextContent{Text: answer.Hint})
		}
		return &mcp.CallToolResult{IsError: answer.IsError, Content: content}, nil
	}
}
