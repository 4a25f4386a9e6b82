name: Edit
on:
  pull_request:
    types: [labeled]
permissions:
  contents: write
  pull-requests: write
jobs:
  edit:
    if: github.event.label.name == 'edit' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.head_ref }}
          fetch-depth: 0 # so that it has the base
          persist-credentials: false # verify runs the model's code
      - run: ./ask-the-model > "$RUNNER_TEMP/response.json"
      - id: edit
        uses: editblock/editblock@main
        with:
          reply-file: ${{ runner.temp }}/response.json
          base: ${{ github.event.pull_request.head.sha }} # what the model saw
          verify: make test
          allow-no-edits: true
      - if: steps.edit.outputs.status == 'applied'
        run: |
          jq -j '.files[] | .path, .from // empty | . + "\u0000"' "$REPORT" |
            git --literal-pathspecs add --pathspec-from-file=- --pathspec-file-nul
          git -c user.name=editblock -c user.email=editblock@users.noreply.github.com commit -m 'Apply the edits'
          gh auth setup-git
          git push
        env:
          GH_TOKEN: ${{ github.token }}
          REPORT: ${{ steps.edit.outputs.report-file }}
      - if: ${{ !cancelled() && steps.edit.outputs.comment-file }}
        run: gh pr comment "$NUMBER" --body-file "$COMMENT"
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          COMMENT: ${{ steps.edit.outputs.comment-file }}
