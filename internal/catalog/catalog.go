package catalog

import (
	"cmp"
	"slices"
	"sort"
	"sync"
)

// maxDerivationDepth bounds chains of tables that are made from each other.
const maxDerivationDepth = 2000

// Lookup finds a table, or returns nil.
type Lookup func(Name) *Table

// Definition is one source's word on a table.
type Definition struct {
	Table *Table
	// Derive completes a table that is made from others: a view, CREATE TABLE
	// AS or LIKE. It runs at most once for each catalog, on first use.
	Derive func(Lookup) *Table
	// Alters marks a change to a table that was created elsewhere.
	Alters bool
	// Reshapes marks a change after which no list of the columns can be trusted.
	Reshapes bool
	// Replaces marks a statement after which the table is certainly as it
	// says, unlike CREATE TABLE IF NOT EXISTS.
	Replaces bool
	// Temporary marks a table that ends with its script's session.
	Temporary bool
	// Fill stands instead of Table for a statement that only puts rows into one.
	Fill *Fill
	// Variables are those of its script.
	Variables Variables
}

// Name returns that of the table.
func (d *Definition) Name() Name {
	if d.Fill != nil {
		return d.Fill.Name
	}
	return d.Table.Name
}

// Catalog is every known table. It is safe for concurrent use, and a nil
// Catalog is empty.
type Catalog struct {
	definitions map[string][]*Definition    // by table name, in the order given
	fills       map[string][]*Fill          // by table name
	templated   map[Name]int                // how many definitions each name with a placeholder has
	bound       map[boundName][]*Definition // those definitions, by what their scripts mean

	merged sync.Map // Name to derivation

	mutex    sync.Mutex                          // guards the rest
	byFile   map[string]map[string][]*Definition // by table name, then by path
	derived  map[*Definition]*derivation
	narrowed map[boundName]*Table
	merging  map[Name]bool
	depth    int
}

type derivation struct {
	table *Table
	// cyclic is set while it runs, and stays set if it leads to a cycle. Such
	// a table is left unknown, so that the order of look-ups never matters.
	cyclic bool
}

// New indexes definitions. They are merged and derived on first use.
func New(definitions []Definition) *Catalog {
	c := &Catalog{
		definitions: map[string][]*Definition{},
		fills:       map[string][]*Fill{},
		byFile:      map[string]map[string][]*Definition{},
		derived:     map[*Definition]*derivation{},
		merging:     map[Name]bool{},
		templated:   map[Name]int{},
		bound:       map[boundName][]*Definition{},
		narrowed:    map[boundName]*Table{},
	}
	for _, d := range definitions {
		if d.Fill == nil {
			kept := new(d)
			c.definitions[d.Table.Name.Table] = append(c.definitions[d.Table.Name.Table], kept)
			c.bind(kept)
		}
	}
	c.addFills(definitions)
	return c
}

// Lookup returns what all sources together say of name, or nil.
func (c *Catalog) Lookup(name Name) *Table {
	if c == nil || c.definitions[name.Table] == nil {
		return nil
	}
	if known, ok := c.merged.Load(name); ok {
		return known.(derivation).table
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	table, _ := c.resolve(name)
	return table
}

// Tables returns every table, sorted by name. Definitions that name no
// project count towards each project that has a table of that name.
func (c *Catalog) Tables() []*Table {
	if c == nil {
		return nil
	}
	tables := make([]*Table, 0, len(c.definitions))
	for table, definitions := range c.definitions {
		projects := make([]string, len(definitions))
		for i, d := range definitions {
			projects[i] = d.Table.Name.Project
		}
		slices.Sort(projects)
		projects = slices.Compact(projects)
		for _, project := range projects {
			if project != "" || len(projects) == 1 {
				tables = append(tables, c.Lookup(Name{Project: project, Table: table}))
			}
		}
	}
	slices.SortFunc(tables, func(a, b *Table) int {
		return cmp.Or(cmp.Compare(a.Name.Project, b.Name.Project), cmp.Compare(a.Name.Table, b.Name.Table))
	})
	return tables
}

func (c *Catalog) candidates(name Name) []*Definition {
	var found []*Definition
	for _, d := range c.definitions[name.Table] {
		if d.Table.Name.MayBe(name) {
			found = append(found, d)
		}
	}
	if name.Project != "" && confirms(found, name) {
		// ${dwd}.t only may be ${ods}.t, and has a definition of its own.
		found = slices.DeleteFunc(found, func(d *Definition) bool { return d.Table.Name.Project != "" && d.Table.Name != name })
	}
	return found
}

func onlyTemporary(definitions []*Definition) bool {
	return slices.ContainsFunc(definitions, func(d *Definition) bool { return d.Temporary }) &&
		!slices.ContainsFunc(definitions, func(d *Definition) bool { return !d.Temporary && !d.Alters })
}

func confirms(definitions []*Definition, name Name) bool {
	return slices.ContainsFunc(definitions, func(d *Definition) bool { return d.Table.Name == name && !d.Alters })
}

// ownDefinitions returns those that a statement's own script made before it,
// from the last that replaced the table: scripts reuse the names of scratch tables.
func (c *Catalog) ownDefinitions(name Name, reader Origin) []*Definition {
	inFile := c.inFile(name.Table, reader.Path)
	before := sort.Search(len(inFile), func(i int) bool {
		at := inFile[i].Table.Origins[0]
		return cmp.Or(cmp.Compare(at.Line, reader.Line), cmp.Compare(at.Column, reader.Column)) >= 0
	})
	var own []*Definition
	for _, d := range slices.Backward(inFile[:before]) {
		if d.Table.Name.MayBe(name) && (d.Alters || d.Replaces) {
			if own = append(own, d); d.Replaces {
				return own
			}
		}
	}
	return nil
}

func (c *Catalog) inFile(table, path string) []*Definition {
	if c.byFile[table] == nil && c.definitions[table] != nil {
		byPath := map[string][]*Definition{}
		for _, d := range c.definitions[table] {
			if len(d.Table.Origins) > 0 {
				byPath[d.Table.Origins[0].Path] = append(byPath[d.Table.Origins[0].Path], d)
			}
		}
		c.byFile[table] = byPath
	}
	return c.byFile[table][path]
}

// resolve merges every definition of name, once unless that leads to a cycle.
func (c *Catalog) resolve(name Name) (table *Table, cyclic bool) {
	if known, ok := c.merged.Load(name); ok {
		return known.(derivation).table, known.(derivation).cyclic
	}
	if c.merging[name] {
		return nil, true
	}
	name = name.Detached()
	c.merging[name] = true
	defer delete(c.merging, name)
	table, cyclic = c.merge(name, c.candidates(name), false)
	// Within a derivation, a cyclic result may lack the tables that are still being derived.
	if !cyclic || c.depth == 0 {
		c.merged.Store(name, derivation{table, cyclic})
	}
	return table, cyclic
}

// merge combines definitions. own says that they are from the script that asks.
func (c *Catalog) merge(name Name, definitions []*Definition, own bool) (table *Table, cyclic bool) {
	if len(definitions) == 0 {
		return nil, false
	}
	resolved := make([]Definition, len(definitions))
	for i, d := range definitions {
		resolved[i] = *d
		if d.Derive != nil {
			result := c.derive(d)
			resolved[i].Table, resolved[i].Reshapes = result.table, result.table.Partial
			cyclic = cyclic || result.cyclic
		}
	}
	table = Merge(name, resolved...)
	unconfirmed := !confirms(definitions, name)
	elsewhere := !own && onlyTemporary(definitions) ||
		unconfirmed && name.Project != "" && slices.ContainsFunc(definitions, func(d *Definition) bool { return d.Table.Name.Project != "" && !d.Alters })
	if unconfirmed != table.Unconfirmed || elsewhere != table.Elsewhere {
		table = new(*table)
		table.Unconfirmed, table.Elsewhere = unconfirmed, elsewhere
	}
	return table, cyclic
}

func (c *Catalog) derive(d *Definition) *derivation {
	if result := c.derived[d]; result != nil {
		return result
	}
	result := &derivation{table: d.Table, cyclic: true}
	if c.depth >= maxDerivationDepth {
		return result
	}
	c.derived[d] = result
	c.depth++
	defer func() { c.depth-- }()

	cyclic := false
	table := d.Derive(func(name Name) *Table {
		source, inCycle := c.merge(name, c.ownDefinitions(name, d.Table.Origins[0]), true)
		if key, definitions, narrowed := c.ownMeaning(name, func() Variables { return d.Variables }); narrowed && (source == nil || key.binding == Unsettled) {
			source, inCycle = c.merge(name, definitions, false)
		} else if source == nil {
			source, inCycle = c.resolve(name)
		}
		cyclic = cyclic || inCycle
		return source
	})
	if !cyclic {
		result.table, result.cyclic = table, false
	}
	return result
}
