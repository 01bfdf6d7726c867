package catalog

import "iter"

// MostRecipes is how many statements may fill one table before its size counts as unknown.
const MostRecipes = 4

// Fill is a statement that puts rows into a table.
type Fill struct {
	Name   Name
	Recipe string // its text, or "" if that was not kept
}

// addFills keeps those that bear on a recipe.
func (c *Catalog) addFills(definitions []Definition) {
	hasRecipe := map[string]bool{}
	for _, d := range definitions {
		if d.Derive != nil || d.Fill != nil && d.Fill.Recipe != "" {
			hasRecipe[d.Name().Table] = true
		}
	}
	for _, d := range definitions {
		if table := d.Name().Table; d.Fill != nil && hasRecipe[table] {
			c.fills[table] = append(c.fills[table], d.Fill)
		}
	}
}

// Fills yields the statements that may put rows into a table, if it has a recipe.
func (c *Catalog) Fills(name Name) iter.Seq[*Fill] {
	return func(yield func(*Fill) bool) {
		for i := 0; c != nil && i < len(c.fills[name.Table]); i++ {
			if fill := c.fills[name.Table][i]; fill.Name.MayBe(name) && !yield(fill) {
				return
			}
		}
	}
}
