package ir

import "strings"

// dialectItem passes a dialect's attribute or type: its name, and its body if it has one.
func (s *Scanner) dialectItem() {
	hasBody := s.bodyFollows()
	if s.next(); hasBody {
		s.Skip()
	}
}

// body scans what follows the mnemonic in #d.m<body> or #d<m body>, and all of a text that has no dialect.
func (s span) body() *Scanner {
	body := s.scan()
	if body.tok.kind != tokHash && body.tok.kind != tokBang {
		return &body
	}
	pretty := strings.Contains(body.Peek(), ".")
	if body.next(); pretty || body.Peek() != "<" {
		return &body
	}
	whole := body
	whole.Skip()
	body.text = body.text[:max(whole.lastEnd-1, body.tok.end)]
	if body.next(); body.tok.kind == tokWord {
		body.next()
	}
	return &body
}

// nameParts returns the name before the body, and the mnemonic within it if the name has none.
func (s span) nameParts() (name, mnemonic string) {
	text := s.text()
	if text == "" || text[0] == '<' {
		return "", ""
	}
	end := skipWhile(text, 1, inName)
	if name = text[1:end]; !strings.Contains(name, ".") && strings.HasPrefix(text[end:], "<") {
		if tok, _ := lex(text, end+1); tok.kind == tokWord {
			mnemonic = text[tok.start:tok.end]
		}
	}
	return name, mnemonic
}

func (s span) dialectName() string {
	name, mnemonic := s.nameParts()
	if mnemonic == "" {
		return name
	}
	return name + "." + mnemonic
}

// hasDialectName compares dialectName without building it.
func (s span) hasDialectName(want string) bool {
	name, mnemonic := s.nameParts()
	if mnemonic == "" {
		return name == want
	}
	dialect, rest, _ := strings.Cut(want, ".")
	return name == dialect && mnemonic == rest
}
