package engine

import (
	"fmt"
	"slices"

	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/config/directive"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/sema"
	"github.com/odpsfmt/odpsfmt/internal/syntax/parser"
	"github.com/odpsfmt/odpsfmt/internal/syntax/position"
)

// A rule runs again until it changes nothing, since fixes that overlap wait
// for the next round, and the list of rules likewise. Both bounds are far
// above what nesting needs: reaching one means that a fix keeps firing.
const (
	maxRounds = 300
	maxCycles = 10
)

// RewriteOptions choose among the fixes.
type RewriteOptions struct {
	SafeOnly bool
	// Why asks for Result.Declines to list unsafe fixes that SafeOnly left out too.
	Why bool
	// Keep, if set, decides on each finding. Its offsets refer to the original text.
	Keep func(finding.Finding) bool
	// Observe, if set, is shown each piece of the original text, as Pieces yields them.
	Observe func(piece *sema.Script)
}

// Step is what one rule did. Its offsets refer to the text before it: that of
// the previous step, or the original.
type Step struct {
	Rule     string
	Text     string            // the whole script afterwards
	Findings []finding.Finding // those it fixed; their fixes carry no edits
	Edits    []finding.Edit    // in order and apart; together they give Text
}

// Result is a rewritten script. Its offsets refer to the original text.
type Result struct {
	Text     string
	Steps    []Step
	Applied  []finding.Finding // their fixes carry no edits
	Warnings []finding.Finding // syntax errors, SQL that was skipped, and fixes that were dropped
	Declines []finding.Decline
	Err      error // a bad directive; Text is then unchanged
}

func (in Input) failed(offset int, message string) Result {
	at := position.NewIndex(in.Text).Point(offset, position.Characters)
	return Result{Text: in.Text, Err: fmt.Errorf("%s:%d:%d: %s", in.Path, at.Line, at.Column, message)}
}

// Rewrite applies the fixes of the selected rules until none is left.
func Rewrite(in Input, cat *catalog.Catalog, options RewriteOptions) Result {
	r := rewriter{options: options, current: newVersion(in, cat, directive.Reader{}), dropped: map[site]bool{}}
	defer func() { r.current.release() }()
	rules, reportsSyntax := selected(in.Settings, func(r *rule.Def) bool { return r.Core }), !slices.Contains(in.Settings.Ignore, syntaxRule)
	var syntax Report
	for doc := range r.current.documentsFor(nil, rules) {
		if options.Observe != nil {
			for _, piece := range doc.scripts() {
				options.Observe(piece)
			}
		}
		if bad := doc.badDirectives(); len(bad) > 0 {
			return in.failed(bad[0].Start, bad[0].Message)
		}
		if reportsSyntax {
			syntax.add(doc, Rule(syntaxRule))
		}
	}
	if reportsSyntax {
		r.Warnings = slices.Concat(syntax.Findings, grouped(r.current.skipped))
	}
	if stuck := r.settle(rules); stuck != nil {
		unsettled := finding.Finding{Rule: stuck.Name, Severity: finding.Error, Message: "the file was left unchanged, since its rewrite does not settle" + reportIt}
		return Result{Text: in.Text, Warnings: append(r.Warnings, unsettled)}
	}
	if r.Text = r.current.in.Text; len(r.Text) > parser.MaxSize && len(r.Steps) > 0 {
		r.Warnings = append(r.Warnings, finding.Finding{Rule: r.Steps[len(r.Steps)-1].Rule, Severity: finding.Warning, Message: fmt.Sprintf(
			"these edits take the script past the limit of %d MiB, so no further edit was looked for; split the script", parser.MaxSize>>20)})
	}
	finding.Sort(r.Applied)
	finding.Sort(r.Warnings)
	sortDeclines(r.Declines)
	return r.Result
}

type rewriter struct {
	Result
	options RewriteOptions
	current *version
	history history
	dropped map[site]bool

	step      Step // under way
	stepStart int  // its first revision in history
}

// site identifies a finding across rounds.
type site struct {
	rule  string
	start int
}

// settle runs the rules until all have seen the final text, or returns one that keeps changing it.
func (r *rewriter) settle(rules []*rule.Def) *rule.Def {
	for turn, quiet := 0, 0; quiet < len(rules); turn++ {
		def := rules[turn%len(rules)]
		r.step, r.stepStart = Step{Rule: def.Name}, len(r.history)
		rounds := 0
		for r.round(def, rules, turn < len(rules) && rounds == 0) {
			if rounds++; rounds == maxRounds || turn >= maxCycles*len(rules) {
				return def
			}
		}
		quiet++
		if rounds > 0 {
			quiet = 1
			r.step.Text, r.step.Edits = r.current.in.Text, r.history[r.stepStart:].edits(r.current.in.Text)
			finding.Sort(r.step.Findings)
			r.Steps = append(r.Steps, r.step)
		}
	}
	return nil
}

// round applies as many of a rule's fixes as go together, and reports whether any did.
func (r *rewriter) round(def *rule.Def, rules []*rule.Def, first bool) bool {
	if slices.Contains(r.current.idle, def) {
		return false
	}
	var edits []finding.Edit
	for doc := range r.current.documentsFor(def, rules) {
		chosen := r.choose(doc, def, first, edits)
		for _, c := range chosen {
			r.Applied = append(r.Applied, r.history.placed(c.Finding))
			r.step.Findings = append(r.step.Findings, r.history[r.stepStart:].placed(c.Finding))
		}
		edits = append(edits, editsOf(chosen)...)
	}
	if edits == nil {
		return false
	}
	in := r.current.in
	in.Text, in.Host = finding.Apply(in.Text, edits), r.current.vetted
	r.current.release()
	r.current, r.history = newVersion(in, r.current.catalog, r.current.reader), append(r.history, newRevision(edits))
	return true
}

// choose returns fixes that go together, also with the edits of earlier documents, and have passed the guard.
func (r *rewriter) choose(doc *document, def *rule.Def, first bool, earlier []finding.Edit) []*candidate {
	findings, declines := doc.run(def)
	if first {
		// Later rounds would also list the new SQL, which nobody asked about.
		for _, decline := range declines {
			decline.Start, decline.End = r.history.original(decline.Start, decline.End)
			r.Declines = append(r.Declines, decline)
		}
	}
	findings = slices.DeleteFunc(findings, func(c *candidate) bool {
		return !r.wanted(c.Finding, first) || len(earlier) > 0 && c.Fix.Edits[0].Start <= earlier[len(earlier)-1].End
	})
	for len(findings) > 0 {
		if chosen, _ := compatible(findings, def.Independent); doc.vet(chosen) {
			return chosen
		}
		findings = slices.DeleteFunc(findings, r.drop)
	}
	return nil
}

func (r *rewriter) wanted(f finding.Finding, first bool) bool {
	if f.Fix == nil {
		return false
	}
	f = r.history.placed(f)
	if r.dropped[site{f.Rule, f.Start}] || r.options.Keep != nil && !r.options.Keep(f) {
		return false
	}
	withheld := r.options.SafeOnly && f.Fix.Safety == finding.Unsafe
	if withheld && first && r.options.Why {
		r.Declines = append(r.Declines, finding.Decline{
			Rule: f.Rule, Start: f.Start, End: f.End, Reason: "the fix is unsafe", Detail: f.Fix.Effect + "; run without --safe",
		})
	}
	return !withheld
}

// drop records a fix that the guard refused, and reports whether it did.
func (r *rewriter) drop(c *candidate) bool {
	if c.violation == nil {
		return false
	}
	f := r.history.placed(c.Finding)
	r.dropped[site{f.Rule, f.Start}] = true
	if c.violation.Bug {
		r.Warnings = append(r.Warnings, asBug(f, c.violation))
	} else {
		r.Declines = append(r.Declines, declineOf(f, c.violation.Refusal))
	}
	return true
}
