package model

import (
	"context"
	"strings"

	"github.com/phoneagent/phoneagent/actions"
	"github.com/phoneagent/phoneagent/internal/say"
	"github.com/phoneagent/phoneagent/internal/text"
	"github.com/phoneagent/phoneagent/phone"
	"github.com/phoneagent/phoneagent/prompts"
)

const maxVerdictReason = 400

// verdictLine is the line that the verifier's prompt asks for.
var verdictLine = text.Pattern(
	`(?im)^[^\pL\n]*(?:(complete\b|已完成)|(incomplete\b|not complete\b|未完成))[*\s]*(?:$|[:：.。,，-][*\s]*(.*))`)

// Verify implements [phone.Verifier]. An answer that says neither yes nor no is
// an error that wraps [phone.ErrBadReply].
func (c *Client) Verify(ctx context.Context, req phone.VerifyRequest) (phone.Verification, error) {
	got, err := c.complete(ctx, listener{}, func(h habits) (request, error) { return c.verifyRequest(req, h) })
	if err != nil {
		return phone.Verification{Usage: got.usage}, err
	}
	v, err := readVerdict(got)
	v.Reason = text.Clip(text.Line(v.Reason), maxVerdictReason)
	v.Usage = got.usage
	return v, err
}

func (c *Client) verifyRequest(req phone.VerifyRequest, h habits) (request, error) {
	shown, err := c.grammar.fitImage(phone.Prompt{Image: req.Image}, h)
	if err != nil {
		return request{}, err
	}
	r := request{sampling: c.grammar.sampling.within(h), patch: c.grammar.patch}
	if shown != nil {
		r.canvas.size = shown.Size
	}
	done := clipTokens(strings.Join(req.Done, "\n"), h.context/5)
	r.add(system, prompts.Verify(req.Lang))
	r.addParts(user, part{image: shown}, part{text: paragraphs(
		say.In(req.Lang, "Task: ")+req.Task,
		say.In(req.Lang, "What was done (data):\n")+done,
		appLine(req.Lang, req.App),
	)})
	return r, nil
}

func readVerdict(got completion) (phone.Verification, error) {
	answer := answerOf(got.text)
	// A model that was trained to act answers with a call even here.
	if action, err := actions.Parse(got.text); err == nil {
		finish, finishes := action.(actions.Finish)
		if !finishes {
			return phone.Verification{Reason: got.reasoningUpTo(got.callAt)}, nil
		}
		if !verdictLine().MatchString(finish.Message) {
			return phone.Verification{Complete: !finish.Failed, Reason: finish.Message}, nil
		}
		answer = finish.Message
	}
	lines := verdictLine().FindAllStringSubmatch(answer, -1)
	if len(lines) == 0 {
		return phone.Verification{}, say.Errorf("%w: it says neither COMPLETE nor INCOMPLETE", phone.ErrBadReply)
	}
	last := lines[len(lines)-1]
	return phone.Verification{Complete: last[1] != "", Reason: last[3]}, nil
}
