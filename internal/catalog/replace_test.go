package catalog

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReplaceIsNew(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 5))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	ids := []string{"user_id", "shop_id"}
	script := func(db string) Variables { return Variables{Values: map[string]string{"db": db}} }

	var all []Definition
	c := New(nil)
	for range 500 {
		changed := map[string]bool{}
		var added []Definition
		for range 1 + random.IntN(3) {
			table := pick("a", "b", "c", "d", "e", "f")
			changed[table] = true
			for range random.IntN(3) {
				added = append(added, Definition{Table: &Table{
					Name:    Name{Project: pick("", "p", "q", "${db}"), Table: table},
					Columns: []Column{{Name: pick(ids...), Type: Type(pick("BIGINT", "STRING", "INT"))}},
					View:    random.IntN(5) == 0,
				}, Variables: script(pick("ods", "dwd"))})
			}
		}
		all = slices.DeleteFunc(all, func(d Definition) bool { return changed[d.Table.Name.Table] })
		all = append(all, added...)
		c = c.Replace(changed, added)

		want := New(all)
		require.Equal(t, want.Tables(), c.Tables())
		in := func() Variables { return script("ods") }
		for _, table := range want.Tables() {
			require.Equal(t, want.LookupIn(in)(table.Name), c.LookupIn(in)(table.Name))
		}
	}
}
