package catalog

import (
	"maps"
)

// Replace returns a catalog in which the named tables, of any project, have
// only the definitions given. It costs a fraction of New, which matters to an
// editor, where DDL changes at every key.
func (c *Catalog) Replace(tables map[string]bool, definitions []Definition) *Catalog {
	next, added := New(nil), New(definitions)
	next.definitions, next.fills = maps.Clone(c.definitions), maps.Clone(c.fills)
	for table := range tables {
		delete(next.definitions, table)
		delete(next.fills, table)
	}
	maps.Copy(next.definitions, added.definitions)
	maps.Copy(next.fills, added.fills)
	next.templated, next.bound = maps.Clone(c.templated), maps.Clone(c.bound)
	maps.DeleteFunc(next.templated, func(name Name, _ int) bool { return tables[name.Table] })
	maps.DeleteFunc(next.bound, func(name boundName, _ []*Definition) bool { return tables[name.Table] })
	maps.Copy(next.templated, added.templated)
	maps.Copy(next.bound, added.bound)
	return next
}
