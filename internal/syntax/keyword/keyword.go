// Package keyword names the words that steer the parser or that an engine
// reserves. Words of a single rare clause, such as SERDEPROPERTIES, are not
// here: the parser matches those by their text.
package keyword

import "github.com/odpsfmt/odpsfmt/ast"

// IsReserved reports whether k is never a bare name.
func IsReserved(k ast.Keyword) bool { return And <= k && k <= Where }

// EndsOperand reports whether k, after an expression or a table, goes on with
// the statement instead of being an alias.
func EndsOperand(k ast.Keyword) bool { return And <= k && k <= ZOrder }

// IsType reports whether k is the first word of a built-in type.
func IsType(k ast.Keyword) bool { return Array <= k && k <= Varchar }

// Text returns k in lower case.
func Text(k ast.Keyword) string { return spellings[k] }

const slotBits = 10

// Tail is the last eight bytes of a word of ASCII letters, digits and underscores, whatever their case.
type Tail uint64

// With returns the tail of a word that is one byte longer.
func (t Tail) With(c byte) Tail { return t<<8 | Tail(c|0x20) }

func (t Tail) slot() uint64 { return uint64(t) * 0x9E3779B97F4A7C15 >> (64 - slotBits) }

func tailOf(word string) (t Tail) {
	for i := range len(word) {
		t = t.With(word[i])
	}
	return t
}

// table is an open-addressed hash table, which needs no lower-case copy of the word.
var table, tails = func() (table [1 << slotBits]uint8, tails [count]Tail) {
	for k := None + 1; k < count; k++ {
		tails[k] = tailOf(spellings[k])
		i := tails[k].slot()
		for table[i] != 0 {
			i = (i + 1) % (1 << slotBits)
		}
		table[i] = uint8(k)
	}
	return table, tails
}()

// Find is Lookup for a word that has a Tail.
func Find(word string, tail Tail) ast.Keyword {
	for i := tail.slot(); table[i] != 0; i = (i + 1) % (1 << slotBits) {
		if k := table[i]; tails[k] == tail && (len(word) < 8 || Spells(word, spellings[k])) {
			return ast.Keyword(k)
		}
	}
	return None
}

// Lookup returns the keyword that word spells in any letter case, or None.
func Lookup(word string) ast.Keyword {
	if k := Find(word, tailOf(word)); Spells(word, spellings[k]) {
		return k
	}
	return None
}

// Spells reports whether word is lower but for the case of its ASCII letters.
// Unicode folding would be wrong here: it takes the Kelvin sign for a K.
func Spells(word, lower string) bool {
	if len(word) != len(lower) {
		return false
	}
	for i := range len(word) {
		c := word[i]
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		if c != lower[i] {
			return false
		}
	}
	return true
}
