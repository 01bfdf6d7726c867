// Package words looks for several words at once, in one quick pass that spares most scripts a closer look.
package words

import (
	"math/bits"
	"strings"
)

// places is how many of a word's first bytes must match before the rest is compared.
const places = 4

// Set is up to 64 words, to be found in any letter case.
type Set struct {
	words []string
	at    [256][places]uint64 // the words that have a byte in each of their first places
}

// New takes words in lower-case ASCII.
func New(words ...string) *Set {
	s := &Set{words: words}
	for i, word := range words {
		upper := strings.ToUpper(word)
		for place := range min(len(word), places) {
			s.at[word[place]][place] |= 1 << i
			s.at[upper[place]][place] |= 1 << i
		}
		for place := len(word); place < places; place++ {
			for c := range s.at {
				s.at[c][place] |= 1 << i
			}
		}
	}
	return s
}

// AnyIn reports whether one of the words occurs in text, even inside another word.
func (s *Set) AnyIn(text string) bool {
	var one, two, three, four uint64 // the words that start with so many of the last bytes
	for i := range len(text) {
		at := &s.at[text[i]]
		if one, two, three, four = at[0], one&at[1], two&at[2], three&at[3]; four != 0 && s.starts(text[i+1-places:], four) {
			return true
		}
	}
	for i := max(len(text)-places+1, 0); i < len(text); i++ {
		if s.starts(text[i:], s.at[text[i]][0]) {
			return true
		}
	}
	return false
}

// starts reports whether text starts with one of some words.
func (s *Set) starts(text string, some uint64) bool {
	for ; some != 0; some &= some - 1 {
		if word := s.words[bits.TrailingZeros64(some)]; len(word) <= len(text) && strings.EqualFold(text[:len(word)], word) {
			return true
		}
	}
	return false
}
