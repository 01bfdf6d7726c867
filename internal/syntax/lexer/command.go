package lexer

import (
	"strings"

	"github.com/odpsfmt/odpsfmt/ast"
	"github.com/odpsfmt/odpsfmt/internal/syntax/keyword"
)

const (
	resourceWords = "jar jars file files archive archives "
	securityWords = "user group role tenant accountprovider trustedproject statistic table function resource instance "
)

// commandObjects returns the words, one of which must follow verb for the two
// to start a client command. A verb that takes anything, or nothing, has none.
func commandObjects(verb string) (objects string, isVerb bool) {
	switch verb {
	case "pai", "dfs", "fs", "jar", "source", "read", "desc", "describe", "grant", "revoke", "setproject", "unset",
		"reset", "alias", "kill", "wait", "status", "whoami", "quit", "exit", "count", "compile", "refresh":
		return "", true
	case "tunnel", "dship":
		return "upload download upsert resume show purge help u d r s p h", true
	case "add", "remove":
		return resourceWords + securityWords + "py volume volumefile volumearchive offlinemodel view schema model", true
	case "delete":
		return resourceWords + "package role tenant usergroup", true
	case "create":
		return "role tenant usergroup package resource offlinemodel", true
	case "drop":
		return "role tenant usergroup package resource offlinemodel stats incremental", true
	case "alter":
		return "role tenant user usergroup", true
	case "invalidate":
		return "metadata", true
	case "compute":
		return "stats incremental", true
	case "list", "ls":
		return resourceWords + "users groups roles tenant projects jobs resources functions tables partitions instances " +
			"accountproviders trustedprojects temporary schemas offlinemodels volumes quotas usergroups row data", true
	case "show":
		return "tables table extended views materialized databases schemas columns sorted functions partitions create " +
			"tblproperties locks index indexes formatted compactions transactions conf connectors resource resources " +
			"p proc processlist instances job flags variables changelogs recyclebin history statistic statistic_list " +
			"grant grants role roles current principals acl label package packages securityconfiguration " +
			"offlinemodels quota quotas volumes external version catalogs models snapshots " +
			"servers streams tasks builtin connections versions refresh tenant namespaces user system all procedures " +
			"collations column partition files", true
	case "repl":
		return "dump load status", true
	case "crypto":
		return "create_key create_zone delete_key", true
	case "erasure":
		return "echo listpolicies enablepolicy disablepolicy getpolicy setpolicy unsetpolicy removepolicy addpolicy", true
	case "get", "put":
		return "resource policy", true
	case "install", "uninstall":
		return "package", true
	case "allow", "disallow":
		return "project", true
	case "clear":
		return "expired", true
	case "purge":
		return "privileges", true
	}
	return "", false
}

func (l *lexer) wordAt(i int) string { return l.src[i:skip(l.src, i, letter|digit)] }

// command lexes a SET or a client command, if one starts here. The client
// reads those itself, so their text need not be made of SQL tokens.
func (l *lexer) command() bool {
	verb := l.wordAt(l.pos)
	end := l.pos + len(verb)
	if next := l.at(end); end < len(l.src) && classes[next]&blank == 0 && next != ';' {
		return false
	}
	switch keyword.Lookup(verb) {
	case keyword.Select, keyword.Insert, keyword.Explain, keyword.With, keyword.From:
		return false
	case keyword.Set:
		l.word()
		if l.skipBlanks(); l.pos < len(l.src) {
			l.raw()
		}
		return true
	}
	if !StartsCommand(l.src[l.pos:]) {
		return false
	}
	l.raw()
	return true
}

// StartsCommand reports whether the first words of text are those of a client command.
func StartsCommand(text string) bool {
	verbEnd := skip(text, 0, letter|digit)
	objects, isVerb := commandObjects(strings.ToLower(text[:verbEnd]))
	start := skip(text, verbEnd, blank)
	object := text[start:skip(text, start, letter|digit)]
	return isVerb && (objects == "" || isAmong(object, objects))
}

func isAmong(word, words string) bool {
	for w := range strings.SplitSeq(words, " ") {
		if keyword.Spells(word, w) {
			return true
		}
	}
	return false
}

// raw emits the text up to the statement's end, less trailing blanks and comments.
//
// Clients split a script at semicolons outside quotes and comments, but older
// ones know neither, so scripts hold values such as "it's" and "a--b". A
// quote or "--" that would hide the semicolon at the end of its line is text.
func (l *lexer) raw() {
	end := l.pos
	for i := l.pos; i < len(l.src) && l.src[i] != ';' && !strings.HasPrefix(l.src[i:], "；"); {
		switch c := l.src[i]; {
		case classes[c]&blank != 0:
			i++
		case classes[c]&letter != 0:
			i = skip(l.src, i, letter|digit)
			end = i
		case c == '-' && l.at(i+1) == '-' && (l.startsLine(i) || !l.lineEndsStatement(i)):
			i = l.endOfLine(i)
		default:
			i = l.rawPieceEnd(i)
			end = i
		}
	}
	l.lineEnd = 0
	if end > l.pos {
		l.notePlaceholders(end)
		l.emit(ast.Raw, end)
	}
}

// rawPieceEnd returns the end of the escape, quoted text or single byte at i.
func (l *lexer) rawPieceEnd(i int) int {
	switch l.src[i] {
	case '\\':
		if next := l.at(i + 1); next == ';' || next == '\'' || next == '"' || next == '\\' {
			return i + 2
		}
	case '\'', '"', '`':
		if closer := closingQuote(l.src, i); closer > 0 && (closer < l.endOfLine(i) || !l.codeEndsStatement(i)) {
			return closer + 1
		}
	}
	return i + 1
}

// lineEndsStatement reports whether the line that holds i ends with a semicolon.
func (l *lexer) lineEndsStatement(i int) bool {
	return strings.HasSuffix(strings.TrimRight(l.src[i:l.endOfLine(i)], " \t"), ";")
}

// codeEndsStatement is lineEndsStatement, but lets a comment follow the semicolon.
func (l *lexer) codeEndsStatement(i int) bool {
	_, rest, found := strings.Cut(l.src[i:l.endOfLine(i)], ";")
	return found && strings.HasPrefix(strings.TrimLeft(rest, " \t"), "--") || l.lineEndsStatement(i)
}

// closingQuote returns the offset of the quote that matches the one at i, or -1.
func closingQuote(src string, i int) int {
	quote := src[i]
	for i++; i < len(src); i++ {
		switch src[i] {
		case quote:
			return i
		case '\\':
			i++
		}
	}
	return -1
}

// shellEscape lexes "!command". Hive ends it at a semicolon and Beeline at the end of the line.
func (l *lexer) shellEscape() {
	line, end := l.endOfLine(l.pos), l.pos
	for end < line && l.src[end] != ';' {
		end = l.rawPieceEnd(end)
	}
	l.emit(ast.Raw, l.pos+len(strings.TrimRight(l.src[l.pos:end], " \t\f")))
	l.atStatement = true
}

// embeddedCodeEnd returns the offset past the next "#END CODE", or -1.
func (l *lexer) embeddedCodeEnd() int {
	for i := l.after(l.pos+1, "#"); i > 0; i = l.after(i, "#") {
		if keyword.Spells(l.wordAt(i), "end") {
			if code := skip(l.src, i+len("end"), blank); keyword.Spells(l.wordAt(code), "code") {
				return code + len("code")
			}
		}
	}
	return -1
}
