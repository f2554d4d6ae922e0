// Package admission recognises a finish that admits failure in words. AutoGLM was
// never trained to mark a finish as failed.
package admission

import (
	"regexp"
	"strings"

	"github.com/phoneagent/phoneagent/internal/text"
)

// These patterns need the speaker, or the task itself, to be what failed: "the
// order failed" is an answer.
var (
	// quotation is text that the model only repeats.
	quotation = anyOf(`"[^"]*"|“[^”]*”|「[^」]*」|《[^》]*》`)
	// firstSentence leaves out a later "I could not see the price", which is only a caveat.
	firstSentence = anyOf(`^(?s).*?(?:[.!?]\s|[。！？\n]|$)`)

	taskFailed = anyOf(
		clauseStart+`(the |this |your )?(task|request) (has )?(failed|is (incomplete|impossible|not (complete|done))|`+
			`(could ?n.t|can ?n?.t|could not|cannot|was not|wasn.t|has not) (be |been )?(completed|done|finished))`,
		englishCannot+` (fully )?(complete|finish|do|carry out|fulfill?|continue with) (the|this|your) (task|request)`,
		clauseStart+`(本次|此次|这次|该|此|这个|这项|当前|您的|你的)?任务(暂时|最终|目前)?(执行)?(失败|`+chineseCannot+`(成功|继续|全部)?(完成|执行)|(没有?|未|尚未)完成)`,
		chineseCannot+`(为您|为你|帮您|帮你)?(继续)?(完成|执行)(该|此|这个|这项|本次|您的|你的)?(任务|请求|要求)`,
	)
	speakerFailed = anyOf(
		`(^|[,;]\s*|\b(so|but|and) )i(.m| am| was| have| still)* `+englishCannot+`\b`,
		`^(unable|failed|could ?n.t|could not|cannot)\b`,
		`(^|[，；]|因此|所以|但是?)我(暂时|目前|还是|最终|也)?`+chineseCannot,
		`^`+chineseCannot,
	)
	// foundNone is how a model reports an empty inbox, which is an answer.
	foundNone = anyOf(`(find|see) any\b`, `(找到|发现|看到)任何`)

	apology       = anyOf(`^\PL*((i.m |i am )?(very |so )?sorry|unfortunately|i apologi[sz]e|(很|非常|十分)?(抱歉|遗憾)|对不起)`)
	apologyFailed = anyOf(`(^|[,，.。!！]\s*)(but )?`+englishCannot+`\b`, `\bi(.m| am| was)* `+englishCannot+`\b`,
		`(could not|couldn.t|cannot) be found|is(n.t| not) installed`,
		`(^|[，。！]|我|操作)(暂时|目前)?`+chineseCannot, `(没有?|未)(找|搜|搜索)到|找不到|搜不到|(没有|未)安装`)
)

const (
	clauseStart   = `(^|[,.;:!，。；：！\n]\s*|\b(so|but) |因此|所以|但是?)`
	englishCannot = `(unable to|not able to|wasn.t able to|could ?n.t|could not|can.t|cannot|failed to|did not manage to)`
	chineseCannot = `(无法|未能|没能|没有能|没办法|没有办法|不能)`
)

func anyOf(patterns ...string) func() *regexp.Regexp {
	return text.Pattern(`(?i)` + strings.Join(patterns, "|"))
}

// OfFailure reports whether a finish's message says that the task was not done.
func OfFailure(message string) bool {
	message = strings.TrimSpace(quotation().ReplaceAllString(message, ""))
	opening := firstSentence().FindString(message)
	switch {
	case taskFailed().MatchString(message):
		return true
	case apology().MatchString(message):
		return apologyFailed().MatchString(message)
	}
	return speakerFailed().MatchString(opening) && !foundNone().MatchString(opening)
}
