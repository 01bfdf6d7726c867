package merge

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/catalog"
	"github.com/odpsfmt/odpsfmt/internal/engine"
	"github.com/odpsfmt/odpsfmt/internal/rule/finding"
	"github.com/odpsfmt/odpsfmt/internal/sema"
)

// guest is a load about to leave its script.
type guest struct {
	*reading
	*placed
	known *load // as it was first observed
}

// A trial is the rule's work on a host with its guests.
type trial struct {
	texts  map[string]string // of the scripts that it changes, by path
	before engine.Input
	steps  []engine.Step
	merged []*load
}

var errGone = errors.New("an earlier merge has changed the statement")

// locate finds a load in its script as the merges so far and a trial have left that. A stage becomes a statement first.
func (p *planner) locate(l *load, t *trial) (*reading, *placed, error) {
	script, err := p.script(l.path)
	if err != nil {
		return nil, nil, err
	}
	in := script.Input()
	if text, changed := t.texts[l.path]; changed {
		in.Text = text
	} else if change := p.Changes[l.path]; change != nil {
		in.Text = change.Text
	}
	r, same := p.find(in, l.isTwin)
	// Two loads of one table may differ in their session, which only the first observation has whole.
	twins := slices.DeleteFunc(slices.Clone(l.loads), func(other *load) bool { return !l.isTwin(other) })
	if len(same) != len(twins) {
		return nil, nil, errGone
	}
	if l.stage != nil {
		return p.split(l, r, same[slices.Index(twins, l)])
	}
	return r, same[slices.Index(twins, l)], nil
}

func (l *load) isTwin(other *load) bool {
	if l.stage == nil || other.stage == nil {
		return l.stage == other.stage && other.rows == l.rows && other.target == l.target
	}
	return other.stage.query == l.stage.query && other.target == l.target
}

// split returns the script in which a stage is a statement of its own, and that statement.
func (p *planner) split(l *load, r *reading, at *placed) (*reading, *placed, error) {
	text, err := r.storing(at, l.stage.table.Table)
	if err != nil {
		return nil, nil, err
	}
	in := r.in
	in.Text = text
	split, stored := p.find(in, func(other *load) bool {
		return other.stage == nil && other.target == l.stage.table && other.rows == l.rows
	})
	if len(stored) != 1 || len(split.Statements) != len(r.Statements)+2 {
		return nil, nil, errors.New("the subquery cannot be made a statement of its own")
	}
	if r.misread([]*sema.Script{split.Script}) {
		return nil, nil, errClient
	}
	return split, stored[0], nil
}

// find reads a script, and returns those of its loads that are wanted.
func (p *planner) find(in engine.Input, wanted func(*load) bool) (*reading, []*placed) {
	pieces := engine.Analyze(in, p.Catalog)
	if len(pieces) != 1 {
		return nil, nil
	}
	r := read(in, pieces[0])
	return r, slices.DeleteFunc(slices.Clone(r.loads), func(l *placed) bool { return !wanted(l.load) })
}

// takeOut removes a load from its script within a trial.
func (p *planner) takeOut(l, host *load, t *trial) (guest, error) {
	r, at, err := p.locate(l, t)
	if err != nil {
		return guest{}, err
	}
	if at.stays != "" {
		return guest{}, errors.New(at.stays)
	}
	in := r.in
	if in.Text, err = r.without(at, host.path, l.stage != nil); err != nil {
		return guest{}, err
	}
	remaining := 0
	if r.needsStandIn(at) && l.path != host.path {
		remaining--
	}
	pieces := engine.Analyze(in, p.Catalog)
	if r.misread(pieces) {
		return guest{}, errClient
	}
	for _, piece := range pieces {
		remaining += len(piece.Statements)
	}
	if remaining != len(r.Statements)-len(at.setup)-1-len(at.sequels) {
		return guest{}, errQuoting
	}
	t.texts[l.path] = in.Text
	return guest{reading: r, placed: at, known: l}, nil
}

// settle returns a trial in which every guest is merged, leaving out those that are refused.
func (p *planner) settle(host *load, guests []*load) *trial {
	for _, l := range append([]*load{host}, guests...) {
		if l.stage != nil {
			p.nameStage(l)
		}
	}
	t := p.try(host, guests)
	if len(t.merged) == 0 && len(guests) > 1 {
		// One guest can spoil the whole fix.
		guests = slices.DeleteFunc(slices.Clone(guests), func(l *load) bool { return len(p.try(host, []*load{l}).merged) == 0 })
		if t = p.try(host, guests); len(t.merged) == 0 && len(guests) > 1 {
			guests = guests[:1]
			t = p.try(host, guests)
		}
	}
	for len(t.merged) < len(guests) {
		guests = t.merged
		t = p.try(host, guests)
	}
	return t
}

// try notes the reason for each guest that it does not merge. Its texts are right only if it merges them all.
func (p *planner) try(host *load, loads []*load) *trial {
	t := &trial{texts: map[string]string{}}
	var guests []guest
	for _, l := range loads {
		if g, err := p.takeOut(l, host, t); err != nil {
			p.refuse(l, err.Error())
		} else {
			guests = append(guests, g)
		}
	}
	if guests == nil {
		return t
	}
	r, own, err := p.locate(host, t)
	if err != nil {
		p.refuse(host, err.Error())
		return t
	}
	shared, why := p.share(r, own, guests, t)
	for _, g := range guests {
		if slices.ContainsFunc(shared, func(s *sema.Statement) bool { return writes(s, g.target) }) {
			t.merged = append(t.merged, g.known)
		} else {
			p.refuse(g.known, strings.Clone(why))
		}
	}
	return t
}

// share runs the rule on a host with its guests. It returns the multi-inserts that fill the host's target, and why a guest may be in none.
func (p *planner) share(host *reading, own *placed, guests []guest, t *trial) (shared []*sema.Statement, why string) {
	settings := *host.in.Settings
	settings.Select = []string{Rule}
	t.before = engine.Input{Path: host.in.Path, Settings: &settings}
	var err error
	if t.before.Text, err = host.with(own, guests); err != nil {
		return nil, err.Error()
	}
	source := own.source.String()
	result := engine.Rewrite(t.before, p.Catalog, engine.RewriteOptions{Keep: func(f finding.Finding) bool { return slices.Contains(f.Tables, source) }})
	why = "the rule cannot merge the statements"
	if i := slices.IndexFunc(result.Declines, func(d finding.Decline) bool { return d.Start >= own.offset }); i >= 0 {
		why = cmp.Or(result.Declines[i].Reason, why)
	}
	if len(result.Steps) == 0 {
		return nil, why
	}
	if _, err := p.read[host.in.Path].Encode(result.Text); err != nil {
		return nil, "the host's encoding cannot store the statement"
	}
	after := t.before
	after.Text, t.texts[after.Path], t.steps = result.Text, result.Text, result.Steps
	pieces := engine.Analyze(after, p.Catalog)
	if host.misread(pieces) {
		return nil, errClient.Error()
	}
	for _, piece := range pieces {
		for _, s := range piece.Statements {
			if _, multi := s.Node.(*ast.MultiInsert); multi && writes(s, own.target) {
				shared = append(shared, s)
			}
		}
	}
	return shared, why
}

func writes(s *sema.Statement, name catalog.Name) bool {
	return slices.ContainsFunc(s.Writes, func(write sema.Write) bool { return write.Name == name })
}
