package catalog

import (
	"slices"
	"strings"
	"unicode"
)

// What the customary names of tables and columns say. It guides advice, and proves nothing.

// UsualPartitionNames returns the columns that are taken for partitions in a table without DDL.
func UsualPartitionNames() []string { return []string{"ds", "dt", "pt", "day", "hh", "hour"} }

var timeWords = strings.Fields("ds dt pt pdt ymd ym dd hh hr mm ts yyyymm yyyymmdd")

// NamesATime reports whether a partition column is named like a date or a time, so that its table grows by partitions.
func NamesATime(column string) bool {
	return slices.ContainsFunc(strings.Split(column, "_"), func(word string) bool { return slices.Contains(timeWords, word) }) ||
		slices.ContainsFunc([]string{"date", "day", "hour", "week", "month", "year", "time", "snapshot"}, func(word string) bool { return strings.Contains(column, word) })
}

// PartitionedByTime reports whether a partition column is named like a date or a time.
func (t *Table) PartitionedByTime() bool {
	return slices.ContainsFunc(t.Partitions, func(column Column) bool { return NamesATime(column.Name) })
}

// NamesAnID reports whether a column's name says whose id it is, so that it
// means the same in every table. A bare "id" does not.
func NamesAnID(column string) bool { return strings.HasSuffix(column, "_id") || column == "uid" }

// The words in the names of tables whose partitions each hold everything, and of those whose do not.
var (
	fullCopyWords = []string{"df", "hf", "mf", "full", "snapshot"}
	snapshotWords = append([]string{"td", "nd"}, fullCopyWords...)
	historyWords  = []string{
		"di", "hi", "mi", "ri", "wi", "inc", "incr", "delta", "1d", "1h", "daily", "hourly",
		"log", "logs", "event", "events", "zip", "his", "hist", "history",
	}
)

// KindWord returns the last such word after the first of a name, or "".
func (n Name) KindWord() string {
	for _, word := range slices.Backward(strings.Split(n.Table, "_")[1:]) {
		if slices.Contains(historyWords, word) || slices.Contains(snapshotWords, word) {
			return word
		}
	}
	return ""
}

// LooksTemporary reports whether the table or its project is named like tmp.
func (n Name) LooksTemporary() bool {
	for word := range strings.FieldsFuncSeq(n.String(), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if word == "tmp" || word == "temp" {
			return true
		}
	}
	return false
}

// NamesFullCopies reports whether the name says that each partition is a copy of the whole table.
func (n Name) NamesFullCopies() bool { return slices.Contains(fullCopyWords, n.KindWord()) }

// NamesHistory reports whether the name says that each partition holds only some of the rows.
func (n Name) NamesHistory() bool { return slices.Contains(historyWords, n.KindWord()) }
