package batch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/editblock/editblock"
	"github.com/editblock/editblock/apply"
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
	// Allow and Deny are patterns from the job's own root. The runner's hold too.
	Allow []string `json:"allow"`
	Deny  []string `json:"deny"`
	// Expect maps paths to the SHA-256 that their files must have.
	Expect map[string]string `json:"expect"`
	// Check asks for [Runner.Check]. No job can turn a runner's own check off.
	Check bool `json:"check"`
	// Encoding is that of the files that are not UTF-8.
	Encoding string `json:"encoding"`
	// Choice picks one of an API response's alternatives.
	Choice *int `json:"choice"`
	// Result, if it is false, leaves the result out of the report.
	Result *bool `json:"result"`
	// AllowAnyJSON takes JSON of no known shape as a model's text that holds no edits. Otherwise it is an error.
	AllowAnyJSON bool `json:"allowAnyJSON"`
	// Base is the git revision that the model saw, for a job with a Root or a Commit.
	Base string `json:"base"`
	// Diff asks for the diff in the report.
	Diff *bool `json:"diff"`
	// DryRun writes nothing. No job can turn a runner's dry run off.
	DryRun bool `json:"dryRun"`
}

const optionNames = "formats, match, file, choice, base, expect, strict, allowOmissions, allowAnyJSON, partial, " +
	"answers, allow, deny, check, encoding, diff, result and dryRun"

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
	case err != nil && (strings.HasSuffix(err.Error(), `"verify"`) || strings.HasSuffix(err.Error(), `"allowPrivate"`)):
		return opts, fmt.Errorf("%w; no job can give verify or allowPrivate", err)
	case err != nil:
		return opts, fmt.Errorf("%w; those of a job are %s", err, optionNames)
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
	if o.Allow != nil && len(o.Allow) == 0 {
		return opts, errors.New(`the option "allow" is empty; leave it out to allow all paths`)
	}
	if opts.Parse.Choice = *cmp.Or(o.Choice, &opts.Parse.Choice); opts.Parse.Choice < 0 {
		return opts, errors.New(`the option "choice" cannot be negative`)
	}
	opts.Plan.Outer = apply.Scope{Allow: opts.Plan.Allow, Deny: opts.Plan.Deny}
	opts.Plan.Allow, opts.Plan.Deny = o.Allow, o.Deny
	for _, name := range slices.Sorted(maps.Keys(o.Expect)) {
		opts.Plan.Expect = append(slices.Clip(opts.Plan.Expect), apply.Expectation{Path: name, Hash: o.Expect[name]})
	}
	opts.Plan.Encoding = cmp.Or(o.Encoding, opts.Plan.Encoding)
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
