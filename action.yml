name: editblock
description: Apply the edits in a language model's reply to the checkout, all or none.
inputs:
  reply:
    description: The reply, as raw text or an API response. For more than 100 KB, use reply-file.
  reply-file:
    description: A file that holds the reply.
  root:
    description: The folder to edit.
    default: .
  base:
    description: The git revision that the model saw. Later changes are merged, so the checkout must have it.
  allow:
    description: Patterns, one a line, for the only paths that may be touched.
  deny:
    description: Lines of a .gitignore, for paths that must not be touched. They add to .github/**, which only a line such as !.github/CODEOWNERS opens.
  check:
    description: Whether to check the syntax of the planned files.
    default: "true"
  verify:
    description: Your own build or test command. If it fails, the edit is rolled back.
  strict:
    description: Whether to refuse a reply with a code block that would be ignored, other than a command or output.
    default: "false"
  answers:
    description: Answers to the reply's questions, one a line, such as 12=2 or best.
  format:
    description: The only formats to accept, with commas between them, such as search-replace,unified-diff.
  match:
    description: How old text must match. With exact, nothing is repaired and no snippet is merged.
    default: repair
  file:
    description: The path for edits that name none.
  choice:
    description: Which of an API response's alternatives to take, from 0.
  partial:
    description: Whether to write the files whose edits all fit, even if others' do not. The step still fails.
  allow-omissions:
    description: Whether to accept new text that looks abridged.
  allow-private:
    description: Whether to treat files that hold credentials as any other. Their values may then be in the comment.
  encoding:
    description: The encoding of the files that are not UTF-8, such as windows-1252.
  expect:
    description: Hashes that files must have, one a line, as PATH=SHA256.
  verify-timeout:
    description: How long verify may run, such as 30m. The default is 10m.
  max-reply-bytes:
    description: The most bytes that the reply may have.
  max-file-bytes:
    description: The most bytes that an edited file may have.
  max-edits:
    description: The most edits that the reply may have.
  no-sync:
    description: Whether to skip flushes, which guard against power loss.
  diff:
    description: Whether report-file has the change as a diff, that of private files too.
  allow-no-edits:
    description: Whether a reply with no edits, such as "no change is needed", passes. One with code that may be an edit still fails.
  pr-diff:
    description: A file that holds the pull request's diff, as "gh pr diff" prints it. It turns on suggestions-file.
  dry-run:
    description: Whether to plan and check only.
    default: "false"
outputs:
  status:
    description: The report's status, such as applied or conflicts.
    value: ${{ steps.apply.outputs.status }}
  comment-file:
    description: A file that holds the report as a Markdown comment.
    value: ${{ steps.apply.outputs.comment-file }}
  report-file:
    description: A file that holds the report as JSON.
    value: ${{ steps.apply.outputs.report-file }}
  suggestions-file:
    description: With pr-diff, a file that holds the body of a review with suggestions.
    value: ${{ steps.apply.outputs.suggestions-file }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version: stable
        cache: false
    - shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/editblock-bin/" ./cmd/editblock
    - id: apply
      shell: bash
      run: PATH="$RUNNER_TEMP/editblock-bin:$PATH" bash "$GITHUB_ACTION_PATH/internal/scripts/action.sh"
      env:
        INPUT_REPLY: ${{ inputs.reply }}
        INPUT_REPLY_FILE: ${{ inputs.reply-file }}
        INPUT_ROOT: ${{ inputs.root }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ALLOW: ${{ inputs.allow }}
        INPUT_DENY: ${{ inputs.deny }}
        INPUT_CHECK: ${{ inputs.check }}
        INPUT_VERIFY: ${{ inputs.verify }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ANSWERS: ${{ inputs.answers }}
        INPUT_DRY_RUN: ${{ inputs.dry-run }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_MATCH: ${{ inputs.match }}
        INPUT_FILE: ${{ inputs.file }}
        INPUT_CHOICE: ${{ inputs.choice }}
        INPUT_PARTIAL: ${{ inputs.partial }}
        INPUT_ALLOW_OMISSIONS: ${{ inputs.allow-omissions }}
        INPUT_ALLOW_PRIVATE: ${{ inputs.allow-private }}
        INPUT_ENCODING: ${{ inputs.encoding }}
        INPUT_EXPECT: ${{ inputs.expect }}
        INPUT_VERIFY_TIMEOUT: ${{ inputs.verify-timeout }}
        INPUT_MAX_REPLY_BYTES: ${{ inputs.max-reply-bytes }}
        INPUT_MAX_FILE_BYTES: ${{ inputs.max-file-bytes }}
        INPUT_MAX_EDITS: ${{ inputs.max-edits }}
        INPUT_NO_SYNC: ${{ inputs.no-sync }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_ALLOW_NO_EDITS: ${{ inputs.allow-no-edits }}
        INPUT_PR_DIFF: ${{ inputs.pr-diff }}
