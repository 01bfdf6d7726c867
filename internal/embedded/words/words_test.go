package words

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAgreesWithAPlainSearch(t *testing.T) {
	list := []string{"b(", "abc", "ccab", "aabcc", "cbacba"}
	random, found := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 20_000 {
		text, some := make([]byte, random.IntN(12)), list[i%len(list):]
		for k := range text {
			text[k] = "abcABC("[random.IntN(7)]
		}
		want := slices.ContainsFunc(some, func(word string) bool { return strings.Contains(strings.ToLower(string(text)), word) })
		require.Equal(t, want, New(some...).AnyIn(string(text)), "%q in %s", some, text)
		if want {
			found++
		}
	}
	require.Greater(t, found, 500)
}
