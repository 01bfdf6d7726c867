package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/odpsfmt/odpsfmt/internal/embedded"
	"github.com/odpsfmt/odpsfmt/internal/engine/guard"
	"github.com/odpsfmt/odpsfmt/internal/rule"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
)

const reportIt = "; this is a bug in odpsfmt, please report it"

// candidate is a finding at the file's offsets. Its fix has passed the first
// layer of the guard, and must pass vet before it leaves the engine.
type candidate struct {
	finding.Finding
	proposal  *rule.Proposal // at the offsets of its unit
	unit      *unit
	violation *guard.Violation // set by vet
}

// run checks every unit with one rule.
func (d *document) run(r *rule.Def) (found []*candidate, declines []finding.Decline) {
	for i := range d.units {
		u := &d.units[i]
		if r.GainsNothing != nil && r.GainsNothing(u.context.Dialect) && !slices.Contains(u.context.Settings.Select, r.Name) {
			continue
		}
		proposals, declined := u.context.Run(r)
		for _, decline := range declined {
			if !u.shields(r.Name, decline.Start, decline.End) {
				decline.Start, decline.End = u.offset(decline.Start), u.offset(decline.End)
				declines = append(declines, decline)
			}
		}
		for _, p := range proposals {
			if u.shields(r.Name, p.Start, p.End) {
				continue
			}
			c := &candidate{Finding: p.Finding, proposal: p, unit: u}
			c.Start, c.End, c.Fix = u.offset(p.Start), u.offset(p.End), nil
			if p.Fix != nil && len(p.Fix.Edits) > 0 {
				if why := u.context.OnlyForSpeed(p); why != nil {
					declines = append(declines, declineOf(c.Finding, why))
					continue
				}
				why := u.guard.Deny(p)
				withdrawn := why != nil && r.NeedsFix
				if why == nil {
					c.Fix, why = u.place(p.Fix)
				}
				if why != nil {
					declines = append(declines, declineOf(c.Finding, why))
				}
				if withdrawn {
					continue
				}
			}
			found = append(found, c)
		}
	}
	return found, declines
}

func (d *document) interests(r *rule.Def) bool {
	found, declines := d.run(r)
	return len(found)+len(declines) > 0
}

func declineOf(f finding.Finding, why *rule.Refusal) finding.Decline {
	return finding.Decline{Rule: f.Rule, Start: f.Start, End: f.End, Reason: why.Reason, Detail: why.Detail, Needs: why.Needs}
}

// place returns a fix with its edits at the file's offsets, or says why it cannot.
func (u *unit) place(fix *finding.Fix) (*finding.Fix, *rule.Refusal) {
	if slices.ContainsFunc(fix.Edits, func(e finding.Edit) bool { return u.directives.Frozen(e.Start, e.End) }) {
		return nil, &rule.Refusal{Reason: "the fix would change text that is switched off", Detail: "move the off and on directives"}
	}
	edits, err := u.edits(slices.Clone(fix.Edits))
	if err != nil {
		return nil, &rule.Refusal{Reason: "the fix cannot be written into the shell script", Detail: err.Error()}
	}
	placed := *fix
	placed.Edits = edits
	return &placed, nil
}

// vet puts compatible fixes through the second layer of the guard, and reports whether all passed.
func (d *document) vet(fixes []*candidate) (passed bool) {
	byUnit := map[*unit][]*rule.Proposal{}
	for _, c := range fixes {
		byUnit[c.unit] = append(byUnit[c.unit], c.proposal)
	}
	violations := map[*rule.Proposal]*guard.Violation{}
	for u, proposals := range byUnit {
		maps.Copy(violations, u.guard.Check(proposals))
	}
	passed = len(violations) == 0
	for _, c := range fixes {
		c.violation = violations[c.proposal]
		if raise := c.proposal.Fix.RaisesBill; raise != c.Fix.RaisesBill {
			c.Fix.RaisesBill, c.Message = raise, c.proposal.Message+"; the fix can raise the bill, by "+raise
		}
	}
	return (d.units[0].embedded == nil || d.keepsHost(fixes)) && passed
}

// keepsHost reports whether a script in another language still holds as much SQL after some fixes. If not, it refuses those to blame.
func (d *document) keepsHost(fixes []*candidate) bool {
	in := d.in
	in.Text = finding.Apply(in.Text, editsOf(fixes))
	in.Host = embedded.Open(in.Text)
	violation := &guard.Violation{Refusal: &rule.Refusal{Reason: "not parse"}, Bug: true}
	if len(in.Text) > embedded.MaxSize {
		violation = &guard.Violation{Refusal: &rule.Refusal{
			Reason: "the shell script would be too large", Detail: fmt.Sprintf("past %d KB it could not be read again: split it", embedded.MaxSize>>10),
		}}
	} else if found, skipped := pieces(in); len(found) == len(d.pieces) && len(skipped) <= len(d.skipped) {
		d.vetted = in.Host
		return true
	} else if half := len(fixes) / 2; half > 0 {
		if first, second := d.keepsHost(fixes[:half]), d.keepsHost(fixes[half:]); !first || !second {
			return false
		}
	}
	for _, c := range fixes {
		c.violation = violation
	}
	return false
}

// vetEach vets fixes that stand alone, and so may overlap.
func (d *document) vetEach(found []*candidate, independent bool) {
	waiting := slices.DeleteFunc(slices.Clone(found), func(c *candidate) bool { return c.Fix == nil })
	for len(waiting) > 0 {
		var chosen []*candidate
		chosen, waiting = compatible(waiting, independent)
		d.vet(chosen)
	}
}

// asBug is the finding that stands for a fix which broke the text.
func asBug(f finding.Finding, violation *guard.Violation) finding.Finding {
	f.Severity, f.Message, f.Fix = finding.Error, "a fix was dropped, since it would "+violation.Reason+reportIt, nil
	return f
}
