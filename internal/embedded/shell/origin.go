package shell

import "sort"

// origin is the part of the script that one byte of SQL comes from.
type origin struct {
	start, end int
	quoting    quoting
	expanded   bool
}

// A stretch is some bytes of SQL, from an offset on. Those of an expansion share
// its origin. Any others follow the first through the script, byte for byte.
type stretch struct {
	inSQL int
	origin
}

// originOf takes the offset of a byte of Text.
func (s *SQL) originOf(inSQL int) origin {
	in := s.stretches[sort.Search(len(s.stretches), func(i int) bool { return s.stretches[i].inSQL > inSQL })-1]
	if past := inSQL - in.inSQL; past > 0 && !in.expanded {
		return origin{start: in.end + past - 1, end: in.end + past, quoting: in.quoting}
	}
	return in.origin
}

// Offset turns an offset in Text into one in the script.
func (s *SQL) Offset(inSQL int) int {
	switch {
	case s.Text == "":
		return s.start
	case inSQL >= len(s.Text):
		return s.originOf(len(s.Text) - 1).end
	}
	return s.originOf(inSQL).start
}

func (s *SQL) splitsExpansion(at int) bool {
	return at > 0 && at < len(s.Text) && s.originOf(at).expanded && s.originOf(at) == s.originOf(at-1)
}
