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
	known *load  // as it was first observed
	left  string // its script without it
}

// A trial is the rule's work on a host with its guests.
type trial struct {
	before engine.Input
	result engine.Result
	merged []guest
	why    string // for those that are not among merged
}

var errGone = errors.New("an earlier merge has changed the statement")

// locate finds a load in its script as the merges so far have left that.
func (p *planner) locate(l *load) (*reading, *placed, error) {
	script, err := p.script(l.path)
	if err != nil {
		return nil, nil, err
	}
	in := script.Input()
	if changed := p.Changes[l.path]; changed != nil {
		in.Text = changed.Text
	}
	pieces := engine.Analyze(in, p.Catalog)
	if len(pieces) != 1 {
		return nil, nil, errGone
	}
	r := read(in, pieces[0])
	same := slices.DeleteFunc(slices.Clone(r.loads), func(other *placed) bool { return other.rows != l.rows || other.target != l.target })
	// Two loads of one table may differ in their session, which only the first observation has whole.
	twins := slices.DeleteFunc(slices.Clone(l.loads), func(other *load) bool { return other.rows != l.rows || other.target != l.target })
	if len(same) != len(twins) {
		return nil, nil, errGone
	}
	return r, same[slices.Index(twins, l)], nil
}

func (p *planner) guestOf(l, host *load) (guest, error) {
	r, at, err := p.locate(l)
	if err != nil {
		return guest{}, err
	}
	if at.stays != "" {
		return guest{}, errors.New(at.stays)
	}
	left, err := r.without(at, host.path)
	if err != nil {
		return guest{}, err
	}
	in := r.in
	in.Text = left
	remaining := 0
	if r.needsStandIn(at) {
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
	return guest{reading: r, placed: at, known: l, left: left}, nil
}

// settle returns a trial in which every guest is merged, leaving out those that the rule refuses.
func (p *planner) settle(host *reading, own *placed, guests []guest) trial {
	t := p.try(host, own, guests)
	if len(t.merged) == 0 && len(guests) > 1 {
		// One guest can spoil the whole fix.
		guests = slices.DeleteFunc(slices.Clone(guests), func(g guest) bool {
			alone := p.try(host, own, []guest{g})
			if len(alone.merged) == 0 {
				p.refuse(g.known, alone.why)
			}
			return len(alone.merged) == 0
		})
		if t = p.try(host, own, guests); len(t.merged) == 0 && len(guests) > 1 {
			guests = guests[:1]
			t = p.try(host, own, guests)
		}
	}
	for len(t.merged) < len(guests) {
		for _, g := range guests {
			p.refuse(g.known, t.why)
		}
		guests = t.merged
		t = p.try(host, own, guests)
	}
	return t
}

func (p *planner) try(host *reading, own *placed, guests []guest) (t trial) {
	if len(guests) == 0 {
		return t
	}
	settings := *host.in.Settings
	settings.Select = []string{Rule}
	t.before = engine.Input{Path: host.in.Path, Settings: &settings}
	var err error
	if t.before.Text, err = host.with(own, guests); err != nil {
		return trial{why: err.Error()}
	}
	source := own.source.String()
	t.result = engine.Rewrite(t.before, p.Catalog, engine.RewriteOptions{Keep: func(f finding.Finding) bool { return slices.Contains(f.Tables, source) }})
	t.why = "the rule cannot merge the statements"
	if i := slices.IndexFunc(t.result.Declines, func(d finding.Decline) bool { return d.Start >= own.offset }); i >= 0 {
		t.why = cmp.Or(t.result.Declines[i].Reason, t.why)
	}
	if len(t.result.Steps) == 0 {
		return t
	}
	if _, err := p.read[host.in.Path].Encode(t.result.Text); err != nil {
		return trial{why: "the host's encoding cannot store the statement"}
	}
	after := t.before
	after.Text = t.result.Text
	var shared []*sema.Statement
	pieces := engine.Analyze(after, p.Catalog)
	if host.misread(pieces) {
		return trial{why: errClient.Error()}
	}
	for _, piece := range pieces {
		for _, s := range piece.Statements {
			if _, multi := s.Node.(*ast.MultiInsert); multi && writes(s, own.target) {
				shared = append(shared, s)
			}
		}
	}
	t.merged = slices.DeleteFunc(slices.Clone(guests), func(g guest) bool {
		return !slices.ContainsFunc(shared, func(s *sema.Statement) bool { return writes(s, g.target) })
	})
	t.why = strings.Clone(t.why)
	return t
}

func writes(s *sema.Statement, name catalog.Name) bool {
	return slices.ContainsFunc(s.Writes, func(write sema.Write) bool { return write.Name == name })
}
