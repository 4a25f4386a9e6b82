package batch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/editblock/editblock"
)

// Options adjust one job. Those that are not set are the runner's.
type Options struct {
	// Formats names the formats to accept.
	Formats []string `json:"formats"`
	// Match is "exact" or "repair".
	Match string `json:"match"`
	// File is the target of edits that name none.
	File           string `json:"file"`
	Strict         *bool  `json:"strict"`
	AllowOmissions *bool  `json:"allowOmissions"`
	Partial        *bool  `json:"partial"`
	// Answers settle the reply's questions, as those of apply.Options do. They add to the runner's.
	Answers []string `json:"answers"`
	// AllowAnyJSON takes JSON of no known shape as a model's text that holds no edits. Otherwise it is an error.
	AllowAnyJSON bool `json:"allowAnyJSON"`
	// Base is the git revision that the model saw, for a job with a Root or a Commit.
	Base string `json:"base"`
	// Diff asks for the diff in the report.
	Diff *bool `json:"diff"`
	// DryRun writes nothing. No job can turn a runner's dry run off.
	DryRun bool `json:"dryRun"`
}

func decodeOptions(data []byte) (opts Options, err error) {
	if len(data) == 0 {
		return opts, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&opts)
	wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case ok && wrongType.Field == "":
		return opts, errors.New(`"options" must be an object`)
	case ok:
		return opts, fmt.Errorf("the option %q cannot take a JSON %s", wrongType.Field, wrongType.Value)
	case err != nil:
		const names = "formats, match, file, base, strict, allowOmissions, allowAnyJSON, partial, answers, diff and dryRun"
		return opts, fmt.Errorf("%w; the options are %s", err, names)
	}
	return opts, nil
}

// over returns the runner's options with the job's in their place.
func (o Options) over(opts editblock.Options) (editblock.Options, error) {
	switch o.Match {
	case "":
	case "exact", "repair":
		opts.Plan.Exact = o.Match == "exact"
	default:
		return opts, fmt.Errorf("unknown match %q; use exact or repair", o.Match)
	}
	if len(o.Formats) > 0 {
		opts.Parse.Only = o.Formats
	}
	opts.Parse.File = cmp.Or(o.File, opts.Parse.File)
	opts.Strict = *cmp.Or(o.Strict, &opts.Strict)
	opts.Plan.AllowOmissions = *cmp.Or(o.AllowOmissions, &opts.Plan.AllowOmissions)
	opts.Plan.Partial = *cmp.Or(o.Partial, &opts.Plan.Partial)
	opts.Plan.Answers = slices.Concat(opts.Plan.Answers, o.Answers)
	opts.DryRun = opts.DryRun || o.DryRun
	return opts, opts.Parse.Validate()
}
