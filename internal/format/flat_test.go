package format

import (
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
)

func TestUsualChineseIsAsWideAsTheLibrarySays(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		if isUsualChinese(r) && widths().RuneWidth(r) != 2 {
			t.Errorf("%U is not two cells wide", r)
		}
	}
	assert.Equal(t, 11, cells("'订单，é。'"))
}
